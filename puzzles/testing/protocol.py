"""The lines that `game conform` sends, and those that it takes back."""

import json
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec import UNSET, UnsetType

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.game import Value
from tabletop.puzzles.testing.cases import Attempt, Case
from tabletop.puzzles.testing.dealer import some
from tabletop.puzzles.testing.program import ProgramError
from tabletop.puzzles.text import Document
from tabletop.puzzles.typed_json import convert, parse_json, to_plain

PROTOCOL = "tabletop.conform/1"

_LEGAL_MOVES_TRIED = 40


class Ruling(Value, frozen=True):
    """The program's word on a move."""

    legal: bool
    rule: str | None = None
    reason: str | None = None


class Answer(Ruling, frozen=True):
    """The program's verdict on a record and on each try, with any optional fields."""

    tries: tuple[bool | Ruling, ...] = ()
    moves: list[Any] | None = None
    over: bool | UnsetType = UNSET
    to_move: int | UnsetType | None = UNSET
    scores: list[int] | UnsetType = UNSET
    winners: list[int] | UnsetType = UNSET
    ending: str | UnsetType | None = UNSET
    state: dict[str, Any] | UnsetType = UNSET

    @property
    def rulings(self) -> list[Ruling]:
        return [Ruling(each) if isinstance(each, bool) else each for each in self.tries]


@dataclass(frozen=True)
class Inquiry:
    """A case, and the moves to try at its end, each by itself."""

    case: Case
    tries: tuple[Attempt, ...]

    @classmethod
    def about(cls, case: Case, rng: Random, *, whole: bool = False) -> "Inquiry":
        """Ask about a case's near misses, and a sample of its legal moves or all if `whole`."""
        legal = case.legal_moves if whole else some(case.legal_moves, _LEGAL_MOVES_TRIED, rng)
        tries = [*(Attempt(case.record, move) for move in legal), *case.attempts]
        rng.shuffle(tries)
        return cls(case, tuple(tries))

    def line(self) -> str:
        moves = to_plain([each.move for each in self.tries])
        return json.dumps({"record": self.case.record.to_json(), "tries": moves})

    def read_answer(self, line: bytes) -> Answer | None:
        """The answer in a line; None if the program skips this record."""
        fields = _fields(line)
        if fields.pop("skip", False) is True:
            return None
        for name in fields:
            if name not in Answer.__struct_fields__:
                raise ProgramError(
                    f"answered with an {unknown('field', name, Answer.__struct_fields__)}"
                )
        try:
            answer = convert(fields, Answer)
        except InputError as error:
            raise ProgramError(f"gave an answer that is not understood: {error}") from None
        if answer.legal and len(answer.tries) != len(self.tries):
            given, asked = len(answer.tries), len(self.tries)
            raise ProgramError(f'gave {given} entries in "tries", but the question has {asked}')
        return answer


def greeting(game: str) -> str:
    return json.dumps({"protocol": PROTOCOL, "game": game})


def check_greeting(line: bytes) -> None:
    spoken = _fields(line).get("protocol")
    if not isinstance(spoken, str):
        raise ProgramError(f'must answer the greeting with {{"protocol": "{PROTOCOL}"}}')
    if spoken != PROTOCOL:
        raise ProgramError(f"speaks {quoted(spoken)}, and this tabletop speaks {quoted(PROTOCOL)}")


def _fields(line: bytes) -> dict[str, Any]:
    text = line.decode(errors="replace").strip()
    try:
        value = parse_json(Document(text))
    except InputError as error:
        cause = error.cause
    else:
        if isinstance(value, dict):
            return value
        cause = "not an object"
    raise ProgramError(
        f"printed {quoted(text)} ({cause}); stdout is for one JSON object a line, stderr for logs"
    )
