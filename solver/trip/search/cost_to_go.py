"""A Lagrangian bound for routes: the exact cost to go if tickets were unlimited but had a price.

A real route pays for each of its tickets at most once, so that cost, less the prices of the tickets
still in hand, never exceeds its turns. Any prices give a bound; good ones make it tight.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.components.cards import Attraction
from tabletop.solver.runtime.arrays import Words
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.trip.roads import INDEX, ends_of, members, word_of
from tabletop.solver.trip.search.cost_to_go_kernel import LANES, NEVER, Costs, fill_rows
from tabletop.solver.trip.search.encoding import Encoding, gaps_between
from tabletop.solver.trip.search.kernel import UNIT
from tabletop.solver.trip.search.steps import UnfinishedError
from tabletop.solver.trip.tables import NO_ROAD, drives, flags_of, links
from tabletop.solver.trip.trip import Trip

_SAMPLE = 13
_ROUNDS = 24
_ROWS_A_SLICE = 1 << 15


def with_table(trip: Trip, budget: Budget) -> Encoding:
    """The route, encoded with a table and its prices."""
    prices = _good_prices(trip, budget)
    table = _PricedRoute(trip, trip.attractions, trip.options.need, prices, budget).table
    texts = dict.fromkeys(ticket.text for ticket in trip.tickets)
    return Encoding(trip, table, dict(zip(texts, prices.tolist(), strict=True)))


def _good_prices(trip: Trip, budget: Budget) -> Words:
    """Subgradient steps on a smaller route: a ticket that is overused gets dearer."""
    copies = np.array(list(Counter(ticket.text for ticket in trip.tickets).values()), np.int64)
    sample = _spread_out(trip)
    need = max(1, round(trip.options.need * len(sample) / len(trip.attractions)))
    prices = np.full(len(copies), 1.0 * UNIT)
    best, best_bound = prices.astype(np.int64), -NEVER
    for step in np.geomspace(UNIT, 1, _ROUNDS if len(copies) else 0):
        whole = prices.round().astype(np.int64)
        priced = _PricedRoute(trip, sample, need, whole, budget)
        bound = priced.table[0, INDEX[trip.start]] - whole @ copies
        if bound > best_bound:
            best, best_bound = whole, bound
        prices = (prices + step * (priced.tickets_bought() - copies).clip(-1, 2)).clip(0)
    return best


def _spread_out(trip: Trip) -> list[Attraction]:
    """The attractions, thinned out where they lie closest together."""
    gaps = gaps_between(trip.attractions, trip)
    kept = list(range(len(gaps)))
    while len(kept) > _SAMPLE:
        kept.pop(int(np.sort(gaps[np.ix_(kept, kept)])[:, :3].dot([4, 2, 1]).argmin()))
    return [trip.attractions[index] for index in kept]


class _PricedRoute:
    """The table for some of a route's attractions, at given prices."""

    def __init__(
        self,
        trip: Trip,
        attractions: Sequence[Attraction],
        need: int,
        prices: Words,
        budget: Budget,
    ) -> None:
        self._trip, self._need, self._prices = trip, need, prices
        self._map = trip.options.four_corners, trip.conditions.avoid
        self._kinds = list({ticket.text: ticket for ticket in trip.tickets}.values())
        self._states = np.array([flags_of(card.states) for card in attractions])
        self._legs, self._leg_tickets = self._cheapest_legs()
        self._arrivals = self._legs.clip(UNIT)
        self._ends = members(ends_of(trip))
        self._outings, self._outing_tickets = self._cheapest_outings()
        self.table: Costs = np.empty((1 << len(attractions), LANES), np.int16)
        words = np.array([word_of(card.states) for card in attractions], np.int64)
        outings = self._outings if (self._outings < NEVER).any() else self._outings[:0]
        outings = np.vstack([outings, np.zeros(len(SPACES), np.int64)])
        rows = _padded(self._legs.T), _padded(self._arrivals.T), _padded(outings)
        finish = _padded(self._legs[:, self._ends].min(axis=1, initial=NEVER)[None])[0]
        for last in range(len(self.table), 0, -_ROWS_A_SLICE):
            if budget.exhausted:
                raise UnfinishedError(budget.why_unfinished)
            fill_rows(self.table, words, *rows, finish, need, max(0, last - _ROWS_A_SLICE), last)
        budget.spend(len(self.table))

    def tickets_bought(self) -> Words:
        """How often a cheapest route uses each kind of ticket."""
        bought = np.zeros(len(self._kinds), np.int64)
        played, space = 0, INDEX[self._trip.start]
        for _ in range(self._need):
            left = [card for card in range(len(self._states)) if not played >> card & 1]
            after = self.table[[played | 1 << card for card in left], : len(SPACES)]
            going = np.where(self._states[left], self._arrivals[space], NEVER)
            costs = after + np.array([going, self._legs[space] + self._outings[left]])
            comes_back, choice, end = map(int, np.unravel_index(costs.argmin(), costs.shape))
            bought += self._leg_tickets[space, end]
            bought[self._outing_tickets[left[choice], end]] += comes_back
            played, space = played | 1 << left[choice], end
        end = min(self._ends, key=self._legs[space].__getitem__, default=space)
        bought += self._leg_tickets[space, end]
        return bought

    def _cheapest_legs(self) -> tuple[Words, Words]:
        """Between each pair of spaces, the least cost and the tickets that it takes."""
        by_car = drives(*self._map)
        legs = np.where(by_car < NO_ROAD, UNIT * by_car, NEVER)
        tickets = np.zeros((*legs.shape, len(self._kinds)), np.int64)
        for kind, ticket in enumerate(self._kinds):
            if not ticket.round_trip:
                better = links(ticket, *self._map) & (UNIT + self._prices[kind] < legs)
                legs[better] = UNIT + self._prices[kind]
                tickets[better] = np.arange(len(self._kinds)) == kind
        for via in range(len(legs)):
            origins, ends = np.nonzero(legs[:, via, None] + legs[via] < legs)
            legs[origins, ends] = legs[origins, via] + legs[via, ends]
            tickets[origins, ends] = tickets[origins, via] + tickets[via, ends]
        return legs, tickets

    def _cheapest_outings(self) -> tuple[Words, Words]:
        """For each attraction and space, the cheapest round trip's cost and kind."""
        outings = np.full(self._states.shape, NEVER, np.int64)
        kinds = np.zeros_like(outings)
        for kind, ticket in enumerate(self._kinds):
            if ticket.round_trip:
                serves = self._states @ links(ticket, *self._map).T
                better = serves & (UNIT + self._prices[kind] < outings)
                outings[better], kinds[better] = UNIT + self._prices[kind], kind
        return outings, kinds


def _padded(costs: Words) -> Costs:
    rows = np.full((len(costs), LANES), NEVER, np.int16)
    rows[:, : len(SPACES)] = costs
    return rows
