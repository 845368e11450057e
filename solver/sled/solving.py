"""The best plan for a time trial: fewest turns, then furthest past the line, then fewest dents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.setup import open_slots
from tabletop.puzzles.snow_tails.rules.time_trial import start_of, time_trial
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.problem import Problem
from tabletop.solver.settings import Settings
from tabletop.solver.sled.plan import Plan, RacePlan
from tabletop.solver.sled.trial import TimeTrial

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel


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
    records = tuple(
        time_trial(course, deck, each, place=place, keep_dog_cards=keep_dog_cards)
        for each in (open_slots(course) if slot is None else [slot])
    )
    trial = TimeTrial(tuple(map(start_of, records)), max_dents, records)
    return cast(Result[RacePlan], _Planning(trial).solve(settings))


def plan_from(
    race: Race, settings: Settings | None = None, *, max_dents: int = WRECKING_DENTS
) -> Result[Plan]:
    """The best way to finish a time trial that is under way. It counts the turns still to go."""
    return _Planning(TimeTrial((race,), max_dents)).solve(settings)


@dataclass(frozen=True)
class _Planning(Problem[Plan]):
    """A time trial with its two engines."""

    trial: TimeTrial

    def by_search(self, budget: Budget) -> Result[Plan]:
        with start_up:
            from tabletop.solver.sled.search.engine import plan_by_search
        return plan_by_search(self.trial, budget)

    def by_cpsat(self, budget: Budget) -> Result[Plan]:
        with start_up:
            from tabletop.solver.sled.model.engine import plan_by_cpsat
        return plan_by_cpsat(self.trial, budget, lambda: self._disproof(budget))

    def referee(self, answer: Plan, status: Status) -> None:
        self.trial.check(answer, status)

    def value(self, answer: Plan) -> tuple[int, int, int]:
        return answer.turns, -answer.past_line, answer.dents

    def drawing(self, result: Result[Any]) -> str | None:
        return self.trial.drawing(result)

    def model(self, result: Result[Any]) -> "CpModel":
        from tabletop.solver.sled.model import RaceModel

        horizon = result.answer.turns if result.answer else result.bound or 1
        return RaceModel(self.trial.starts, horizon, max_dents=self.trial.max_dents).model

    def _disproof(self, budget: Budget) -> Result[Plan] | None:
        """The search's proof that no plan exists, if it finds one in half the time that is left."""
        try:
            result = self.by_search(budget.aside().part(budget.seconds_left / 2))
        except ImportError:  # The model works where the search's compiler is not installed.
            return None
        if result.status is not Status.IMPOSSIBLE:
            return None
        return budget.result(result.status, None, result.engine, reason=result.reason)
