"""Holding a program's answer against the referee's."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from msgspec import UNSET

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.records import Record
from tabletop.puzzles.testing.cases import Case, attempt
from tabletop.puzzles.testing.program import ProgramError
from tabletop.puzzles.testing.protocol import Answer, Inquiry, Ruling
from tabletop.puzzles.typed_json import convert

_RESULT_FIELDS = ("over", "to_move", "scores", "winners", "ending", "state")
_LONGEST_VALUE = 300

SUBJECTS = ("legal", "rule", "moves", *_RESULT_FIELDS)


@dataclass(frozen=True)
class Disagreement:
    """A record on whose last move, or on whose result, the program and the referee differ."""

    record: Record
    subject: str
    """The field of the answer, such as "legal", "scores" or "state.sleds[0].dents"."""
    expected: Any
    found: Any
    reason: str
    rule: str | None = None
    """The rule that the record breaks, if it breaks one."""

    def to_json(self) -> dict[str, Any]:
        """Its fields in `game conform --json`."""
        plain = {
            name: getattr(self, name) for name in ("reason", "rule", "subject", "expected", "found")
        }
        return {"kind": kind_of(self), **plain, "record": self.record.to_json()}


def offered(answer: Answer) -> set[str]:
    """Which of `SUBJECTS` an answer speaks of."""
    subjects = {"legal", *(name for name in _RESULT_FIELDS if getattr(answer, name) is not UNSET)}
    if any(ruling.rule for ruling in (answer, *answer.rulings)):
        subjects.add("rule")
    return subjects if answer.moves is None else subjects | {"moves"}


def disagreements(
    question: Inquiry, answer: Answer, waived: frozenset[str] = frozenset()
) -> Iterator[Disagreement]:
    """Yield what is wrong in an answer: its verdict, one result field, its tries, its moves."""
    case, fault = question.case, question.case.verdict.fault
    ours = Ruling(False, fault.rule, fault.reason) if fault else Ruling(True)
    yield from _in_ruling(
        case.record, ours, answer, "the record" if case.record.moves else "the set-up"
    )
    if ours.legal and answer.legal:
        yield from islice(_in_result(case, answer), 1)
        for tried, theirs in zip(question.tries, answer.rulings, strict=True):
            if theirs.legal or theirs.rule not in waived:
                ours = Ruling(tried.rule is None, tried.rule, tried.reason)
                yield from _in_ruling(tried.record, ours, theirs, "the last move")
        if answer.moves is not None:
            yield from (each for each in _in_moves(case, answer.moves) if each.rule not in waived)


def kind_of(found: Disagreement) -> str:
    """What disagreements with one likely cause have in common, in words."""
    subject = re.sub(r"\[\d+\]", "", found.subject)
    if subject == "legal":
        return f"accepts a breach of {found.rule}" if found.rule else "refuses what is legal"
    if subject == "moves":
        return f"lists a breach of {found.rule}" if found.rule else "does not list a legal move"
    return f"gives another rule for {found.rule}" if subject == "rule" else f"gives wrong {subject}"


def _in_ruling(record: Record, ours: Ruling, theirs: Ruling, what: str) -> Iterator[Disagreement]:
    why = f"{ours.reason} ({ours.rule})"
    if ours.legal and not theirs.legal:
        said = "".join(f" ({quoted(words)})" for words in (theirs.rule, theirs.reason) if words)
        reason = f"the program refuses {what}{said}, but it is legal"
        yield Disagreement(record, "legal", True, False, reason)
    elif theirs.legal and not ours.legal:
        reason = f"the program accepts {what}, but it is illegal: {why}"
        yield Disagreement(record, "legal", False, True, reason, ours.rule)
    elif not ours.legal and theirs.rule and theirs.rule != ours.rule:
        reason = (
            f"the program refuses {what} by {quoted(theirs.rule)}, but the first fault is: {why}"
        )
        yield Disagreement(record, "rule", ours.rule, theirs.rule, reason, ours.rule)


def _in_result(case: Case, answer: Answer) -> Iterator[Disagreement]:
    result = case.verdict.to_json()
    for name in _RESULT_FIELDS:
        theirs = getattr(answer, name)
        if theirs is not UNSET:
            theirs = sorted(theirs) if name == "winners" else theirs
            for path, expected, found in _differences(name, result[name], theirs):
                reason = f"the program gives {path} as {_shown(found)}, not {_shown(expected)}"
                yield Disagreement(case.record, path, expected, found, reason)


def _differences(path: str, ours: Any, theirs: Any) -> Iterator[tuple[str, Any, Any]]:
    """Where two JSON values differ. The program may leave out any field of any object."""
    if ours == theirs:
        return
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for name, value in theirs.items():
            if name not in ours:
                raise ProgramError(f"gave {path} an {unknown('field', name, ours)}")
            yield from _differences(f"{path}.{name}", ours[name], value)
    elif _are_objects(ours) and _are_objects(theirs) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from _differences(f"{path}[{index}]", *pair)
    else:
        yield path, ours, theirs


def _are_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _in_moves(case: Case, plain_moves: list[Any]) -> Iterator[Disagreement]:
    """The program may list its moves in any order and any legal spelling."""
    state, move_type = case.verdict.state, game_named(case.record.game).move_type
    assert state is not None
    try:
        moves = convert(plain_moves, list[move_type], place="moves")  # type: ignore[valid-type]
    except InputError as error:
        raise ProgramError(f"listed a move that is not understood: {error}") from None
    legal, listed = set(case.legal_moves), set(moves)
    for tried in (attempt(case.record, state, move) for move in moves if move not in legal):
        if tried.rule:
            why = f"{tried.reason} ({tried.rule})"
            reason = f"the program lists the last move as legal, but it is not: {why}"
            yield Disagreement(tried.record, "moves", False, True, reason, tried.rule)
        else:
            listed.add(state.canonical(tried.move))
    for move in case.legal_moves:
        if move not in listed:
            reason = "the last move is legal, but the program's list of moves lacks it"
            yield Disagreement(case.record.with_moves(move), "moves", True, False, reason)


def _shown(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "..."
