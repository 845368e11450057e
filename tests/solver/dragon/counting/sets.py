"""Puzzles with known counts, and a way to force each search on small ones."""

from contextlib import contextmanager
from itertools import product
from random import Random

import pytest

from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.counting import task_runner as counter


def blank_dominoes(width, height):
    """Its layouts are the domino tilings of the rectangle."""
    tiles = tuple(Tile(f"T{n}", (".",) * 6) for n in range(width * height // 2))
    return Puzzle(tiles, width, height)


def macmahon_squares():
    """Every way to color a square's edges in three colors: 106,624 layouts in a blue border."""
    looks = {min(e[n:] + e[:n] for n in range(4)) for e in product("BGR", repeat=4)}
    return Puzzle(tuple(Tile("".join(e), e) for e in sorted(looks)), 6, 4, border="B")


def framed_squares(width, height, seed, *, colors=2, pairs=False):
    """A set in the style of Eternity II: a border, colors for the frame, and others inside."""
    rng, paint, tiles = Random(seed), {}, []
    for x, y in product(range(width), range(height)):
        edges = []
        for u, v in (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y):
            framing = (x == u and x in (0, width - 1)) or (y == v and y in (0, height - 1))
            color = str(rng.randrange(2) + 1 if framing else rng.randrange(colors) + 3)
            signs = rng.sample("+-", 2) if pairs else ("", "")
            own, facing = paint.setdefault(frozenset([(x, y), (u, v)]), (color, signs))
            inside = 0 <= u < width and 0 <= v < height
            edges.append(own + facing[(x, y) < (u, v)] if inside else "0")
        tiles.append(Tile(f"{x}/{y}", tuple(edges)))
    return Puzzle(tuple(tiles), width, height, border="0")


@contextmanager
def tuned(*, sweep=True, slice_work=None):
    """Skip the first look that finishes small puzzles; maybe split tasks after very little work."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counter, "_QUICK_LOOK", 0)
        if not sweep:
            patch.setattr(counter, "plan_for", lambda *_: None)
        if slice_work:
            patch.setattr(counter, "WALK_SLICE", slice_work)
            patch.setattr(counter, "SWEEP_SLICE", slice_work)
        yield
