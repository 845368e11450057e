"""The CP-SAT engine: one model for each number of turns, from the fewest that could do."""

from collections.abc import Sequence
from dataclasses import replace

from tabletop.puzzles.snow_tails.components.pieces import RUN_OUT_ROWS
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.solver.result import ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.sled.model.race_model import ENGINE, MAX_HORIZON, TOO_LARGE, RaceModel
from tabletop.solver.sled.plan import Plan, why_impossible
from tabletop.solver.sled.search.engine import plan_by_search
from tabletop.solver.sled.tables.bounds import NEVER, TURN_COST, bound_for, build_bounds
from tabletop.solver.sled.tables.landings import build_landings

_HORIZONS_BEFORE_DOUBT = 3


def plan_by_cpsat(starts: Sequence[Race], max_dents: int, budget: Budget) -> Result[Plan]:
    """The best plan from any of `starts`, which differ only in their slot."""
    course = starts[0].course
    steps = min(course.steps_to_go[race.sleds[0].space or 0] or 0 for race in starts)
    if steps > MAX_HORIZON * RUN_OUT_ROWS:
        raise ModelTooLargeError(TOO_LARGE)
    table = build_landings(course, starts[0].lead_place)
    bounds = build_bounds(table, max_dents, budget)
    if bounds is None:
        return budget.result(Status.UNKNOWN, None, ENGINE, reason=budget.why_unfinished)
    least = min(bound_for(bounds, race) for race in starts)
    if least == NEVER:
        return budget.result(Status.IMPOSSIBLE, None, ENGINE, reason=why_impossible(max_dents))
    horizon = fewest = least // TURN_COST
    while not budget.exhausted:
        try:
            result = _plan_of_exactly(horizon, starts, max_dents, budget)
        except ModelTooLargeError as error:
            if horizon == fewest:
                raise
            return budget.result(Status.UNKNOWN, None, ENGINE, bound=horizon, reason=str(error))
        if result.answer or result.bound is None:
            return replace(result, bound=horizon)
        horizon += 1
        if horizon == fewest + _HORIZONS_BEFORE_DOUBT:
            # A sled can stand still for ever, so no horizon proves that it cannot finish.
            proof = plan_by_search(starts, max_dents, budget)
            if proof.status is Status.IMPOSSIBLE:
                return proof
    return budget.result(Status.UNKNOWN, None, ENGINE, bound=horizon, reason=budget.why_unfinished)


def _plan_of_exactly(
    turns: int, starts: Sequence[Race], max_dents: int, budget: Budget
) -> Result[Plan]:
    budget.report(f"trying {turns} turns")
    race = RaceModel(starts, turns, max_dents=max_dents)
    race.model.add_bool_and(turn.racing for turn in race.turns)
    return race.solve_within(budget)
