from dataclasses import replace
from random import Random
from threading import Event

import pytest
from hypothesis import given, settings

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.records import check_record
from tabletop.puzzles.snapshots import Attraction, parse_cards, read_deck
from tabletop.puzzles.snapshots.components.board import STATES
from tabletop.solver.result import EngineError, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tabletop.solver.trip import Trip, solve, solving
from tabletop.solver.trip.best_so_far import NO_LIMIT
from tabletop.solver.trip.itinerary import cost, referee
from tabletop.solver.trip.search import beam, one_pass
from tabletop.solver.trip.search.cost_to_go import with_table
from tabletop.solver.trip.search.encoding import Encoding
from tabletop.solver.trip.search.one_pass import TripPass
from tests.solver.trip.brute_force import (
    brute_force,
    seeds,
    small_plan,
    small_route,
    some_cards,
    some_route,
)
from tests.support import cases

ENGINES = ("search", "cpsat")
ANYWHERE = sorted(STATES)
GRAND_TOUR = parse_cards(f"attraction {state}" for state in sorted(STATES - {"AK", "HI"}))


def solved(trip, engine="search", **options):
    return solve(trip, Settings(engine=engine, workers=1, **options))


def optimum(trip, engine="search"):
    """The proved cost, or None for a trip that is proved impossible."""
    result = solved(trip, engine)
    assert result.status is (Status.OPTIMAL if result.answer else Status.IMPOSSIBLE)
    if result.answer is None:
        return None
    assert check_record(result.answer.record).to_json()["winners"] == [0]
    assert (result.engine, result.bound) == (engine, result.answer.turns)
    return cost(result.answer)


def route(start, *lines, **options):
    return Trip.route(start, parse_cards(lines), **options)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("case", cases("trips"), ids=lambda case: f"{case['kind']}-{case['start']}")
def test_the_outside_cases_give_their_optima(case, engine):
    cards = parse_cards(f"{name}: {text}" for name, text in case["cards"].items())
    trip = getattr(Trip, case["kind"])(case["start"], cards, need=case["need"])
    expected = (case["turns"], case["tickets_used"]) if case["status"] == "optimal" else None
    assert optimum(trip, engine) == expected


@pytest.mark.parametrize(
    ("start", "turns"),
    [*((state, 48) for state in ("ME", "GA", "NY")), *((s, 49) for s in ("CT", "MA", "RI", "VT"))],
)
def test_the_grand_tour(start, turns):
    assert optimum(Trip.route(start, GRAND_TOUR)) == (turns, 0)


def test_the_grand_tour_by_cpsat():
    assert optimum(Trip.route("CT", GRAND_TOUR), "cpsat") == (49, 0)


@pytest.mark.parametrize("make", [small_route, small_plan])
@given(seed=seeds)
def test_both_engines_agree_with_brute_force(make, seed):
    trip = make(Random(seed))
    expected = brute_force(trip)
    expected = expected and expected[1:]
    assert [optimum(trip, engine) for engine in ENGINES] == [expected, expected]


@given(seeds)
def test_an_impossible_trip_says_how_many_can_be_played(seed):
    rng = Random(seed)
    cards = some_cards(rng, ("HI", "HI", "HI", "CA", "ME"), 5, 2, 1)
    trip = Trip.plan(rng.choice(["HI", "CA"]), cards, need=5, hand_size=rng.choice([2, 3, 8]))
    needs = range(1, 6)
    most = sum(
        optimum(Trip.plan(trip.start, cards, need=need, hand_size=trip.options.hand_size))
        is not None
        for need in needs
    )
    assert (f" {most} attraction" in f" {solved(trip).reason}") == (most < 5)


