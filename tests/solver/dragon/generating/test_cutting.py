from dataclasses import replace
from random import Random
from statistics import mean, median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap import check_layout, read_layout, read_puzzle, trace_dragons
from tabletop.solver.dragon.generating.cutting import cut_picture
from tests.support import EXAMPLES


@settings(max_examples=100)
@given(st.integers(1, 6), st.integers(1, 6), st.integers(), st.floats(0, 1))
def test_any_picture_has_whole_dragons_and_the_tigers_asked_for(width, height, seed, blank):
    rng = Random(seed)
    squares = bool(width * height % 2 or seed % 2)
    tigers = rng.randint(0, width * height // 2)
    puzzle, layout = cut_picture(
        width, height, rng, squares=squares, tigers=tigers, colors=rng.randint(1, 12), blank=blank
    )
    assert check_layout(replace(puzzle, whole_dragons=True), layout) == []
    assert sum(tile.tiger for tile in puzzle.tiles) == tigers


@pytest.mark.parametrize("seed", range(5))
def test_a_box_sized_set_looks_like_the_game(seed):
    puzzle, layout = cut_picture(9, 8, Random(seed))
    dragons = trace_dragons((puzzle.tile_named[at.tile], at) for at in layout.placements)
    assert 0.38 <= mean(label == "." for tile in puzzle.tiles for label in tile.edges) <= 0.5
    assert all(sum(dragon.color == color for dragon in dragons) >= 3 for color in "RYG")
    assert median(dragon.length for dragon in dragons) <= 3
    assert {dragon.closed for dragon in dragons} == {True, False}
    assert [tile.name for tile in puzzle.tiles if not tile.segments] == ["T1", "T2", "T3"]


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        ((3, 3), {}, "odd number of cells"),
        ((2, 2), {"tigers": 3}, "tigers must be from 0 to 2"),
        ((2, 2), {"colors": 0}, "colors must be from 1 to 12"),
        ((200, 200), {}, "limit"),
    ],
)
def test_pictures_that_cannot_be(size, options, cause):
    with pytest.raises(InputError, match=cause):
        cut_picture(*size, Random(0), **options)


def test_the_example_was_cut_from_its_layout():
    puzzle = read_puzzle(EXAMPLES / "dragons.tiles").puzzle
    layout = read_layout(EXAMPLES / "dragons.layout", puzzle)
    assert check_layout(replace(puzzle, whole_dragons=True), layout) == []
    assert (len(puzzle.tiles), sum(tile.tiger for tile in puzzle.tiles)) == (36, 3)
