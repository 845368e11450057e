"""The beam for the fewest mismatches. One that is never cut short is an exact search."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.peers.make_set import make_set
from tabletop.puzzles.snap import Puzzle, Tile, parse_puzzle, score_layout
from tabletop.solver.dragon.search.mismatch.beam import one_pass, plan
from tabletop.solver.dragon.search.mismatch.beam.tables import FitTables
from tests.solver.dragon.fitting.boards import bordered, spoiled_puzzles
from tests.solver.dragon.fitting.by_brute_force import broken_rules, most_matched


def beam_layout(puzzle, width, orientation=0, most=1_000, threads=1):
    tables = FitTables(puzzle, orientation, Random(0))
    with ThreadPoolExecutor(threads) as pool:
        beam = one_pass.FitPass(tables, width, threads, pool)
        for _ in tables.steps:
            beam.advance(width, most, lambda: False)
    return beam.best() if beam.size else None


@settings(max_examples=60)
@given(spoiled_puzzles(most_tiles=4), st.integers(0, plan.ORIENTATIONS - 1))
def test_a_wide_beam_finds_the_optimum_and_nothing_better(puzzle, orientation):
    if broken_rules(puzzle, puzzle.given_layout, partial=True):
        return
    if puzzle.tiles_needed == len(puzzle.given):
        return
    if puzzle.tiles_needed < len(puzzle.tiles):
        puzzle = replace(puzzle, joins=(), rim=(), border=None)
    most = most_matched(puzzle)
    among_givens = len(score_layout(puzzle, puzzle.given_layout).mismatches)
    layout = beam_layout(puzzle, 5_000, orientation)
    assert (layout is None) == (most is None)
    if layout is None:
        return
    assert not broken_rules(puzzle, layout)
    # Saving the border for the outer cells may cost joins.
    assert score_layout(puzzle, layout).matched == most or puzzle.border is not None
    if (fewer := puzzle.join_count - most - among_givens - 1) >= 0:
        assert beam_layout(puzzle, 5_000, orientation, most=fewer) is None


@pytest.mark.parametrize("threads", [1, 3])
def test_a_large_board_is_traced_back_through_the_pruned_history(threads, monkeypatch):
    monkeypatch.setattr(one_pass, "_LEAST_STATES_TO_SHARE", 0)
    puzzle = bordered(1, 16, 5, 17)
    layout = beam_layout(puzzle, 4_000, threads=threads)
    assert not broken_rules(puzzle, layout)
    # A beam that only counts mismatches reaches about 454 at this width.
    assert score_layout(puzzle, layout).matched >= 457


@pytest.mark.parametrize("orientation", range(plan.ORIENTATIONS))
def test_dominoes_are_laid_half_by_half_from_any_corner(orientation):
    puzzle = parse_puzzle(make_set("dense", 1)).puzzle
    layout = beam_layout(puzzle, 2_000, orientation)
    assert not broken_rules(puzzle, layout)
    assert len(score_layout(puzzle, layout).mismatches) <= 6


def test_labels_too_plentiful_to_tally_are_not_tallied():
    puzzle = bordered(1, 30, 1, 2)
    assert FitTables(puzzle, 0, Random(0)).rules.stride == 0
    assert not broken_rules(puzzle, beam_layout(puzzle, 16))


def test_a_narrow_beam_gets_through_a_large_board_of_dominoes():
    rng = Random(1)
    tiles = [Tile(f"T{index}", tuple(rng.choices("ABCDEFGHIJ", k=6))) for index in range(200)]
    puzzle = Puzzle(tuple(tiles), 20, 20)
    assert score_layout(puzzle, beam_layout(puzzle, 256)).matched > 450


def test_any_tally_is_an_index_into_the_table_of_worth():
    tables = FitTables(parse_puzzle(make_set("dense", 1)).puzzle, 0, Random(0))
    assert len(tables.level(0, 9).worth) == 1 << 8 * tables.root.itemsize
