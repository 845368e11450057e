"""A position: what one driver sees, typed as `key: value` lines."""

import json
import re
from collections import Counter

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_LINE_LENGTH
from tabletop.puzzles.position_text import Entries, PositionText, writable_name
from tabletop.puzzles.snow_tails.components.cards import COPIES, VALUES, Cards, holds, parse_cards
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.components.course_lines import course_of
from tabletop.puzzles.snow_tails.formats.course_file import load_course, parse_course
from tabletop.puzzles.snow_tails.formats.position_rivals import (
    LARGEST_DEAL,
    among_rivals,
    rival_text,
    sleds_ahead,
    spaces_in,
    status_of,
)
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS, Kept, Mat
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.puzzles.typed_json import to_plain
from tabletop.puzzles.words import counted

_NEEDED = ("course", "space", "dogs", "brake", "hand")
_OWN = ("dents", "used", "place", "first-round", "felled", "keep-dog-cards", "kept", "you", "seat")
_KEYS = (*_NEEDED, *_OWN, "rivals", "rival", "finished")
_DOGS = re.compile(
    r"(?:left)?\W*([1-5])(?:\.0+)?\W*(?:and )?(?:right\W*)?([1-5])(?:\.0+)?\W*", re.I
)
_KEPT = {"neither": (0, 0), "left": (1, 0), "right": (0, 1), "both": (1, 1)}


def parse_position(text: PositionText) -> SledView:
    """The view that a position's lines describe."""
    entries = text.entries(_KEYS, repeated=("rival", "course"))
    for key in _NEEDED:
        if not entries.each(key, str):
            raise InputError(f"a Snow Tails position needs its '{key}:' line filled in")
    course = _course(text, entries)
    space = entries.read("space", lambda typed: _own_space(course, typed))
    mat = Mat(*entries.read("dogs", _dogs), entries.number("brake", VALUES))
    dents = entries.number("dents", range(WRECKING_DENTS))
    untouched = course.spaces[space].section == 0 and mat == Mat() and not dents
    first_round = entries.yes_no("first-round", untouched and not entries.read("used", cards_in))
    hand = entries.read("hand", lambda typed: _hand(typed, dents, first_round=first_round))
    used = entries.read("used", lambda typed: cards_in(typed, beside=hand))
    keeps = entries.yes_no("keep-dog-cards", "kept" in entries)
    alone = SledView(
        course=course,
        space=space,
        mat=mat,
        dents=dents,
        hand=hand,
        used=used,
        kept=entries.read("kept", lambda typed: _kept(typed, mat, used)) if keeps else None,
        first_round=first_round,
        felled=entries.read("felled", lambda typed: saplings_in(course, typed)),
        name=entries.read("you", str) or "You",
    )
    return among_rivals(alone, entries)


def position_lines(view: SledView) -> list[tuple[str, object]]:
    """A key is left out where its default says the same."""
    spaces = view.course.spaces
    lines: list[tuple[str, object]] = [("course", part) for part in _course_parts(view.course)]
    lines += [
        ("space", "wrecked" if view.space is None else spaces[view.space].label),
        ("dogs", f"{view.mat.left} {view.mat.right}"),
        ("brake", view.mat.brake),
        ("dents", view.dents),
        ("hand", " ".join(map(str, view.hand)) or "none"),
        ("used", " ".join(map(str, view.used)) or "none"),
        ("first-round", "yes" if view.first_round else "no"),
    ]
    ahead = sleds_ahead(view, view.rivals) + len(view.round.finishers)
    optional: dict[str, object] = {
        "place": view.place != 1 + ahead and view.place,
        "felled": " ".join(spaces[space].label for space in sorted(view.felled)),
        "keep-dog-cards": view.kept is not None and "yes",
        "kept": view.kept not in (None, _cards_on_dogs(view.mat, view.used)) and _kept_word(view),
        "you": view.name != "You" and writable_name(view.name),
        "seat": view.seat and view.seat + 1,
    }
    lines += [(key, value) for key, value in optional.items() if value]
    return lines + [("rival", rival_text(view.course, r, status_of(view, r))) for r in view.others]