@given(seeds)
def test_the_bounds_never_cut_off_the_optimum(seed):
    """A pass with nothing to beat prunes nothing. Each bound must let a near miss be improved."""
    rng, budget = Random(seed), Budget(Settings())
    trip = some_route(rng, rng.randint(5, 8), rng.randint(0, 4), ANYWHERE)
    best = TripPass(Encoding(trip), 10**9, (NO_LIMIT, NO_LIMIT), budget).run()
    assert optimum(trip) == (best and cost(best))
    if best is None:
        return
    rivals = [(best.turns + 1, 0), (best.turns, best.tickets_used + 1)]
    for encoding in (Encoding(trip), with_table(trip, budget)):
        for rival in rivals:
            found = TripPass(encoding, 10**9, rival, budget).run()
            referee(found)
            assert cost(found) == cost(best)
        narrow = TripPass(encoding, 2, rivals[0], budget)
        found = narrow.run()
        assert (found and found.turns == best.turns) or narrow.dropped_bound <= best.turns


@settings(max_examples=6)
@given(seeds)
def test_the_engines_agree_on_larger_routes(seed):
    trip = some_route(Random(seed), 9, 2, ANYWHERE)
    assert optimum(trip, "search") == optimum(trip, "cpsat")


def test_a_table_gives_the_same_optimum(monkeypatch):
    trip = route("GA", *(card.text for card in read_deck().shuffled(3).cards[:24]), need=12)
    expected = optimum(trip)
    monkeypatch.setattr(beam, "_WORK_BEFORE_A_TABLE", -1)
    assert optimum(trip) == expected


@given(seeds)
def test_one_more_ticket_never_lengthens_a_route(seed):
    rng = Random(seed)
    trip = some_route(rng, rng.randint(3, 8), rng.randint(0, 4), ANYWHERE)
    cards = trip.cards + some_cards(rng, ANYWHERE, 0, 1)
    more = Trip.route(
        trip.start, cards, need=trip.options.need, four_corners=trip.options.four_corners
    )
    before = optimum(trip)
    assert before is None or optimum(more) <= before


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("start", "lines", "expected"),
    [
        ("ME", ["3x attraction ME"], (3, 0)),
        ("ME", ["attraction NH", "plane"], (1, 0)),
        ("WA", ["attraction AK"], (2, 0)),
        ("WA-AK", ["attraction FL", "plane round-trip"], (2, 1)),
        ("NV", ["2x attraction HI", "2x boat pacific round-trip"], (3, 2)),
        ("ME", ["attraction CA", "train 5", "train 5", "train 1"], (3, 2)),
        ("HI", ["attraction HI", "attraction OH", "boat pacific", "plane from AK"], (3, 2)),
        ("ME", ["attraction ME", "attraction TX", "plane round-trip from VT"], (4, 1)),
    ],
)
def test_routes_worked_out_by_hand(start, lines, expected, engine):
    assert optimum(route(start, *lines), engine) == expected


@pytest.mark.parametrize("engine", ENGINES)
def test_a_ticket_is_spent_just_to_draw(engine):
    deck = parse_cards(["5x airport-closed", "plane round-trip", "attraction ME"])
    assert optimum(Trip.plan("ME", deck, need=1), engine) == (2, 1)


def test_round_trips_from_hawaii_are_matched_to_attractions():
    lines = ["attraction CA", "attraction TX", "plane round-trip", "boat pacific round-trip"]
    assert solved(route("HI", *lines), time_limit=0).answer.turns == 2
    result = solved(route("HI", *lines, "Arch: attraction MO"))
    assert result.status is Status.IMPOSSIBLE
    assert "Arch (MO)" in result.reason
    assert "2 attractions can be played" in result.reason


def test_a_clogged_plan_is_impossible_on_both_engines():
    deck = parse_cards(["attraction ME", "6x airport-closed", "attraction NH"])
    for engine in ENGINES:
        result = solved(Trip.plan("ME", deck, need=2), engine)
        assert result.status is Status.IMPOSSIBLE
        assert "only 1 attraction can be played" in result.reason


