"""Puzzles whose best boards have mismatches."""

from dataclasses import replace

from benchmarks.peers.make_board import make_board
from tabletop.puzzles.snap import parse_puzzle
from tests.solver.dragon.small_puzzles import randoms, small_puzzle, with_typo


def spoiled(rng, most_tiles):
    more = rng.random() < 0.5
    puzzle = small_puzzle(rng, most_tiles=most_tiles, whole_dragons=False, joins=more, spare=more)
    if puzzle.border and rng.random() < 0.3:
        puzzle = replace(puzzle, border=None)
    for _ in range(rng.choice([0, 1, 2, 4])):
        puzzle = with_inner_typo(puzzle, rng)
    return puzzle


def spoiled_puzzles(most_tiles):
    """With every option. Most keep their border, so that few have no board at all."""
    return randoms.map(lambda rng: spoiled(rng, most_tiles))


def with_inner_typo(puzzle, rng):
    typed = with_typo(puzzle, rng)
    pairs = zip(puzzle.tiles, typed.tiles, strict=True)
    lost = any(a.edges.count(puzzle.border) > b.edges.count(puzzle.border) for a, b in pairs)
    return puzzle if lost else typed


def bordered(seed, side, rim_colors, inner_colors):
    return parse_puzzle(make_board(seed, side, rim_colors, inner_colors)).puzzle
