"""surface.txt is current, and all that it lists is documented and light to import."""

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
