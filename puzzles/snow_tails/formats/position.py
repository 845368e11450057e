"""A position: what one driver sees, typed as `key: value` lines."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_LINE_LENGTH, MAX_NAME_LENGTH
from tabletop.puzzles.position_text import Entries, PositionText, writable_name
from tabletop.puzzles.snow_tails.components.cards import COPIES, VALUES, Cards, holds, parse_cards
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.components.course_lines import course_of
from tabletop.puzzles.snow_tails.formats.course_file import load_course, parse_course
from tabletop.puzzles.snow_tails.formats.position_rivals import (
    LARGEST_DEAL,
    rival_text,
    with_details,
)
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, PLACES, WRECKING_DENTS, Kept, Mat
from tabletop.puzzles.snow_tails.rules.view import LETTERS, RivalSled, Round, SledView
from tabletop.puzzles.typed_json import to_plain
from tabletop.puzzles.words import counted

_NEEDED = ("course", "space", "dogs", "brake", "hand")
_OWN = ("dents", "used", "place", "first-round", "felled", "keep-dog-cards", "kept", "you", "seat")
_KEYS = (*_NEEDED, *_OWN, "rivals", "rival", "finished")
_DOGS = re.compile(
    r"(?:left)?\W*([1-5])(?:\.0+)?\W*(?:and )?(?:right\W*)?([1-5])(?:\.0+)?\W*", re.I
)
_RIVAL = re.compile(
    rf"(?P<name>.{{0,{MAX_NAME_LENGTH}}}?)[ ,:]*(?:\b(?P<wreck>(?:just )?wrecked)\b"
    r"|(?:\b(?P<done>finished) )?(?:\bat )?(?<![\w/.])(?P<space>\d+ ?/ ?[^\s,;]+)"
    r"|\b(?P<gone>finished)\b)(?P<details>.*)",
    re.IGNORECASE,
)
_KEPT = {"neither": (0, 0), "left": (1, 0), "right": (0, 1), "both": (1, 1)}
_MOST_RIVALS = len(LETTERS) - 1
_FINISHED, _JUST_WRECKED = "finished", "just wrecked"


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
    return _among_rivals(alone, entries)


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
    ahead = _ahead(view, view.rivals) + len(view.round.finishers)
    optional: dict[str, object] = {
        "place": view.place != 1 + ahead and view.place,
        "felled": " ".join(spaces[space].label for space in sorted(view.felled)),
        "keep-dog-cards": view.kept is not None and "yes",
        "kept": view.kept not in (None, _cards_on_dogs(view.mat, view.used)) and _kept_word(view),
        "you": view.name != "You" and writable_name(view.name),
        "seat": view.seat and view.seat + 1,
    }
    lines += [(key, value) for key, value in optional.items() if value]
    return lines + [("rival", rival_text(view.course, r, _status(view, r))) for r in view.others]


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


def _spaces(course: Course, text: str) -> list[int]:
    labels = re.findall(r'[^\s,;"]+', re.sub(" ?/ ?", "/", text))
    return [course.space_named(label) for label in dict.fromkeys(labels)]


def _among_rivals(view: SledView, entries: Entries) -> SledView:
    """Seat the other sleds. Sleds move in race order, so those ahead have moved this round."""
    listed = _listed_rivals(view, entries)
    own = entries.number("seat", range(1, len(listed) + 2), 1) - 1
    seats = [seat for seat in range(len(listed) + 1) if seat != own]
    status = {seat: word for seat, (_, word) in zip(seats, listed, strict=True)}
    others = tuple(
        rival._replace(seat=seat, name=rival.name or LETTERS[seat])
        for seat, (rival, _) in zip(seats, listed, strict=True)
    )
    placed = {rival.seat: rival.space for rival in others if rival.space is not None}
    ranked = sorted(placed, key=lambda seat: view.course.standing(placed[seat]), reverse=True)
    finishers = tuple(seat for seat in ranked if status[seat] == _FINISHED)
    racing = [seat for seat in ranked if not status[seat]]
    rivals = frozenset(placed[seat] for seat in racing)
    ahead = _ahead(view, rivals)
    moved = (*(seat for seat in seats if status[seat] == _JUST_WRECKED), *racing[:ahead])
    waiting = (own, *racing[ahead:])
    return replace(
        view,
        place=entries.number("place", PLACES, 1 + len(finishers) + len(moved)),
        rivals=rivals,
        seat=own,
        others=others,
        round=Round(1 if view.first_round else 2, moved + waiting, waiting, finishers),
    )


def _ahead(view: SledView, rivals: frozenset[int]) -> int:
    standing = view.course.standing
    return sum(view.space is None or standing(at) > standing(view.space) for at in rivals)


def _listed_rivals(view: SledView, entries: Entries) -> Sequence[tuple[RivalSled, str]]:
    """Each other sled, not yet seated, with its status."""
    listed: list[tuple[RivalSled, str]] = []
    taken = {view.space}

    def add(rival: RivalSled, status: str = "") -> None:
        if not status and rival.space in taken:
            raise InputError("two sleds cannot share a space")
        taken.add(None if status else rival.space)
        listed.append((rival, status))
        if len(listed) > _MOST_RIVALS:
            raise InputError(f"a race has at most {_MOST_RIVALS} rivals")

    def add_spaces(text: str) -> None:
        spaces = _spaces(view.course, text)
        for space in spaces + spaces[:1] * (len(spaces) < text.count("/")):
            add(RivalSled(0, "", space))

    def add_finished(text: str) -> None:
        for _ in range(entries.number("finished", range(_MOST_RIVALS + 1))):
            add(RivalSled(0, "", view.course.line), _FINISHED)

    entries.each("rival", lambda text: add(*_rival(view.course, text)))
    entries.each("rivals", add_spaces)
    entries.each("finished", add_finished)
    return listed


def _rival(course: Course, text: str) -> tuple[RivalSled, str]:
    found = _RIVAL.fullmatch(text)
    if found is None:
        example = "'Ben at 3/6.1', 'Ben finished' or 'Ben wrecked'"
        raise InputError(f"expected a rival such as {example}, not {quoted(text)}")
    status = (found["wreck"] or found["done"] or found["gone"] or "").casefold()
    space = course.space_named(found["space"]) if found["space"] else None
    if status == _FINISHED:
        space = course.line if space is None else space
        if not course.past_line(space):
            raise InputError(f"{found['space']} is not past the finish line")
    return with_details(RivalSled(0, found["name"], space), found["details"]), status


def _status(view: SledView, rival: RivalSled) -> str:
    if rival.space is None:
        return _JUST_WRECKED if rival.seat in view.round.order else "wrecked"
    return _FINISHED if rival.seat in view.round.finishers else ""


def saplings_in(course: Course, text: str) -> frozenset[int]:
    felled = _spaces(course, text)
    for space in felled:
        if not course.spaces[space].sapling:
            raise InputError(f"no sapling stood at {course.spaces[space].label}")
    return frozenset(felled)
