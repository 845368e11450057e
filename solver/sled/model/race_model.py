"""A time trial as a CP-SAT model, to which users can add their own constraints."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import cast

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.words import counted
from tabletop.solver.modeling.model import ENGINE, Model
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model
from tabletop.solver.settings import Settings
from tabletop.solver.sled.model.every_turn import RaceCpModel
from tabletop.solver.sled.model.formulation import PARAMETERS, check_size, formulate, portfolio
from tabletop.solver.sled.model.relaxation import TURN_WEIGHT, relax
from tabletop.solver.sled.model.rides import GEARS
from tabletop.solver.sled.model.variables import TARGETS, Amount, Turn, value_of
from tabletop.solver.sled.plan import Plan
from tabletop.solver.sled.trial import TimeTrial

__all__ = ["RaceModel", "TurnVariables"]


@dataclass(frozen=True)
class TurnVariables:
    """What a side constraint can say about a turn."""

    racing: cp_model.IntVar
    """Whether the turn is played. After the finish no card is played and nothing changes."""
    cards: cp_model.IntVar
    """How many cards are played."""
    left: cp_model.IntVar
    right: cp_model.IntVar
    brake: cp_model.IntVar
    """The values of the dogs and the brake, once the cards are down."""
    speed: cp_model.IntVar
    """Without the bonus."""
    bonus: cp_model.IntVar
    dents: cp_model.IntVar
    """At the end of the turn."""
    ends_on: Callable[[str], cp_model.IntVar]
    """For a space such as "3/4.2": 1 if the turn ends there, else 0."""


class RaceModel(Model[Plan]):
    """Every way to finish a time trial within `horizon` turns, with the best as its objective.

    Add constraints on `turns` to `model`, then call `solve`. `start` is a solo race, or several
    that differ only in their slot. A constraint that a loop repeats over the turns binds only
    those that are played. If no plan fits the horizon the status is `UNKNOWN`, since a longer one
    may exist, and `bound` is one more than the horizon.
    """

    turns: tuple[TurnVariables, ...]

    def __init__(
        self, start: Race | Sequence[Race], horizon: int, *, max_dents: int = WRECKING_DENTS
    ) -> None:
        trial = TimeTrial((start,) if isinstance(start, Race) else tuple(start), max_dents)
        if horizon < 1:
            raise InputError(f"the horizon must be at least 1 turn, not {horizon}")
        check_size(trial, horizon)
        self.model = self._guarded = RaceCpModel()
        self.parameters = dict(PARAMETERS)
        unlimited = Budget(Settings(time_limit=None))
        relaxation = relax(trial, unlimited)
        race = formulate(self.model, relaxation, horizon, unlimited) if relaxation else None
        assert race is not None
        self._race = race
        self.turns = tuple(map(self._variables_of, race.turns))
        self._guarded.watch([turn.racing for turn in race.turns])
        self._built(trial)

    def _answer(self, solver: cp_model.CpSolver) -> Plan:
        return self._race.plan(solver)

    def _decisions(self, solver: cp_model.CpSolver) -> Sequence[cp_model.IntVar]:
        """Two plans differ in a slot, a card, a discard, a bonus, or a turn's end or dents."""
        flags = [*self._race.slots]
        for turn in self._race.turns:
            flags += [flag for put in turn.put.values() for flag in put.values()]
            flags += [flag for each in turn.discarded.values() for flag in each]
            flags += [turn.bonus, *turn.after.dented]
            flags += [flag for flag in turn.end.values() if solver.value(flag)]
        return [flag if solver.value(flag) else cast(cp_model.IntVar, ~flag) for flag in flags]

    def _without_solution(self, budget: Budget) -> Result[Plan]:
        horizon = len(self.turns)
        reason = f"no plan finishes within {counted(horizon, 'turn')}"
        return budget.result(Status.UNKNOWN, None, ENGINE, bound=horizon + 1, reason=reason)

    def _bound(self, objective_bound: float) -> int:
        return max(1, int(objective_bound) // TURN_WEIGHT)

    def _run(self, model: cp_model.CpModel, budget: Budget) -> tuple[Status, cp_model.CpSolver]:
        is_own = model.has_objective() and not self._has_other_objective
        chosen = portfolio(budget.workers, own_objective=is_own)
        return run_model(model, budget, **chosen | self.parameters)

    def _variables_of(self, turn: Turn) -> TurnVariables:
        course = self._race.trial.starts[0].course

        def total(name: str, most: int, amount: Amount) -> cp_model.IntVar:
            variable = turn.count(name, most)
            self.model.add(variable == amount)
            return variable

        @cache
        def ends_at(space: int) -> cp_model.IntVar:
            name = f"ends_on={course.spaces[space].label}"
            return self._guarded.declare(
                turn.end[space] if space in turn.end else turn.count(name, 0)
            )

        speed = sum(gear.speed * is_used for gear, is_used in turn.gear.items())
        return TurnVariables(
            racing=turn.racing,
            cards=total("cards", len(TARGETS), sum(turn.played.values())),
            **{name: total(name, max(VALUES), value_of(turn.after.mat[name])) for name in TARGETS},
            speed=total("speed", max(GEARS).speed, speed),
            bonus=turn.bonus,
            dents=total("dents", WRECKING_DENTS, sum(turn.after.dented)),
            ends_on=lambda label: ends_at(course.space_named(label)),
        )
