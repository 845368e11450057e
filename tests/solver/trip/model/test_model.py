"""Users take a model and add constraints of their own."""

import subprocess
import sys
from random import Random

import pytest

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snapshots import parse_cards, read_deck
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings
from tabletop.solver.trip import Trip, solve
from tabletop.solver.trip.model import RouteModel, TurnModel
from tests.solver.trip.brute_force import CONDITIONS, some_route, with_conditions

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


def test_a_route_can_be_made_to_use_a_ticket_that_it_does_not_need():
    route = RouteModel(Trip.route("CA", parse_cards(["attraction NV", "plane"])))
    route.model.add(route.used["plane"] == 1)
    result = route.solve(ONE_CORE)
    assert (result.status, result.answer.turns, result.answer.tickets_used) == ("optimal", 1, 1)


@pytest.mark.parametrize("seed", range(9))
def test_the_two_models_allow_the_same_trips(seed):
    """Whatever a caller fixes of the cards and the turns, wasteful or not."""
    rng = Random(seed)
    trip = some_route(rng, rng.randint(1, 2), rng.randint(1, 2))
    trip = with_conditions(rng, trip, rng.sample(CONDITIONS[:4], seed % 3))
    fewest = solve(trip).bound or 1
    for _ in range(2):
        turns, ticket = fewest + rng.randint(0, 3), rng.choice(trip.tickets).name
        found = []
        for model in (RouteModel(trip), TurnModel(trip, turns)):
            model.model.add(model.turns == turns)
            model.model.add(model.used[ticket] == 1)
            answer = model.solve(ONE_CORE).answer
            found.append(answer and (answer.turns, answer.tickets_used))
        assert found[0] == found[1]


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_route_in_hawaii_can_waste_turns_only_where_there_are_roads(turns):
    for start, expected in (("CA", True), ("HI", turns == 1)):
        route = RouteModel(Trip.route(start, parse_cards(["attraction HI", "plane"])))
        route.model.add(route.turns == turns)
        assert (route.solve(ONE_CORE).answer is not None) == expected


@pytest.mark.parametrize("make", [RouteModel, lambda trip: TurnModel(trip, 6)])
def test_the_most_attractions_in_six_turns(make):
    cards = parse_cards(f"attraction {state}" for state in ("NV", "ME", "UT", "CO", "FL", "TX"))
    result = make(Trip.route("CA", cards, within=6)).solve(ONE_CORE)
    assert (result.status, result.answer.attractions, result.bound) == ("optimal", 4, 5)


def test_a_horizon_short_of_the_limit_does_not_prove_the_most_attractions():
    trip = Trip.route("CA", parse_cards(["attraction NV", "attraction TX"]), within=6)
    assert TurnModel(trip, 2).solve(ONE_CORE).status is Status.FEASIBLE


@pytest.mark.parametrize("make", [RouteModel, lambda trip: TurnModel(trip, 8)])
def test_a_callers_objective_and_conflict(make):
    model = make(TRIP)
    model.model.minimize(5 * model.used["plane"] + model.turns)
    result = model.solve(ONE_CORE)
    assert (result.objective, result.objective_bound, result.bound) == (6, 6, None)
    model.model.add(model.used["plane"] == 0).with_name("no flying")
    model.model.add(model.played["Park"] == 1).with_name("the park")
    model.model.add(model.turns <= 4).with_name("a short trip")
    assert model.solve(ONE_CORE).conflict == ("no flying", "a short trip")


@pytest.mark.parametrize("make", [RouteModel, lambda trip: TurnModel(trip, 4)])
def test_the_best_few_differ_and_every_variable_has_its_own_name(make):
    model = make(TRIP)
    answers = [result.answer for result in model.best(3, ONE_CORE)]
    assert len({answer.steps for answer in answers}) == 3
    assert [answer.turns for answer in answers] in ([3, 3, 4], [3, 4, 4])
    assert len(model.variables) == len(model.model.proto.variables)
    assert model.parameters["cp_model_presolve"] is False


def test_cpsat_proves_without_numba_or_the_searchs_tables():
    program = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = sys.modules["tabletop.solver.trip.tables"] = None
from tabletop.puzzles.snapshots import parse_cards, read_deck
from tabletop.solver import Settings
from tabletop.solver.trip import Trip, solve
clogged = parse_cards(["attraction ME", "6x airport-closed", "attraction NH"])
cards = read_deck().shuffled(7).cards
trips = [Trip.plan("CA", cards, need=3), Trip.route("CA", cards[:9])]
trips += [Trip.plan("ME", clogged, need=2)]
for trip in trips:
    result = solve(trip, Settings(engine="cpsat", workers=1, time_limit=None))
    print(result.status, result.engine)
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines() == ["optimal cpsat", "optimal cpsat", "impossible cpsat"]
