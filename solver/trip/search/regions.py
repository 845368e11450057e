"""Whether a route can meet its conditions at all, whatever its turns.

A *region* is a connected part of the map without the avoided spaces. A car gets anywhere in one,
so only the tickets between regions matter, and a depth-first search over those is short.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from msgspec.structs import replace

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.trip.best_so_far import BestSoFar
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.roads import INDEX, ends_of, image, members, roads_of, word_of
from tabletop.solver.trip.search.steps import Order
from tabletop.solver.trip.trip import Trip

_MOST_DEAD_ENDS = 1_000


class _Node(NamedTuple):
    space: int
    used: int
    moves: tuple[Move, ...]


class RegionSearch:
    """Finds a first itinerary that is not short, or proves that there is none, or gives up."""

    def __init__(self, trip: Trip) -> None:
        self._trip, self._order, self._roads = trip, Order(trip), roads_of(trip)
        self._goals = [word_of(card.states) for card in trip.attractions]
        self._links = [self._roads.links(ticket) for ticket in trip.tickets]
        self._twins = self._order.twins([*trip.attractions, *trip.tickets])
        self._regions = self._roads.regions

    def run(self, progress: BestSoFar) -> None:
        need, count = self._trip.options.need, len(self._goals)
        first = _Node(INDEX[self._trip.start], 0, ())
        stack = [iter([first])] if self._is_within_reach(first.space) else []
        seen = set()
        while stack:
            if (node := next(stack[-1], None)) is None:
                stack.pop()
                continue
            region, played = self._regions[node.space], node.used & (1 << count) - 1
            if played.bit_count() == need and (ends := ends_of(self._trip) & region):
                progress.offer(Itinerary(self._trip, self._driven(node, ends).moves))
                return
            # In order, only the last attraction and the number played bear on what may follow.
            past = (played.bit_length(), played.bit_count())
            key = region, node.used >> count, past if self._trip.conditions.in_order else played
            if key not in seen:
                seen.add(key)
                stack.append(self._following(node))
            if len(seen) > need + _MOST_DEAD_ENDS:
                return
        progress.prove()

    def _is_within_reach(self, start: int) -> bool:
        """Whether enough attractions and an end could be reached if tickets never ran out."""
        tickets = list(zip(self._links, self._trip.tickets, strict=True))
        one_way = {links for links, ticket in tickets if not ticket.round_trip}
        reached, fresh, seen = 0, self._regions[start], 0
        while fresh:
            reached |= fresh
            landings = {links: image(links, fresh) & ~reached for links in self._links}
            seen |= reduce(or_, landings.values(), fresh)
            abroad = reduce(or_, (landings[links] for links in one_way), 0)
            fresh = sum({self._regions[space] for space in members(abroad)})
        playable = sum(bool(goal & seen) for goal in self._goals)
        return playable >= self._trip.options.need and bool(reached & ends_of(self._trip))

    def _following(self, node: _Node) -> Iterator[_Node]:
        region, count = self._regions[node.space], len(self._goals)
        unplayed = members(~node.used & (1 << count) - 1)
        allowed = [card for card in unplayed if self._order.allows(card, node.used)]
        near = [card for card in allowed if self._goals[card] & region]
        if near and not self._trip.conditions.in_order:
            # With no order to keep, playing what a car can reach never closes off a trip.
            rings = self._roads.rings(1 << node.space)
            yield self._visited(node, next(c for r in rings for c in near if self._goals[c] & r))
            return
        yield from (self._visited(node, card) for card in near)
        for index, links in enumerate(self._links):
            card, twin = count + index, self._twins[count + index]
            if node.used >> card & 1 or (twin >= 0 and not node.used >> twin & 1):
                continue
            abroad = image(links, region) & ~region
            if self._trip.tickets[index].round_trip:
                goals = ((abroad & self._goals[visit], visit) for visit in allowed)
                yield from (self._ridden(node, index, goal, visit) for goal, visit in goals if goal)
            else:
                for other in dict.fromkeys(self._regions[space] for space in members(abroad)):
                    yield self._ridden(node, index, other, None)

    def _driven(self, node: _Node, goal: int) -> _Node:
        """The node after a shortest drive to the nearest of these spaces."""
        rings = self._roads.rings(goal)
        space, moves = node.space, []
        away = next(drives for drives, ring in enumerate(rings) if ring >> space & 1)
        for ring in reversed(rings[:away]):
            space = members(ring & self._roads.touching[space])[0]
            moves.append(Move(drive=SPACES[space]))
        return _Node(space, node.used, (*node.moves, *moves))

    def _visited(self, node: _Node, card: int) -> _Node:
        space, used, moves = self._driven(node, self._goals[card])
        if len(moves) == len(node.moves):
            moves = (*moves, Move(stay=True))
        last = replace(moves[-1], visit=self._trip.attractions[card].name)
        return _Node(space, used | 1 << card, (*moves[:-1], last))

    def _ridden(self, node: _Node, index: int, goal: int, visit: int | None) -> _Node:
        ticket, links = self._trip.tickets[index], self._links[index]
        origins = sum(1 << origin for origin, ends in enumerate(links) if ends & goal)
        origin, used, moves = self._driven(node, origins)
        landing = members(links[origin] & goal)[0]
        name = "" if visit is None else self._trip.attractions[visit].name
        used |= 1 << len(self._goals) + index | (0 if visit is None else 1 << visit)
        move = Move(ticket=ticket.name, to=SPACES[landing], visit=name)
        return _Node(origin if ticket.round_trip else landing, used, (*moves, move))
