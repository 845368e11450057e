"""Estimating the turns to go after each first move, over random orders of the unseen cards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket
from tabletop.puzzles.snapshots.rules.moves import Move, ends_at
from tabletop.puzzles.snapshots.rules.view import TripView
from tabletop.solver.runtime.arrays import Flags, Floats, Words
from tabletop.solver.trip.advice.greedy import drives_to
from tabletop.solver.trip.advice.kernel import WINDOW, Kinds, PolicyWeights, play_out
from tabletop.solver.trip.tables import INDEX, NO_ROAD, drives, joined, links, word_of, words_of


class Rollouts:
    """Every move is tried on the same orders, so that luck cancels when they are compared."""

    def __init__(self, view: TripView, seed: int) -> None:
        self._view = view
        self._rng = np.random.default_rng(seed % 2**64)
        # Of a hand too large to consider at once, the nearest cards come first.
        hand = sorted(view.hand, key=lambda card: _remoteness(card, view))
        self._places = {card.name: place for place, card in enumerate(hand)}
        texts = [card.text for card in (*hand, *view.unseen)]
        examples = dict(zip(texts, (*hand, *view.unseen), strict=True))
        number = {text: index for index, text in enumerate(examples)}
        self._cards = np.array([number[text] for text in texts], np.int64)
        self._kinds = _kinds(list(examples.values()), view.options.four_corners)

    def total_turns(self, moves: Sequence[Move], orders: int) -> Floats:
        """For each move, the turns summed over `orders` new orders."""
        view, held = self._view, len(self._view.hand)
        piles = np.tile(self._cards, (orders, 1))
        piles[:, held:] = self._rng.permuted(piles[:, held:], axis=1)
        firsts = [
            (
                INDEX[ends_at(move, view.space, view.cards)],
                self._places.get(move.ticket, -1),
                self._places.get(move.visit, -1),
            )
            for move in moves
        ]
        totals = np.zeros(len(moves))
        play_out(
            self._kinds,
            PolicyWeights(),
            piles[:, : held + view.draws].copy(),
            np.array(firsts, np.int64),
            min(held, WINDOW),
            view.options.need - view.played,
            np.empty(WINDOW, np.int64),
            np.empty((WINDOW, 3, len(SPACES))),
            totals,
        )
        return totals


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
    return Kinds(
        np.array(states, np.int64),
        (is_ticket * is_ticket.cumsum()).astype(np.int64),
        np.array([False, *(ticket.round_trip for ticket in tickets)]),
        *(np.array(column) for column in zip(*rows, strict=True)),
    )


@lru_cache(maxsize=256)
def _ticket_row(ticket: Ticket | None, four_corners: bool) -> tuple[Words, Floats, Floats, float]:
    """The last four fields of `Kinds` for one ticket, or for the car."""
    by_car = drives(four_corners)
    goes: Flags = by_car == 1 if ticket is None else links(ticket, four_corners)
    turns = by_car.clip(1)
    if ticket is not None:
        turns = joined(by_car, np.where(goes, 1, NO_ROAD))
        turns = turns if ticket.round_trip else joined(turns, by_car)
    saved = (by_car - turns)[by_car < NO_ROAD].clip(0).mean()
    to_origin = np.where(goes.any(axis=1), by_car, NO_ROAD).min(axis=1)
    return words_of(goes), np.array(turns.T, np.float64, order="C"), to_origin * 1.0, float(saved)
