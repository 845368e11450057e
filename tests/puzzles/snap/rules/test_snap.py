"""A lying tile has connections 1 and 2 on top, 3 at the right, 4 and 5 below, 6 at the left."""

import pytest

from tests.puzzles.snap.rules.building import blanks, fault, move, play

HEAD, TAIL = "H ..R... 3h", "E .....R 6t"
TIGER = "T tiger"


def bodies(count):
    return [f"M{number} ..R..R 36" for number in range(1, count + 1)]


def in_turn(tiles, *moves, **choices):
    """Snap with no hands, so that the tiles come up in the order given."""
    return play("snap", tiles, *moves, draw_one=True, **choices)


def last_points(tiles, *moves):
    before = in_turn(tiles, *moves[:-1])
    return sum(before.play(move(moves[-1])).scores) - sum(before.scores)


ROW_OF_FIVE = ["M1 2 0 0", "M2 4 0 0", "M3 6 0 0", "M4 8 0 0", "E 10 0 0"]


class TestTheRulebooksExamples:
    def test_length_one_is_one_point(self):
        assert in_turn([HEAD, TAIL], "E 2 0 0").scores == (1, 0)

    def test_length_two_is_four(self):
        assert in_turn([HEAD, *bodies(1), TAIL], "M1 2 0 0", "E 4 0 0").scores == (0, 4)

    def test_two_dragons_of_length_two_are_eight(self):
        tiles = ["H ...GR. 4h 5h", "M RG.GR. 15 24", "E RG.... 1t 2t"]
        state = in_turn(tiles, "M 0 1 0", "E 0 2 0")
        assert state.scores == (0, 8)
        assert state.events[1:] == (
            "It completes the red dragon of length 2 (E, H, M): 4 points.",
            "It completes the green dragon of length 2 (E, H, M): 4 points.",
        )

    def test_length_five_is_ten(self):
        assert in_turn([HEAD, *bodies(4), TAIL], *ROW_OF_FIVE).scores == (10, 0)

    def test_a_tiger_beside_dragons_of_length_five_and_one_is_eleven(self):
        tiles = [HEAD, *bodies(4), TAIL, *blanks(1), "Y ..Y... 3h", "Z .....Y 6t", TIGER]
        yellow = ["B1 0 1 90", "Y 1 2 0", "Z 3 2 0"]
        assert last_points(tiles, *ROW_OF_FIVE, *yellow, "T 2 1 0") == 11

    def test_length_two_beside_a_tiger_is_eight(self):
        state = in_turn([HEAD, TIGER, *bodies(1), TAIL], "T 0 -1 0", "M1 2 0 0", "E 4 0 0")
        assert state.scores == (8, 0)
        assert state.events[1].endswith("4 points, doubled to 8 by the tiger T.")


class TestScoring:
    def test_two_tigers_still_only_double(self):
        tiles = [HEAD, TIGER, "U tiger", TAIL]
        assert last_points(tiles, "T 0 -1 0", "U 1 1 0", "E 2 0 0") == 2

    def test_the_completing_tile_may_be_the_one_beside_the_tiger(self):
        tiles = [HEAD, *blanks(1), TIGER, TAIL]
        assert last_points(tiles, "B1 1 1 0", "T 3 1 0", "E 2 0 0") == 2

    def test_a_tiger_at_a_corner_does_not_double(self):
        tiles = [HEAD, "B1 ......", "B2 ......", TIGER, TAIL]
        assert last_points(tiles, "B1 0 1 0", "B2 2 1 0", "T 4 1 0", "E 2 0 0") == 1

    def test_a_tiger_scores_each_dragon_once_at_its_plain_value(self):
        tiles = [HEAD, "U tiger", *bodies(1), TAIL, TIGER]
        assert last_points(tiles, "U 0 -1 0", "M1 2 0 0", "E 4 0 0", "T 1 1 0") == 4

    def test_a_tiger_does_not_score_an_open_dragon(self):
        assert last_points([HEAD, "M ..R..R 36t", TIGER], "M 2 0 0", "T 1 1 0") == 0

    def test_a_dragon_with_no_tail_scores_nothing(self):
        state = in_turn([HEAD, "E .....R 6h"], "E 2 0 0")
        assert state.scores == (0, 0)
        assert "has no tail" in state.events[1]

    def test_a_branch_must_be_closed_too(self):
        tiles = [HEAD, "M ..RR.R 346", TAIL, "F R..... 1t"]
        assert last_points(tiles, "M 2 0 0", "E 4 0 0") == 0
        assert last_points(tiles, "M 2 0 0", "E 4 0 0", "F 3 1 0") == 6

    def test_each_snap_of_a_loop_counts(self):
        assert last_points(["H ...RR. 45h", "E RR.... 12t"], "E 0 1 0") == 4


