"""The ways from one space to another that waste neither a turn nor a ticket."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from tabletop.puzzles.snapshots.components.board import SPACES, in_order, neighbors
from tabletop.puzzles.snapshots.components.cards import Ticket
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.result import EngineError, ModelTooLargeError
from tabletop.solver.runtime.arrays import Words
from tabletop.solver.trip.tables import NO_ROAD, drives, joined, links

MOST_TICKET_SETS = 1_500


@dataclass(frozen=True)
class Leg:
    turns: int
    tickets: tuple[str, ...]
    """The text of each one-way ticket that it takes."""


def useful_legs(tickets: Sequence[Ticket], four_corners: bool) -> dict[tuple[str, str], list[Leg]]:
    """For each pair of spaces, the legs that beat all with only some of their tickets."""
    legs = defaultdict(list)
    for texts, turns in _useful_turns(tickets, four_corners):
        for origin, end in zip(*np.nonzero(turns < NO_ROAD), strict=True):
            legs[SPACES[origin], SPACES[end]].append(Leg(int(turns[origin, end]), texts))
    return legs


def leg_moves(origin: str, end: str, tickets: Sequence[Ticket], four_corners: bool) -> list[Move]:
    """The moves of a quickest way that takes all these tickets."""
    ways: dict[tuple[str, tuple[Ticket, ...]], list[Move]] = {(origin, tuple(tickets)): []}
    queue = list(ways)
    for space, left in queue:
        if space == end and not left:
            return ways[space, left]
        steps = [(Move(drive=other), left) for other in neighbors(space, four_corners)]
        for index, ticket in enumerate(left):
            rest = left[:index] + left[index + 1 :]
            stops = in_order(ticket.destinations(space, four_corners))
            steps += [(Move(ticket=ticket.name, to=other), rest) for other in stops]
        for move, rest in steps:
            if (after := (move.destination(space), rest)) not in ways:
                ways[after] = [*ways[space, left], move]
                queue.append(after)
    raise EngineError(f"the model chose a leg from {origin} to {end} that does not exist")


def _useful_turns(
    tickets: Sequence[Ticket], four_corners: bool
) -> Iterator[tuple[tuple[str, ...], Words]]:
    """Each set of tickets with its turns between spaces, or `NO_ROAD` where it does not help.

    A useful leg without its last ticket is a useful leg too, so sets grow one ticket at a time.
    """
    one_way = [ticket for ticket in tickets if not ticket.round_trip]
    copies = Counter(ticket.text for ticket in one_way)
    by_car = drives(four_corners)
    ride_on = {
        ticket.text: joined(np.where(links(ticket, four_corners), 1, NO_ROAD), by_car)
        for ticket in one_way
    }
    useful: dict[tuple[str, ...], Words] = {(): by_car}
    newest = dict(useful)
    tried = 0
    while newest:
        larger: dict[tuple[str, ...], Words] = {}
        for texts, turns in newest.items():
            for text in copies - Counter(texts):
                if (tried := tried + 1) > MOST_TICKET_SETS:
                    raise ModelTooLargeError(
                        f"its tickets combine in over {MOST_TICKET_SETS:,} ways"
                    )
                key, longer = tuple(sorted((*texts, text))), joined(turns, ride_on[text])
                larger[key] = np.minimum(longer, larger.get(key, longer))
        for texts, turns in larger.items():
            fewer = {part for size in range(len(texts)) for part in combinations(texts, size)}
            turns[turns >= np.min([useful[part] for part in fewer & set(useful)], axis=0)] = NO_ROAD
        newest = {texts: turns for texts, turns in larger.items() if (turns < NO_ROAD).any()}
        useful |= newest
    yield from useful.items()
