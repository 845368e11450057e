"""A trip as the arrays that the kernel reads."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket
from tabletop.solver.runtime.arrays import Words
from tabletop.solver.trip.search.kernel import FAR, Problem
from tabletop.solver.trip.tables import drives, flags_of, links, word_of, words_of
from tabletop.solver.trip.trip import Trip

_MOST_FOR_A_TREE = 150


class Encoding:
    """The cards in the kernel's order, and its `Problem`."""

    def __init__(
        self,
        trip: Trip,
        table: NDArray[np.int16] | None = None,
        prices: dict[str, int] | None = None,
    ) -> None:
        """`prices` are by a ticket's text, and go with the `table` that was made from them."""
        price = prices or dict.fromkeys((ticket.text for ticket in trip.tickets), 0)
        self.trip = trip
        self.cards: Sequence[Card] = trip.cards
        if trip.is_route:
            dearest_first = sorted(trip.tickets, key=lambda ticket: -price[ticket.text])
            self.cards = [*trip.attractions, *dearest_first]
        kinds = {ticket.text: ticket for ticket in trip.tickets}
        corners, size = trip.options.four_corners, len(SPACES)
        joined = np.array([links(ticket, corners) for ticket in kinds.values()], np.bool_)
        joined = joined.reshape(len(kinds), size, size)
        self.problem = Problem(
            need=trip.options.need,
            hand_size=trip.options.hand_size,
            cards=_card_rows(self.cards, list(kinds)),
            round_trip=np.array([ticket.round_trip for ticket in kinds.values()], np.bool_),
            forth=np.ascontiguousarray(words_of(joined)),
            back=np.ascontiguousarray(words_of(joined.transpose(0, 2, 1))),
            roads=_roads(corners),
            gaps=gaps_between(trip.attractions if _has_tree(trip) else (), corners),
            table=np.empty((0, 0), np.int16) if table is None else table,
            prices=np.array([price[text] for text in kinds], np.int64),
        )


def gaps_between(attractions: Sequence[Attraction], four_corners: bool) -> Words:
    """The fewest turns by car from playing each attraction to playing each other."""
    states = [flags_of(card.states) for card in attractions]
    to_card = np.array([drives(four_corners)[flags].min(axis=0) for flags in states], np.int64)
    gaps = np.empty((len(states), len(states)), np.int64)
    for index, flags in enumerate(states):
        gaps[index] = to_card[:, flags].min(axis=1).clip(1)
    np.fill_diagonal(gaps, FAR)
    return gaps


def _has_tree(trip: Trip) -> bool:
    """The tree says little when only a few of many attractions are needed."""
    count = len(trip.attractions)
    return trip.is_route and count <= min(_MOST_FOR_A_TREE, 3 * trip.options.need)


def _card_rows(cards: Sequence[Card], kinds: list[str]) -> Words:
    kind_of = {text: kind for kind, text in enumerate(kinds)}
    last: dict[str, int] = {}
    rows = []
    for index, card in enumerate(cards):
        text = card.text
        states = word_of(card.states) if isinstance(card, Attraction) else 0
        rows.append((states, kind_of[text] if isinstance(card, Ticket) else -1, last.get(text, -1)))
        last[text] = index
    return np.array(rows, np.int64)


@cache
def _roads(four_corners: bool) -> Words:
    roads = np.zeros((7, 256), np.int64)
    for space, touching in enumerate(words_of(drives(four_corners) == 1)):
        roads[space // 8, (np.arange(256) >> space % 8) & 1 == 1] |= touching
    return roads
