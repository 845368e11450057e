import pytest

from tests.puzzles.snap.rules.building import blanks, play

RED = ["H ..R... 3h", "E .....R 6t"]
GREEN = ["I ..G... 3h", "F .....G 6t"]


def parade(tiles, *moves, **choices):
    return play("dragon-parade", tiles, *moves, **choices)


def test_a_dragon_counts_for_its_color_whoever_finished_it():
    state = parade(GREEN, "F 2 0 0")
    assert (state.scores, state.outcome.ending, state.outcome.winners) == (
        (0, 1),
        "all-played",
        (1,),
    )
    assert state.events[1].endswith("counts for Ben.")


def test_a_color_that_nobody_has_counts_for_nobody():
    assert parade(GREEN, "F 2 0 0", colors=["red", "y"]).scores == (0, 0)


def test_a_tiger_goes_again():
    assert parade([RED[0], "T tiger", RED[1]], "T 0 1 0").to_move == 0


@pytest.mark.parametrize(("heads_only", "scores"), [(False, (0, 0)), (True, (1, 0))])
def test_a_dragon_with_no_tail_counts_only_with_the_option(heads_only, scores):
    assert parade([RED[0], "E .....R 6h"], "E 2 0 0", heads_only=heads_only).scores == scores


def test_the_longest_dragon_breaks_a_tie():
    tiles = [*RED, GREEN[0], "M ..G..G 36", GREEN[1]]
    state = parade(tiles, "E 2 0 0", "I 0 1 0", "M 2 1 0", "F 4 1 0")
    assert (state.scores, state.outcome.winners) == ((1, 1), (1,))


def test_a_broken_tie_is_explained_in_a_blocked_game_too():
    tiles = [*RED, GREEN[0], "M ..G..G 36", GREEN[1], "Y YYYYYY 123456h"]
    outcome = parade(tiles, "E 2 0 0", "I 0 1 0", "M 2 1 0", "F 4 1 0").outcome
    assert (outcome.ending, outcome.winners) == ("blocked", (1,))
    assert outcome.reason.endswith("the longest dragon breaks the tie")


def test_more_dragons_beat_a_longer_one():
    tiles = [*RED, GREEN[0], "M ..G..G 36", GREEN[1], "J ..R... 3h", "K .....R 6t"]
    state = parade(tiles, "E 2 0 0", "I 0 1 0", "M 2 1 0", "F 4 1 0", "J 0 2 0", "K 2 2 0")
    assert (state.scores, state.outcome.winners) == ((2, 1), (0,))


def test_total_length_breaks_no_tie():
    def row(y, color, length):
        lines = [f"..{color}... 3h", *[f"..{color}..{color} 36"] * (length - 1), f".....{color} 6t"]
        return [(f"P{y}{x} {line}", f"P{y}{x} {2 * x} {y} 0") for x, line in enumerate(lines)]

    rows = row(0, "G", 2) + row(1, "G", 2) + row(2, "R", 3) + row(3, "R", 1)
    tiles, moves = zip(*rows, strict=True)
    state = parade(list(tiles), *moves[1:])
    assert (state.scores, state.outcome.winners) == ((2, 2), (0,))


def test_equal_dragons_share_the_win():
    assert parade(RED + GREEN, "E 2 0 0", "I 0 1 0", "F 2 1 0", players=3).outcome.winners == (0, 1)


def test_a_passed_tile_goes_under_the_stack_and_may_block_the_game():
    tiles = [RED[0], "G GGGGGG 123456", *blanks(1)]
    assert parade(tiles, "pass").summary()["stack"] == ["B1", "G"]
    assert parade(tiles, "pass", "B1 0 1 0").outcome.ending == "blocked"


@pytest.mark.parametrize(("to_completer", "winners"), [(False, (0,)), (True, (1,))])
def test_a_tie_may_go_to_whoever_completed_the_longest_dragon(to_completer, winners):
    """Ann is green, but Ben lays the last tile of the long green dragon."""
    tiles = [*RED, GREEN[0], "M ..G..G 36", GREEN[1]]
    moves = "E 2 0 0", "I 0 1 0", "M 2 1 0", "F 4 1 0"
    state = parade(tiles, *moves, colors=["G", "R"], tie_to_completer=to_completer)
    assert (state.scores, state.outcome.winners) == ((1, 1), winners)


def test_completing_the_longest_dragon_helps_only_those_who_are_tied():
    state = parade(GREEN, "F 2 0 0", tie_to_completer=True)
    assert (state.longest_completed, state.outcome.winners) == ((1, 0), (1,))
