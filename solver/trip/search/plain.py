"""The search for a small route, in plain Python: one pass that keeps every entry.

It ends sooner than numpy or a kernel could be loaded, and breaks ties as the kernel does.
"""

from collections.abc import Iterator
from functools import cache, partial

from tabletop.puzzles.snapshots.components.cards import Card
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.roads import EVERYWHERE, INDEX, ends_of, image, members, roads_of, word_of
from tabletop.solver.trip.search.steps import Order, UnfinishedError, traced
from tabletop.solver.trip.trip import Trip

_MOST_CARDS = 7
_FEW_ATTRACTIONS, _MOST_CARDS_WITH_FEW = 4, 10


def is_small(trip: Trip) -> bool:
    few = len(trip.attractions) <= _FEW_ATTRACTIONS
    cards = len(trip.attractions) + len(trip.tickets)
    return trip.is_route and cards <= (_MOST_CARDS_WITH_FEW if few else _MOST_CARDS)


class PlainPass:
    """Looks for an itinerary with fewer turns than `to_beat`, or as many and fewer tickets."""

    def __init__(self, order: Order, to_beat: tuple[int, int], budget: Budget) -> None:
        self._order, self._to_beat, self._budget = order, to_beat, budget
        trip = self._trip = order.trip
        roads = roads_of(trip)
        self._cards: list[Card] = [*trip.attractions, *trip.tickets]
        self._twins = order.twins(self._cards)
        self._sights = len(trip.attractions)
        self._goals = [word_of(card.states) for card in trip.attractions]
        self._drive = cache(partial(image, roads.touching))
        links = [roads.links(ticket) for ticket in trip.tickets]
        self._rides = [cache(partial(image, each)) for each in links]
        # For each ticket and attraction, the origins from which the one reaches the other.
        self._origins = [
            [sum(1 << o for o, ends in enumerate(each) if ends & goal) for goal in self._goals]
            for each in links
        ]

    def run(self) -> Itinerary | None:
        """The best itinerary, if it is an improvement."""
        need, ends = self._trip.options.need, ends_of(self._trip)
        layers = [{0: 1 << INDEX[self._trip.start]}]
        seen = dict(layers[0])
        while layers[-1]:
            if self._budget.exhausted:
                raise UnfinishedError(self._budget.why_unfinished)
            layer: dict[int, int] = {}
            for before, here in layers[-1].items():
                for used, spots in self._moves(before, here):
                    if fresh := spots & ~seen.get(used, 0):
                        tickets = (used >> self._sights).bit_count()
                        left = need - (used.bit_count() - tickets)
                        if (len(layers) + left, tickets) < self._to_beat:
                            seen[used] = seen.get(used, 0) | fresh
                            layer[used] = layer.get(used, 0) | fresh
            self._budget.spend(len(layers[-1]))
            if won := [used for used in layer if layer[used] & ends and self._played(used) == need]:
                used = min(won, key=int.bit_count)
                return traced(
                    self._order,
                    self._cards,
                    len(layers),
                    used,
                    layer[used],
                    lambda turn, _: layers[turn].items(),
                )
            layers.append(layer)
        return None

    def _played(self, used: int) -> int:
        return (used & (1 << self._sights) - 1).bit_count()

    def _moves(self, used: int, here: int) -> Iterator[tuple[int, int]]:
        """The sets that one turn leads to from these spaces, each with its spaces."""
        hand = [
            card
            for card in members(~used & (1 << len(self._cards)) - 1)
            if self._twins[card] < 0 or used >> self._twins[card] & 1
        ]
        visits = [card for card in hand if card < self._sights and self._order.allows(card, used)]
        goals = [(0, EVERYWHERE), *((1 << card, self._goals[card]) for card in visits)]
        there = self._drive(here) | here
        yield from ((used | bit, there & goal) for bit, goal in goals)
        for card in hand:
            if (ticket := card - self._sights) < 0:
                continue
            spent = used | 1 << card
            if self._trip.tickets[ticket].round_trip:
                origins = self._origins[ticket]
                yield from ((spent | 1 << visit, here & origins[visit]) for visit in visits)
            else:
                there = self._rides[ticket](here)
                yield from ((spent | bit, there & goal) for bit, goal in goals)
