from dataclasses import replace
from random import Random

import pytest

from tabletop.puzzles import deal, parse_position
from tabletop.puzzles.snow_tails import Move
from tabletop.solver import advise
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tabletop.solver.sled.advice import race_kernel, rollouts
from tabletop.solver.sled.advice.adviser import advised, greedy, suggest
from tabletop.solver.sled.advice.outlook import outlook_for, packed_cards
from tabletop.solver.sled.advice.reasons import reason_for
from tabletop.solver.sled.tables.landings import MAT_NUMBERS
from tests.puzzles.snow_tails.races import CORNER, STRAIGHTS, race_of

HAZARDS = "start,straight saplings=1.1,2.2,3.1,corner-right,chasm,finish"


def advice(view):
    return suggest(view, Budget(Settings()))


@pytest.mark.parametrize("seed", range(6))
def test_each_turn_of_a_rollout_is_one_that_the_referee_allows(seed):
    rng = Random(seed)
    race = deal("snow-tails", list("ABCD"), rng, material=HAZARDS).start()
    outlook = outlook_for(race.course, 0, 2, frozenset(), racing=True)
    outlook.cover(0, Budget(Settings(time_limit=None)))
    while race.to_move is not None and race.round < 12:
        view = race.view(race.to_move)
        if not view.first_round:
            track = rollouts.Rollouts(view, [], outlook)._track
            track.spaces[0, race_kernel.FELLED_IN] = 1
            track.spaces[list(view.rivals), race_kernel.TAKEN] = 1
            row = rollouts._sled(
                view.space, MAT_NUMBERS[view.mat], view.dents, packed_cards(view.hand), 0, 0
            )
            row[race_kernel.PLACE] = view.place
            race_kernel._take_turn(outlook.table, track, row, [])
            legal = [
                rollouts.Rollouts(view, [], outlook)._own(move, run)[:4]
                for move, run in view.options()
            ]
            if row[race_kernel.SPACE] < 0:
                assert all(space < 0 or dents == 5 for space, _, dents, _ in legal)
            elif row[race_kernel.SPACE] >= race.course.line:
                assert row[:2] in [each[:2] for each in legal]
            else:
                assert row[:4] in legal
        race = race.play(greedy(view, rng))


def test_a_rival_past_the_line_is_beaten_only_by_going_further():
    race = race_of(STRAIGHTS, {"at": "3/0.5"}, {"at": "3/4.4", "mat": (4, 4, 3)})
    race = race.play({"brake": 1, "path": "FFFFF"})
    view, course = race.view(1), race.course
    theirs = course.standing(race.sleds[0].space)
    chances = {
        (each.win_chance, course.standing(view.check(each.move).end) > theirs)
        for each in advice(view)
    }
    assert chances == {(1, True), (0, False)}
    assert advice(view)[0].win_chance == 1


def test_a_rivals_dents_count():
    def chance(dents):
        race = race_of(CORNER, {"at": "1/1.2"}, {"at": "1/3.1", "dents": dents})
        return advice(race.view(0))[0].win_chance

    assert chance(4) > chance(0) + 0.1


def test_a_reason_names_the_likely_place_and_its_bonus():
    race = race_of(STRAIGHTS, {"at": "1/0.0", "hand": (3,)}, {"at": "2/4.0"})
    race = race.play(race.legal_moves()[0])
    for each in advice(race.view(0)):
        assert each.why.endswith("likely in place 2 next round, with equal dogs for a bonus of 2")


def test_nobody_wins_after_a_rival_has_finished():
    view = race_of(STRAIGHTS, {"at": "2/0.2"}, {"at": "1/4.0"}, {"at": "1/2.0"}).view(0)
    late = replace(view, place=2, round=view.round._replace(order=(0, 1), finishers=(2,)))
    assert advice(view)[0].win_chance > 0.5
    assert {each.win_chance for each in advice(late)} == {0}


def test_the_turns_in_a_race_leave_out_the_margin_past_the_line():
    race = race_of(CORNER, {"at": "1/1.0"}, {"at": "3/3.0"})
    view = race.play(race.legal_moves()[0]).view(0)
    alone = {each.move: each for each in advice(replace(view, others=(), rivals=frozenset()))}
    assert {each.win_chance for each in alone.values()} == {None}
    for each in advice(view)[:5]:
        assert each.turns == pytest.approx(alone[each.move].turns, abs=0.1)


def test_a_reason_names_the_next_bend_and_the_speed():
    view = race_of(CORNER, {"at": "1/2.0", "hand": (3,)}).view(0)
    whys = {each.why for each in advice(view) if not each.move.bonus}
    assert whys == {"the next bend (right, limit 4) is 3 steps on, and the sled is set to speed 3"}


def whys_of(*lines):
    head = "game: snow-tails", "course: start,straight,finish", "first-round: no"
    view = parse_position("\n".join((*head, *lines)))
    return {each.move: each.why for each in advice(view)}


@pytest.mark.parametrize(
    ("dents", "hand", "ending"),
    [
        (0, "3 4", "; the collision costs you the draw"),
        (0, "3", "a new hand costs a dent; with 1 dent you hold fewer cards"),
        (4, "3", "the collision leaves you no card, and the dent for a new hand wrecks the sled"),
    ],
)
def test_a_reason_says_what_a_collision_costs(dents, hand, ending):
    sled = "space: 1/2.0", "dogs: 3 3", "brake: 3", f"dents: {dents}", f"hand: {hand}"
    whys = whys_of(*sled, "rivals: 1/2.1")
    assert all(why.endswith(ending) for move, why in whys.items() if move.cards == (3,))


def test_a_full_hand_loses_no_draw():
    view = race_of(STRAIGHTS, {"at": "1/2.0"}, {"at": "1/2.1"}).view(0)
    view = replace(view, first_round=True, hand=(1, 2, 3, 3, 4, 5))
    move = Move(brake=3, path="F")
    assert "draw" not in reason_for(view, move, view.check(move))


def test_only_a_rival_behind_is_said_to_be_slowed():
    sled = "space: 1/0.0", "dogs: 1 4", "brake: 3", "dents: 2", "hand: 2 3 4"
    whys = whys_of(*sled, "finished: 1", "rival: Ben at 1/4.2", "rival: Cy at 1/3.2, 3 dents")
    assert "slows" not in whys[Move(right=2)]


def test_no_place_is_worse_than_the_last():
    sled = "space: 1/2.0", "dogs: 1 1", "brake: 3", "hand: 1", "place: 5"
    assert "place 5" in whys_of(*sled, "rival: Ben at 0/4.0, dogs 4 4, brake 3")[Move(left=1)]


def test_races_give_safer_choices_that_are_safer_and_in_sight():
    found = 0
    for seed in range(3):
        rng = Random(seed)
        race = deal("snow-tails", ["A", "B"], rng, material=HAZARDS).start()
        while race.to_move is not None:
            view = race.view(race.to_move)
            best, *others = advise(view).answer
            assert best.why
            assert not any(each.safer for each in (best, *others[2:]))
            for each in filter(lambda each: each.safer, others):
                found += 1
                fewer_dents = view.check(each.move).dents < view.check(best.move).dents
                assert fewer_dents or each.wreck_risk < best.wreck_risk
                assert each.turns < best.turns + 2
            race = race.play(advised(view, rng))
    assert found
