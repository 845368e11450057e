"""CP-SAT as an engine of `solve`. It chooses a model and a horizon with no help from the search."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from tabletop.solver.modeling.model import ENGINE
from tabletop.solver.result import ModelTooLargeError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.trip.itinerary import Itinerary
from tabletop.solver.trip.model.base import TripModel
from tabletop.solver.trip.model.leg_model import MOST_LEGS, LegModel
from tabletop.solver.trip.model.region_model import RegionModel
from tabletop.solver.trip.model.route_model import RouteModel
from tabletop.solver.trip.model.turn_model import MOST_TURNS, TurnModel
from tabletop.solver.trip.trip import Trip

_MOST_ATTRACTIONS_IN_A_SHORT_TRIP = 12
_MOST_LEGS_IN_A_SHORT_TRIP = 2_000
_MOST_TICKETS_IN_A_CIRCUIT = 8
_TURNS_AN_ATTRACTION = 3

_Turns = TypeVar("_Turns", bound=TurnModel)


def best(trip: Trip, budget: Budget, any_one: bool = False) -> Result[Itinerary]:
    """The best itinerary; or with `any_one`, the first that is found."""
    if budget.exhausted:
        return _unknown(trip, budget, trip.options.need)
    budget.report("building the CP-SAT model")
    if circuit := _circuit_for(trip, every_sequence=False):
        return _solved(circuit, budget, any_one)
    return _by_turns(trip, budget, any_one)


def best_between(trip: Trip, fewest: int, most: int, budget: Budget) -> Result[Itinerary]:
    """The best route of that many turns, for `auto`, whose search has found those limits."""
    budget.report("building the CP-SAT model")
    model = LegModel(trip)
    model.model.add_linear_constraint(model.turns, fewest, most)
    return _solved(model, budget)


def ranked(first: Itinerary, count: int, budget: Budget) -> tuple[list[Itinerary], bool]:
    """Up to `count` itineraries from the best one on, and whether none is missing."""
    found, circuit = [first], _circuit_for(first.trip, every_sequence=True)
    while len(found) < count:
        if circuit:
            circuit._forbid_sequence(found[-1].visits)
            result = _solved(circuit, budget.aside())
        else:
            try:
                result = _by_turns(first.trip, budget.aside(), earlier=found)
            except ModelTooLargeError:
                return found, False
        if result.answer is None or result.status is not Status.OPTIMAL:
            return found, result.status is Status.IMPOSSIBLE
        found.append(result.answer)
    return found, True


def model_holding(trip: Trip, answer: Itinerary | None) -> TripModel:
    """The model whose optimum is the best trip, or that has no solution when there is none."""
    if circuit := _circuit_for(trip, every_sequence=False):
        return circuit
    if trip.conditions.within is not None:
        return TurnModel(trip, max(1, min(trip.conditions.within, MOST_TURNS)))
    return TurnModel(trip, answer.turns) if answer else RegionModel(trip)


def _circuit_for(trip: Trip, *, every_sequence: bool) -> TripModel | None:
    """Tickets multiply the arcs of legs, add to those of the route model, and add no turns."""
    if not trip.is_route:
        return None
    short = min(trip.options.need, len(trip.attractions)) <= _MOST_ATTRACTIONS_IN_A_SHORT_TRIP
    with suppress(ModelTooLargeError):
        most = _MOST_LEGS_IN_A_SHORT_TRIP if short else MOST_LEGS
        return LegModel(trip, every_sequence=every_sequence, most_legs=most)
    with suppress(ModelTooLargeError):
        return RouteModel(trip) if len(trip.tickets) <= _MOST_TICKETS_IN_A_CIRCUIT else None
    return None


def _by_turns(
    trip: Trip, budget: Budget, any_one: bool = False, earlier: Sequence[Itinerary] = ()
) -> Result[Itinerary]:
    """Ever longer horizons, until one holds the best trip whose sequence is not an earlier one."""
    within, need = trip.conditions.within, trip.options.need
    if within is None:
        fewest = earlier[-1].turns if earlier else need
        horizon = min(fewest + 1, max(fewest, MOST_TURNS))
    else:
        fewest, horizon = 1, max(1, min(within, MOST_TURNS, _TURNS_AN_ATTRACTION * (need + 1)))
    known_to_fit, best_yet = 0, None
    while True:
        model = _without(earlier, TurnModel(trip, horizon))
        model.model.add(model.turns >= fewest)
        model.parameters["optimize_with_core"] = within is None
        result = _solved(model, budget, any_one)
        if result.status in (Status.OPTIMAL, Status.SOLVED, Status.IMPOSSIBLE):
            return result
        if not model._was_settled:
            return result if result.answer else best_yet or _unknown(trip, budget, fewest)
        # Only the horizon is in the way, unless no trip of any length does better.
        wanted = need if within is None else 1 + (result.answer.attractions if result.answer else 0)
        in_doubt = wanted > known_to_fit and (within is not None or horizon >= 2 * need)
        if in_doubt and _has_trip(trip, wanted, earlier, budget) is False:
            if result.answer is None:
                return budget.result(Status.IMPOSSIBLE, None, ENGINE)
            return budget.result(Status.OPTIMAL, result.answer, ENGINE, bound=result.answer.turns)
        known_to_fit = wanted if in_doubt else known_to_fit
        best_yet = result if result.answer else None
        fewest = fewest if result.answer else horizon + 1
        # Each spare turn makes the proof harder, so the steps are small.
        longer = horizon + max(2, horizon // 5)
        horizon = min(longer, within or longer, max(MOST_TURNS, horizon + 1))


def _has_trip(trip: Trip, fewest: int, earlier: Sequence[Itinerary], budget: Budget) -> bool | None:
    """Whether a new sequence of at least that many attractions can be played, given the time."""
    if trip.conditions.within is not None:
        trip = replace(trip, conditions=replace(trip.conditions, within=MOST_TURNS))
    model = _without(earlier, RegionModel(trip))
    model.model.add(sum(model.played.values()) >= fewest)
    return model.has_trip(budget)


def _without(earlier: Sequence[Itinerary], model: _Turns) -> _Turns:
    for other in earlier:
        model._forbid_sequence(other.visits)
    return model


def _solved(model: TripModel, budget: Budget, any_one: bool = False) -> Result[Itinerary]:
    if any_one:
        model.model.clear_objective()
    result, _ = model._solve_within(model.model, budget)
    if result.status is Status.UNKNOWN and not model._had_no_solution:
        return replace(result, reason=f"{result.reason} before an itinerary was found")
    return result


def _unknown(trip: Trip, budget: Budget, fewest: int) -> Result[Itinerary]:
    why = budget.why_unfinished if budget.exhausted else "CP-SAT met a limit in its parameters"
    bound = fewest if trip.conditions.within is None else None
    reason = f"{why} before an itinerary was found"
    return budget.result(Status.UNKNOWN, None, ENGINE, bound=bound, reason=reason)
