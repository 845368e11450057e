"""The search's map, without the avoided spaces. A set of spaces is a word with a bit for each."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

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
    while word:
        member = word.bit_length() - 1
        union |= relation[member]
        word ^= 1 << member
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
        self._links: dict[str, tuple[int, ...]] = {}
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

    @cached_property
    def regions(self) -> dict[int, int]:
        """For each space, all those that a car reaches from it."""
        regions: dict[int, int] = {}
        for space in range(len(SPACES)):
            if space not in regions:
                region = sum(self.rings(1 << space))
                regions |= dict.fromkeys(members(region), region)
        return regions

    def links(self, ticket: Ticket) -> tuple[int, ...]:
        """For each origin, the ticket's destinations."""
        if (text := ticket.text) not in self._links:
            self._links[text] = self._open_links(ticket)
        return self._links[text]

    def _open_links(self, ticket: Ticket) -> tuple[int, ...]:
        if self._open == EVERYWHERE:
            return tuple(word_of(ticket.destinations(origin, self._corners)) for origin in SPACES)
        anyhow = roads(self._corners, frozenset()).links(ticket)
        near = [1 << origin & self._open for origin in range(len(SPACES))]
        if ticket.vehicle != "train":
            near = [self._open if word else 0 for word in near]
        for _ in range(min(ticket.length, len(SPACES))):
            near = [
                word | image(near, step) for word, step in zip(near, self.touching, strict=True)
            ]
        return tuple(word & allowed for word, allowed in zip(anyhow, near, strict=True))


@lru_cache(maxsize=64)
def roads(four_corners: bool, avoid: frozenset[str]) -> Roads:
    return Roads(four_corners, avoid)


def roads_of(trip: Trip) -> Roads:
    return roads(trip.options.four_corners, trip.conditions.avoid)
