"""The ways from one space to another that waste neither a turn nor a ticket."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.components.cards import Ticket
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.result import EngineError, ModelTooLargeError
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.trip.model.geography import Geography

MOST_TICKET_SETS = 1_500

_NO_WAY = 999


@dataclass(frozen=True)
class Leg:
    end: str
    turns: int
    tickets: tuple[str, ...]
    """The text of each one-way ticket that it takes."""


def useful_legs(tickets: Sequence[Ticket], places: Geography) -> dict[tuple[str, str], list[Leg]]:
    """For each pair of spaces, the legs that beat all with only some of their tickets."""
    legs = defaultdict(list)
    for texts, turns in _useful_turns(tickets, places):
        for origin, end in zip(*np.nonzero(turns < _NO_WAY), strict=True):
            legs[SPACES[origin], SPACES[end]].append(
                Leg(SPACES[end], int(turns[origin, end]), texts)
            )
    return legs


def legs_to_any(
    between: dict[tuple[str, str], list[Leg]], origin: str, ends: Sequence[str]
) -> list[Leg]:
    """For each set of tickets, a quickest of the legs from `origin` to one of the ends."""
    quickest: dict[tuple[str, ...], Leg] = {}
    for leg in sorted((leg for end in ends for leg in between[origin, end]), key=lambda x: x.turns):
        quickest.setdefault(leg.tickets, leg)
    return list(quickest.values())


def leg_moves(origin: str, end: str, tickets: Sequence[Ticket], places: Geography) -> list[Move]:
    """The moves of a quickest way that takes all these tickets."""
    ways: dict[tuple[str, tuple[Ticket, ...]], list[Move]] = {(origin, tuple(tickets)): []}
    queue = list(ways)
    for space, left in queue:
        if space == end and not left:
            return ways[space, left]
        steps = [(Move(drive=other), left) for other in places.touching(space)]
        for index, ticket in enumerate(left):
            rest = left[:index] + left[index + 1 :]
            stops = places.destinations(ticket, space)
            steps += [(Move(ticket=ticket.name, to=other), rest) for other in stops]
        for move, rest in steps:
            if (after := (move.destination(space), rest)) not in ways:
                ways[after] = [*ways[space, left], move]
                queue.append(after)
    raise EngineError(f"the model chose a leg from {origin} to {end} that does not exist")


def _useful_turns(
    tickets: Sequence[Ticket], places: Geography
) -> Iterator[tuple[tuple[str, ...], Ints]]:
    """Each set of tickets with its turns between spaces, or `_NO_WAY` where it does not help.

    A useful leg without its last ticket is a useful leg too, so sets grow one ticket at a time.
    """
    one_way = [ticket for ticket in tickets if not ticket.round_trip]
    copies = Counter(ticket.text for ticket in one_way)
    drives = [[places.drives(origin, end) for end in SPACES] for origin in SPACES]
    by_car = np.array([[_NO_WAY if n is None else n for n in row] for row in drives])
    ride_on = {ticket.text: _joined(_one_ride(ticket, places), by_car) for ticket in one_way}
    useful: dict[tuple[str, ...], Ints] = {(): by_car}
    newest = dict(useful)
    tried = 0
    while newest:
        larger: dict[tuple[str, ...], Ints] = {}
        for texts, turns in newest.items():
            for text in copies - Counter(texts):
                if (tried := tried + 1) > MOST_TICKET_SETS:
                    raise ModelTooLargeError(
                        f"its tickets combine in over {MOST_TICKET_SETS:,} ways"
                    )
                key, longer = tuple(sorted((*texts, text))), _joined(turns, ride_on[text])
                larger[key] = np.minimum(longer, larger.get(key, longer))
        for texts, turns in larger.items():
            fewer = {part for size in range(len(texts)) for part in combinations(texts, size)}
            turns[turns >= np.min([useful[part] for part in fewer & set(useful)], axis=0)] = _NO_WAY
        newest = {texts: turns for texts, turns in larger.items() if (turns < _NO_WAY).any()}
        useful |= newest
    yield from useful.items()


def _one_ride(ticket: Ticket, places: Geography) -> Ints:
    rows = [set(places.destinations(ticket, origin)) for origin in SPACES]
    return np.array([[1 if end in row else _NO_WAY for end in SPACES] for row in rows])


def _joined(first: Ints, second: Ints) -> Ints:
    """The min-plus product: the fewest turns for a way of the first kind, then of the second."""
    turns: Ints = (first[:, :, None] + second[None]).min(axis=1).clip(max=_NO_WAY)
    return turns
