"""A plan, and how the referee turns an engine's bare steps into one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.records import Record
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS, Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.words import counted
from tabletop.solver.result import EngineError


@dataclass(frozen=True)
class Plan:
    """A way to the finish that the referee has replayed."""

    moves: tuple[Move, ...]
    states: tuple[Race, ...]
    """Where it begins, then the race after each move."""

    @property
    def turns(self) -> int:
        return len(self.moves)

    @property
    def past_line(self) -> int:
        """How far past the finish line it ends; the first row is 1."""
        race = self.states[-1]
        return race.course.past_line(race.sleds[0].space or 0)

    @property
    def dents(self) -> int:
        return self.states[-1].sleds[0].dents


@dataclass(frozen=True)
class RacePlan(Plan):
    """A plan for a whole time trial."""

    slot: int
    record: Record


class Step(NamedTuple):
    """A turn as the engines know it: where it ends, but not by which path."""

    cards: Move
    """The cards played and discarded. Past the line, any discard will do."""
    space: int
    dents: int


def check_trial(race: Race, max_dents: int) -> None:
    """Refuse what is not a time trial with a known deck and something left to plan."""
    if not 0 <= max_dents <= WRECKING_DENTS:
        raise InputError(f"the most dents must be from 0 to {WRECKING_DENTS}, not {max_dents}")
    if len(race.sleds) != 1:
        raise InputError(f"a plan is for a lone sled, but this race has {len(race.sleds)}")
    if race.to_move is None:
        raise InputError("the race is already over")
    if race.sleds[0].given_decks:
        raise InputError("a plan reshuffles in the planning order, so it takes no given decks")


def replayed(start: Race, steps: Sequence[Step], max_dents: int) -> Plan:
    """Find a legal move for each step, and play them all."""
    moves, states = [], [start]
    try:
        for step in steps:
            moves.append(_move_for(states[-1], step))
            states.append(states[-1].play(moves[-1]))
    except ValueError as error:
        raise EngineError(f"the referee rejects turn {len(states)} of a plan: {error}") from error
    plan = Plan(tuple(moves), tuple(states))
    if not plan.past_line or plan.dents > max_dents:
        raise EngineError(f"a plan does not finish within {max_dents} dents")
    return plan


def _move_for(race: Race, step: Step) -> Move:
    """Of the moves that make a step, the first with the fewest crashes."""
    fitting = [
        (run.stop is not None, move.bonus, move)
        for move, run in race.view(0).options_with(step.cards)
        if (run.end, run.dents) == (step.space, step.dents)
        and (move.discard == step.cards.discard or race.course.past_line(run.end))
    ]
    if not fitting:
        raise ValueError(f"no move makes {step}")
    return min(fitting, key=lambda choice: choice[:2])[2]


def why_impossible(max_dents: int) -> str:
    if max_dents == WRECKING_DENTS:
        return "every way of playing this deck wrecks the sled, or never brings it to the finish"
    dents = f"with at most {counted(max_dents, 'dent')}" if max_dents else "without a dent"
    return f"no way of playing this deck finishes {dents}"
