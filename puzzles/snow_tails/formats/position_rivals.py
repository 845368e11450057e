"""Another sled in words, such as `Ben at 3/6.1, dogs 5 4, brake 3, 1 dent, 4 cards`."""

import re

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.position_text import number_in, writable_name
from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS, Mat
from tabletop.puzzles.snow_tails.rules.view import RivalSled
from tabletop.puzzles.words import counted

LARGEST_DEAL = 7

_DETAIL = re.compile(
    r"[ ,;]*(?:(?P<key>dogs|brake|dents?|cards?)[ :]*"
    r"(?P<value>\d+(?:(?: and |[ ,-]+)\d+(?! ?[dc]))?)"
    r"|(?P<count>\d+) ?(?P<what>dents?|cards?))",
    re.IGNORECASE,
)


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
