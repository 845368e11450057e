"""Sets of squares with a border, and a way to spoil any set."""

from dataclasses import replace
from itertools import product
from random import Random

from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.rules.puzzle import Puzzle


def framed_squares(width, height, seed, *, colors=2, frame_colors=2, pairs=False):
    """A set in the style of Eternity II: a border, colors for the frame, and others inside."""
    rng, paint, tiles = Random(seed), {}, []
    for x, y in product(range(width), range(height)):
        edges = []
        for u, v in (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y):
            framing = (x == u and x in (0, width - 1)) or (y == v and y in (0, height - 1))
            color = str(
                rng.randrange(frame_colors if framing else colors)
                + 1
                + frame_colors * (not framing)
            )
            signs = rng.sample("+-", 2) if pairs else ("", "")
            own, facing = paint.setdefault(frozenset([(x, y), (u, v)]), (color, signs))
            inside = 0 <= u < width and 0 <= v < height
            edges.append(own + facing[(x, y) < (u, v)] if inside else "0")
        tiles.append(Tile(f"{x}/{y}", tuple(edges)))
    return Puzzle(tuple(tiles), width, height, border="0")


def mistyped(puzzle):
    """Two edges of an inner tile change places, which keeps the counts of labels."""
    tile = next(t for t in puzzle.tiles if puzzle.border not in t.edges and len(set(t.edges)) > 3)
    wrong = Tile(tile.name, (tile.edges[1], tile.edges[0], *tile.edges[2:]))
    return replace(puzzle, tiles=tuple(wrong if t is tile else t for t in puzzle.tiles))
