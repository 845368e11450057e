"""How many threads should run kernels."""

import sys

from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import available_cores

# Address space: that of Python with numba, and that of a thread's stack and malloc arena.
_PROCESS_BYTES, _THREAD_BYTES = 600_000_000, 100_000_000


def kernel_threads(budget: Budget) -> int:
    """At most one a core. More would starve those that load a kernel, while the clock stands."""
    threads = min(budget.workers, available_cores())
    if sys.platform == "linux":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_AS)
        if limit != resource.RLIM_INFINITY:
            threads = min(threads, max(1, (limit - _PROCESS_BYTES) // _THREAD_BYTES))
    return threads
