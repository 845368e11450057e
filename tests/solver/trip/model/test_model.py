"""Users take a model and add constraints of their own."""

import pytest

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snapshots import parse_cards, read_deck
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings
from tabletop.solver.trip import Trip, solve
from tabletop.solver.trip.model import RouteModel, TurnModel

ONE_CORE = Settings(workers=1)
TRIP = Trip.route("CA", parse_cards(["Park: attraction WY,ID", "Alamo: attraction TX", "plane"]))


def test_a_route_can_do_without_a_ticket():
    route = RouteModel(TRIP)
    assert route.solve(ONE_CORE).answer.turns == 3
    route.model.add(route.used["plane"] == 0)
    route.model.add(route.played_in["Park", "WY"] == 1)
    result = route.solve(ONE_CORE)
    assert (result.status, result.answer.turns, result.answer.tickets_used) == ("optimal", 6, 0)
    route.model.add(route.played["Alamo"] == 0)
    assert route.solve(ONE_CORE).status is Status.IMPOSSIBLE


def test_a_trip_can_be_made_to_end_at_home_and_avoid_a_state():
    cards = parse_cards(["attraction CA", "attraction UT"])
    turns = TurnModel(Trip.route("CA", cards), horizon=8)
    turns.model.add(turns.at[8]["CA"] == 1)
    for spaces in turns.at.values():
        turns.model.add(spaces["NV"] == 0)
    assert turns.solve(ONE_CORE).answer.spaces == ("CA", "AZ", "UT", "AZ", "CA")


def test_a_short_horizon_proves_only_a_bound():
    result = TurnModel(TRIP, horizon=2).solve(ONE_CORE)
    assert (result.status, result.bound) == (Status.UNKNOWN, 3)


def test_cpsat_takes_a_route_with_too_many_tickets_for_the_circuit():
    trip = Trip.route("HI", read_deck().cards, need=2)
    with pytest.raises(InputError, match="too large"):
        RouteModel(trip)
    result = solve(trip, Settings(engine="cpsat", workers=1))
    assert (result.status, result.answer.turns, result.answer.tickets_used) == ("optimal", 2, 1)


def test_the_route_model_refuses_a_plan():
    with pytest.raises(InputError, match="TurnModel"):
        RouteModel(Trip.plan("CA", read_deck().cards))


@pytest.mark.parametrize(
    "trip",
    [
        Trip.route("CA", parse_cards(["400x attraction TX"])),
        Trip.plan("CA", parse_cards(["120x attraction TX"]), need=110),
    ],
)
def test_too_large_a_trip_is_pointed_to_the_search(trip):
    with pytest.raises(InputError, match="use the search"):
        solve(trip, Settings(engine="cpsat"))
    assert solve(trip).status is Status.OPTIMAL
