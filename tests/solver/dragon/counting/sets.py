"""Puzzles with known counts, and a way to force each search on small ones."""

from contextlib import contextmanager
from itertools import product

import pytest

from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.counting import task_runner
from tabletop.solver.dragon.search import small
from tabletop.solver.dragon.search.squares import blocks, orders, planning, splitting
from tests.solver.dragon.small_puzzles import any_puzzles


def _has_few_layouts(puzzle):
    search = small.SmallSearch(puzzle)
    return all(search.work < 700 for _ in search.layouts()) and search.work < 700


few_layouts = any_puzzles().filter(_has_few_layouts)
"""Puzzles with every condition, on which brute force is quick."""


def blank_dominoes(width, height):
    """Its layouts are the domino tilings of the rectangle."""
    tiles = tuple(Tile(f"T{n}", (".",) * 6) for n in range(width * height // 2))
    return Puzzle(tiles, width, height)


def macmahon_squares():
    """Every way to color a square's edges in three colors: 106,624 layouts in a blue border."""
    looks = {min(e[n:] + e[:n] for n in range(4)) for e in product("BGR", repeat=4)}
    return Puzzle(tuple(Tile("".join(e), e) for e in sorted(looks)), 6, 4, border="B")


@contextmanager
def kernels_only():
    """Small puzzles go to the kernels, as larger ones do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(small, "_MOST_TILES", {4: 0, 6: 0})
        yield patch


@contextmanager
def tuned(*, squares=True, slice_work=None):
    """Skip the first look that finishes small puzzles; maybe split tasks after very little work."""
    with kernels_only() as patch:
        patch.setattr(task_runner, "_QUICK_LOOK", 0)
        if not squares:
            patch.setattr(task_runner, "plan_for", lambda *_: None)
        if slice_work:
            patch.setattr(task_runner, "BACKTRACK_SLICE", slice_work)
            patch.setattr(task_runner, "SQUARES_SLICE", slice_work)
        yield


@contextmanager
def as_if_long():
    """Plan the squares search as for a long job: with blocks of cells, and the best corner."""
    with pytest.MonkeyPatch.context() as patch:
        for name in "_GOOD_ENOUGH", "_WORTH_MORE_PLANNING":
            patch.setattr(planning, name, 0)
        for module in task_runner, splitting:
            patch.setattr(module, "WORTH_COMPARING", 0)
        patch.setattr(splitting, "_WORTH_SPLITTING", 1)
        patch.setattr(planning, "_SAMPLE", 64)
        patch.setattr(orders, "modeled", lambda *_: [])
        patch.setattr(blocks, "_FEWEST_SUBTREES", 1)
        patch.setattr(blocks, "_PACKING", 0)
        yield
