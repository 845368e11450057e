"""A test case: one position, with the referee's word on it and on moves that are nearly legal."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.game import State
from tabletop.puzzles.records import Record, Verdict, check_record
from tabletop.puzzles.testing.dealer import some
from tabletop.puzzles.testing.dealers import dealer_for
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.scoping import admits_move
from tabletop.puzzles.typed_json import to_plain

CASE_FORMAT = "tabletop.case/1"

_MOVES_BLOCKED = 12


@dataclass(frozen=True, repr=False)
class Attempt:
    """A move that is tried at the end of a legal record, and the rule that it breaks, if any."""

    before: Record
    move: Any
    rule: str | None = None
    reason: str = ""

    @property
    def record(self) -> Record:
        """The record with the move as its last."""
        return self.before.with_moves(self.move)

    def __repr__(self) -> str:
        verdict = f"breaks {self.rule}: {self.reason}" if self.rule else "is legal"
        move = json.dumps(to_plain(self.move))
        return f"<move {len(self.before.moves) + 1}, {move}, {verdict}>"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """Hypothesis would otherwise spell out every field."""
        printer.text(repr(self))


@dataclass(frozen=True)
class Case:
    """A legal record and what may follow it; or a record whose set-up breaks a rule."""

    record: Record
    verdict: Verdict
    legal_moves: tuple[Any, ...] = ()
    """Every legal move once, in canonical form."""
    attempts: tuple[Attempt, ...] = ()
    """Moves that are not among those: illegal ones, blocked ones, and other spellings."""
    features: tuple[str, ...] = ()
    """The notable things that the last move did, such as "tiger-doubles"."""

    def to_json(self) -> dict[str, Any]:
        """One line of `game cases`."""
        return {
            "format": CASE_FORMAT,
            "record": self.record.to_json(),
            "result": self.verdict.to_json(),
            "legal_moves": to_plain(self.legal_moves),
            "also_legal": to_plain([each.move for each in self.attempts if not each.rule]),
            "illegal_moves": [
                {"move": to_plain(each.move), "rule": each.rule, "reason": each.reason}
                for each in self.attempts
                if each.rule
            ],
            "features": list(self.features),
        }


def attempt(record: Record, state: State[Any], move: Any) -> Attempt:
    """The referee's word on a move in `state`, which is where `record` leads."""
    try:
        state.play(move)
    except IllegalMoveError as fault:
        return Attempt(record, move, fault.rule, fault.reason)
    return Attempt(record, move)


def near_misses(record: Record, state: State[Any], rng: Random) -> list[Attempt]:
    """Moves that are not listed as legal but look it, each with the referee's word."""
    legal = state.legal_moves()
    moves = [
        *dealer_for(record.game).near_misses(state, rng),
        *_out_of_turn(state, rng),
        *record.moves[-1:],
        *(
            form
            for move in some(legal, _MOVES_BLOCKED, rng)
            for _, form in state.blocked_forms(move)
        ),
    ]
    listed = set(legal)
    return [attempt(record, state, move) for move in dict.fromkeys(moves) if move not in listed]


def case_at(record: Record, state: State[Any], rng: Random, features: Iterable[str] = ()) -> Case:
    """The case for `state`, which is where `record` leads."""
    attempts = tuple(near_misses(record, state, rng))
    return Case(record, Verdict(state, ()), tuple(state.legal_moves()), attempts, tuple(features))


def trimmed(case: Case, scope: Scope) -> Case:
    """The case without the moves that show a feature that is left out, or break a waived rule."""
    state = case.verdict.state
    if state is None:
        return case
    legal = tuple(move for move in case.legal_moves if admits_move(scope, state, move))
    attempts = tuple(each for each in case.attempts if admits_move(scope, state, each.move))
    return replace(case, legal_moves=legal, attempts=attempts)


def cases_ending(record: Record, rng: Random) -> Iterator[Case]:
    """The cases that hold the end of any record: its last move or first fault, then its result."""
    verdict = check_record(record)
    if verdict.state is None:
        yield Case(replace(record, moves=()), verdict)
        return
    if record.moves:
        last = len(record.moves) - 1 if verdict.move is None else verdict.move
        before = replace(record, moves=record.moves[:last])
        state = before.replay()
        case = case_at(before, state, rng)
        if record.moves[last] not in (*case.legal_moves, *(each.move for each in case.attempts)):
            case = replace(
                case, attempts=(attempt(before, state, record.moves[last]), *case.attempts)
            )
        yield case
    if verdict.legal:
        yield case_at(record, verdict.state, rng)


def _out_of_turn(state: State[Any], rng: Random) -> Iterator[Any]:
    """What the others could do. These show a wrong turn order, and a game that should be over."""
    for player in range(len(state.players)):
        if player != state.to_move:
            yield from some(state.view(player).legal_moves(), 1, rng)
