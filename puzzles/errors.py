"""The two ways that something can be refused: not understood, or against the rules."""

import difflib
from collections.abc import Iterable

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """Input that cannot be understood. Its message is one line: source, place and cause."""

    def __init__(self, cause: str, source: str = "", place: str = "") -> None:
        super().__init__(cause, source, place)
        self.cause = cause
        self.source = source
        self.place = place

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.source, self.place) if part)
        return f"{where}: {self.cause}" if where else self.cause

    def within(self, source: str, place: str = "") -> "InputError":
        """The same error with its source and place filled in, where it had none."""
        return InputError(self.cause, self.source or source, self.place or place)


class IllegalMoveError(ValueError):
    """A move or set-up that breaks a rule: the rule's id, and why in a player's words."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"


def quoted(text: str) -> str:
    """A user's text for a message: in quotes, on one line, and cut when it is long."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def unknown(kind: str, word: str, choices: Iterable[str]) -> str:
    """The cause for a word that is not among its choices, with the likeliest one."""
    spellings = {choice.casefold(): choice for choice in choices}
    close = difflib.get_close_matches(word[:_LONGEST_QUOTE].casefold(), spellings, n=1, cutoff=0.5)
    hint = f"; did you mean {quoted(spellings[close[0]])}?" if close else ""
    return f"unknown {kind} {quoted(word)}{hint}"