class TestPlacing:
    @pytest.mark.parametrize(
        ("text", "rule", "words"),
        [
            ("H 0 0 0", "snap.tile", "Ann cannot play H now, only G"),
            ("G 1 0 0", "snap.overlap", "G overlaps H at 1,0"),
            ("G 2 1 0", "snap.touch", "makes no Snap"),
            ("G 2 0 0", "snap.color", "G's green edge meets H's red edge at 2,0"),
            ("G 2 0 180", "snap.color", "G's blank edge meets H's red edge at 2,0"),
            ("pass", "snap.pass", "Ann may not pass"),
            ("G 0 1 0 1", "double-snap.give", "only in Double Snap"),
        ],
    )
    def test_each_fault_has_its_rule_and_words(self, text, rule, words):
        error = fault(in_turn([HEAD, "G .....G 6t"]), text)
        assert error.rule == rule
        assert words in error.reason

    def test_a_knob_meets_only_a_socket(self):
        start = in_turn(["H .+.+R+.+.+.+ 3h", "E .+.+R-.+.+R+ 3t 6t"])
        assert "red knob edge meets H's red knob" in fault(start, "E 2 0 0").reason
        assert start.play(move("E 2 0 180")).scores == (1, 0)

    def test_all_four_rotations_are_listed_even_when_they_look_alike(self):
        moves = in_turn(["U tiger", TIGER]).legal_moves()
        assert len(moves) == 2 * 16
        assert {each.rotation for each in moves} == {0, 90, 180, 270}

    def test_a_move_is_described_with_its_points_only_if_it_fits(self):
        view = in_turn([HEAD, TAIL]).mover
        assert view.describe(move("E 2 0 0")) == "lay E at 2,0 with rotation 0: 1 point"
        assert view.describe(move("E 2 0 90")) == "lay E at 2,0 with rotation 90"

    def test_a_name_is_the_same_however_its_accent_is_spelled(self):
        assert in_turn([HEAD, "é .....R 6t"], "e\u0301 2 0 0").scores == (1, 0)


def stubborn(count):
    """Tiles that fit no blank or red edge."""
    return [f"G{number} GGGGGG 123456" for number in range(1, count + 1)]


class TestTurns:
    def test_the_deal_and_the_draw(self):
        start = play("snap", blanks(12), players=3)
        assert start.summary()["hands"] == [
            ["B1", "B2", "B3"],
            ["B4", "B5", "B6"],
            ["B7", "B8", "B9"],
        ]
        assert start.summary()["table"] == [{"tile": "B10", "x": 0, "y": 0, "rotation": 0}]
        after = start.play(move("B2 2 0 0"))
        assert (after.summary()["hands"][0], after.to_move) == (["B1", "B3", "B11"], 1)

    def test_a_pass_draws_nothing(self):
        start = play("snap", stubborn(3) + blanks(5))
        assert start.legal_moves() == (move("pass"),)
        assert start.play(move("pass")).summary() == start.summary()

    def test_a_passed_top_tile_goes_under_the_stack(self):
        assert in_turn([HEAD, *stubborn(1), TAIL], "pass").summary()["stack"] == ["E", "G1"]

    def test_a_player_with_no_tile_left_passes(self):
        tiles = ["G1 GGGGGG 123456", "G2 GGGGGG 123456", "G3 GGGGGG 123456"]
        tiles += ["B1 ......", "B2 ......", "K ..G... 3h", "S ......"]
        moves = ["pass", "B1 2 0 0", "pass", "B2 4 0 0", "pass", "K 6 0 0", "G1 8 0 0"]
        state = play("snap", tiles, *moves)
        assert (state.to_move, state.legal_moves()) == (1, (move("pass"),))


class TestEndings:
    def test_most_points_win_when_every_tile_is_played(self):
        state = in_turn([HEAD, TAIL], "E 2 0 0")
        assert (state.outcome.ending, state.outcome.winners) == ("all-played", (0,))
        assert fault(state, "pass").rule == "game.over"

    def test_equal_points_share_the_win(self):
        assert in_turn(blanks(2), "B2 2 0 0", players=3).outcome.winners == (0, 1, 2)

    def test_blocked_hands_end_it_though_the_stack_would_fit(self):
        state = play("snap", stubborn(6) + blanks(2))
        assert (state.outcome.ending, state.to_move, state.legal_moves()) == ("blocked", None, ())

    def test_with_no_hands_it_is_blocked_only_when_the_whole_stack_is(self):
        assert in_turn([HEAD, *stubborn(2), TAIL]).outcome is None
        state = in_turn([HEAD, *stubborn(2), TAIL], "pass", "pass", "E 2 0 0")
        assert (state.outcome.ending, state.outcome.winners) == ("blocked", (0,))
