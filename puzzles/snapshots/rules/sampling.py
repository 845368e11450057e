"""Determinization: a whole state from a view, with the unseen cards dealt by lot."""

from itertools import islice
from random import Random

from tabletop.puzzles.snapshots.rules.checks import Traveler
from tabletop.puzzles.snapshots.rules.state import TripState
from tabletop.puzzles.snapshots.rules.view import TripView

_PLAYED = ("an attraction",)
"""A view counts the attractions that stand, and does not name them."""


def deal_hidden(view: TripView, rng: Random) -> TripState:
    cards = iter(rng.sample(view.unseen, len(view.unseen)))
    deck = tuple(islice(cards, view.draws))
    travelers = [
        Traveler(r.name, r.space, tuple(islice(cards, r.cards)), _PLAYED * r.played, r.blocks)
        for r in view.rivals
    ]
    own = Traveler(view.name, view.space, view.hand, _PLAYED * view.played, view.blocks)
    travelers.insert(view.seat, own)
    players = tuple(traveler.name for traveler in travelers)
    return TripState(players, view.options, tuple(travelers), deck, view.turn, aside=tuple(cards))
