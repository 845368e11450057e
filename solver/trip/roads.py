"""The search's map, without the avoided spaces. A set of spaces is a word with a bit for each."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from tabletop.puzzles.snapshots.components.board import SPACES, neighbors
from tabletop.puzzles.snapshots.components.cards import Ticket
from tabletop.solver.trip.trip import Trip

INDEX = {space: index for index, space in enumerate(SPACES)}
EVERYWHERE = (1 << len(SPACES)) - 1


def word_of(spaces: Iterable[str]) -> int:
    return sum(1 << INDEX[space] for space in spaces)


def members(word: int) -> list[int]:
    """The numbers of the set bits, lowest first."""
    found = []
    while word:
        found.append((word & -word).bit_length() - 1)
        word &= word - 1
    return found


def image(relation: Sequence[int], word: int) -> int:
    """The union of the words that `relation` has for the members of `word`."""
    union = 0
    for member in members(word):
        union |= relation[member]
    return union


def ends_of(trip: Trip) -> int:
    """The spaces in which the trip may end."""
    ends = word_of(trip.conditions.end) or EVERYWHERE
    return ends & 1 << INDEX[trip.start] if trip.conditions.returns else ends


class Roads:
    """Where a car and each ticket go from each space."""

    def __init__(self, four_corners: bool, avoid: frozenset[str]) -> None:
        self._corners = four_corners
        self._open = EVERYWHERE & ~word_of(avoid)
        self.touching = tuple(
            0 if space in avoid else word_of(neighbors(space, four_corners)) & self._open
            for space in SPACES
        )

    def rings(self, word: int) -> list[int]:
        """The spaces that are 0, 1, 2 and more drives from the nearest of these."""
        rings, seen = [word], word
        while ring := image(self.touching, rings[-1]) & ~seen:
            rings.append(ring)
            seen |= ring
        return rings

    def links(self, ticket: Ticket) -> tuple[int, ...]:
        """For each origin, the ticket's destinations."""
        return _links(self, replace(ticket, name=""))


@lru_cache(maxsize=64)
def roads(four_corners: bool, avoid: frozenset[str]) -> Roads:
    return Roads(four_corners, avoid)


def roads_of(trip: Trip) -> Roads:
    return roads(trip.options.four_corners, trip.conditions.avoid)


@lru_cache(maxsize=4096)
def _links(on: Roads, ticket: Ticket) -> tuple[int, ...]:
    words = [word_of(ticket.destinations(origin, on._corners)) & on._open for origin in SPACES]
    if ticket.vehicle == "train" and on._open != EVERYWHERE:
        near = [1 << origin for origin in range(len(SPACES))]
        for _ in range(min(ticket.length, len(SPACES))):
            near = [word | image(near, step) for word, step in zip(near, on.touching, strict=True)]
        words = [word & by_rail for word, by_rail in zip(words, near, strict=True)]
    return tuple(word if on._open >> origin & 1 else 0 for origin, word in enumerate(words))
