"""Where a trip may go, asked of the referee's rules and conditions alone."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from tabletop.puzzles.snapshots.components.board import SPACES, in_order, neighbors
from tabletop.puzzles.snapshots.components.cards import Ticket
from tabletop.puzzles.snapshots.rules.conditions import may_end_in, may_travel
from tabletop.solver.trip.trip import Trip


class Geography:
    """The places of a model, which are the spaces. No move leads to an avoided one."""

    def __init__(self, trip: Trip) -> None:
        self._conditions, self._corners = trip.conditions, trip.options.four_corners
        self.places: tuple[str, ...] = SPACES
        self.start = trip.start
        self.ends = [space for space in SPACES if may_end_in(trip.conditions, trip.start, space)]
        self._destinations = cache(self._allowed)
        self.walks = cache(self._shortest_walks)
        """From a space: by end and parity, the spaces entered on a shortest drive."""

    def places_of(self, states: Iterable[str]) -> list[str]:
        return [state for state in in_order(states) if state not in self._conditions.avoid]

    def touching(self, place: str) -> list[str]:
        return self._destinations(None, place)

    def destinations(self, ticket: Ticket, place: str) -> list[str]:
        return self._destinations(replace(ticket, name=""), place)

    def drives(self, origin: str, end: str) -> int | None:
        """The fewest drives, if a car gets there."""
        ways = (self.walks(origin).get((end, parity)) for parity in (0, 1))
        return min((len(way) for way in ways if way is not None), default=None)

    def drive_of(self, origin: str, end: str, length: int) -> tuple[str, ...] | None:
        """The spaces entered on a drive of exactly that length, if there is one."""
        way = self.walks(origin).get((end, length % 2))
        if way is None or len(way) > length:
            return None
        if len(way) == length:
            return way
        near = self.touching(origin)
        return (near[0], origin) * ((length - len(way)) // 2) + way if near else None

    def _allowed(self, ticket: Ticket | None, origin: str) -> list[str]:
        if origin in self._conditions.avoid:
            return []
        corners = self._corners
        ends = ticket.destinations(origin, corners) if ticket else neighbors(origin, corners)
        return [
            e for e in in_order(ends) if may_travel(self._conditions, origin, e, ticket, corners)
        ]

    def _shortest_walks(self, origin: str) -> dict[tuple[str, int], tuple[str, ...]]:
        ways: dict[tuple[str, int], tuple[str, ...]] = {(origin, 0): ()}
        queue = list(ways)
        for space, parity in queue:
            for other in self.touching(space):
                if (other, 1 - parity) not in ways:
                    ways[other, 1 - parity] = (*ways[space, parity], other)
                    queue.append((other, 1 - parity))
        return ways


class Regions(Geography):
    """The map with all the spaces that roads join as one place, named after the first of them."""

    def __init__(self, trip: Trip) -> None:
        super().__init__(trip)
        spaces = Geography(trip)
        self._region: dict[str, str] = {}
        for space in spaces.places_of(SPACES):
            if space not in self._region:
                self._region |= {end: space for end, _ in spaces.walks(space)}
        self.places = tuple(self.places_of(SPACES))
        self.start, self.ends = self._region[trip.start], self.places_of(spaces.ends)

    def places_of(self, states: Iterable[str]) -> list[str]:
        return in_order({self._region[state] for state in states if state in self._region})

    def _allowed(self, ticket: Ticket | None, origin: str) -> list[str]:
        inside = [space for space, region in self._region.items() if ticket and region == origin]
        allowed = super()._allowed
        return self.places_of({end for space in inside for end in allowed(ticket, space)})
