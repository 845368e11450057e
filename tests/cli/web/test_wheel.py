"""The page needs nothing but what the package data puts in a wheel."""

import tomllib

from tests.support import ROOT


def test_every_file_of_the_page_is_package_data():
    web = ROOT / "cli" / "web"
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    packed = {
        path for pattern in setup["package-data"]["tabletop.cli.web"] for path in web.glob(pattern)
    }
    files = {p for p in web.rglob("*") if p.is_file() and p.suffix not in (".py", ".pyc")}
    assert web / "static" / "js" / "main.js" in files
    assert files <= packed
