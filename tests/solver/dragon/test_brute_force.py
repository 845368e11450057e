"""The yardstick of the engines, held to counts that can be worked out on paper."""

from random import Random

import pytest

from tabletop.puzzles.snap.components.tiles import Placement, Tile
from tabletop.puzzles.snap.rules.puzzle import Join, Puzzle
from tests.solver.dragon.brute_force import counts, is_solvable
from tests.solver.dragon.small_puzzles import small_puzzle


def puzzle_of(edges, width, height, **options):
    tiles = tuple(Tile(f"T{n}", tuple(word)) for n, word in enumerate(edges.split(), 1))
    return Puzzle(tiles, width, height, **options)


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (puzzle_of("RGYB", 1, 1), (4, 1)),
        (puzzle_of("RGRG", 1, 1), (2, 1)),
        (puzzle_of("RGYB", 1, 1, rotate=False), (1, 1)),
        (puzzle_of(".... .... .... ....", 2, 2), (1, 1)),
        # Blank dominoes have only their outlines: the three tilings of 3x2, two of them alike.
        (puzzle_of("...... ...... ......", 3, 2), (3, 2)),
        (puzzle_of("R... R...", 2, 1, border="."), (1, 1)),
        (puzzle_of("R... G...", 2, 1, border="."), (0, 0)),
        (puzzle_of("R... R...", 2, 1, joins=(Join(("T1", 0), ("T2", 0)),)), (1, 1)),
        (puzzle_of("R... ....", 2, 1, rim=(("T1", 0),)), (6, 3)),
        (puzzle_of("RRRR GGGG RRRR", 1, 1, spare=True), (2, 2)),
        (puzzle_of("RRRR GGGG", 1, 1, spare=True, rim=(("T2", 0),)), (1, 1)),
        (puzzle_of("RGYB", 1, 1, given=(Placement("T1", 0, 0, 90),)), (1, 1)),
        (puzzle_of("R... R...", 2, 1, border=".", forbidden=(Join(("T1", 0), ("T2", 0)),)), (0, 0)),
    ],
)
def test_counts_by_hand(puzzle, expected):
    assert counts(puzzle) == expected


def test_small_puzzles_reach_both_verdicts_with_every_option():
    plain = puzzle_of("....", 1, 1)
    options = ("given", "forbidden", "border", "rotate", "whole_dragons", "match")
    seen = set()
    for seed in range(120):
        puzzle = small_puzzle(Random(seed), most_tiles=4)
        used = [name for name in options if getattr(puzzle, name) != getattr(plain, name)]
        seen |= {(feature, is_solvable(puzzle)) for feature in (*used, puzzle.sides)}
    assert seen == {(feature, ok) for feature in (*options, 4, 6) for ok in (True, False)}
