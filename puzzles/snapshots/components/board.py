"""The map. A *space* is a state's postal code, or `WA-AK` on the road to Alaska."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.text import as_typed

if TYPE_CHECKING:
    import networkx as nx

DATA = Path(__file__).parents[1] / "data"
_FACTS = json.loads((DATA / "us-states.json").read_text(encoding="utf-8"))["states"]

ALASKA_ROAD = "WA-AK"
HAWAII = "HI"
STATES: frozenset[str] = frozenset(_FACTS)
SPACES: tuple[str, ...] = (*sorted(STATES), ALASKA_ROAD)
NAMES: Mapping[str, str] = {code: _FACTS[code]["name"] for code in sorted(STATES)} | {
    ALASKA_ROAD: ALASKA_ROAD
}
WATERS: Mapping[str, frozenset[str]] = {
    water: frozenset(code for code in STATES if water in _FACTS[code]["waters"])
    for water in ("pacific", "atlantic", "gulf", "great-lakes", "mississippi")
}


def spelling(text: str) -> str:
    """Text without the case, dots, hyphens and spaces that vary from one typist to the next."""
    return re.sub(r"[\s._-]", "", as_typed(text)).casefold()


_SHORT_FORMS = {"North": ("N", "No"), "South": ("S", "So"), "West": ("W",)}


def _written_as(space: str) -> list[str]:
    """Its code, its name, and forms such as "N. Dakota"."""
    first, _, rest = NAMES[space].partition(" ")
    return [space, NAMES[space], *(short + rest for short in _SHORT_FORMS.get(first, ()))]


_SPELLINGS = {spelling(word): space for space in SPACES for word in _written_as(space)} | {
    "akwa": ALASKA_ROAD
}


def find_space(text: str) -> str | None:
    """The space with this code or name, in any case."""
    return text if text in NAMES else _SPELLINGS.get(spelling(text))


def parse_space(text: str) -> str:
    """The same, but an unknown one raises `InputError` with the likeliest spelling."""
    space = find_space(text)
    if space is None:
        raise InputError(unknown_space(text))
    return space


def parse_spaces(given: str | Iterable[str]) -> frozenset[str]:
    """The spaces in texts such as `NV, New Mexico` and `nv nm`."""
    spaces = set()
    for text in [given] if isinstance(given, str) else sorted(given):
        if text in NAMES:
            spaces.add(text)
            continue
        parts = [part.split() for part in re.split(r"[,;/&]|\band\b", as_typed(text))]
        if not any(parts):
            raise InputError("a state is missing; give one or more, as in 'NV,AZ'")
        for words in parts:
            while words:
                pair = " ".join(words[:2])
                whole = not find_space(words[0]) or spelling(pair) == "washingtondc"
                length = 2 if whole else 1
                spaces.add(parse_space(" ".join(words[:length])))
                del words[:length]
    return frozenset(spaces)


def unknown_space(text: str) -> str:
    if spelling(text) in ("dc", "washingtondc", "districtofcolumbia"):
        return "the board has no DC; use MD or VA"
    return unknown("state", text, SPACES if len(text) <= 2 else NAMES.values())


def in_order(spaces: Iterable[str]) -> list[str]:
    """Spaces in the order of `SPACES`."""
    return sorted(spaces, key=lambda space: (space == ALASKA_ROAD, space))


@cache
def neighbors(space: str, four_corners: bool) -> tuple[str, ...]:
    """The spaces that touch this one."""
    if space == ALASKA_ROAD:
        return ("AK", "WA")
    facts = _FACTS[space]
    corners = facts["corner_neighbours"] if four_corners else []
    road = [ALASKA_ROAD] if space in ("AK", "WA") else []
    return tuple(in_order(facts["neighbours"] + corners + road))


@cache
def distances(origin: str, four_corners: bool) -> Mapping[str, int]:
    """The drives from `origin` to each space that a car can reach, nearest first."""
    found = {origin: 0}
    queue = [origin]
    for space in queue:
        for neighbor in neighbors(space, four_corners):
            if neighbor not in found:
                found[neighbor] = found[space] + 1
                queue.append(neighbor)
    return found


def road(origin: str, destination: str, four_corners: bool) -> list[str]:
    """The spaces entered on a shortest drive, which must exist."""
    to_go = distances(destination, four_corners)
    spaces = [origin]
    while spaces[-1] != destination:
        spaces.append(min(neighbors(spaces[-1], four_corners), key=to_go.__getitem__))
    return spaces[1:]


def waters_of(space: str) -> tuple[str, ...]:
    """The waters that a space lies on."""
    return tuple(water for water, states in WATERS.items() if space in states)


def board_graph(*, four_corners: bool = False) -> "nx.Graph[str]":
    """A new networkx graph of the 51 spaces. Each node has `name`, `is_state` and `waters`."""
    import networkx as nx

    graph: nx.Graph[str] = nx.Graph()
    for space in SPACES:
        graph.add_node(space, name=NAMES[space], is_state=space in STATES, waters=waters_of(space))
    for space in SPACES:
        graph.add_edges_from((space, other) for other in neighbors(space, four_corners))
    return graph
