"""How good a move looks at a glance: play an attraction, or get near one."""

from tabletop.puzzles.snapshots.components.board import HAWAII, distances
from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket
from tabletop.puzzles.snapshots.rules.moves import Move, ends_at
from tabletop.puzzles.snapshots.rules.view import TripView

_OUT_OF_REACH = 99


def drives_to(card: Attraction, space: str, four_corners: bool) -> int:
    by_car = distances(space, four_corners)
    return min(by_car.get(state, _OUT_OF_REACH) for state in card.states)


class GreedyRanking:
    """Call it on a legal move for a key that is least for the best-looking one."""

    def __init__(self, view: TripView) -> None:
        self._view = view
        self._nearest: dict[str, list[tuple[int, str]]] = {}

    def __call__(self, move: Move) -> tuple[bool, bool, int, bool, int]:
        view = self._view
        end = ends_at(move, view.space, view.cards)
        wins = bool(move.visit) and view.played + 1 == view.options.need
        gaps = [gap for gap, name in self._nearest_from(end) if name != move.visit]
        first, second, *_ = (*gaps, _OUT_OF_REACH, _OUT_OF_REACH)
        if move.visit:
            return end == HAWAII and not wins, False, bool(move.ticket), False, first
        if first == _OUT_OF_REACH:
            return end == HAWAII, True, first, not move.ticket, self._drives_to_a_ticket(end)
        return end == HAWAII, True, first, bool(move.ticket), second

    def _nearest_from(self, space: str) -> list[tuple[int, str]]:
        if space not in self._nearest:
            corners = self._view.options.four_corners
            cards = (card for card in self._view.hand if isinstance(card, Attraction))
            gaps = sorted((drives_to(card, space, corners), card.name) for card in cards)
            self._nearest[space] = gaps[:3]
        return self._nearest[space]

    def _drives_to_a_ticket(self, space: str) -> int:
        """With no attraction in reach, spending a ticket is the way to a new card."""
        corners = self._view.options.four_corners
        tickets = [card for card in self._view.hand if isinstance(card, Ticket)]
        for origin, drives in distances(space, corners).items():
            if any(ticket.destinations(origin, corners) for ticket in tickets):
                return drives
        return _OUT_OF_REACH
