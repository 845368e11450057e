"""The question that both engines answer, and the referee's check of their answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.records import Record
from tabletop.puzzles.snow_tails.components.cards import holds
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS, Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.setup import Setup
from tabletop.puzzles.words import counted
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.sled.plan import Plan, RacePlan


class BareTurn(NamedTuple):
    """A turn as the engines know it: where it ends, but not by which path."""

    cards: Move
    """The cards played and discarded. Past the line, any discard will do."""
    space: int
    dents: int
    bonus: bool | None = None
    """None if it does not matter whether the bonus is taken."""


@dataclass(frozen=True)
class TimeTrial:
    """The best way to the finish from any of `starts`, which differ only in their slot."""

    starts: tuple[Race, ...]
    max_dents: int
    records: tuple[Record, ...] = ()
    """For a whole race, the record of each start. Its plans are then `RacePlan`s."""

    def __post_init__(self) -> None:
        if not 0 <= self.max_dents <= WRECKING_DENTS:
            cause = f"the most dents must be from 0 to {WRECKING_DENTS}, not {self.max_dents}"
            raise InputError(cause)
        if not self.starts:
            raise InputError("a plan needs a race to start from")
        for race in self.starts:
            _check_start(race)
        if len(self.starts) > 1 and not _are_slots_of_one_deal(self.starts):
            raise InputError("several starts must be different slots of the same time trial")

    @property
    def why_impossible(self) -> str:
        if self.max_dents == WRECKING_DENTS:
            fate = "wrecks the sled, or never brings it to the finish"
            return f"every way of playing this deck {fate}"
        most = f"with at most {counted(self.max_dents, 'dent')}"
        dents = most if self.max_dents else "without a dent"
        return f"no way of playing this deck finishes {dents}"

    def plan_of(self, start: int, steps: Sequence[BareTurn]) -> Plan:
        """Have the referee find a legal move for each step, from the start with that index."""
        moves, states = [], [self.starts[start]]
        for step in steps:
            if (move := _move_for(states[-1], step)) is None:
                raise EngineError(f"the referee rejects turn {len(states)} of a plan: {step}")
            moves.append(move)
            states.append(states[-1].play(move))
        if not self.records:
            return Plan(tuple(moves), tuple(states))
        record = self.records[start].with_moves(*moves)
        assert isinstance(record.setup, Setup)
        return RacePlan(tuple(moves), tuple(states), record.setup.slots[0], record)

    def check(self, answer: Plan, status: Status) -> None:
        """Replay a plan from its start. Raises `EngineError` if it is wrong."""
        try:
            race = reduce(Race.play, answer.moves, answer.states[0])
        except IllegalMoveError as fault:
            raise EngineError(f"the referee rejects a plan: {fault}") from fault
        if answer.states[0] not in self.starts or race != answer.states[-1]:
            raise EngineError("a plan's moves do not lead from the start to its last state")
        if not answer.past_line or answer.dents > self.max_dents:
            raise EngineError(f"a plan does not finish within {counted(self.max_dents, 'dent')}")

    def fields(self, result: Result[Any]) -> dict[str, Any]:
        plan: Plan | None = result.answer
        return plan.to_json() if plan else {}

    def drawing(self, result: Result[Any]) -> str | None:
        plan: Plan | None = result.answer
        note = "proved best" if result.status is Status.OPTIMAL else "not proved best"
        return plan.to_svg(note=note) if plan else None


def _check_start(race: Race) -> None:
    if len(race.sleds) != 1:
        raise InputError(f"a plan is for a lone sled, but this race has {len(race.sleds)}")
    if race.to_move is None:
        raise InputError("the race is already over")
    if race.sleds[0].given_decks:
        raise InputError("a plan reshuffles in the planning order, so it takes no given decks")


def _are_slots_of_one_deal(starts: Sequence[Race]) -> bool:
    deals = {
        (race.course, race.round, race.lead_place, race.sleds[0].first_deck, race.sleds[0].kept)
        for race in starts
    }
    slots = {race.sleds[0].space for race in starts}
    return len(deals) == 1 and starts[0].round == 1 and len(slots) == len(starts)


def _move_for(race: Race, step: BareTurn) -> Move | None:
    """Of the legal moves that make a step, the first with the fewest crashes."""
    view = race.view(0)
    if race.to_move is None or not step.cards.cards or not holds(view.hand, step.cards.cards):
        return None
    fitting = [
        (run.stop is not None, move.bonus, move)
        for move, run in view.options_with(step.cards)
        if (run.end, run.dents) == (step.space, step.dents)
        and step.bonus in (None, move.bonus)
        and (move.discard == step.cards.discard or race.course.past_line(run.end))
    ]
    return min(fitting, key=lambda choice: choice[:2])[2] if fitting else None
