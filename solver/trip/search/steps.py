"""What the plain and the compiled search share: the order of play, and the way back to moves."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tabletop.puzzles.snapshots.components.board import SPACES
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.solver.result import EngineError
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.roads import EVERYWHERE, Roads, ends_of, members, roads_of, word_of
from tabletop.solver.trip.trip import Trip


class UnfinishedError(Exception):
    """The search ran out of time or memory; the message says which."""


@dataclass(frozen=True)
class Order:
    """When each card may be played. A route's cards are numbered with its attractions first."""

    trip: Trip
    earliest: tuple[int, ...] = ()
    """For each attraction of a route, how many must be played before it. Empty for none."""

    def allows(self, card: int, used: int) -> bool:
        """Whether a card that is not in the set `used` may come next."""
        trip, count = self.trip, len(self.trip.attractions)
        if not trip.is_route:
            return card < trip.options.hand_size + used.bit_count()
        if card >= count:
            return True
        played = used & (1 << count) - 1
        left = trip.options.need - played.bit_count()
        if trip.conditions.in_order and (played >> card or card + left > count):
            return False
        return left > 0 and played.bit_count() >= self.earliest_of(card)

    def earliest_of(self, card: int) -> int:
        return self.earliest[card] if card < len(self.earliest) else 0

    def twins(self, cards: Sequence[Card]) -> list[int]:
        """For each card, the last one before it that could always take its place, or -1."""
        last: dict[tuple[str, int], int] = {}
        twins = []
        for index, card in enumerate(cards):
            kind = card.text, self.earliest_of(index)
            fixed = self.trip.conditions.in_order and isinstance(card, Attraction)
            twins.append(-1 if fixed else last.get(kind, -1))
            last[kind] = index
        return twins


def traced(
    order: Order,
    cards: Sequence[Card],
    turns: int,
    used: int,
    spots: int,
    entries: Callable[[int, int], Iterable[tuple[int, int]]],
) -> Itinerary:
    """Walk back from a finished entry, finding in each turn an entry that leads on.

    `entries(turn, used)` gives that turn's sets with their spaces, or just those that may do.
    """
    roads, space = roads_of(order.trip), members(spots & ends_of(order.trip))[0]
    moves = []
    for turn in reversed(range(turns)):
        for before, origins in entries(turn, used):
            added = members(used ^ before)
            if before & ~used or not all(order.allows(card, before) for card in added):
                continue
            if step := _step(roads, [cards[card] for card in added], origins, space):
                moves.append(step[0])
                used, space = before, step[1]
                break
        else:
            raise EngineError("the search lost the way to its answer")
    return Itinerary(order.trip, tuple(reversed(moves)))


def _step(roads: Roads, cards: list[Card], origins: int, end: int) -> tuple[Move, int] | None:
    """A move that uses exactly these cards to end in `end`, and the origin that it is from."""
    ticket = next((card for card in cards if isinstance(card, Ticket)), None)
    sight = next((card for card in cards if isinstance(card, Attraction)), None)
    if len(cards) > bool(ticket) + bool(sight):
        return None
    visit, goal = (sight.name, word_of(sight.states)) if sight else ("", EVERYWHERE)
    links = roads.links(ticket) if ticket else roads.touching
    if ticket and ticket.round_trip:
        far = members(links[end] & goal) if origins >> end & 1 else []
        return (Move(ticket=ticket.name, to=SPACES[far[0]], visit=visit), end) if far else None
    for origin in members(origins) if goal >> end & 1 else ():
        if origin == end and sight and not ticket:
            return Move(stay=True, visit=visit), origin
        if links[origin] >> end & 1:
            if ticket:
                return Move(ticket=ticket.name, to=SPACES[end], visit=visit), origin
            return Move(drive=SPACES[end], visit=visit), origin
    return None
