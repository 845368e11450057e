"""The best plan for a time trial: fewest turns, then furthest past the line, then fewest dents."""

from collections.abc import Sequence

from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.setup import open_slots
from tabletop.puzzles.snow_tails.rules.time_trial import start_of, time_trial
from tabletop.solver.result import Result
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.settings import Settings
from tabletop.solver.sled.plan import Plan, RacePlan, check_trial


def plan_race(
    course: Course,
    deck: Sequence[int],
    settings: Settings | None = None,
    *,
    slot: int | None = None,
    place: int = 1,
    max_dents: int = WRECKING_DENTS,
    keep_dog_cards: bool = False,
) -> Result[RacePlan]:
    """The best time trial with `deck` (top card first), from `slot` or else from the best slot.

    `place` sizes the bonus, and `max_dents` caps the dents at the finish. The result's `bound`
    is in turns.
    """
    records = {
        each: time_trial(course, deck, each, place=place, keep_dog_cards=keep_dog_cards)
        for each in (open_slots(course) if slot is None else [slot])
    }
    starts = {each: start_of(record) for each, record in records.items()}
    result = _solve(list(starts.values()), max_dents, settings)
    whole = None
    if plan := result.answer:
        best = next(each for each, start in starts.items() if start is plan.states[0])
        whole = RacePlan(plan.moves, plan.states, best, records[best].with_moves(*plan.moves))
    cost = result.engine, result.seconds, result.work
    return Result(result.status, whole, *cost, bound=result.bound, reason=result.reason)


def plan_from(
    race: Race, settings: Settings | None = None, *, max_dents: int = WRECKING_DENTS
) -> Result[Plan]:
    """The best way to finish a time trial that is under way. It counts the turns still to go."""
    return _solve([race], max_dents, settings)


def _solve(starts: Sequence[Race], max_dents: int, settings: Settings | None) -> Result[Plan]:
    check_trial(starts[0], max_dents)
    budget = Budget(settings or Settings())
    if budget.settings.engine == "cpsat":
        with start_up:
            from tabletop.solver.sled.model.engine import plan_by_cpsat
        return plan_by_cpsat(starts, max_dents, budget)
    with start_up:
        from tabletop.solver.sled.search.engine import plan_by_search
    return plan_by_search(starts, max_dents, budget)
