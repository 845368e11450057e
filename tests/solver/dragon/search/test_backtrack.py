from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.snap.components.tiles import Placement, Tile
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.dragon.search import complete as backtrack
from tabletop.solver.dragon.search.backtrack.board import NONE, board_of
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.dragon.search.complete import Backtracker
from tabletop.solver.dragon.search.squares.planning import plan_for
from tabletop.solver.result import Status
from tests.solver.dragon.brute_force import is_solvable
from tests.solver.dragon.small_puzzles import small_puzzles


def finish(backtracker, work=50_000):
    while (status := backtracker.advance(work)) is Status.UNKNOWN:
        pass
    return status


def test_the_board_has_a_slot_for_each_pair_of_neighbors():
    board = board_of(9, 8, 6, True)
    assert len(board.slots) == 8 * 8 + 9 * 7
    assert len(set(board.wiring.seam.flat)) == 9 * 9 + 10 * 8
    assert (board.wiring.covering != NONE).sum() == 2 * len(board.slots)
    assert board.cells[:4] == ((0, 0), (1, 0), (0, 1), (1, 1))


@settings(max_examples=60)
@given(small_puzzles(), st.integers(0, 99), st.sampled_from([0, 10**9]))
def test_the_verdict_is_that_of_brute_force(puzzle, seed, head_start):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backtrack, "_HEAD_START", head_start)
        backtracker = Backtracker(puzzle, seed)
        status = finish(backtracker, work=2)
    assert (status is Status.SOLVED) == is_solvable(puzzle)
    assert backtracker.advance(10) is status
    if status is Status.SOLVED:
        assert not check_layout(puzzle, backtracker.fullest())


def test_slices_do_not_change_the_search_but_seeds_do():
    puzzle, _ = cut_picture(6, 4, Random(1), colors=1)
    whole, sliced = Backtracker(puzzle), Backtracker(puzzle)
    assert finish(whole) is finish(sliced, work=1) is Status.SOLVED
    assert (whole.fullest(), whole.work) == (sliced.fullest(), sliced.work)
    others = [Backtracker(puzzle, seed) for seed in range(1, 6)]
    assert {finish(other) for other in others} == {Status.SOLVED}
    assert len({other.fullest() for other in others}) > 1


@pytest.mark.parametrize("squares", [False, True])
def test_an_unfinished_search_gives_a_legal_partial_layout(squares):
    puzzle, _ = cut_picture(20, 20, Random(2), squares=squares)
    puzzle = replace(puzzle, whole_dragons=True)
    backtracker = Backtracker(puzzle)
    assert backtracker.advance(3_000) is Status.UNKNOWN
    assert len(backtracker.fullest().placements) > 50
    assert not check_layout(puzzle, backtracker.fullest(), partial=True)


@pytest.mark.parametrize("squares", [False, True])
def test_it_fills_the_gaps_of_a_set_of_many_words(squares):
    puzzle, layout = cut_picture(20, 20, Random(3), squares=squares, colors=8, knobs=True)
    kept = Random(3).sample(layout.placements, len(layout.placements) // 2)
    puzzle = replace(puzzle, given=tuple(kept), whole_dragons=True)
    backtracker = Backtracker(puzzle)
    assert finish(backtracker) is Status.SOLVED
    assert not check_layout(puzzle, backtracker.fullest())


@pytest.mark.parametrize(
    ("at", "rotate"),
    [(("A", 1, 0, 0), True), (("A", -1, 0, 0), True), (("A", 0, 0, 180), False)],
)
def test_a_given_off_the_board_or_wrongly_turned_is_impossible(at, rotate):
    tiles = tuple(Tile(name, (".",) * 6) for name in "AB")
    puzzle = Puzzle(tiles, 2, 2, given=(Placement(*at),), rotate=rotate)
    assert finish(Backtracker(puzzle)) is Status.IMPOSSIBLE


def test_a_sweep_is_planned_only_for_what_fits_its_words():
    def plan(side, **choices):
        return plan_for(BacktrackTables(cut_picture(side, side, Random(4), **choices)[0]))

    assert len(plan(8, squares=True).slots) == 64
    assert plan(9, squares=True) is None
    assert plan(4) is None
