"""Estimating the turns to go after each first move, over random orders of the unseen cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket, Weather
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.snapshots.rules.view import TripView
from tabletop.solver.runtime.arrays import Flags, Floats, Words
from tabletop.solver.trip.advice.greedy import drives_to
from tabletop.solver.trip.advice.kernel import (
    NEVER,
    WINDOW,
    Kinds,
    PolicyWeights,
    Tallies,
    Threats,
    play_out,
)
from tabletop.solver.trip.advice.rivals import Rivals
from tabletop.solver.trip.tables import INDEX, NO_ROAD, drives, joined, links, word_of, words_of


class Estimate(NamedTuple):
    """What the rollouts of one first move came to."""

    turns: float
    win_chance: float
    stuck: float
    """The share of them that ran out of cards to play."""


class Rollouts:
    """Every move is tried on the same orders (common random numbers), so that luck cancels."""

    def __init__(self, view: TripView, moves: Sequence[Move], rivals: Rivals, seed: int) -> None:
        self._view, self._rivals = view, rivals
        self._rows = {move: row for row, move in enumerate(moves)}
        self._rng = np.random.default_rng(seed % 2**64)
        # Of a hand too large to consider at once, the nearest cards come first.
        hand = sorted(view.hand, key=lambda card: _remoteness(card, view))
        places = {card.name: place for place, card in enumerate(hand)}
        texts = [card.text for card in (*hand, *view.unseen)]
        examples = dict(zip(texts, (*hand, *view.unseen), strict=True))
        number = {text: index for index, text in enumerate(examples)}
        self._cards = np.array([number[text] for text in texts], np.int64)
        self._kinds = _kinds(list(examples.values()), view.options.four_corners)
        self._attractions = {
            number[card.text]: card for card in hand if isinstance(card, Attraction)
        }
        firsts = [
            (
                INDEX[move.destination(view.space)],
                *(places.get(n, -1) for n in (move.ticket, move.visit)),
            )
            for move in moves
        ]
        self._firsts = np.array(firsts, np.int64)
        shapes = (len(rivals.still_playing),), (), (), (WINDOW + 1, WINDOW + 1)
        self._tallies = Tallies(*(np.zeros((len(moves), *shape), np.int64) for shape in shapes))

    def run(self, moves: Sequence[Move], orders: int) -> None:
        """Try each of `moves` on `orders` new orders."""
        view, held = self._view, len(self._view.hand)
        piles = np.tile(self._cards, (orders, 1))
        piles[:, held:] = self._rng.permuted(piles[:, held:], axis=1)
        rows = [self._rows[move] for move in moves]
        tallies = Tallies(*(tally[rows] for tally in self._tallies))
        play_out(
            self._kinds,
            PolicyWeights(),
            self._threats(orders),
            piles[:, : held + view.draws].copy(),
            self._firsts[rows],
            INDEX[view.space],
            min(held, WINDOW),
            view.options.need - view.played,
            np.empty(WINDOW, np.int64),
            np.empty((WINDOW, 3, len(SPACES))),
            min(WINDOW, int(self._cards[:held].max(initial=-1)) + 1),
            tallies,
        )
        for whole, part in zip(self._tallies, tallies, strict=True):
            whole[rows] = part

    def estimate(self, move: Move) -> Estimate:
        """For a move that has been tried."""
        row, tallies = self._rows[move], self._tallies
        tried = int(tallies.turns[row].sum())
        wins = float(tallies.turns[row] @ self._rivals.still_playing)
        turns, stuck = int(tallies.total_turns[row]), int(tallies.stuck[row])
        return Estimate(turns / tried, wins / tried, stuck / tried)

    def stops(self, move: Move) -> list[Attraction]:
        """The attractions in hand that the rollouts most often played next, two at most."""
        counts = self._tallies.stops[self._rows[move]]
        first = int(counts.sum(axis=1).argmax())
        kinds = dict.fromkeys((first, int(counts[first].argmax())))
        cards = (self._attractions.get(kind) for kind in kinds if kind < WINDOW)
        return [card for card in cards if card and card.name != move.visit]

    def _threats(self, orders: int) -> Threats:
        """Draw when each blocker reaches a rival, by Latin hypercube sampling."""
        blockers = self._rivals.blockers
        cancels = [word_of(card.states) if isinstance(card, Weather) else 0 for card in blockers]
        arrivals = np.empty((orders, len(blockers)), np.int64)
        if blockers:
            strata = self._rng.permuted(np.tile(np.arange(orders), (len(blockers), 1)), axis=1).T
            lots = (strata + self._rng.random(arrivals.shape)) / orders
            turns = np.searchsorted(self._rivals.holding, lots) + 1
            arrivals[:] = np.where(turns > len(self._rivals.holding), NEVER, turns)
        return Threats(np.array(cancels, np.int64), arrivals, np.empty(len(blockers), np.int64))


def _remoteness(card: Card, view: TripView) -> int:
    if isinstance(card, Attraction):
        return drives_to(card, view.space, view.options.four_corners)
    return 2 if isinstance(card, Ticket) else 2 * NO_ROAD


def _kinds(cards: list[Card], four_corners: bool) -> Kinds:
    tickets = [card for card in cards if isinstance(card, Ticket)]
    rows = [_ticket_row(None, four_corners)]
    rows += [_ticket_row(replace(ticket, name=""), four_corners) for ticket in tickets]
    is_ticket = np.array([isinstance(card, Ticket) for card in cards], np.bool_)
    states = [word_of(card.states) if isinstance(card, Attraction) else 0 for card in cards]
    forth, turns, to_origin, strength = (np.array(column) for column in zip(*rows, strict=True))
    return Kinds(
        np.array(states, np.int64),
        (is_ticket * is_ticket.cumsum()).astype(np.int64),
        np.array([False, *(ticket.round_trip for ticket in tickets)]),
        forth,
        turns,
        to_origin,
        strength,
        np.array([False, *(ticket.vehicle == "plane" for ticket in tickets)]),
    )


@lru_cache(maxsize=256)
def _ticket_row(ticket: Ticket | None, four_corners: bool) -> tuple[Words, Floats, Floats, float]:
    """The fields of `Kinds` from `forth` to `strength`, for one ticket, or for the car."""
    by_car = drives(four_corners)
    goes: Flags = by_car == 1 if ticket is None else links(ticket, four_corners)
    turns = by_car.clip(1)
    if ticket is not None:
        turns = joined(by_car, np.where(goes, 1, NO_ROAD))
        turns = turns if ticket.round_trip else joined(turns, by_car)
    saved = (by_car - turns)[by_car < NO_ROAD].clip(0).mean()
    to_origin = np.where(goes.any(axis=1), by_car, NO_ROAD).min(axis=1)
    return words_of(goes), np.array(turns.T, np.float64, order="C"), to_origin * 1.0, float(saved)
