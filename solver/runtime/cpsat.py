"""The one place that runs CP-SAT. Import `cp_model` from here, and late: it loads pandas."""

import math
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from tabletop.solver.result import EngineError, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up

with start_up:
    from ortools.sat.python import cp_model

__all__ = ["cp_model", "run_model"]

_POLL_SECONDS = 0.05
_SEEDS = 2**31


def run_model(
    model: cp_model.CpModel,
    budget: Budget,
    callback: cp_model.CpSolverSolutionCallback | None = None,
    **parameters: Any,
) -> tuple[Status, cp_model.CpSolver]:
    """Solve within the budget: `OPTIMAL`, `FEASIBLE`, `IMPOSSIBLE` or `UNKNOWN`.

    Read values from the solver only after the first two; otherwise it returns junk.
    `parameters` are fields of `SatParameters`; a list extends a repeated field.
    """
    solver = cp_model.CpSolver()
    if budget.exhausted:
        return Status.UNKNOWN, solver
    solver.parameters.num_workers = budget.workers
    solver.parameters.random_seed = budget.settings.seed % _SEEDS
    # Its own handler would take Ctrl-C for a time-out, and leave Python without one.
    solver.parameters.catch_sigint_signal = False
    if math.isfinite(seconds := budget.seconds_left):
        solver.parameters.max_time_in_seconds = seconds
    for name, value in parameters.items():
        if isinstance(value, list):
            getattr(solver.parameters, name).extend(value)
        else:
            setattr(solver.parameters, name, value)

    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(solver.solve, model, callback)
        try:
            while not budget.stopped and not wait([solving], _POLL_SECONDS).done:
                budget.report("CP-SAT is searching")
        finally:
            # A stop that comes before the solve has begun is lost, so repeat it.
            while not solving.done():
                solver.stop_search()
                wait([solving], _POLL_SECONDS)
    status = solving.result()
    if status == cp_model.MODEL_INVALID:
        raise EngineError(f"CP-SAT refused the model: {model.validate() or solver.solution_info()}")
    budget.spend(solver.num_branches)
    statuses = {
        cp_model.OPTIMAL: Status.OPTIMAL,
        cp_model.FEASIBLE: Status.FEASIBLE,
        cp_model.INFEASIBLE: Status.IMPOSSIBLE,
        cp_model.UNKNOWN: Status.UNKNOWN,
    }
    return statuses[status], solver
