"""A kernel and its callees as numba's own functions."""

from functools import cache
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.core import event
from numba.extending import intrinsic

from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.machine_code import instructions
from tabletop.solver.runtime.machine_code.source import Instruction, Source, is_library, names_in

# Without the runtime, numba counts no references. Counting them costs most of the time of a kernel
# whose helpers take tuples of arrays.
_LEAN = {"error_model": "numpy", "_nrt": False, "no_rewrites": True}


@cache
def dispatcher_of(source: Source, *, for_python: bool = True) -> Any:
    """One that only compiled code calls needs no wrapper, and so compiles sooner."""
    function = source.function
    if isinstance(source, Instruction):
        return intrinsic(getattr(instructions, function.__name__))
    space = _for_numba(function.__globals__, names_in(function.__code__))
    twin = FunctionType(function.__code__, space, argdefs=function.__defaults__)
    wrappers = {"no_cpython_wrapper": not for_python, "no_cfunc_wrapper": True}
    # Kernels count on machine integers, so they would give other answers as plain Python.
    numba.config.DISABLE_JIT = False
    return numba.njit(nogil=True, forceinline=source.inline, **wrappers, **_LEAN)(twin)


def _for_numba(space: dict[str, Any], names: list[str], *, modules: bool = True) -> dict[str, Any]:
    """A copy of a module's globals, in which each callee is numba's."""
    copy = dict(space)
    for name in names:
        value = space.get(name)
        if isinstance(value, Source):
            copy[name] = dispatcher_of(value, for_python=False)
        elif modules and isinstance(value, ModuleType) and not is_library(value):
            copy[name] = ModuleType(value.__name__)
            vars(copy[name]).update(_for_numba(vars(value), names, modules=False))
    return copy


class _StopTheClock(event.Listener):  # type: ignore[misc]
    def on_start(self, _event: object) -> None:
        start_up.__enter__()

    def on_end(self, _event: object) -> None:
        start_up.__exit__()


event.register("numba:compiler_lock", _StopTheClock())
