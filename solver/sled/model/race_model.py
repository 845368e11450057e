"""A time trial as a CP-SAT model, to which users can add their own constraints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.solver.result import EngineError, ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model
from tabletop.solver.settings import Settings
from tabletop.solver.sled.model.deck import Amount, Deck
from tabletop.solver.sled.model.rides import Ride, rides_by_turn
from tabletop.solver.sled.model.turn import Flag, Moment, Turn
from tabletop.solver.sled.plan import Plan, check_trial, replayed
from tabletop.solver.sled.tables.bounds import ROW_COST, TURN_COST, build_bounds, cost_of
from tabletop.solver.sled.tables.landings import build_landings

__all__ = ["RaceModel", "TurnVariables"]

ENGINE = "cpsat"
MAX_HORIZON = 40
MAX_RIDES = 150_000

# The model is nearly all clauses, already pruned. Presolve and the LP cost more than they save.
_PARAMETERS: dict[str, Any] = {
    "linearization_level": 0,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}


TOO_LARGE = f"it takes up to {MAX_HORIZON} turns and {MAX_RIDES:,} possible moves"


@dataclass(frozen=True)
class TurnVariables:
    """What a side constraint can say about a turn."""

    racing: cp_model.IntVar
    """Whether the turn is played. After the finish no card is played and nothing changes."""
    cards: Amount
    """How many cards are played."""
    left: Amount
    right: Amount
    brake: Amount
    """The values of the dogs and the brake, once the cards are down."""
    speed: Amount
    """Without the bonus."""
    bonus: cp_model.IntVar
    dents: cp_model.IntVar
    """At the end of the turn."""
    ends_on: Callable[[str], Amount]
    """For a space such as "3/4.2": 1 if the turn ends there, else 0."""


class RaceModel:
    """Every way to finish a time trial within `horizon` turns, with the best as its objective.

    Add constraints on `turns` to `model`, then call `solve`. `start` is a solo race, or several
    that differ only in their slot.
    """

    model: cp_model.CpModel
    turns: tuple[TurnVariables, ...]

    def __init__(
        self, start: Race | Sequence[Race], horizon: int, *, max_dents: int = WRECKING_DENTS
    ) -> None:
        starts = [start] if isinstance(start, Race) else list(start)
        _check_starts(starts, max_dents)
        if horizon < 1:
            raise InputError(f"the horizon must be at least 1 turn, not {horizon}")
        self._max_dents = max_dents
        self._course = starts[0].course
        self.model = cp_model.CpModel()
        self._starts = [(self.model.new_bool_var("start"), race) for race in starts]
        self._turns: list[Turn] = []
        moment = self._first_moment()
        deck = Deck(self.model, [(chosen, race.sleds[0]) for chosen, race in self._starts])
        for rides in _rides(starts, horizon, max_dents):
            self._turns.append(Turn(self.model, self._course, moment, rides, deck))
            moment = self._turns[-1].after
        self.model.add(moment.racing == 0)
        self.model.add(moment.dents <= max_dents)
        self._cost = self._objective(moment)
        self.model.minimize(self._cost)
        self.turns = tuple(map(self._variables_of, self._turns))

    def solve(self, settings: Settings | None = None) -> Result[Plan]:
        """The best plan that meets the constraints.

        If there is none within the horizon the status is `UNKNOWN`, since a longer one may exist,
        and `bound` is one more than the horizon.
        """
        return self.solve_within(Budget(settings or Settings()))

    def solve_within(self, budget: Budget) -> Result[Plan]:
        """`solve`, as one phase of a longer run."""
        status, solver = run_model(self.model, budget, **_PARAMETERS)
        horizon = len(self._turns)
        if status is Status.IMPOSSIBLE:
            reason = f"no plan finishes within {horizon} turns"
            return budget.result(Status.UNKNOWN, None, ENGINE, bound=horizon + 1, reason=reason)
        if status is Status.UNKNOWN:
            return budget.result(status, None, ENGINE, reason=budget.why_unfinished)
        start = next(race for chosen, race in self._starts if solver.value(chosen))
        steps = [turn.step(solver) for turn in self._turns if solver.value(turn.racing)]
        plan = replayed(start, steps, self._max_dents)
        if cost_of(plan.turns, plan.past_line, plan.dents) != solver.value(self._cost):
            raise EngineError("the referee scores a plan differently from the model")
        bound = max(1, int(solver.best_objective_bound) // TURN_COST)
        reason = "" if status is Status.OPTIMAL else budget.why_unfinished
        return budget.result(status, plan, ENGINE, bound=bound, reason=reason)

    def _first_moment(self) -> Moment:
        model = self.model
        model.add_exactly_one(chosen for chosen, _ in self._starts)
        sleds = [(chosen, race.sleds[0]) for chosen, race in self._starts]
        sled = sleds[0][1]

        def fact(is_true: bool) -> Flag:
            return model.new_constant(int(is_true))

        return Moment(
            racing=fact(True),
            space={each.space or 0: chosen for chosen, each in sleds},
            mat=[{value: fact(value == setting) for value in VALUES} for setting in sled.mat],
            dents=model.new_constant(sled.dents),
            hand={v: sum(chosen * each.hand.count(v) for chosen, each in sleds) for v in VALUES},
            dogs_hold_cards=[fact(card is not None) for card in sled.kept or ()],
        )

    def _objective(self, last: Moment) -> Amount:
        """The same cost as `cost_of`, so that one proof settles all three levels."""
        turns = sum(turn.racing for turn in self._turns)
        past_line = sum(
            self._course.past_line(space) * ends
            for turn in self._turns
            for space, ends in turn.ends.items()
            if space >= self._course.line
        )
        return cost_of(0, 0, 0) + TURN_COST * turns - ROW_COST * past_line + last.dents

    def _variables_of(self, turn: Turn) -> TurnVariables:
        def ends_on(label: str) -> Amount:
            return turn.ends.get(self._course.space_named(label), self.model.new_constant(0))

        mat = turn.left, turn.right, turn.brake
        return TurnVariables(
            turn.racing, turn.cards, *mat, turn.speed, turn.bonus, turn.dents, ends_on
        )


def _check_starts(starts: Sequence[Race], max_dents: int) -> None:
    if not starts:
        raise InputError("a model needs a race to start from")
    for race in starts:
        check_trial(race, max_dents)
    deals = {
        (race.course, race.round, race.lead_place, race.sleds[0].first_deck, race.sleds[0].kept)
        for race in starts
    }
    slots = {race.sleds[0].space for race in starts}
    if len(starts) > 1 and (len(deals) > 1 or starts[0].round > 1 or len(slots) < len(starts)):
        raise InputError("several starts must be different slots of the same time trial")


def _rides(starts: Sequence[Race], horizon: int, max_dents: int) -> list[list[Ride]]:
    if horizon > MAX_HORIZON:
        raise ModelTooLargeError(TOO_LARGE)
    table = build_landings(starts[0].course, starts[0].lead_place)
    bounds = build_bounds(table, max_dents, Budget(Settings(time_limit=None)))
    assert bounds is not None
    turns: list[list[Ride]] = []
    for rides in rides_by_turn(starts, horizon, max_dents, table, bounds):
        turns.append(rides)
        if sum(map(len, turns)) > MAX_RIDES:
            raise ModelTooLargeError(TOO_LARGE)
    return turns
