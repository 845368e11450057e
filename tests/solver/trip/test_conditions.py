"""Routes with conditions, their alternatives and their cards' costs, against brute force."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import settings as examples

from tabletop.puzzles import InputError, check_record
from tabletop.puzzles.snapshots import parse_cards, read_deck
from tabletop.puzzles.snapshots.components.board import STATES
from tabletop.puzzles.snapshots.rules.conditions import only
from tabletop.solver import Settings, Status
from tabletop.solver.trip import Trip, solve
from tabletop.solver.trip.itinerary import rank
from tabletop.solver.trip.model import engine as cpsat
from tabletop.solver.trip.search import beam
from tabletop.solver.trip.search import engine as search
from tabletop.solver.trip.trip import needing
from tests.solver.trip.brute_force import (
    CONDITIONS,
    brute_force,
    every_sequence,
    seeds,
    small_plan,
    small_route,
    some_route,
    with_conditions,
)

MIXES = [mix for size in range(6) for mix in combinations(CONDITIONS, size)]
WAYS = ("plain", "dense", "kernel", "table", "legs", "route", "turns")
SEARCHES = WAYS[:4]


def solved(trip, way="plain", **asked):
    """The result from one of the four forms of the search, or one of the three models."""
    with pytest.MonkeyPatch.context() as patch:
        if way in ("dense", "kernel", "table"):
            patch.setattr(search, "is_small", lambda trip: False)
        if way in ("kernel", "table"):
            patch.setattr(search, "is_dense", lambda trip: False)
        if way == "table":
            patch.setattr(beam, "_WORK_BEFORE_A_TABLE", -1)
            patch.setattr(beam, "_FEWEST_CARDS_FOR_A_TABLE", 0)
        if way == "route":
            patch.setattr(cpsat, "_MOST_LEGS_IN_A_SHORT_TRIP", -1)
        if way == "turns":
            patch.setattr(cpsat, "_circuit_for", lambda trip, every_sequence: None)
        engine = "search" if way in SEARCHES else "cpsat"
        result = solve(trip, Settings(engine=engine, workers=1, time_limit=None), **asked)
    assert (result.status, result.engine) == ("optimal" if result.answer else "impossible", engine)
    return result


def best(trip, way="plain"):
    answer = solved(trip, way).answer
    return answer and rank(answer)


def route(start, *lines, **options):
    return Trip.route(start, parse_cards(lines), **options)


@pytest.mark.parametrize("mix", MIXES, ids="+".join)
def test_every_mix_gives_what_brute_force_does(mix):
    rng = Random("+".join(mix))
    trip = with_conditions(rng, some_route(rng, 3, rng.randint(1, 2)), mix)
    ways = [*SEARCHES, WAYS[4 + MIXES.index(mix) % 3]]
    assert [best(trip, way) for way in ways] == [brute_force(trip)] * len(ways)


@given(seeds)
def test_any_mix_gives_what_brute_force_does(seed):
    rng = Random(seed)
    trip = with_conditions(rng, small_route(rng), rng.choice(MIXES))
    assert best(trip) == best(trip, rng.choice(WAYS[1:])) == brute_force(trip)


@pytest.mark.parametrize("mix", [("avoid",), ("within",), ("avoid", "within")], ids="+".join)
@pytest.mark.parametrize("seed", range(2))
def test_a_plan_with_conditions_gives_what_brute_force_does(mix, seed):
    rng = Random(f"{mix}{seed}")
    trip = with_conditions(rng, small_plan(rng), mix)
    assert best(trip) == best(trip, "turns") == brute_force(trip)


@given(seeds)
def test_the_bounds_hold_under_conditions(seed):
    """The plain search has no bounds to get wrong."""
    rng = Random(seed)
    trip = some_route(rng, rng.randint(3, 5), rng.randint(0, 2), sorted(STATES))
    trip = with_conditions(rng, trip, rng.choice(MIXES))
    assert best(trip, "kernel") == best(trip, "table") == best(trip, "dense") == best(trip)


@given(seeds)
def test_a_condition_never_shortens_a_trip(seed):
    rng = Random(seed)
    trip = with_conditions(rng, some_route(rng, 6, 3, sorted(STATES)), rng.choice(MIXES))
    found, names = best(trip), set(trip.conditions.in_words())
    for name in names - {"within"} if found else ():
        assert best(replace(trip, conditions=only(trip.conditions, names - {name}))) <= found


@pytest.mark.parametrize("seed", range(14))
def test_the_alternatives_are_the_best_sequences(seed):
    rng = Random(seed)
    trip = with_conditions(rng, some_route(rng, 3, seed % 3), MIXES[seed * 7 % 32 * (seed % 2)])
    expected, count = every_sequence(trip), rng.choice([2, 4, 20])
    for way in [*SEARCHES, *WAYS[4 + seed // 2 :][:1]]:
        answer = solved(trip, way, top=count).answer
        others = answer.alternatives if answer else ()
        assert [rank(other) for other in others] == sorted(expected.values())[:count]
        assert all(rank(other) == expected[other.visits] for other in others)


@pytest.mark.parametrize("way", ["plain", "legs"])
@pytest.mark.parametrize("seed", range(6))
def test_a_cost_is_the_difference_that_the_card_makes(seed, way):
    rng = Random(seed)
    trip = some_route(rng, 3, 2, sorted(STATES))
    trip = with_conditions(rng, needing(trip, 3), MIXES[seed % 6])
    answer = solved(trip, way, explain=True).answer
    expected = {}
    for card in trip.cards if answer else ():
        rest = replace(trip, cards=tuple(other for other in trip.cards if other != card))
        if card.name in answer.visits and answer.attractions > 1:
            expected[card.name] = answer.turns - best(needing(rest, answer.attractions - 1))[1]
        elif card.name in answer.visits:
            expected[card.name] = answer.turns
        elif card in trip.attractions:
            expected[card.name] = 0
        elif any(step.ticket == card.name for step in answer.steps):
            other = best(rest)
            as_many = other and other[0] == rank(answer)[0]
            expected[card.name] = other[1] - answer.turns if as_many else None
    assert answer is None or answer.costs == expected


@pytest.mark.parametrize(("end", "saved"), [("WA", 2), ("WA-AK", 2), ("AK", 2), ("ID", 1), ((), 1)])
def test_the_only_attraction_costs_the_detour_to_it(end, saved):
    trip = route("WA", "Lake: attraction OR", end=end)
    assert solved(trip, explain=True).answer.costs == {"Lake": saved}


@examples(max_examples=40)
@given(seeds)
def test_a_conflict_is_a_smallest_one(seed):
    rng = Random(seed)
    trip = with_conditions(rng, small_route(rng), rng.choice(MIXES[16:]))
    result, names = solved(trip), list(trip.conditions.in_words())
    base = needing(trip, 1) if "within" in names else trip
    conflicts = (
        kept
        for size in range(len(names) + 1)
        for kept in combinations(names, size)
        if best(replace(base, conditions=only(trip.conditions, kept))) is None
    )
    if result.answer is None:
        assert len(result.conflict) == len(next(conflicts))
        assert best(replace(base, conditions=only(trip.conditions, result.conflict))) is None
        assert [name for name in names if name in result.reason] == list(result.conflict)


@pytest.mark.parametrize("way", WAYS)
def test_a_train_goes_round_an_avoided_state(way):
    assert best(route("CA", "attraction UT", "train 2", avoid="NV"), way) == (0, 1, 1)
    assert best(route("CA", "attraction UT", "train 2", avoid="NV,AZ"), way) == (0, 2, 1)


@pytest.mark.parametrize("way", SEARCHES)
def test_a_detour_may_be_longer_than_any_drive_on_the_whole_map(way):
    trip = route("AK", "attraction CT,VT", "attraction ME", avoid="ID,KY,OH,PA,TN")
    assert best(trip, way) == brute_force(trip) == (0, 20, 0)


@pytest.mark.parametrize("way", WAYS)
def test_a_round_trip_reaches_what_no_road_does(way):
    assert best(route("TX", "attraction ME", "plane round-trip", avoid="NH"), way) == (0, 1, 1)


def test_the_record_stops_at_the_last_attraction():
    trip = route("CA", "attraction UT", "attraction ME", "plane", within=3, returns=True)
    answer = solved(trip).answer
    assert (answer.spaces[-1], answer.turns, answer.attractions) == ("CA", 3, 1)
    assert (answer.record.options.need, answer.record.moves[-1].visit) == (1, "attraction UT")
    assert len(answer.record.moves) == 2
    assert check_record(answer.record).to_json()["winners"] == [0]


def test_the_reason_names_only_the_avoided_states_that_matter():
    result = solved(route("TX", "attraction ME", avoid="OK,NH,FL", in_order=True))
    assert result.reason == "no trip can play the attractions and avoid NH"


@pytest.mark.parametrize(
    "asked", [{"avoid": "NH"}, {"returns": True}, {"end": "CA", "avoid": "California"}]
)
def test_a_large_route_is_found_impossible_without_a_search(asked):
    lines = [*(f"attraction {state}" for state in sorted(STATES)), "plane"]
    result = solve(route("TX", *lines, **asked), Settings(engine="search"))
    assert (result.status, result.work) == (Status.IMPOSSIBLE, 0)


def test_alternatives_that_are_cut_short_are_not_optimal():
    trip = route("ME", "attraction NH", "attraction VT")
    result = solve(trip, Settings(time_limit=0), top=2)
    assert (result.status, len(result.answer.alternatives)) == (Status.FEASIBLE, 1)
    assert "alternatives" in result.reason


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"avoid": "nv, california"}, "starts in California"),
        ({"avoid": ["Nevda"]}, "avoid: .*did you mean 'Nevada'"),
        ({"end": "XX"}, "end in: unknown state"),
        ({"end": [","]}, "a state is missing"),
        ({"within": -1}, "within -1"),
    ],
)
def test_senseless_conditions_are_refused(asked, message):
    with pytest.raises(InputError, match=message):
        route("CA", "attraction UT", **asked)


def test_a_plan_has_no_alternatives():
    with pytest.raises(InputError, match="only a route"):
        solve(Trip.plan("CA", read_deck().cards), top=2)
