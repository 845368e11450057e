"""What the other players mean for a trip: how soon one will win, and which blocks they hold."""

from functools import lru_cache

import numpy as np

from tabletop.puzzles.snapshots.components.cards import AirportClosed, Ticket, Weather
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.snapshots.rules.view import TripView
from tabletop.solver.runtime.arrays import Floats
from tabletop.solver.trip.advice.reasons import Risks

# Roughly the pace of the `advised` bot on the starter deck.
_VISITS_A_TURN = 0.6
_CARDS_A_VISIT = 1.6
_CARDS_A_TURN = 1.0


class Rivals:
    """A model of the rivals from what the whole table can see. Rivals block whenever they can."""

    def __init__(self, view: TripView) -> None:
        self._view = view
        unseen = view.unseen if view.rivals else ()
        self.blockers = [card for card in unseen if isinstance(card, Weather | AirportClosed)]
        horizon = 100 + 3 * view.options.need  # Later turns are not told apart.
        self.holding = _holding(view, horizon)
        """From this turn on, the chance that a given blocker has reached a rival."""
        self.still_playing = np.ones(horizon)
        """By a count of this player's turns, the chance that no rival wins before the last."""
        for rival in view.rivals:
            self.still_playing *= _still_playing(view.options.need - rival.played, horizon)

    def risks(self, move: Move) -> Risks:
        """The chances that a move made now is blocked."""
        view, free = self._view, 1 - float(self.holding[0])
        ticket, state = view.cards.get(move.ticket), move.destination(view.space)
        flies = isinstance(ticket, Ticket) and ticket.vehicle == "plane"
        airports = sum(isinstance(card, AirportClosed) for card in self.blockers) * flies
        weather = [c.name for c in self.blockers if isinstance(c, Weather) and state in c.states]
        weather = weather if move.visit else []
        return Risks(1 - free**airports, 1 - free ** len(weather), tuple(weather))


def _holding(view: TripView, horizon: int) -> Floats:
    """A blocker cannot be discarded, so every unseen one that a rival ever drew is still held.

    Its chance is therefore the rivals' share of all the cards that could be it: those that they
    have drawn, played ones included, against the unseen ones that are in no hand.
    """
    held = sum(rival.cards for rival in view.rivals)
    drawn = held + sum(_CARDS_A_VISIT * r.played + r.blocks for r in view.rivals if r.cards)
    elsewhere = max(0, len(view.unseen) - held)
    share = len(view.rivals) / (len(view.rivals) + 1)
    later = np.minimum(np.arange(horizon) * _CARDS_A_TURN * len(view.rivals), share * view.draws)
    return np.array((drawn + later) / max(1, drawn + elsewhere), np.float64)


@lru_cache(maxsize=64)
def _still_playing(left: int, horizon: int) -> Floats:
    """By turn, the chance of fewer than `left` visits before it: a negative binomial's tail."""
    if left < 1:
        return np.zeros(horizon)
    misses = np.arange(1, horizon - left - 1)
    ratios = np.log((left + misses - 1) / misses * (1 - _VISITS_A_TURN))
    wins = np.exp(left * np.log(_VISITS_A_TURN) + np.append(0, ratios.cumsum()))
    return np.append(np.ones(left + 1), (1 - wins.cumsum()).clip(0))
