"""The kinds of card. Two cards that differ only in name have the same `text`."""

from dataclasses import dataclass
from typing import Literal

from tabletop.puzzles.snapshots.components.board import STATES, WATERS, distances

Vehicle = Literal["train", "plane", "boat"]


@dataclass(frozen=True)
class Attraction:
    """Played in any one of its states."""

    name: str
    states: frozenset[str]

    @property
    def text(self) -> str:
        return f"attraction {comma_list(self.states)}"


@dataclass(frozen=True)
class Ticket:
    """A train, plane or boat. `only_from` and `only_to` are empty when they set no limit."""

    name: str
    vehicle: Vehicle
    length: int = 0
    """The most spaces that a train moves."""
    waters: frozenset[str] = frozenset()
    only_from: frozenset[str] = frozenset()
    only_to: frozenset[str] = frozenset()
    round_trip: bool = False

    @property
    def text(self) -> str:
        words = (
            self.vehicle,
            str(self.length) if self.length else comma_list(self.waters),
            "round-trip" if self.round_trip else "",
            f"from {comma_list(self.only_from)}" if self.only_from else "",
            f"to {comma_list(self.only_to)}" if self.only_to else "",
        )
        return " ".join(word for word in words if word)

    def destinations(self, origin: str, four_corners: bool = False) -> frozenset[str]:
        """The other spaces that this ticket goes to from `origin`."""
        served = self._served(origin, four_corners)
        if origin not in served or (self.only_from and origin not in self.only_from):
            return frozenset()
        return (served & self.only_to if self.only_to else served) - {origin}

    def _served(self, origin: str, four_corners: bool) -> frozenset[str]:
        if self.vehicle == "plane":
            return STATES
        if self.vehicle == "boat":
            return frozenset().union(*(WATERS[water] for water in self.waters))
        drives = distances(origin, four_corners)
        return frozenset(space for space in drives if drives[space] <= self.length)


@dataclass(frozen=True)
class Weather:
    """Cancels an attraction that an opponent has just played in one of its states."""

    name: str
    states: frozenset[str]

    @property
    def text(self) -> str:
        return f"weather {comma_list(self.states)}"


@dataclass(frozen=True)
class AirportClosed:
    """Cancels a plane that an opponent has just announced."""

    name: str

    @property
    def text(self) -> str:
        return "airport-closed"


Card = Attraction | Ticket | Weather | AirportClosed


def comma_list(words: frozenset[str]) -> str:
    return ",".join(sorted(words))


def label(card: Card) -> str:
    """A card for people: its name, and what it does unless the name says so."""
    if isinstance(card, Attraction):
        states = comma_list(card.states)
        return card.name if card.name == states else f"{card.name} ({states})"
    return card.name if card.name.partition(" #")[0] == card.text else f"{card.name} ({card.text})"
