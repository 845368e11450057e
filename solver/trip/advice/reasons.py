"""Why a move on a trip is suggested, in a line."""

from collections.abc import Sequence
from typing import NamedTuple

from tabletop.puzzles.snapshots.components.cards import Attraction, label
from tabletop.puzzles.snapshots.rules.moves import Move, ends_at
from tabletop.puzzles.snapshots.rules.view import TripView, is_stranded

_WORTH_A_MENTION = 0.05


class Risks(NamedTuple):
    """The chances that a rival blocks a move."""

    airport: float
    weather: float
    weather_cards: tuple[str, ...]

    @property
    def either(self) -> float:
        return 1 - (1 - self.airport) * (1 - self.weather)


def reason_for(
    view: TripView, move: Move, stops: Sequence[Attraction], risks: Risks, stuck: float
) -> str:
    """Such as "heads for The Alamo (TX), then Acadia (ME); 12% risk that a rival has Blizzard"."""
    wins = bool(move.visit) and view.played + 1 == view.options.need
    parts = ["plays your last attraction" if wins else _aim(view, move, stops)]
    if risks.airport:
        parts.append(f"{risks.airport:.0%} risk that a rival closes the airport")
    if risks.weather:
        cards = " or ".join(risks.weather_cards[:2]) + " or the like" * (
            len(risks.weather_cards) > 2
        )
        parts.append(f"{risks.weather:.0%} risk that a rival has {cards}")
    elif move.visit and view.rivals:
        parts.append("no rival can have weather for it")
    kept = [card for card in view.hand if card.name != move.ticket]
    if not wins and is_stranded(ends_at(move, view.space, view.cards), kept):
        parts.append("leaves you in Hawaii with no ticket out")
    if stuck >= _WORTH_A_MENTION:
        parts.append(f"{stuck:.0%} risk of running out of cards to play")
    return "; ".join(parts)


def _aim(view: TripView, move: Move, stops: Sequence[Attraction]) -> str:
    if stops:
        return f"heads {'next ' * bool(move.visit)}for {', then '.join(map(label, stops))}"
    if view.draws and (move.visit or move.ticket):
        return "the next stop depends on what you draw"
    if view.draws and not move.stay:
        return "heads for where a ticket can be spent to draw a card"
    return "no other attraction is in reach"
