"""What a front end asks a person, as values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.puzzles.text import as_typed

_SPELLINGS = {"y": "yes", "n": "no"}


@dataclass(frozen=True)
class Choice:
    """One answer to a question. A page shows `text` on a button, and a click enters `entry`."""

    answer: str
    """The shortest thing to type."""
    text: str
    entry: Any
    """A move, or text that says all of it."""
    ends: str | None = None
    """For a move, where it leaves the player: a state's code, a space's label or a tile's cell."""


@dataclass(frozen=True)
class Question:
    """What is to be entered next."""

    kind: str
    """One of: start, slot, color, hand, move, which, draw, block, rival and felled."""
    text: str
    choices: tuple[Choice, ...] = ()
    """Ready answers. Other text may be right as well."""
    example: str = ""
    player: str = ""
    """Whom it is about."""
    count: int = 0
    """How many cards are to be named."""
    default: Choice | None = None
    """The answer of someone who gives none, where there is one."""

    def choice_for(self, typed: str) -> Choice | None:
        """The choice that a person typed, in any case and spacing."""
        word = _plain(typed)
        by_answer = [each for each in self.choices if _plain(each.answer) == word]
        by_end = [each for each in self.choices if each.ends and _plain(each.ends) == word]
        return by_answer[0] if by_answer else by_end[0] if len(by_end) == 1 else None


def which(text: str, choices: Sequence[Choice]) -> Question:
    """The question that tells apart the moves that some typed words could mean."""
    return Question("which", text, tuple(choices), choices[0].answer)


def _plain(answer: str) -> str:
    word = "".join(as_typed(answer).replace(",", " ").casefold().split())
    return _SPELLINGS.get(word, word)
