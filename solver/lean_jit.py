"""Kernels that allocate nothing, and so need not count references to their arrays.

Counting them costs most of the time of a kernel whose helpers take tuples of arrays.
"""

from tabletop.solver.jit import F, _compiled


def lean_kernel(function: F) -> F:
    """Like `kernel`, for one that makes no array and assigns no slice."""
    return _compiled(function, _nrt=False)


def lean_helper(function: F) -> F:
    """A helper that only lean kernels call, compiled into each of them."""
    return _compiled(
        function, _nrt=False, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True
    )
