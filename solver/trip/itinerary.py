"""A trip's answer, as moves, words, rows, JSON and pictures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.records import Record
from tabletop.puzzles.snapshots.components.board import NAMES
from tabletop.puzzles.snapshots.components.cards import Card, Ticket
from tabletop.puzzles.snapshots.rules.checks import Traveler
from tabletop.puzzles.snapshots.rules.conditions import check_trip, way_of
from tabletop.puzzles.snapshots.rules.moves import Move, describe_move, ends_at
from tabletop.puzzles.snapshots.rules.view import is_stranded
from tabletop.puzzles.words import counted
from tabletop.solver.trip.trip import Trip, needing

if TYPE_CHECKING:
    from rich.text import Text

_STRANDED = "This trip ends stranded in Hawaii, with no ticket out."


@dataclass(frozen=True, repr=False)
class Itinerary(Drawable):
    """A move for each turn of a trip."""

    trip: Trip
    steps: tuple[Move, ...]
    alternatives: tuple["Itinerary", ...] = ()
    """If asked for: the best itineraries that differ in `visits`, from this one on."""
    costs: Mapping[str, int | None] | None = field(default=None, hash=False)
    """If asked for, by name: the turns saved without each attraction, and those lost without each
    ticket that is used, or None for a ticket that the trip needs."""

    @property
    def turns(self) -> int:
        return len(self.steps)

    @property
    def tickets_used(self) -> int:
        return sum(bool(step.ticket) for step in self.steps)

    @property
    def visits(self) -> tuple[str, ...]:
        """The names of the attractions, in the order in which they are played."""
        return tuple(step.visit for step in self.steps if step.visit)

    @property
    def attractions(self) -> int:
        """How many attractions are played."""
        return len(self.visits)

    @property
    def record(self) -> Record:
        """The game, for the referee. It stops at the last attraction, though the trip may go on."""
        last = max((turn for turn, step in enumerate(self.steps, 1) if step.visit), default=0)
        trip = self.trip
        if trip.conditions.within is not None and 0 < self.attractions < trip.options.need:
            trip = needing(trip, self.attractions)
        return trip.record(self.steps[:last])

    @property
    def spaces(self) -> tuple[str, ...]:
        """The start, then where each turn ends."""
        spaces = [self.trip.start]
        for step in self.steps:
            spaces.append(ends_at(step, spaces[-1], self.trip.by_name))
        return tuple(spaces)

    @property
    def last_hand(self) -> tuple[Card, ...]:
        """The cards held at the end."""
        return self._traveler.hand

    @property
    def stranded(self) -> bool:
        """Whether it ends in Hawaii with no one-way ticket out in hand."""
        return is_stranded(self.spaces[-1], self.last_hand)

    @property
    def warning(self) -> str:
        """A sentence for a trip that ends stranded, or else nothing."""
        return _STRANDED if self.stranded else ""

    @property
    def summary(self) -> str:
        """Such as "2 attractions from Ohio in 7 turns, with 1 ticket"."""
        return (
            f"{counted(self.attractions, 'attraction')} from {NAMES[self.trip.start]}"
            f" in {counted(self.turns, 'turn')}, with {counted(self.tickets_used, 'ticket')}"
        )

    def in_words(self, *, numbered: bool = False) -> list[str]:
        """A line for each turn."""
        lines = [describe_move(step, origin, self.trip.by_name) for step, origin in self._turns]
        if not numbered:
            return lines
        width = len(str(self.turns))
        return [
            f"{turn:{width}}. {text[0].upper()}{text[1:]}" for turn, text in enumerate(lines, 1)
        ]

    def rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each turn. `to` differs from `ends` only on a round trip."""
        vehicles = {ticket.name: ticket.vehicle for ticket in self.trip.tickets}
        return [
            {
                "turn": turn,
                "from": origin,
                "by": "stay" if step.stay else vehicles.get(step.ticket, "car"),
                "ticket": step.ticket or None,
                "to": step.destination(origin),
                "visit": step.visit or None,
                "ends": ends_at(step, origin, self.trip.by_name),
            }
            for turn, (step, origin) in enumerate(self._turns, 1)
        ]

    def to_json(self) -> dict[str, Any]:
        """The fields that the command prints of it."""
        fields = self._figures() | {"stranded": self.stranded}
        fields |= {"warning": self.warning} if self.stranded else {}
        fields |= {"steps": self._steps_json(), "record": self.record.to_json()}
        if self.alternatives:
            fields["alternatives"] = [
                other._figures() | {"steps": other._steps_json()} for other in self.alternatives
            ]
        return fields | ({} if self.costs is None else {"costs": dict(self.costs)})

    def to_svg(self, *, title: str | None = None, tagged: bool = False) -> str:
        """The trip on the map. With `tagged`, each space's shape has its code in `data-state`."""
        from tabletop.puzzles.snapshots.pictures.trips import trip_drawing

        return trip_drawing(
            self.summary if title is None else title,
            self.in_words(numbered=True) + [self.warning] * self.stranded,
            start=self.trip.start,
            sights={step.destination(origin) for step, origin in self._turns if step.visit},
            conditions=self.trip.conditions,
            travel=list(self._arrows()),
            stops=self._stops(),
            tagged=tagged,
        )

    def to_terminal(self) -> "Text":
        """The map as rich text, with the turns that reach each space, and `x` on avoided ones."""
        from tabletop.puzzles.snapshots.pictures.terminal import grid_picture

        marks = dict.fromkeys(self.trip.conditions.avoid, "x") | self._stops()
        return grid_picture({space: f":{mark}" for space, mark in marks.items()})

    def __repr__(self) -> str:
        return f"<Itinerary: {self.summary}>"

    @cached_property
    def _traveler(self) -> Traveler:
        record = self.record
        return check_trip(record, self.steps[len(record.moves) :], self.trip.conditions)

    @property
    def _turns(self) -> list[tuple[Move, str]]:
        return list(zip(self.steps, self.spaces, strict=False))

    def _arrows(self) -> Iterator[tuple[str, str, Ticket | None]]:
        """A train is drawn state by state if a straight arrow might cross an avoided one."""
        tickets = {ticket.name: ticket for ticket in self.trip.tickets}
        conditions, corners = self.trip.conditions, self.trip.options.four_corners
        for step, origin in self._turns:
            ticket = tickets.get(step.ticket)
            way = way_of(conditions, origin, step.destination(origin), ticket, corners)
            yield from ((tail, head, ticket) for tail, head in pairwise(way))

    def _stops(self) -> dict[str, str]:
        stops = {self.trip.start: ["0"]}
        for turn, (step, origin) in enumerate(self._turns, 1):
            stops.setdefault(step.destination(origin), []).append(str(turn))
        return {space: ",".join(turns) for space, turns in stops.items()}

    def _figures(self) -> dict[str, Any]:
        played = {} if self.trip.conditions.within is None else {"attractions": self.attractions}
        return played | {"turns": self.turns, "tickets_used": self.tickets_used}

    def _steps_json(self) -> Any:
        return self.trip.record(self.steps).to_json()["moves"]


def cost(itinerary: Itinerary) -> tuple[int, int]:
    """What is minimized among itineraries with as many attractions."""
    return itinerary.turns, itinerary.tickets_used


def rank(itinerary: Itinerary) -> tuple[int, int, int]:
    """The attractions that it falls short by, its turns and its tickets. Less is better."""
    return itinerary.trip.options.need - itinerary.attractions, *cost(itinerary)


def referee(itinerary: Itinerary) -> None:
    """Replay it and its alternatives. Raises `IllegalMoveError` for a broken rule or condition."""
    for each in (itinerary, *itinerary.alternatives):
        _ = each._traveler
    others = itinerary.alternatives
    if len({other.visits for other in others}) < len(others):
        raise IllegalMoveError("trip.top", "two alternatives play the same sequence")
    if list(others) != sorted(others, key=rank):
        raise IllegalMoveError("trip.top", "the alternatives are not in order")
