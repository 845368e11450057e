from dataclasses import replace
from itertools import cycle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.peers.framed_sets import framed_squares, mistyped
from benchmarks.peers.make_set import make_set
from tabletop.puzzles.snap import parse_puzzle
from tabletop.puzzles.snap.components.tiles import Placement, Tile
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon import count_layouts
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.dragon.search import complete
from tabletop.solver.dragon.search.backtrack.board import NONE, board_of
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.dragon.search.complete import Backtracker, SharedProof
from tabletop.solver.dragon.search.squares.planning import plan_for
from tabletop.solver.dragon.search.squares.splitting import parts_of, plans_for_a_layout
from tabletop.solver.result import Status
from tests.solver.dragon.brute_force import is_solvable
from tests.solver.dragon.counting.sets import as_if_long, few_layouts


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
@given(few_layouts, st.integers(0, 99), st.sampled_from([0, 10**9]))
def test_the_verdict_is_that_of_brute_force(puzzle, seed, head_start):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(complete, "_HEAD_START", head_start)
        backtracker = Backtracker(puzzle, seed)
        status = finish(backtracker, work=2)
    assert (status is Status.SOLVED) == is_solvable(puzzle)
    assert backtracker.advance(10) is status
    if status is Status.SOLVED:
        assert not check_layout(puzzle, backtracker.fullest())


def in_turns(puzzle, workers, work):
    """The verdict of workers that share one proof, and the workers."""
    proof = SharedProof(puzzle, 0, workers)
    backtrackers = [Backtracker(puzzle, proof=proof) for _ in range(workers)]
    statuses = (backtracker.advance(work) for backtracker in cycle(backtrackers))
    return next(status for status in statuses if status is not Status.UNKNOWN), backtrackers


@settings(max_examples=40)
@given(few_layouts, st.sampled_from([0, 10**9]))
def test_workers_that_share_a_proof_give_the_verdict_of_brute_force(puzzle, head_start):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(complete, "_HEAD_START", head_start)
        assert (in_turns(puzzle, 3, 2)[0] is Status.SOLVED) == is_solvable(puzzle)


def test_no_branch_is_lost_when_a_worker_hands_back_its_part():
    """Each of these has hardly a second layout, and with the tiles unturned no symmetry helps."""
    for seed in range(10):
        puzzle = framed_squares(3, 3, seed, colors=9, frame_colors=9)
        assert in_turns(replace(puzzle, rotate=False), 12, 1)[0] is Status.SOLVED


def test_every_branch_that_is_handed_back_is_searched(monkeypatch):
    handed, begun = [], []

    class Watched(complete.BacktrackRun):
        def __init__(self, tables, moves):
            super().__init__(tables, moves)
            begun.append(moves)

        def hand_back(self):
            handed.extend(branches := super().hand_back())
            return branches

    monkeypatch.setattr(complete, "BacktrackRun", Watched)
    puzzle = mistyped(parse_puzzle(make_set("rainbow", 1, 8, 6)).puzzle)
    assert in_turns(puzzle, 3, 200)[0] is Status.IMPOSSIBLE
    assert handed
    assert sorted(begun) == sorted([[], *handed])


def test_workers_split_the_backtracking_without_repeating_it():
    puzzle = mistyped(parse_puzzle(make_set("rainbow", 1, 8, 6)).puzzle)
    (alone, (one,)), (together, three) = in_turns(puzzle, 1, 200), in_turns(puzzle, 3, 200)
    assert alone is together is Status.IMPOSSIBLE
    assert one.work <= sum(each.work for each in three) < 1.1 * one.work
    assert min(each.work for each in three) > one.work / 6


@pytest.mark.parametrize("size", [(5, 5), (6, 4), (4, 6)])
@pytest.mark.parametrize("seed", range(3))
def test_the_parts_of_the_squares_search_hold_a_turn_of_every_layout(size, seed):
    puzzle = framed_squares(*size, seed, colors=6, frame_colors=3)
    with as_if_long():
        plans = plans_for_a_layout(BacktrackTables(puzzle))
        searches = [plan.search(moves) for plan in plans for moves in parts_of(plan, 2)]
    for search in searches:
        search.advance(10**9, keep=False)
    assert len(searches) > 2
    assert all(len(plan.start) == 1 for plan in plans)
    assert sum(search.found for search in searches) >= count_layouts(puzzle).answer.distinct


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


def test_the_squares_search_is_planned_only_for_what_fits_its_words():
    def plan(side, **choices):
        return plan_for(BacktrackTables(cut_picture(side, side, Random(4), **choices)[0]))

    assert len(plan(8, squares=True).slots) == 64
    assert plan(9, squares=True) is None
    assert plan(4) is None
