"""Running work on threads while the caller stays able to take Ctrl-C."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import TypeVar

from tabletop.solver.runtime.budget import Budget

T = TypeVar("T")


def run_together(jobs: Sequence[Callable[[], T]], budget: Budget) -> list[T]:
    """Run each job on its own thread. An error in one, or Ctrl-C, cancels `budget` for all."""
    if len(jobs) <= 1:
        return [job() for job in jobs]
    with ThreadPoolExecutor(len(jobs), initializer=budget.clock.join) as pool:
        try:
            futures = [pool.submit(job) for job in jobs]
            for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                future.result()
        except BaseException:
            budget.cancel()
            raise
        return [future.result() for future in futures]
