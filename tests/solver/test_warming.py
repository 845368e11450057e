import subprocess
import sys

from tests.support import ROOT

PROGRAM = """
import os, sys
from importlib import import_module
from pathlib import Path
from tabletop.solver import warm_up
from tabletop.solver.runtime.jit import Kernel
from tabletop.solver.runtime.machine_code.source import Source, names_in

warm_up()
assert "numba" not in sys.modules or os.environ.get("NUMBA_BOUNDSCHECK"), "a kernel is not cached"
files = [path for path in Path("solver").rglob("*.py") if "\\n@lean_" in path.read_text("utf-8")]
modules = [import_module(".".join(("tabletop", *path.with_suffix("").parts))) for path in files]
sources = {each for module in modules for each in vars(module).values() if isinstance(each, Source)}
used = (f.__globals__.get(n) for f in (s.function for s in sources) for n in names_in(f.__code__))
callees = {each for each in used if isinstance(each, Source)}
entries = [each for each in sources - callees if isinstance(each, Kernel)]
assert len(entries) > 10
print(sorted(f"{each.__module__}.{each.__name__}" for each in entries if not each.routines))
"""


def test_warming_up_leaves_no_kernel_to_compile():
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=ROOT, text=True) == "[]\n"
