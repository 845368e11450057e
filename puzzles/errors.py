"""The two ways that something can be refused: not understood, or against the rules."""

import re
from collections.abc import Iterable

_LONGEST_QUOTE = 60
_MOST_SLIPS = 2


class InputError(ValueError):
    """Input that cannot be understood. Its message is one line: source, place and cause.

    `settings` are those that would settle the matter, each as a key and a value, such as
    `("match", "case")`. A front end can offer them as its own options or buttons.
    """

    def __init__(
        self,
        cause: str,
        source: str = "",
        place: str = "",
        *,
        settings: Iterable[tuple[str, str]] = (),
    ) -> None:
        super().__init__(cause, source, place)
        self.cause = cause
        self.source = source
        self.place = place
        self.settings = tuple(settings)

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.source, self.place) if part)
        return f"{where}: {self.cause}" if where else self.cause

    def within(self, source: str, place: str = "") -> "InputError":
        """The same error with its source and place filled in, where it had none."""
        source, place = self.source or source, self.place or place
        return InputError(self.cause, source, place, settings=self.settings)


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
    """The cause for a word that is not among its choices, with the one that is close, if any."""
    close = closest(word, choices)
    hint = f"; did you mean {quoted(close)}?" if close else ""
    return f"unknown {kind} {quoted(word)}{hint}"


def closest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is a slip for. None if no choice is close, or two are equally so.

    A choice is close if it has the same words in any order, is a few keystrokes away (about one
    for every four letters), or begins with the whole of `word`.
    """
    typed = _words(word[:_LONGEST_QUOTE])
    ranks = {choice: _remoteness(typed, _words(choice)) for choice in choices}
    close = sorted((rank, choice) for choice, rank in ranks.items() if rank is not None)
    if not close or (len(close) > 1 and close[0][0] == close[1][0]):
        return None
    return close[0][1]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s_.-]+", text.casefold())


def _remoteness(typed: list[str], choice: list[str]) -> tuple[int, int] | None:
    """How far apart two spellings are, to be compared in order; None if they are not close."""
    one, other = "".join(typed), "".join(choice)
    if sorted(typed) == sorted(choice):
        return 0, typed != choice
    allowed = min(_MOST_SLIPS, max(len(one), len(other)) // 4 or int(len(other) == 3))
    unshared = len(set(one) ^ set(other))
    if abs(len(one) - len(other)) <= allowed and unshared <= 2 * allowed:
        slips = min(_edit_distance(one, other), _edit_distance("".join(typed[::-1]), other))
        if slips <= allowed:
            return slips, unshared
    return (_MOST_SLIPS + 1, 0) if len(one) > 2 and other.startswith(one) else None


def _edit_distance(one: str, other: str) -> int:
    """The Damerau-Levenshtein distance, in its optimal string alignment form."""
    rows = [list(range(len(other) + 1))]
    for i, a in enumerate(one, 1):
        row = [i]
        for j, b in enumerate(other, 1):
            cost = min(row[-1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (a != b))
            if i > 1 and j > 1 and (a, b) == (other[j - 2], one[i - 2]):
                cost = min(cost, rows[-2][j - 2] + 1)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1]
