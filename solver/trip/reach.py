"""Which attractions can be played at all, when every card is at hand and no condition is set.

A car reaches every space but Hawaii, so only the crossing to or from it can fail.
"""

from dataclasses import dataclass

from tabletop.puzzles.snapshots.components.board import HAWAII, distances, road
from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket, label
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.words import counted
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.trip import Trip

MOST_NAMED = 12


@dataclass(frozen=True)
class Reach:
    """The attractions on the start's side of the sea and across it, and the ways over."""

    near: tuple[Attraction, ...]
    overseas: tuple[Attraction, ...]
    crossing: Ticket | None
    """A one-way ticket over. With it, everything can be played."""
    round_trips: dict[Attraction, Ticket]
    """Without one, the most overseas attractions that can each have a round trip."""

    @property
    def playable(self) -> int:
        return len(self.near) + len(self.overseas if self.crossing else self.round_trips)


def reach_of(trip: Trip) -> Reach:
    by_car = frozenset(distances(trip.start, trip.options.four_corners))
    near = tuple(card for card in trip.attractions if card.states & by_car)
    overseas = tuple(card for card in trip.attractions if not card.states & by_car)
    landings = {}
    for ticket in trip.tickets if overseas else ():
        if ticket.vehicle != "train":
            landings[ticket] = frozenset().union(*map(ticket.destinations, by_car)) - by_car
            if landings[ticket] and not ticket.round_trip:
                return Reach(near, overseas, ticket, {})
    return Reach(near, overseas, None, _matched(overseas, landings))


def why_impossible(trip: Trip, reach: Reach) -> str:
    """The cause, for a trip that needs more than `reach.playable`."""
    need, playable = trip.options.need, reach.playable
    if playable == len(trip.attractions):
        return f"{only_playable(playable, need)}: the cards hold no more"
    names = ", ".join(map(label, reach.overseas[:MOST_NAMED]))
    if len(reach.overseas) > MOST_NAMED:
        names += f" and {len(reach.overseas) - MOST_NAMED} more"
    way = "leaves Hawaii" if trip.start == HAWAII else "goes to Hawaii"
    if reach.round_trips:
        cause = f"no one-way ticket {way}, and round trips cover only {len(reach.round_trips)} of"
    else:
        cause = f"no ticket {way} for"
    return f"{cause} {names}; {only_playable(playable, need)}"


def only_playable(playable: int, need: int) -> str:
    only = "only " if playable else ""
    return f"{only}{counted(playable, 'attraction')} can be played, not {need}"


def nearest_first(trip: Trip, reach: Reach) -> Itinerary:
    """A quick route that is not short: drive to the nearest attraction, and cross last."""
    tour = _Tour(trip)
    tour.visit_all(reach.near)
    if reach.crossing and tour.missing:
        tour.cross(reach.crossing)
        tour.visit_all(reach.overseas)
    for attraction, ticket in list(reach.round_trips.items())[: tour.missing]:
        tour.cross(ticket, attraction)
    return Itinerary(trip, tuple(tour.moves))


def _matched(
    overseas: tuple[Attraction, ...], landings: dict[Ticket, frozenset[str]]
) -> dict[Attraction, Ticket]:
    """A maximum bipartite matching, by breadth-first search for augmenting paths."""
    ticket_for: dict[Attraction, Ticket] = {}
    taken_by: dict[Ticket, Attraction] = {}
    # A ticket that a failed search has seen is on no later augmenting path.
    asked_by: dict[Ticket, Attraction] = {}
    for newcomer in overseas:
        queue, free = [newcomer], None
        for card in queue:
            fitting = [t for t in landings if t not in asked_by and card.states & landings[t]]
            asked_by |= dict.fromkeys(fitting, card)
            if free := next((ticket for ticket in fitting if ticket not in taken_by), None):
                break
            queue += [taken_by[ticket] for ticket in fitting]
        if free:
            while free:
                card = taken_by[free] = asked_by[free]
                ticket_for[card], free = free, ticket_for.get(card)
            asked_by.clear()
    return {card: ticket_for[card] for card in overseas if card in ticket_for}


class _Tour:
    def __init__(self, trip: Trip) -> None:
        self.moves: list[Move] = []
        self.missing = trip.options.need
        self._space = trip.start
        self._corners = trip.options.four_corners

    def visit_all(self, cards: tuple[Attraction, ...]) -> None:
        left = list(cards)
        while left and self.missing:
            wanted = frozenset().union(*(card.states for card in left))
            goal = next(space for space in distances(self._space, self._corners) if space in wanted)
            card = next(card for card in left if goal in card.states)
            left.remove(card)
            if self._drive(goal):
                self.moves[-1] = Move(drive=goal, visit=card.name)
            else:
                self.moves.append(Move(stay=True, visit=card.name))
            self.missing -= 1

    def cross(self, ticket: Ticket, attraction: Attraction | None = None) -> None:
        by_car = distances(self._space, self._corners)
        origin, landing = next(
            (origin, landing)
            for origin in by_car
            for landing in sorted(ticket.destinations(origin))
            if landing not in by_car and (attraction is None or landing in attraction.states)
        )
        self._drive(origin)
        visit = attraction.name if attraction else ""
        self.moves.append(Move(ticket=ticket.name, to=landing, visit=visit))
        self._space = origin if ticket.round_trip else landing

    def _drive(self, goal: str) -> int:
        spaces = road(self._space, goal, self._corners)
        self.moves += [Move(drive=space) for space in spaces]
        self._space = goal
        return len(spaces)