def course_text(course: Course) -> str:
    """A course on one line: its name, its pieces, or JSON."""
    spec = course.spec
    if isinstance(spec, str):
        return spec
    if isinstance(spec, tuple) and course_of(", ".join(spec)) == course:
        return ", ".join(spec)
    whole = {"course": spec} if isinstance(spec, tuple) else spec
    return json.dumps(to_plain(whole), separators=(",", ":")).replace("#", r"\u0023")


def _course_parts(course: Course) -> list[str]:
    """JSON that is too long for one line is cut before an object, and goes on in the next."""
    parts = [""]
    for piece in re.split(r"(?<=:)(?=\{)", course_text(course)):
        if parts[-1] and len(parts[-1]) + len(piece) > MAX_LINE_LENGTH // 2:
            parts.append("")
        parts[-1] += piece
    return parts


def _course(text: PositionText, entries: Entries) -> Course:
    (first, name), *more = entries.lines("course")
    with first.blamed():
        if name.startswith("{"):
            return parse_course("".join(entries.each("course", str)))
        if more:
            raise more[0][0].error(f"course is already given in {first.place}")
        if text.files is None:
            return load_course(name, text.folder)
        if name in text.files or ("," not in name and re.search(r"[./\\]", name)):
            return text.file(name, load_course, parse_course)
        return course_of(name)


def _own_space(course: Course, text: str) -> int:
    if text.casefold() == "wrecked":
        raise InputError("this sled is wrecked, so it has no move to make")
    space = course.space_named(text)
    if course.past_line(space):
        raise InputError(f"{text} is past the finish line, so this sled has no move to make")
    return space


def _dogs(text: str) -> tuple[int, int]:
    if not (found := _DOGS.fullmatch(text)):
        raise InputError(f"expected the left dog and the right, each 1 to 5, not {quoted(text)}")
    return int(found[1]), int(found[2])


def cards_in(text: str, beside: Cards = ()) -> Cards:
    cards = tuple(sorted(parse_cards(text)))
    for value, count in Counter(cards + beside).items():
        if value not in VALUES:
            raise InputError(f"a card is from 1 to 5, not {value}")
        if count > COPIES:
            where = " here and in the hand" if value in beside else ""
            raise InputError(f"a deck has four {value}s, but there are {count}{where}")
    return cards


def _hand(text: str, dents: int, *, first_round: bool) -> Cards:
    hand = cards_in(text)
    most = LARGEST_DEAL if first_round and not dents else HAND_SIZE - dents
    if not 1 <= len(hand) <= most:
        when = "in the first round" if most == LARGEST_DEAL else f"with {counted(dents, 'dent')}"
        raise InputError(f"a hand has 1 to {most} cards {when}, not {len(hand)}")
    return hand


def _cards_on_dogs(mat: Mat, used: Cards) -> tuple[int | None, int | None]:
    """A dog holds a card, and not the printed 3, if the used cards have one for it."""
    left = mat.left if mat.left in used else None
    both = (mat.right,) if left is None else (left, mat.right)
    return left, mat.right if holds(used, both) else None


def _kept(text: str, mat: Mat, used: Cards) -> Kept:
    if not text:
        return _cards_on_dogs(mat, used)
    if text.casefold() not in _KEPT:
        raise InputError(f"kept is left, right, both or neither, not {quoted(text)}")
    left, right = _KEPT[text.casefold()]
    if not holds(used, (mat.left,) * left + (mat.right,) * right):
        raise InputError("a card on a dog must be among the used cards")
    return mat.left if left else None, mat.right if right else None


def _kept_word(view: SledView) -> str:
    held = tuple(card is not None for card in view.kept or ())
    return next(word for word, dogs in _KEPT.items() if dogs == held)


def saplings_in(course: Course, text: str) -> frozenset[int]:
    felled = spaces_in(course, text)
    for space in felled:
        if not course.spaces[space].sapling:
            raise InputError(f"no sapling stood at {course.spaces[space].label}")
    return frozenset(felled)
