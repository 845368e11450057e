"""surface.txt is current, and all that it lists is documented and light to import."""

import ast
import inspect
import subprocess
import sys

import pytest

from tests import surface
from tests.support import ROOT, run


def test_the_surface_is_the_promised_one():
    assert surface.lines() == (ROOT / "tests" / "surface.txt").read_text("utf-8").splitlines()


def test_every_public_function_and_class_says_what_it_is():
    def undocumented(value):
        own = value.__doc__ or ""
        return not own or own.startswith(f"{value.__name__}(")

    named = [
        (n, v) for n, v in surface.public_objects() if inspect.isclass(v) or inspect.isfunction(v)
    ]
    assert [name for name, value in named if undocumented(value)] == []


@pytest.mark.parametrize("name", [name for name, _ in surface.commands()])
def test_every_help_has_an_example(name):
    printed = run(*name.split()[1:], "--help").stdout
    assert name in printed.partition("Example:")[2]


def test_help_and_the_packages_load_no_heavy_library():
    light = [
        name
        for name in surface.PUBLIC_MODULES
        if not name.endswith(("model", "modeling", "strategies"))
    ]
    program = (
        f"import sys, {', '.join(light)}\n"
        "from tests.surface import commands\n"
        "list(commands())\n"
        "heavy = {'numba', 'ortools', 'networkx', 'hypothesis', 'distributed'}\n"
        "print(sorted(heavy & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "[]\n"


def test_the_readers_of_tile_sets_load_when_they_are_first_named():
    program = (
        "import sys, tabletop.puzzles.snap as snap\n"
        "def loaded(): return 'tabletop.puzzles.snap.formats.tile_set' in sys.modules\n"
        "print(loaded(), hasattr(snap, 'nothing'), 'read_puzzle' in dir(snap), loaded())\n"
        "print(snap.read_puzzle.__name__, loaded())"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed == "False False True False\nread_puzzle True\n"


def test_the_front_ends_use_public_names_only():
    public = {name for name, _ in surface.public_objects()}
    used = set()
    for path in (ROOT / "cli").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom | ast.Import):
                within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                used |= {within + alias.name for alias in node.names}
    ours = {name for name in used if name.startswith(("tabletop.puzzles", "tabletop.solver"))}
    assert len(ours) > 50
    assert sorted(ours - public - set(surface.PUBLIC_MODULES)) == []
