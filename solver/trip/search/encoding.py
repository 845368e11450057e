"""A trip as the arrays that the kernel reads."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket
from tabletop.solver.runtime.arrays import Words
from tabletop.solver.trip.roads import Roads, ends_of, roads_of, word_of
from tabletop.solver.trip.search.kernel import FAR, TripTables
from tabletop.solver.trip.search.steps import Order
from tabletop.solver.trip.tables import NO_ROAD, drives, flags_of, links, words_of
from tabletop.solver.trip.trip import Trip

_MOST_FOR_A_TREE = 150


class Encoding:
    """The cards in the kernel's order, and its `TripTables`."""

    def __init__(
        self,
        trip: Trip,
        table: NDArray[np.int16] | None = None,
        prices: dict[str, int] | None = None,
    ) -> None:
        """`prices` are by a ticket's text, and go with the `table` that was made from them."""
        price = prices or dict.fromkeys((ticket.text for ticket in trip.tickets), 0)
        self.trip, self.order = trip, Order(trip)
        self.cards: Sequence[Card] = trip.cards
        if trip.is_route:
            dearest_first = sorted(trip.tickets, key=lambda ticket: -price[ticket.text])
            self.cards = [*trip.attractions, *dearest_first]
        kinds = {ticket.text: ticket for ticket in trip.tickets}
        self._kind_of = {text: kind for kind, text in enumerate(kinds)}
        corners, avoid, size = trip.options.four_corners, trip.conditions.avoid, len(SPACES)
        joined = np.array([links(ticket, corners, avoid) for ticket in kinds.values()], np.bool_)
        joined = joined.reshape(len(kinds), size, size)
        by_car = drives(corners, avoid)
        self.problem = TripTables(
            need=trip.options.need,
            hand_size=trip.options.hand_size,
            cards=self._card_rows(),
            ends=ends_of(trip),
            ordered=len(trip.attractions) if trip.conditions.in_order else 0,
            longest_drive=int(by_car[by_car < NO_ROAD].max(initial=1)),
            round_trip=np.array([ticket.round_trip for ticket in kinds.values()], np.bool_),
            forth=np.ascontiguousarray(words_of(joined)),
            back=np.ascontiguousarray(words_of(joined.transpose(0, 2, 1))),
            roads=_by_byte(roads_of(trip)),
            gaps=gaps_between(trip.attractions if _has_tree(trip) else (), trip),
            table=np.empty((0, 0), np.int16) if table is None else table,
            prices=np.array([price[text] for text in kinds], np.int64),
        )

    def ordered(self, order: Order) -> "Encoding":
        """The same trip and tables, with another order of play."""
        other = copy(self)
        other.order = order
        other.problem = self.problem._replace(cards=other._card_rows())
        return other

    def _card_rows(self) -> Words:
        twins = self.order.twins(self.cards)
        rows = [
            (
                word_of(card.states) if isinstance(card, Attraction) else 0,
                self._kind_of[card.text] if isinstance(card, Ticket) else -1,
                twins[index],
                self.order.earliest_of(index),
            )
            for index, card in enumerate(self.cards)
        ]
        return np.array(rows, np.int64)


def gaps_between(attractions: Sequence[Attraction], trip: Trip) -> Words:
    """The fewest turns by car from playing each attraction to playing each other."""
    by_car = drives(trip.options.four_corners, trip.conditions.avoid)
    states = [flags_of(card.states) for card in attractions]
    to_card = np.array([by_car[flags].min(axis=0) for flags in states], np.int64)
    gaps = np.empty((len(states), len(states)), np.int64)
    for index, flags in enumerate(states):
        gaps[index] = to_card[:, flags].min(axis=1).clip(1)
    np.fill_diagonal(gaps, FAR)
    return gaps


def _has_tree(trip: Trip) -> bool:
    """The tree says little when only a few of many attractions are needed."""
    count = len(trip.attractions)
    return trip.is_route and count <= min(_MOST_FOR_A_TREE, 3 * trip.options.need)


@lru_cache(maxsize=64)
def _by_byte(roads: Roads) -> Words:
    table = np.zeros((7, 256), np.int64)
    for space, touching in enumerate(roads.touching):
        table[space // 8, (np.arange(256) >> space % 8) & 1 == 1] |= touching
    return table
