import json

import pytest

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.snow_tails import Move
from tests.puzzles.snow_tails.races import CORNER, STRAIGHTS, race_of, record_of, seen

U_TURN = "start,straight,u-turn-right,finish"
TREES = "start,straight saplings=2.1,2.2,straight,finish"


def paths(race, **cards):
    return {
        (move.path, move.bonus)
        for move in race.legal_moves()
        if Move(move.left, move.right, move.brake) == Move(**cards)
    }


def broken_rule(race, move):
    with pytest.raises(IllegalMoveError) as caught:
        race.play(move)
    assert race.canonical(move) not in race.legal_moves()
    return caught.value.rule


def test_example_2_4_3_is_speed_3_with_two_drifts_right():
    race = race_of(STRAIGHTS, {"at": "1/0.0", "mat": (2, 3, 3)})
    assert paths(race, right=4) == {("RRF", False), ("RFR", False), ("FRR", False)}


def test_example_2_2_2_in_second_place_is_speed_2_or_4():
    race = race_of(STRAIGHTS, {"at": "1/0.0", "mat": (2, 2, 3)}, place=2)
    assert paths(race, brake=2) == {("FF", False), ("FF", True)}
    assert seen(race.play(Move(brake=2, path="FF"))) == ("1/0.2", 0)
    assert seen(race.play(Move(brake=2, path="FF", bonus=True))) == ("1/0.4", 0)


def test_example_4_5_4_takes_one_dent_entering_a_corner():
    race = race_of(CORNER, {"at": "1/2.3", "mat": (4, 3, 4)}, place=3)
    assert paths(race, right=5) == {("F" * n + "R" + "F" * (4 - n), False) for n in range(5)}
    assert seen(race.play(Move(right=5, path="RFFFF"))) == ("2/3.2", 1)


def test_example_3_5_2_is_speed_6_with_two_drifts_right():
    race = race_of(STRAIGHTS, {"at": "1/0.0", "mat": (3, 5, 3)})
    found = paths(race, brake=2)
    assert len(found) == 15
    assert {"".join(sorted(path)) for path, _ in found} == {"FFFFRR"}


def test_example_speed_5_over_a_limit_of_3_is_two_dents():
    race = race_of(U_TURN, {"at": "1/3.2"})
    assert seen(race.play(Move(brake=1, path="FFFFF", discard=(5,)))) == ("2/3.1", 2)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Move(path="FFF"), "sled.card"),
        (Move(left=0, path="FFF"), "sled.card"),
        (Move(left=3, right=3, path="FFF"), "sled.card"),
        (Move(left=3, right=6, path="X"), "sled.card"),
        (Move(left=3, right=4, path="X"), "sled.value"),
        (Move(left=3, path="FF", bonus=True), "sled.path"),
        (Move(left=3, path="FFFF", bonus=True), "sled.path"),
        (Move(left=4, path="FFFR"), "sled.path"),
        (Move(left=4, path="FFFF"), "sled.path"),
        (Move(left=4, path="FFFL", bonus=True, discard=(1,)), "sled.bonus"),
        (Move(left=3, path="FFF", discard=(1,)), "sled.discard"),
    ],
)
def test_the_first_broken_rule_is_named(move, rule):
    assert broken_rule(race_of(STRAIGHTS, {"at": "1/2.0"}), move) == rule


def test_a_sled_with_no_speed_stands_and_gets_no_bonus():
    race = race_of(STRAIGHTS, {"at": "1/2.0", "mat": (2, 2, 3)})
    assert seen(race.play(Move(brake=5))) == ("1/2.0", 0)
    assert broken_rule(race, Move(brake=4, bonus=True)) == "sled.bonus"


def test_drift_beyond_the_speed_is_ignored():
    assert paths(race_of(STRAIGHTS, {"at": "1/0.0", "mat": (1, 5, 3)}), brake=4) == {("RR", False)}


def test_there_is_no_bonus_in_the_first_round():
    assert broken_rule(record_of().start(), Move(left=3, path="FFF", bonus=True)) == "sled.bonus"


