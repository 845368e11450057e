"""One step in following a game at a real table: what is known, and what is to be entered."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import View
from tabletop.puzzles.questions import Question

LATER = "later"
"""The answer that leaves a draw or a rival's move unsaid."""

Entry = Any
"""Typed text, or a move."""


@dataclass(frozen=True)
class Step:
    """A point in a followed game. It is immutable, so undo only goes back to the step before."""

    view: View[Any] | None
    """None until the set-up is entered."""
    question: Question | None = None
    then: Callable[[Entry], "Step"] | None = None
    """Gives the next step, or raises `InputError` or `IllegalMoveError`."""
    unchanged: str | None = None
    """The answer that passes over the question and leaves all as it is, if there is one."""
    events: tuple[str, ...] = ()
    ending: str = ""

    def told(self, *events: str) -> "Step":
        """This step, with these events put before its own."""
        return replace(self, events=(*events, *self.events))


def asking(
    view: View[Any] | None,
    question: Question,
    then: Callable[[str], Step],
    unchanged: str | None = None,
) -> Step:
    """A step whose answer is text."""

    def answered(entry: Entry) -> Step:
        if not isinstance(entry, str):
            raise InputError(f"no move is due now. {question.text}")
        choice = question.choice_for(entry)
        return then(choice.entry if choice else entry)

    return Step(view, question, answered, unchanged)


def own_move(view: View[Any], name: str, make: Callable[[Any], Step]) -> Step:
    """The step at which the view's player enters a move."""
    question = Question("move", "Which move did you make?", player=name)

    def entered(entry: Entry) -> Step:
        if not isinstance(entry, str):
            return make(entry)
        names = (name, "you", "I")
        return read_with_subject(entry, names, lambda text: settled(view, view, text, make))

    return Step(view, question, entered)


def settled(shown: View[Any], mover: View[Any], entry: Entry, make: Callable[[Any], Step]) -> Step:
    """Make the move that an entry names, or first ask what the entry leaves open."""
    if not isinstance(entry, str):
        return make(entry)
    question = mover.question_about(entry)
    if question is None:
        return make(mover.parse_move(entry))

    def answered(answer: Entry) -> Step:
        choice = question.choice_for(answer) if isinstance(answer, str) else None
        try:
            return settled(shown, mover, choice.entry if choice else answer, make)
        except InputError:
            raise one_of(question) from None

    return Step(shown, question, answered)


def read_with_subject(text: str, names: Sequence[str], read: Callable[[str], Step]) -> Step:
    """Read an entry that may be a whole sentence, such as "Ben drives to Ohio.".

    It is first read as it stands, since a player's name may also be that of a place.
    """
    text = text.removesuffix(".")
    subject = re.match(rf"(?:{'|'.join(map(re.escape, names))})(?:: ?|,? )", text, re.IGNORECASE)
    try:
        return read(text)
    except InputError:
        if subject is None:
            raise
    return read(text[subject.end() :])


def one_of(question: Question) -> InputError:
    return InputError(f"the answer is {either([each.answer for each in question.choices])}")


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
