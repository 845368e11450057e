"""The other sleds of a position, such as `Ben at 3/6.1, dogs 5 4, brake 3, 1 dent, 4 cards`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_NAME_LENGTH
from tabletop.puzzles.position_text import Entries, number_in, writable_name
from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.moves import PLACES, WRECKING_DENTS, Mat
from tabletop.puzzles.snow_tails.rules.view import LETTERS, RivalSled, Round, SledView
from tabletop.puzzles.words import counted

LARGEST_DEAL = 7

_DETAIL = re.compile(
    r"[ ,;]*(?:(?P<key>dogs|brake|dents?|cards?)[ :]*"
    r"(?P<value>\d+(?:(?: and |[ ,-]+)\d+(?! ?[dc]))?)"
    r"|(?P<count>\d+) ?(?P<what>dents?|cards?))",
    re.IGNORECASE,
)
_RIVAL = re.compile(
    rf"(?P<name>.{{0,{MAX_NAME_LENGTH}}}?)[ ,:]*(?:\b(?P<wreck>(?:just )?wrecked)\b"
    r"|(?:\b(?P<done>finished) )?(?:\bat )?(?<![\w/.])(?P<space>\d+ ?/ ?[^\s,;]+)"
    r"|\b(?P<gone>finished)\b)(?P<details>.*)",
    re.IGNORECASE,
)

_MOST_RIVALS = len(LETTERS) - 1

_FINISHED, _JUST_WRECKED = "finished", "just wrecked"


def with_details(rival: RivalSled, text: str) -> RivalSled:
    """The sled with the dogs, brake, dents and number of cards that the text gives."""
    given: dict[str, str] = {}
    rest = text.rstrip(" ,;.")
    while rest:
        found = _DETAIL.match(rest)
        key = (found["key"] or found["what"]).casefold().rstrip("s") if found else ""
        if not found or key in given:
            example = "'dogs 5 4, brake 3, 1 dent, 4 cards'"
            raise InputError(f"expected such as {example}, not {quoted(rest.lstrip(' ,;'))}")
        given[key], rest = found["value"] or found["count"], rest[found.end() :]
    if "dog" in given or "brake" in given:
        values = re.findall(r"\d+", f"{given.get('dog', '')} {given.get('brake', '')}")
        if len(values) != len(Mat()) or not given.get("brake", "").isdecimal():
            raise InputError("give both dogs and the brake, as in 'dogs 5 4, brake 3'")
        rival = rival._replace(mat=Mat(*(number_in(v, "a dog or brake", VALUES) for v in values)))
    if "dent" in given:
        rival = rival._replace(dents=number_in(given["dent"], "dents", range(WRECKING_DENTS + 1)))
    if "card" in given:
        rival = rival._replace(cards=number_in(given["card"], "cards", range(LARGEST_DEAL + 1)))
    return rival


def rival_text(course: Course, rival: RivalSled, status: str = "") -> str:
    """`status` is "wrecked", "just wrecked", "finished", or empty for a sled that is racing."""
    where = "" if rival.space is None else f"at {course.spaces[rival.space].label}"
    parts = [" ".join(filter(None, [writable_name(rival.name), status, where]))]
    if rival.mat:
        parts += [f"dogs {rival.mat.left} {rival.mat.right}", f"brake {rival.mat.brake}"]
    parts += [counted(rival.dents, "dent")] * bool(rival.dents)
    parts += [] if rival.cards is None else [counted(rival.cards, "card")]
    return ", ".join(parts)


def among_rivals(view: SledView, entries: Entries) -> SledView:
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
    ahead = sleds_ahead(view, rivals)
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


def sleds_ahead(view: SledView, rivals: frozenset[int]) -> int:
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
        spaces = spaces_in(view.course, text)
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


def status_of(view: SledView, rival: RivalSled) -> str:
    if rival.space is None:
        return _JUST_WRECKED if rival.seat in view.round.order else "wrecked"
    return _FINISHED if rival.seat in view.round.finishers else ""


def spaces_in(course: Course, text: str) -> list[int]:
    labels = re.findall(r'[^\s,;"]+', re.sub(" ?/ ?", "/", text))
    return [course.space_named(label) for label in dict.fromkeys(labels)]
