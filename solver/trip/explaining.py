"""Why a trip is impossible, and what each card costs, by solving trips that differ a little."""

from collections.abc import Callable
from dataclasses import replace

from tabletop.puzzles.snapshots.components.board import STATES, in_order
from tabletop.puzzles.snapshots.components.cards import Attraction, label
from tabletop.puzzles.snapshots.rules.conditions import Conditions, may_end_in, may_travel, only
from tabletop.puzzles.snapshots.rules.moves import ends_at
from tabletop.puzzles.snapshots.rules.view import moves_from
from tabletop.puzzles.words import listed
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.conflicts import smallest_conflict
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.reach import MOST_NAMED, only_playable, reach_of, why_impossible
from tabletop.solver.trip.trip import Trip, needing

Solve = Callable[[Trip], Result[Itinerary]]
"""An engine, on the job's budget, with its answer refereed."""


def why_no_trip(trip: Trip, find: Solve) -> tuple[str, tuple[str, ...]]:
    """The reason, and the names of the fewest conditions that leave no trip."""
    # A limit on the turns asks for one attraction, so that is all that the others must allow.
    base = trip if trip.conditions.within is None else needing(trip, 1)

    def holds(conditions: Conditions) -> bool | None:
        result = find(replace(base, conditions=conditions))
        return None if result.status is Status.UNKNOWN else result.answer is not None

    given = list(trip.conditions.in_words())
    names, proved = smallest_conflict(given, lambda kept: holds(only(trip.conditions, kept)))
    if not names:
        return _why_no_game(replace(base, conditions=Conditions()), find), ()
    cause = only(trip.conditions, names)
    for space in in_order(cause.avoid):
        fewer = replace(cause, avoid=cause.avoid - {space})
        cause = fewer if fewer.avoid and holds(fewer) is False else cause
    goal = "the attractions" if trip.conditions.within is None else "an attraction"
    doubt = "" if proved else "; fewer conditions may be to blame"
    return f"no trip can play {goal} and {listed(list(cause.in_words().values()))}{doubt}", names


def card_costs(best: Itinerary, shortest: Solve) -> tuple[dict[str, int | None], bool]:
    """`Itinerary.costs` of a best route, as far as they are proved, and whether all of them are."""
    trip, costs = best.trip, dict[str, int | None]()
    for card in trip.attractions:
        turns: int | None = best.turns
        if card.name in best.visits:
            turns = _fewest_turns(_without(trip, card.name), best.attractions - 1, shortest)
        if turns is None:
            return costs, False
        costs[card.name] = best.turns - turns
    as_many = replace(needing(trip, best.attractions), conditions=trip.conditions)
    for name in (step.ticket for step in best.steps if step.ticket):
        result = shortest(_without(as_many, name))
        if result.status not in (Status.OPTIMAL, Status.IMPOSSIBLE):
            return costs, False
        other = result.answer
        enough = other is not None and other.attractions == best.attractions
        costs[name] = other.turns - best.turns if other and enough else None
    return costs, True


def _without(trip: Trip, name: str) -> Trip:
    return replace(trip, cards=tuple(card for card in trip.cards if card.name != name))


def _fewest_turns(trip: Trip, need: int, shortest: Solve) -> int | None:
    """The turns of a route that is known to exist, or None if they are not proved in time."""
    if need == 0:
        if may_end_in(trip.conditions, trip.start, trip.start):
            return 0
        if _ends_in_one_move(trip):
            return 1
        # A longer way stops in some state, so an attraction in every state costs it nothing.
        tickets = [replace(card, name=f"ticket {index}") for index, card in enumerate(trip.tickets)]
        trip, need = replace(trip, cards=(Attraction("anywhere", STATES), *tickets)), 1
    result = shortest(needing(trip, need))
    return result.answer.turns if result.answer and result.status is Status.OPTIMAL else None


def _ends_in_one_move(trip: Trip) -> bool:
    start, corners = trip.start, trip.options.four_corners
    tickets = {ticket.name: ticket for ticket in trip.tickets}
    return any(
        may_travel(
            trip.conditions, start, move.destination(start), tickets.get(move.ticket), corners
        )
        and may_end_in(trip.conditions, start, ends_at(move, start, tickets))
        for move in moves_from(start, trip.tickets, corners)
    )


def _why_no_game(trip: Trip, find: Solve) -> str:
    """The cause in the cards, for a trip with no conditions."""
    need, reach = trip.options.need, reach_of(trip)
    if trip.is_route:
        return why_impossible(trip, reach)
    witness, settled = _longest_plan(trip, min(reach.playable, need - 1), find)
    played = witness.attractions if witness else 0
    if reach.playable < need and played == reach.playable:
        return why_impossible(trip, reach)
    if not settled:
        return f"{need} attractions cannot be played from this deck, but at least {played} can"
    hand = witness.last_hand if witness else trip.cards[: trip.options.hand_size]
    cards = ", ".join(map(label, hand[:MOST_NAMED]))
    clog = "every way ends with a hand that cannot be played"
    return f"{only_playable(played, need)}: {clog} (one that gets furthest holds {cards})"


def _longest_plan(trip: Trip, most: int, find: Solve) -> tuple[Itinerary | None, bool]:
    """By bisection, a plan with the most attractions, up to `most`, and whether that is proved."""
    longest, possible = None, 0
    while possible < most:
        need = (possible + most + 1) // 2
        result = find(needing(trip, need))
        if result.answer is not None:
            longest, possible = result.answer, need
        elif result.status is Status.IMPOSSIBLE:
            most = need - 1
        else:
            return longest, False
    return longest, True
