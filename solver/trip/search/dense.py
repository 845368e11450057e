"""The search for a route of a whole game's size, in plain Python, bit-parallel over all sets.

Each space has one long integer, with a bit for every set of cards. Playing card c from the sets
that allow it is a mask and a shift by 2**c, and a move is an OR between spaces.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import product
from operator import and_, or_

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.components.cards import Card
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.roads import INDEX, ends_of, members, roads_of, word_of
from tabletop.solver.trip.search.steps import Order, UnfinishedError, traced
from tabletop.solver.trip.trip import Trip

_MOST_ATTRACTIONS, _MOST_CARDS = 7, 12

Layer = list[int]
"""For each space, the sets with which a turn can end there."""


def is_dense(trip: Trip) -> bool:
    cards = len(trip.attractions) + len(trip.tickets)
    return trip.is_route and len(trip.attractions) <= _MOST_ATTRACTIONS and cards <= _MOST_CARDS


class DensePass:
    """Looks for an itinerary with fewer turns than `to_beat`, or as many and fewer tickets."""

    def __init__(self, order: Order, to_beat: tuple[int, int], budget: Budget) -> None:
        self._order, self._to_beat, self._budget = order, to_beat, budget
        trip = self._trip = order.trip
        self._cards: list[Card] = [*trip.attractions, *trip.tickets]
        self._sights = sights = len(trip.attractions)
        self._goals = [members(word_of(card.states)) for card in trip.attractions]
        lacking, self._with_played, self._with_spent = _masks(sights, len(trip.tickets))
        self._allowing = []
        for card, twin in enumerate(order.twins(self._cards)):
            sets = lacking[card] if twin < 0 else lacking[card] & ~lacking[twin]
            earliest = order.earliest_of(card)
            if card < sights and trip.conditions.in_order:
                # No later one is played, and enough are left after it.
                sets = reduce(and_, lacking[card:sights])
                earliest = max(earliest, trip.options.need - (sights - card))
            sets &= sum(self._with_played[earliest:])
            self._allowing.append(sets)

    def run(self) -> Itinerary | None:
        """The best itinerary, if it is an improvement."""
        need, ends = self._trip.options.need, members(ends_of(self._trip))
        layers = [[int(space == INDEX[self._trip.start]) for space in range(len(SPACES))]]
        seen = layers[0]
        while any(layers[-1]):
            if self._budget.exhausted:
                raise UnfinishedError(self._budget.why_unfinished)
            hopeful, following = self._hopeful(len(layers)), self._following(layers[-1])
            layer = [sets & hopeful & ~old for sets, old in zip(following, seen, strict=True)]
            seen = _merged(seen, layer)
            self._budget.spend(reduce(or_, layer).bit_count())
            if won := reduce(or_, (layer[end] for end in ends), 0) & self._with_played[need]:
                cheapest = next(won & sets for sets in self._with_spent if won & sets)
                used = (cheapest & -cheapest).bit_length() - 1
                return traced(
                    self._order,
                    self._cards,
                    len(layers),
                    used,
                    _spots(layer, used),
                    lambda turn, after: self._leading_to(layers[turn], after),
                )
            layers.append(layer)
        return None

    def _hopeful(self, turn: int) -> int:
        """The sets that, with an attraction on every later turn, would be an improvement."""
        (turns, tickets), need, sets = self._to_beat, self._trip.options.need, 0
        for played, with_them in enumerate(self._with_played[: need + 1]):
            if turn + need - played < turns:
                sets |= with_them
            elif turn + need - played == turns:
                sets |= with_them & sum(self._with_spent[:tickets])
        return sets

    def _following(self, layer: Layer) -> Layer:
        roads = roads_of(self._trip)
        by_road, others, outings = {1: layer}, [], []
        for card, ticket in enumerate(self._trip.tickets, self._sights):
            allowing, links = self._allowing[card], roads.links(ticket)
            spent = [(sets & allowing) << (1 << card) for sets in layer]
            if ticket.round_trip:
                outings.append((spent, links))
            elif ticket.vehicle == "train" and not (ticket.only_from or ticket.only_to):
                length = min(ticket.length, len(SPACES))
                by_road[length] = _merged(by_road.get(length), spent)
            else:
                others.append(_moved(spent, links))
        # As in Horner's rule, the car and all the trains share the steps of the longest.
        moved = [0] * len(layer)
        for length in range(max(by_road), 0, -1):
            moved = _moved(_merged(by_road.get(length), moved), roads.touching)
        moved = reduce(_merged, others, moved)
        following = list(moved)
        for card, goal in enumerate(self._goals):
            allowing = self._allowing[card]
            for space in goal:
                following[space] |= (moved[space] & allowing) << (1 << card)
            for spent, links in outings:
                for space in _serving(links, tuple(goal)):
                    following[space] |= (spent[space] & allowing) << (1 << card)
        return following

    def _leading_to(self, layer: Layer, used: int) -> Iterator[tuple[int, int]]:
        visits = [1 << card for card in members(used) if card < self._sights]
        rides = [1 << card for card in members(used) if card >= self._sights]
        reached = reduce(or_, layer)
        for ride, visit in product([*rides, 0], [*visits, 0]):
            if reached >> (before := used ^ ride ^ visit) & 1:
                yield before, _spots(layer, before)


def _spots(layer: Layer, used: int) -> int:
    bit = 1 << used
    return sum(1 << space for space, sets in enumerate(layer) if sets & bit)


def _merged(first: Layer | None, second: Layer) -> Layer:
    return second if first is None else list(map(or_, first, second))


def _moved(layer: Layer, links: tuple[int, ...]) -> Layer:
    """The layer after a move along the links, or a stay."""
    moved = [0] * len(layer)
    for origins, ends in _by_origins(links):
        sets = 0
        for origin in origins:
            if more := layer[origin]:
                sets = sets | more if sets else more
        for end in ends:
            moved[end] = sets
    return moved


@lru_cache(maxsize=256)
def _by_origins(links: tuple[int, ...]) -> list[tuple[list[int], list[int]]]:
    """The destinations, grouped by their origins.

    Each counts as its own origin, so that a plane's are all one group. With a ticket that is no
    legal move, but it is on no best trip either, since a stay does the same and keeps the ticket.
    """
    groups = defaultdict(list)
    for end in range(len(links)):
        groups[sum(1 << o for o, ends in enumerate(links) if ends >> end & 1) | 1 << end].append(
            end
        )
    return [(members(origins), ends) for origins, ends in groups.items()]


@lru_cache(maxsize=256)
def _serving(links: tuple[int, ...], goal: tuple[int, ...]) -> list[int]:
    return [origin for origin, ends in enumerate(links) if any(ends >> end & 1 for end in goal)]


@cache
def _masks(sights: int, tickets: int) -> tuple[list[int], list[int], list[int]]:
    """The sets that lack each card; those with 0, 1, 2... attractions; and the same for tickets."""
    lacking: list[int] = []
    played, spent = [1] + [0] * sights, [1] + [0] * tickets
    for card in range(sights + tickets):
        shift = 1 << card
        lacking = [*(sets | sets << shift for sets in lacking), (1 << shift) - 1]
        played, spent = (
            _doubled(played, shift, card < sights),
            _doubled(spent, shift, card >= sights),
        )
    return lacking, played, spent


def _doubled(by_count: list[int], shift: int, counts: bool) -> list[int]:
    """The same masks with one more card, which adds to the count or does not."""
    with_card = [0, *by_count] if counts else by_count
    return [old | new << shift for old, new in zip(by_count, with_card, strict=False)]
