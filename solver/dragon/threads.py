"""How many threads should run kernels."""

from tabletop.solver.budget import Budget
from tabletop.solver.settings import available_cores


def kernel_threads(budget: Budget) -> int:
    """At most one a core. More would starve those that load a kernel, while the clock stands."""
    return min(budget.workers, available_cores())
