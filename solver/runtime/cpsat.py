"""The one place that runs CP-SAT. Import `cp_model` from here, and late: it loads pandas."""

import math
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.text import parse_yes_no
from tabletop.solver.result import EngineError, Status
from tabletop.solver.runtime.budget import AT_A_PARAMETER, Budget
from tabletop.solver.runtime.clock import start_up

with start_up:
    from ortools.sat.python import cp_model

__all__ = ["cp_model", "run_model", "why_unproved"]

_POLL_SECONDS = 0.05
_SEEDS = 2**31
_DEFAULT_GAP = 1e-4
_CONFLICTS = "max_number_of_conflicts"
_LIMITS = {
    _CONFLICTS,
    "max_time_in_seconds",
    "max_deterministic_time",
    "max_num_deterministic_batches",
    "max_memory_in_mb",
    "stop_after_presolve",
    "stop_after_root_propagation",
}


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
    if log := budget.settings.solver_log:
        solver.parameters.log_search_progress = True
        solver.log_callback = log
    # Standard output is for the answer.
    solver.parameters.log_to_stdout = False
    own = dict(budget.settings.solver_parameters or {})
    for name, value in (parameters | own).items():
        set_parameter(solver, name, value)
    # A caller's own limit may end the run sooner, but never later.
    if (seconds := budget.seconds_left) < solver.parameters.max_time_in_seconds:
        solver.parameters.max_time_in_seconds = seconds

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
        if own and not model.validate():
            raise InputError(f"CP-SAT refuses these parameters: {solver.solution_info()}")
        raise EngineError(f"CP-SAT refused the model: {model.validate() or solver.solution_info()}")
    budget.spend(solver.num_branches)
    if own and status == cp_model.UNKNOWN and not budget.exhausted:
        # An engine that limits the conflicts of a run means to run again.
        planned = math.inf if _CONFLICTS in own else parameters.get(_CONFLICTS, math.inf)
        if solver.num_conflicts < planned and own.keys() & _LIMITS:
            budget.end_at_a_parameter()
    statuses = {
        cp_model.OPTIMAL: Status.OPTIMAL,
        cp_model.FEASIBLE: Status.FEASIBLE,
        cp_model.INFEASIBLE: Status.IMPOSSIBLE,
        cp_model.UNKNOWN: Status.UNKNOWN,
    }
    if status == cp_model.OPTIMAL and _stopped_at_a_gap(model, solver):
        return Status.FEASIBLE, solver
    return statuses[status], solver


def why_unproved(budget: Budget, *, tuned: bool = False) -> str:
    """Why a run of CP-SAT ended with no proof. `tuned` says that a caller changed its defaults."""
    own_limit = (tuned or budget.settings.solver_parameters) and not budget.exhausted
    return AT_A_PARAMETER if own_limit else budget.why_unfinished


def set_parameter(solver: cp_model.CpSolver, name: str, value: Any) -> None:
    """Set a field of `SatParameters`. Text is read as that field's type, as typed in a command."""
    fields = [n for n, kind in vars(type(solver.parameters)).items() if isinstance(kind, property)]
    if name not in fields:
        raise InputError(unknown("CP-SAT parameter", name, fields))
    present = getattr(solver.parameters, name)
    try:
        if hasattr(present, "extend"):
            present.extend(value.split(",") if isinstance(value, str) else value)
        else:
            typed = _as_type_of(present, value) if isinstance(value, str) else value
            setattr(solver.parameters, name, typed)
    except (KeyError, RuntimeError, TypeError, ValueError):
        raise InputError(f"CP-SAT's parameter {name} cannot be {quoted(str(value))}") from None


def _as_type_of(present: Any, text: str) -> Any:
    if isinstance(present, bool):
        return parse_yes_no(text, "a switch")
    if choices := getattr(type(present), "__members__", None):
        return choices[text.upper()]
    return type(present)(text)


def _stopped_at_a_gap(model: cp_model.CpModel, solver: cp_model.CpSolver) -> bool:
    """CP-SAT also says OPTIMAL on meeting a gap limit, which a caller's parameters may set."""
    return model.has_objective() and not math.isclose(
        solver.objective_value, solver.best_objective_bound, rel_tol=0, abs_tol=_DEFAULT_GAP
    )
