from itertools import zip_longest

import pytest

from tests.puzzles.snap.rules.building import blanks, fault, move, play

HEAD, TAIL = "H ..R... 3h", "E .....R 6t"


def duel(anns, bens, *moves, size=4, **choices):
    """Two stacks, top first, filled up to `size` with blank tiles."""
    spare = iter(blanks(2 * size))
    tiles = [t or next(spare) for own in (anns, bens) for t, _ in zip_longest(own, range(size))]
    return play("double-snap", tiles, *moves, **choices)


def test_the_deal_is_in_equal_blocks_and_leaves_the_rest_out():
    summary = play("double-snap", blanks(8), players=3).summary()
    assert summary["stacks"] == [["B1", "B2"], ["B3", "B4"], ["B5", "B6"]]
    assert summary["out"] == ["B7", "B8"]


def test_the_first_tile_has_one_place():
    start = duel([HEAD], [])
    assert start.legal_moves() == (move("H 0 0 0"),)
    assert {fault(start, text).rule for text in ("H 1 0 0", "H 0 0 180")} == {"snap.touch"}
    assert fault(start, "pass").rule == "snap.pass"


def test_only_the_top_tile_may_be_played():
    assert fault(duel([HEAD, TAIL], []), "E 0 0 0").rule == "snap.tile"


def test_a_tiger_goes_again_also_as_the_first_tile():
    assert duel(["T tiger"], [], "T 0 0 0").to_move == 0


def test_a_double_goes_again_and_earns_no_gift():
    state = duel(["H ...GR. 4h 5h"], ["E RG.... 1t 2t"], "H 0 0 0")
    assert state.play(move("E 0 1 0")).to_move == 1
    assert fault(state, "E 0 1 0 0").rule == "double-snap.give"


@pytest.mark.parametrize(("option", "to_move"), [(False, 0), (True, 1)])
def test_blank_snaps_count_only_with_the_option(option, to_move):
    assert duel([], [], "B1 0 0 0", "B5 0 1 0", count_blank_snaps=option).to_move == to_move


TRIPLE = (["A ...RR. 4h 5h", "C RRRR.. 1t 2t 34"], ["D ...R.. 4h"]), ("A 0 0 0", "D 2 0 90")


def test_a_triple_may_give_a_tile_and_is_not_a_double():
    stacks, moves = TRIPLE
    state = duel(*stacks, *moves)
    assert {move("C 0 1 0"), move("C 0 1 0 1")} <= set(state.legal_moves())
    after = state.play(move("C 0 1 0 1"))
    assert after.summary()["stacks"] == [["B2"], ["B3", "B4", "B5", "B1"]]
    assert after.to_move == 1
    assert after.events[-1] == "3 Snaps at once: Ann gives a tile to Ben."


@pytest.mark.parametrize("receiver", [0, 2, -1])
def test_a_gift_goes_to_another_player(receiver):
    stacks, moves = TRIPLE
    assert fault(duel(*stacks, *moves), f"C 0 1 0 {receiver}").rule == "double-snap.give"


def test_a_dragon_on_three_tiles_earns_a_gift_and_one_on_two_does_not():
    long = duel([HEAD, TAIL], ["M ..R..R 36"], "H 0 0 0", "M 2 0 0", "E 4 0 0 1")
    assert (long.scores, long.to_move) == ((1, 4), 1)
    assert fault(duel([HEAD], [TAIL], "H 0 0 0"), "E 2 0 0 0").rule == "double-snap.give"


def test_a_double_that_completes_a_dragon_on_three_tiles_earns_both():
    state = duel(["A ....R. 5h", "C R.R... 13"], ["D ...R.. 4t"], "A 0 0 0", "D 2 0 90")
    after = state.play(move("C 0 1 0 1"))
    assert (after.scores, after.to_move) == ((1, 4), 0)


@pytest.mark.parametrize(
    ("first", "second", "heads_only", "allowed"),
    [("h", "h", False, False), ("h", "h", True, True), ("t", "t", True, False)],
)
def test_a_dragon_may_be_closed_only_if_it_is_complete(first, second, heads_only, allowed):
    state = duel([f"H ..R... 3{first}"], [f"E .....R 6{second}"], "H 0 0 0", heads_only=heads_only)
    assert (move("E 2 0 0") in state.legal_moves()) == allowed
    if not allowed:
        assert fault(state, "E 2 0 0 0").rule == "double-snap.headless"


def test_a_passed_tile_goes_under_its_own_stack():
    state = duel([HEAD], ["G GGGGGG 123456"], "H 0 0 0", "pass", size=2)
    assert state.summary()["stacks"] == [["B1"], ["B2", "G"]]


class TestEndings:
    def test_laying_the_last_tile_wins_and_leaves_nothing_to_give(self):
        stacks, moves = TRIPLE
        state = duel(*stacks, *moves, size=2)
        assert "no tile left" in fault(state, "C 0 1 0 1").reason
        outcome = state.play(move("C 0 1 0")).outcome
        assert (outcome.ending, outcome.winners) == ("out-of-tiles", (0,))

    def test_giving_the_last_tile_away_wins(self):
        stacks, moves = TRIPLE
        state = duel(*stacks, *moves, "C 0 1 0 1", size=3)
        assert (state.outcome.winners, state.scores) == ((0,), (0, 3))

    def test_fewest_tiles_win_a_blocked_game(self):
        green = [f"G{number} GGGGGG 123456" for number in range(3)]
        state = play("double-snap", [HEAD, *green], "H 0 0 0")
        assert (state.outcome.ending, state.outcome.winners) == ("blocked", (0,))

    def test_a_tile_that_could_only_spoil_a_dragon_does_not_fit(self):
        heads = [f"{name} RRRRRR 1h 2h 3h 4h 5h 6h" for name in "ABCD"]
        assert play("double-snap", heads, "A 0 0 0").outcome.ending == "blocked"
