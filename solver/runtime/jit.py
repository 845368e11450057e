"""How kernels are compiled. Keep a kernel and its callees in one file: the cache sees no other."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from tabletop.solver.runtime.clock import announce_compilation, start_up

with start_up:
    import numba
    import numpy as np
    from numba.core import event
    from numba.extending import intrinsic

    numba.typeof(np.empty(0))  # Typing the first array imports more; keep that off the clock.

F = TypeVar("F", bound=Callable[..., Any])


def lean_kernel(function: F) -> F:
    """Compile on first use and cache the result. It runs without the GIL.

    It may make no array and assign no slice, so that it need not count references. Counting them
    costs most of the time of a kernel whose helpers take tuples of arrays.
    """
    return _compiled(function)


def lean_helper(function: F) -> F:
    """A helper that only lean kernels call, compiled into each of them."""
    return _compiled(function, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True)


def _compiled(function: F, **options: object) -> F:
    options |= {"error_model": "numpy", "_nrt": False}
    with start_up:
        try:
            compiled = numba.njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:  # No folder for the cache can be written.
            return cast(F, numba.njit(nogil=True, **options)(function))
    # A full disk should cost the cache, not the answer. numba has no public way to say so.
    if hasattr(compiled, "_cache"):
        compiled._cache._guard_against_spurious_io_errors = lambda: suppress(OSError)
    return cast(F, compiled)


def _popcount(_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.ctpop(arguments[0]), word, numba.int64)

    return numba.int64(word), generate


def _lowest_bit(_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zeros = builder.cttz(arguments[0], context.get_constant(numba.boolean, False))
        return context.cast(builder, zeros, word, numba.int64)

    return numba.int64(word), generate


popcount: Callable[[Any], int] = intrinsic(_popcount)
"""The number of set bits of a word, in kernels."""
lowest_bit: Callable[[Any], int] = intrinsic(_lowest_bit)
"""The index of the lowest set bit of a word, in kernels; 64 for zero."""


class _StopTheClock(event.Listener):  # type: ignore[misc]
    """numba holds its compiler lock both to compile and to load from the cache."""

    def on_start(self, _event: object) -> None:
        start_up.__enter__()

    def on_end(self, _event: object) -> None:
        start_up.__exit__()


class _Announce(event.Listener):  # type: ignore[misc]
    def on_start(self, _event: object) -> None:
        announce_compilation()

    def on_end(self, _event: object) -> None:
        pass


event.register("numba:compiler_lock", _StopTheClock())
event.register("numba:compile", _Announce())