@pytest.mark.parametrize(
    ("lines", "stranded"), [(["plane"], True), (["2x plane"], False), (["plane round-trip"], False)]
)
def test_ending_in_hawaii_without_a_way_out_is_stranded(lines, stranded):
    assert solved(route("ME", "attraction HI", *lines)).answer.stranded is stranded


@pytest.mark.parametrize("engine", ["auto", *ENGINES])
def test_a_stopped_route_is_feasible_with_a_bound(engine):
    stop = Event()
    stop.set()
    result = solved(Trip.route("CT", GRAND_TOUR), engine, stop=stop)
    assert (result.status, result.bound) == (Status.FEASIBLE, 48)
    assert result.answer.turns >= 49
    assert "stopped" in result.reason


@pytest.mark.parametrize("engine", ENGINES)
def test_an_attraction_on_every_turn_with_no_ticket_needs_no_time_to_prove(engine):
    result = solved(route("ME", "400x attraction NH", "plane"), engine, time_limit=0)
    assert (result.status, cost(result.answer)) == (Status.OPTIMAL, (400, 0))


@given(seeds)
def test_every_possible_route_has_an_answer_at_once(seed):
    trip = some_route(Random(seed), 6, 4, ("HI", "HI", "CA", "AK", "TX"))
    assert (solved(trip, time_limit=0).answer is None) == (
        TripPass(Encoding(trip), 10**9, (NO_LIMIT, NO_LIMIT), Budget(Settings())).run() is None
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_a_plan_without_time_is_unknown(engine):
    result = solved(Trip.plan("CA", read_deck().cards), engine, time_limit=0)
    assert (result.status, result.answer, result.bound) == (Status.UNKNOWN, None, 7)


def test_a_search_that_would_outgrow_memory_stops_with_what_it_has(monkeypatch):
    monkeypatch.setattr(one_pass, "MEMORY_BYTES", 500_000)
    result = solved(Trip.route("CA", read_deck().shuffled(1).cards[:60]))
    assert result.status is Status.FEASIBLE
    assert "memory" in result.reason


def test_cards_past_the_first_word_of_a_set_are_played():
    deck = parse_cards(["70x train 1 round-trip", "attraction NH"])
    assert optimum(Trip.plan("ME", deck, need=1, hand_size=2)) == (70, 69)


def test_the_same_trip_gives_the_same_itinerary():
    trip = Trip.plan("TX", read_deck().shuffled(5).cards)
    assert solved(trip).answer == solved(trip).answer


def test_auto_hands_a_large_route_by_car_to_cpsat(monkeypatch):
    monkeypatch.setattr(solving, "_WORK_BEFORE_CPSAT", 1)
    attractions = Trip.plan("ME", read_deck().cards).attractions
    cards = Random(2).sample([card for card in attractions if "HI" not in card.states], 24)
    result = solved(Trip.route("CO", cards), "auto")
    assert (result.status, result.engine) == (Status.OPTIMAL, "cpsat")


def test_cards_made_in_python_are_checked_and_named_apart():
    falls = Attraction("Falls", frozenset({"new york"}))
    steps = solved(Trip.route("NY", [falls, falls])).answer.steps
    assert [step.visit for step in steps] == ["Falls", "Falls #2"]
    with pytest.raises(InputError, match="unknown state"):
        Trip.route("NY", [Attraction("Falls", frozenset({"Ontario"}))])


def test_the_referee_stops_a_wrong_answer():
    good = solved(route("ME", "attraction VT")).answer
    for steps in (good.steps[1:], good.steps[:1]):
        with pytest.raises(EngineError):
            solving.TripProblem(good.trip).check(replace(good, steps=steps), Status.OPTIMAL)


@pytest.mark.parametrize(
    ("start", "lines", "need"),
    [("ME", ["plane"], None), ("ME", ["attraction NH"], 0), ("Main", ["attraction NH"], 1)],
)
def test_a_senseless_route_is_refused(start, lines, need):
    with pytest.raises(InputError):
        route(start, *lines, need=need)
