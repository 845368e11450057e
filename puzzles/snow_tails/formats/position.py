"""A position: what one driver sees, typed as `key: value` lines."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.snow_tails.components.cards import COPIES, VALUES, Cards, holds, parse_cards
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.components.course_lines import load_course
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, PLACES, WRECKING_DENTS, Mat
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.puzzles.text import Line, parse_integer, parse_yes_no, setting_key
from tabletop.puzzles.words import counted

T = TypeVar("T")

_NEEDED = ("course", "space", "dogs", "brake", "hand")
_KEYS = (*_NEEDED, "dents", "used", "place", "first-round", "rivals", "felled", "keep-dog-cards")
# A spreadsheet has a cell where the colon would be.
_KEY_AND_VALUE = re.compile(rf'"?({"|".join(_KEYS).replace("-", "[-_ ]")})([ :=,;"].*|)', re.I)
_DOGS = re.compile(
    r"(?:left)?\W*([1-5])(?:\.0+)?\W*(?:and )?(?:right\W*)?([1-5])(?:\.0+)?\W*", re.I
)
_NOTHING = ("", "none", "-")
_LARGEST_DEAL = 7
_MOST_RIVALS = 4


def parse_position(game: str, lines: Sequence[Line], folder: Path) -> SledView:
    """The view that a position's lines describe. A course file is looked for in `folder`."""
    fields = _Fields(lines)
    course = fields.read("course", lambda text: load_course(text, folder))
    space = fields.read("space", lambda text: _own_space(course, text))
    mat = Mat(*fields.read("dogs", _dogs), fields.number("brake", VALUES))
    dents = fields.number("dents", range(WRECKING_DENTS))
    untouched = course.spaces[space].section == 0 and mat == Mat() and not dents
    first_round = fields.yes_no("first-round", untouched and not fields.read("used", _cards))
    hand = fields.read("hand", lambda text: _hand(text, dents, first_round=first_round))
    used = fields.read("used", lambda text: _cards(text, beside=hand))
    rivals = fields.read("rivals", lambda text: _rivals(course, space, text))
    # Sleds move in race order, so those ahead now were ahead when the round began.
    ahead = sum(course.standing(rival) > course.standing(space) for rival in rivals)
    return SledView(
        course=course,
        space=space,
        mat=mat,
        dents=dents,
        hand=hand,
        used=used,
        kept=_cards_on_dogs(mat, used) if fields.yes_no("keep-dog-cards") else None,
        place=fields.number("place", PLACES, 1 + ahead),
        first_round=first_round,
        rivals=rivals,
        felled=fields.read("felled", lambda text: _felled(course, text)),
    )


class _Fields:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._found: dict[str, tuple[Line, str]] = {}
        for line in lines:
            key, value = _key_and_value(line)
            if key in self._found:
                raise line.error(f"{key} is already given in {self._found[key][0].place}")
            self._found[key] = line, "" if value.casefold() in _NOTHING else value
        for key in _NEEDED:
            if key not in self._found or not self._found[key][1]:
                raise InputError(f"a Snow Tails position needs its '{key}:' line filled in")

    def read(self, key: str, parse: Callable[[str], T]) -> T:
        """A key that is left out reads as empty."""
        if key not in self._found:
            return parse("")
        line, text = self._found[key]
        with line.blamed():
            return parse(text)

    def number(self, key: str, allowed: range, default: int = 0) -> int:
        def parse(text: str) -> int:
            digits = re.sub(r"(?<=\d)(st|nd|rd|th)$", "", text.casefold())
            number = parse_integer(digits, key) if text else default
            if number not in allowed:
                raise InputError(f"{key} must be from {allowed[0]} to {allowed[-1]}, not {number}")
            return number

        return self.read(key, parse)

    def yes_no(self, key: str, default: bool = False) -> bool:
        return self.read(key, lambda text: parse_yes_no(text, key) if text else default)


def _key_and_value(line: Line) -> tuple[str, str]:
    if found := _KEY_AND_VALUE.fullmatch(line.text):
        return setting_key(found[1]), found[2].lstrip(' :=,;"').rstrip(' ,;"')
    if setting := line.setting():
        raise line.error(unknown("key", setting[0], _KEYS))
    raise line.error(f"expected 'key: value', not {quoted(line.text)}; a title needs a # before it")


def _own_space(course: Course, text: str) -> int:
    space = course.space_named(text)
    if course.past_line(space):
        raise InputError(f"{text} is past the finish line, so this sled has no move to make")
    return space


def _dogs(text: str) -> tuple[int, int]:
    if not (found := _DOGS.fullmatch(text)):
        raise InputError(f"expected the left dog and the right, each 1 to 5, not {quoted(text)}")
    return int(found[1]), int(found[2])


def _cards(text: str, beside: Cards = ()) -> Cards:
    cards = tuple(sorted(parse_cards(text)))
    for value, count in Counter(cards + beside).items():
        if value not in VALUES:
            raise InputError(f"a card is from 1 to 5, not {value}")
        if count > COPIES:
            where = " here and in the hand" if value in beside else ""
            raise InputError(f"a deck has four {value}s, but there are {count}{where}")
    return cards


def _hand(text: str, dents: int, *, first_round: bool) -> Cards:
    hand = _cards(text)
    most = _LARGEST_DEAL if first_round and not dents else HAND_SIZE - dents
    if not 1 <= len(hand) <= most:
        when = "in the first round" if most == _LARGEST_DEAL else f"with {counted(dents, 'dent')}"
        raise InputError(f"a hand has 1 to {most} cards {when}, not {len(hand)}")
    return hand


def _cards_on_dogs(mat: Mat, used: Cards) -> tuple[int | None, int | None]:
    """A dog holds a card, and not the printed 3, if the used cards have one for it."""
    left = mat.left if mat.left in used else None
    both = (mat.right,) if left is None else (left, mat.right)
    return left, mat.right if holds(used, both) else None


def _spaces(course: Course, text: str) -> list[int]:
    labels = re.findall(r'[^\s,;"]+', re.sub(" ?/ ?", "/", text))
    return [course.space_named(label) for label in dict.fromkeys(labels)]


def _rivals(course: Course, own: int, text: str) -> frozenset[int]:
    rivals = frozenset(_spaces(course, text))
    if own in rivals or len(rivals) < text.count("/"):
        raise InputError("two sleds cannot share a space")
    if len(rivals) > _MOST_RIVALS:
        raise InputError(f"a race has at most {_MOST_RIVALS} rivals, not {len(rivals)}")
    return rivals


def _felled(course: Course, text: str) -> frozenset[int]:
    felled = _spaces(course, text)
    for space in felled:
        if not course.spaces[space].sapling:
            raise InputError(f"no sapling stood at {course.spaces[space].label}")
    return frozenset(felled)
