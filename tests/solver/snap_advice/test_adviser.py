from itertools import combinations
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.puzzles.snap.components.tiles import LaidTile
from tabletop.puzzles.snap.rules.snap import points_for
from tabletop.puzzles.testing.generation import steered_game
from tabletop.solver.play.advice import advise
from tabletop.solver.play.simulation import simulate
from tabletop.solver.settings import Settings
from tabletop.solver.snap_advice.adviser import greedy
from tabletop.solver.snap_advice.judges import expected_best
from tabletop.solver.snap_advice.openings import Openings, best_by_tile
from tests.puzzles.snap.rules.building import blanks, move, play


def best(state):
    return advise(state.mover).answer[0].move


def gains_by_trying(table, tiles, gain):
    most = {
        tile.name: max(
            (gain(table, table.laying(LaidTile(tile, at))) for at in table.fits(tile)), default=0
        )
        for tile in tiles
    }
    return {name: value for name, value in most.items() if value > 0}


def snaps_and_dragons(table, laying):
    return (laying.colored_snaps > 1) + len(laying.completed(heads_only=True))


@pytest.mark.parametrize(
    ("game", "gain"), [("snap", points_for), ("double-snap", snaps_and_dragons)]
)
@given(seed=st.integers(0, 2**32))
def test_openings_after_a_move_equal_trying_every_tile_everywhere(game, gain, seed):
    record, states = steered_game(game, Random(seed), max_moves=12)
    for state, made, after in list(zip(states, record.moves, states[1:], strict=False))[-3:]:
        view = state.mover
        if laying := view.laying(made):
            tiles = view.hand + view.unseen
            openings = Openings(view.table, tiles, gain, multiple_snaps=game == "double-snap")
            found = best_by_tile(openings.after(laying, after.table))
            left = [tile for tile in tiles if tile is not laying.tile]
            expected = gains_by_trying(after.table, left, gain)
            assert {name: opening.gain for name, opening in found.items()} == expected


@given(st.lists(st.integers(0, 9), min_size=3, max_size=7), st.integers(1, 3))
def test_the_expected_best_reply_is_the_mean_over_all_hands(gains, held):
    exact = mean(map(max, combinations(gains, held)))
    assert expected_best(filter(None, gains), len(gains), held) == pytest.approx(exact)


def test_greedy_takes_the_most_points():
    state = play("snap", ["E .....R 6t", *blanks(5), "H ..R... 3h"])
    assert state.play(greedy(state.mover, Random(0))).scores == (1, 0)


def test_advice_does_not_lengthen_a_dragon_that_the_opponent_will_finish():
    tails = [f"E{number} .....R 6t" for number in range(3)]
    tiles = ["M ..R..R 36", "N ..R..R 36", "O ..R..R 36", *tails, "H ..R... 3h"]
    state = play("snap", tiles)
    values = {each.move: each.advantage for each in advise(state.mover).answer}
    assert values[move("M 2 0 0")] == -4
    assert values[best(state)] == -1


def test_advice_keeps_a_tiger_early_and_plays_it_when_it_must():
    start = ["T tiger", "A ......", "C ......", "E .....R 6t", "D ......", "F ......"]
    state = play("snap", [*start, "H ..R... 3h", *blanks(20)], "A 0 1 0", "E 2 0 0")
    assert greedy(state.mover, Random(0)).tile == "T"
    assert best(state).tile != "T"
    last = play("snap", ["H ..R... 3h", "E .....R 6t", "T tiger"], "E 2 0 0", draw_one=True)
    assert last.play(best(last)).scores == (1, 1)


def test_a_gift_goes_to_the_player_who_is_nearest_to_winning():
    tiles = ["H ..R... 3h", "E .....R 6t", *blanks(2), "M ..R..R 36", "X ......", "Y ......"]
    tiles += ["Z ......", "G GGGGGG 123456", "U ......", "V ......", "W ......"]
    state = play("double-snap", tiles, "H 0 0 0", "M 2 0 0", "pass", players=3)
    assert state.scores == (3, 3, 4)
    assert best(state).give_to == 1


def test_in_the_parade_advice_completes_its_own_color_and_not_a_rivals():
    tiles = ["H ..R..G 3h 6h", "E ..G..R 3t 6t", *blanks(2)]
    assert play("dragon-parade", tiles).play(best(play("dragon-parade", tiles))).scores == (1, 0)


def test_a_player_with_nothing_that_fits_is_advised_to_pass():
    assert best(play("snap", ["B ......", "G GGGGGG 123456", "C ......"], draw_one=True)).passes


def test_with_no_time_there_is_still_a_move():
    state = play("snap", ["E .....R 6t", *blanks(5), "H ..R... 3h"])
    result = advise(state.mover, Settings(time_limit=0))
    assert (result.status, len(result.answer)) == ("estimate", 1)
    assert "time ran out" in result.reason


def test_advised_outscores_greedy():
    advised, plain = simulate("snap", ["advised", "greedy"], games=4).answer.by_bot
    assert advised.mean_score > plain.mean_score
