"""Private labels say what `joins` and `rim` say."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.analysis.private_labels import inner_labels, with_private_labels
from tests.solver.dragon.brute_force import all_layouts, is_solvable, picture_of
from tests.solver.dragon.small_puzzles import randoms, small_puzzle, small_puzzles


def keeps_what_labels_leave_open(puzzle, layout):
    on_rim = {
        label
        for at in layout.placements
        for (_, (x, y)), label in puzzle.lay(at).shown
        if not (0 <= x < puzzle.width and 0 <= y < puzzle.height)
    }
    laid = {at.tile for at in layout.placements}
    return on_rim.isdisjoint(inner_labels(puzzle)) and puzzle.required_tiles <= laid


@settings(max_examples=80)
@given(randoms, st.booleans())
def test_the_labels_allow_the_same_pictures(rng, spare):
    puzzle = small_puzzle(rng, most_tiles=5, joins=True, spare=spare)
    relabeled = with_private_labels(puzzle)
    assert relabeled.required_tiles == puzzle.required_tiles
    # With a border, a rim edge keeps its label, and only `rim` tells a spare look-alike from it.
    rim = puzzle.rim if puzzle.spare and puzzle.border else ()
    by_labels = all_layouts(replace(relabeled, joins=(), rim=rim)).values()
    kept = [layout for layout in by_labels if keeps_what_labels_leave_open(relabeled, layout)]
    assert {picture_of(puzzle, layout.placements) for layout in kept} == set(all_layouts(puzzle))


@given(small_puzzles(most_tiles=5, joins=True, spare=True))
def test_an_obstacle_is_a_proof(puzzle):
    assert not (obstacle(puzzle) and is_solvable(puzzle))