def test_a_crashing_path_is_cut_or_whole_but_nothing_between():
    race = race_of(STRAIGHTS, {"at": "1/0.0"})
    for path in ("FL", "FLFF", "flff"):
        assert seen(race.play(Move(left=4, path=path))) == ("1/0.1", 1)
        assert race.canonical(Move(left=4, path=path)) == Move(left=4, path="FL")
    assert broken_rule(race, Move(left=4, path="FLF")) == "sled.path"


def test_a_limit_counts_the_full_speed_after_a_crash_and_the_bonus():
    race = race_of(CORNER, {"at": "1/0.5"}, place=2)
    assert seen(race.play(Move(brake=1, path="FFFF", discard=(2,)))) == ("2/0.2", 2)
    race = race_of(CORNER, {"at": "1/4.5"}, place=2)
    assert seen(race.play(Move(left=3, path="FFF", bonus=True))) == ("2/4.4", 1)


def test_each_line_crossed_in_one_move_costs_its_own_dents(tmp_path):
    spaces = {
        f"{lane}.0": {"lane": lane, "level": 0, "forward": f"next:{lane}"} for lane in range(5)
    }
    gate = {"limit": 4, "entry": list(spaces), "spaces": spaces}
    course = tmp_path / "gates.json"
    lines = "start,straight,gate,gate,straight,finish"
    course.write_text(json.dumps({"course": lines, "pieces": {"gate": gate}}))
    race = race_of(course, {"at": "1/2.5"})
    assert seen(race.play(Move(brake=1, path="FFFFF", discard=(5,)))) == ("4/2.2", 2)


def test_a_line_that_is_not_crossed_costs_nothing():
    race = race_of(CORNER, {"at": "2/2.0", "mat": (1, 1, 3)}, {"at": "1/2.4"})
    race = race.play(Move(brake=5)).play(Move(brake=1, path="FF"))
    assert seen(race, 1) == ("1/2.5", 0)


def test_a_collision_costs_the_draw_but_no_dent():
    race = race_of(STRAIGHTS, {"at": "1/2.3", "mat": (1, 1, 3)}, {"at": "1/2.0"})
    race = race.play(Move(brake=5))
    assert broken_rule(race, Move(left=3, path="FFF", bonus=True)) == "sled.bonus"
    race = race.play(Move(left=3, path="FFF"))
    assert (seen(race, 1), race.sleds[1].hand) == (("1/2.2", 0), (1, 2, 4, 5))


def test_saplings_dent_once_and_do_not_stop_the_sled_or_its_bonus():
    race = race_of(TREES, {"at": "1/2.0"}, {"at": "0/2.0"})
    assert broken_rule(race, Move(left=3, path="FFF", bonus=True)) == "sled.discard"
    assert broken_rule(race, Move(left=3, path="FFF", discard=(3,))) == "sled.discard"
    race = race.play(Move(left=3, path="FFF", bonus=True, discard=(1,)))
    race = race.play(Move(left=3, path="FFF"))
    assert (seen(race, 0), seen(race, 1)) == (("1/2.4", 2), ("1/2.2", 0))
    assert race.summary()["felled"] == ["1/2.1", "1/2.2"]


def test_a_sapling_that_is_the_fifth_dent_ends_the_turn_there():
    race = race_of(TREES, {"at": "1/2.0", "dents": 4, "hand": (3,)})
    assert paths(race, left=3) == {("F", False)}
    after = race.play(Move(left=3, path="FFF"))
    assert (seen(after), after.summary()["felled"]) == ((None, 5), ["1/2.1"])
    assert after.outcome.winners == ()


def test_a_fifth_dent_past_the_line_still_finishes():
    race = race_of(STRAIGHTS, {"at": "3/0.5", "dents": 4, "hand": (4,)})
    assert seen(race.play(Move(left=4, path="L"))) == (None, 5)
    home = race.play(Move(left=4, path="FFL"))
    assert (seen(home), home.scores, home.sleds[0].hand) == (("4/0.1", 5), (5,), ())


def test_the_longest_move_fits_past_the_line():
    race = race_of(STRAIGHTS, {"at": "3/2.5", "mat": (5, 5, 3)}, place=5)
    assert seen(race.play(Move(brake=1, path="F" * 9, bonus=True))) == ("4/2.13", 0)
