from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from tabletop.puzzles.snow_tails import Move, load_course, shuffled_deck, time_trial
from tabletop.puzzles.testing.generation import steered_game
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tabletop.solver.sled import plan_from
from tabletop.solver.sled.advice import outlook
from tabletop.solver.sled.advice.adviser import advised, greedy, suggest
from tests.puzzles.snow_tails.races import STRAIGHTS, race_of

U_TURN = "start,straight,u-turn-left,finish"


def advice(view, **limits):
    return suggest(view, Budget(Settings(**limits)))


def turns_taken(race, bot):
    rng = Random(0)
    while race.to_move is not None:
        race = race.play(bot(race.view(0), rng))
    assert race.finishers
    return race.round


def test_a_finish_takes_one_turn_and_the_furthest_comes_first():
    best = advice(race_of(STRAIGHTS, {"at": "3/2.5"}).view(0))[0]
    assert (best.move, best.turns, best.wreck_risk) == (
        Move(brake=1, path="FFFFF", bonus=True),
        1,
        0,
    )


def test_the_next_card_is_counted_from_those_not_yet_seen():
    """The 4 takes the sled to the U-turn's line, where its next card decides its fate."""
    sled = {"at": "1/2.0", "dents": 4, "hand": (4,), "mat": (4, 4, 3)}
    risks = {}
    for deck in ((1,), (5,), (1, 5, 5, 5)):
        view = race_of(U_TURN, sled | {"deck": deck}).view(0)
        risks[deck] = next(s.wreck_risk for s in advice(view) if s.move == Move(4, path="FFFFF"))
    assert risks[1,] != risks[5,]
    assert risks[1, 5, 5, 5] == pytest.approx((risks[1,] + 3 * risks[5,]) / 4)


def test_a_certain_wreck_is_said_to_be_one():
    sled = {"at": "1/2.5", "dents": 4, "hand": (1,), "mat": (5, 5, 1)}
    assert {s.wreck_risk for s in advice(race_of(U_TURN, sled).view(0))} == {1}


def test_a_doomed_bot_does_not_stand_still_for_ever():
    sled = {"at": "1/0.1", "dents": 4, "hand": (5,), "mat": (1, 1, 5)}
    view = race_of("start,chasm,finish", sled).view(0)
    assert view.check(advised(view, Random(0))).wrecked


def test_a_rival_in_the_way_changes_the_advice():
    view = race_of(STRAIGHTS, {"at": "1/2.0"}).view(0)
    free = advice(view)[0]
    blocked = replace(view, rivals=frozenset(view.check(free.move).trail[1:2]))
    assert advice(blocked)[0].move != free.move


def test_a_felled_sapling_is_no_longer_feared():
    course = "start,straight,straight,straight saplings=0.1,1.1,2.1,3.1,4.1,finish"
    view = race_of(course, {"at": "1/2.0", "dents": 4, "hand": (3,)}).view(0)
    felled = frozenset(n for n, space in enumerate(view.course.spaces) if space.sapling)
    assert advice(view)[0].wreck_risk > 0.99
    assert advice(replace(view, felled=felled))[0].wreck_risk < 0.1


def test_advice_is_legal_and_sound_all_through_odd_races():
    for seed in range(6):
        for race in steered_game("snow-tails", Random(seed), 30)[1][:-1:3]:
            view = race.view(race.to_move)
            legal = view.legal_moves()
            assert greedy(view, Random(0)) in legal
            for suggestion in advice(replace(view, place=1, felled=frozenset())):
                assert suggestion.turns >= 1
                assert 0 <= suggestion.wreck_risk <= 1
            assert advised(view, Random(0)) in legal


def test_the_estimate_is_near_what_the_advised_bot_does_and_that_is_near_the_best():
    course = load_course("nutcracker")
    races = [time_trial(course, shuffled_deck(seed), 3).start() for seed in range(20)]
    taken = mean(turns_taken(race, advised) for race in races)
    assert taken == pytest.approx(mean(advice(r.view(0))[0].turns for r in races), abs=0.5)
    assert 0 <= taken - mean(plan_from(race).answer.turns for race in races) < 1
    assert taken + 1 < mean(turns_taken(race, greedy) for race in races[:8])


@pytest.mark.parametrize("dents", range(4))
def test_weighing_only_a_stretch_gives_the_same_move_and_nearly_the_same_turns(monkeypatch, dents):
    hand = (1, 2, 4, 4, 5)[dents:]
    view = race_of("the-riddler", {"at": "1/2.0", "dents": dents, "hand": hand}).view(0)
    whole = advice(view)[0]
    monkeypatch.setattr(outlook, "_STRETCH", 200)
    rough = advice(view)[0]
    assert rough.move == whole.move
    assert rough.turns != whole.turns
    assert rough.turns == pytest.approx(whole.turns, rel=0.15)


def test_a_long_course_takes_no_more_weighing_than_a_stretch():
    course = "start," + "straight,corner-left,u-turn-right," * 50 + "finish"
    for label in ("1/2.0", "73/2.0", "148/2.0"):
        view, budget = race_of(course, {"at": label}).view(0), Budget(Settings())
        best = suggest(view, budget)[0]
        assert 3 < view.course.steps_to_go[view.space] / best.turns < 6
        assert budget.work < 30_000_000


@pytest.mark.parametrize("course", ["treemendous", "the-riddler"])
def test_a_battered_sled_is_not_told_to_give_up(course):
    view = race_of(course, {"at": "1/2.0", "dents": 4, "hand": (2,), "mat": (2, 2, 3)}).view(0)
    assert advice(view)[0].wreck_risk < 0.5


def test_with_no_time_there_are_moves_but_no_figures():
    view = race_of("start,chasm,chasm,finish", {"at": "1/1.0"}).view(0)
    hasty = advice(view, time_limit=0)
    assert hasty[0].move in view.legal_moves()
    assert {suggestion.turns for suggestion in hasty} == {None}
