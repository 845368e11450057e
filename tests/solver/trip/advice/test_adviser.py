from random import Random

import pytest
from hypothesis import given

from tabletop.puzzles.positions import parse_position
from tabletop.puzzles.snapshots import Move, read_deck
from tabletop.puzzles.testing.generation import steered_game
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tabletop.solver.trip import Trip, solve
from tabletop.solver.trip.advice.adviser import advised, greedy, suggest
from tests.solver.trip.brute_force import seeds


def position(*lines):
    return parse_position("\n".join(["game: snapshots", *lines]))


def advice(view, **options):
    return suggest(view, Budget(Settings(**options)))


def test_the_last_attraction_is_counted_exactly():
    view = position("space: ME", "hand: attraction NY", "played: 6", "cards-left: 0")
    assert [(each.move, each.turns) for each in advice(view)] == [(Move(drive="NH"), 3)]


@pytest.mark.parametrize(("played", "flies"), [(6, True), (2, False)])
def test_a_one_way_flight_to_hawaii_is_only_for_the_win(played, flies):
    hand = "hand: Kilauea, plane, Acadia, Navy Pier, Graceland, Flood"
    view = position("space: UT", hand, f"played: {played}")
    assert (advice(view)[0].turns == 1) is flies
    assert flies or "HI" not in (advice(view)[0].move.to, greedy(view, Random(0)).to)


def test_a_clogged_hand_heads_for_where_its_ticket_can_be_spent():
    view = position("space: VT", "hand: 4x airport-closed, Flood, plane from ME")
    assert advice(view)[0].move == greedy(view, Random(0)) == Move(drive="NH")


def test_advice_is_ranked_and_follows_its_seed():
    view = position("space: CO", "hand: Yellowstone, The Alamo, Acadia, train 3, plane, Blizzard")
    first = advice(view)
    assert first == advice(view) != advice(view, seed=1)
    assert [each.turns for each in first] == sorted(each.turns for each in first)
    assert 7 <= first[0].turns < 13
    assert advice(view, time_limit=0)


def test_a_hand_of_the_whole_deck_gets_advice():
    view = Trip.route("CA", read_deck().cards, need=7).record().start().view(0)
    assert advised(view, Random(0)).visit


@given(seeds)
def test_the_bots_make_legal_moves_in_odd_corners(seed):
    rng = Random(seed)
    state = rng.choice(steered_game("snapshots", rng)[1])
    if state.to_move is not None:
        for bot in (greedy, advised):
            assert bot(state.view(state.to_move), rng) in state.legal_moves()


def test_the_advised_bot_lies_between_the_plan_and_the_greedy_one():
    trips = [Trip.plan("KS", read_deck().shuffled(seed).cards) for seed in range(8)]

    def turns(bot, trip):
        state, count = trip.record().start(), 0
        while state.outcome is None and count < 60:
            state, count = state.play(bot(state.view(0), Random(count))), count + 1
        return count

    best = sum(solve(trip).answer.turns for trip in trips)
    advised_total, greedy_total = (sum(turns(bot, t) for t in trips) for bot in (advised, greedy))
    assert best <= advised_total <= min(1.25 * best, greedy_total - 1)
