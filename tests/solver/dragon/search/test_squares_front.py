"""The word of open edges has room for the orders that a tight frame needs."""

import math
from dataclasses import replace

import pytest

from benchmarks.peers.framed_sets import framed_squares
from tabletop.solver import Settings
from tabletop.solver.dragon import count_layouts
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.dragon.search.squares import front, kernel, orders, planning
from tabletop.solver.dragon.search.squares.tables import Packer
from tests.solver.dragon.counting.sets import tuned


@pytest.mark.parametrize(("size", "colors", "frame_colors"), [((8, 6), 5, 7), ((8, 8), 7, 8)])
def test_a_tight_frame_is_laid_in_a_better_order_than_a_scan(
    size, colors, frame_colors, monkeypatch
):
    tables = BacktrackTables(framed_squares(*size, 1, colors=colors, frame_colors=frame_colors))
    planned = planning.plan_for(tables).sampled_work(batch=16_384)
    monkeypatch.setattr(orders, "modeled", lambda *_: iter(()))
    assert 4 * planned < planning.plan_for(tables).sampled_work(batch=16_384)


def rim_first(rest):
    rings = [(-max(abs(x - 2), abs(y - 2)), math.atan2(y - 2, x - 2)) for x, y in rest.places]
    yield tuple(sorted(range(len(rings)), key=rings.__getitem__))


@pytest.mark.parametrize("seed", range(6))
def test_two_fields_a_step_count_as_backtracking_does(seed, monkeypatch):
    puzzle = framed_squares(5, 5, seed, colors=4, frame_colors=3 + seed % 2, pairs=seed % 3 == 0)
    with tuned(squares=False):
        expected = count_layouts(puzzle, Settings(workers=1)).answer
    monkeypatch.setattr(front, "_CUTS", front._CUTS[1:])
    monkeypatch.setattr(orders, "plain", rim_first)
    steps = planning.plan_for(BacktrackTables(puzzle)).by_cells.tables.steps
    assert steps[:, kernel.OLDER_MASK].any()
    with tuned():
        count = count_layouts(puzzle, Settings(workers=1)).answer
    assert (count.layouts, count.distinct) == (expected.layouts, expected.distinct) != (0, 0)


def test_blocks_meet_along_a_frame_of_one_color(monkeypatch):
    """Blocks need tiles that all differ, which such corners do only when they may not turn."""

    def by_upright_pairs(rest):
        assert rest.all_differ
        cell = {place: number for number, place in enumerate(rest.places)}
        pairs = [(cell[x, y], cell[x, y + 1]) for y in (0, 2) for x in range(4)]
        packed.append(Packer(rest).pack(pairs))
        yield sum(pairs, ())

    packed, puzzle = [], replace(framed_squares(4, 4, 0, colors=4, frame_colors=1), rotate=False)
    monkeypatch.setattr(orders, "plain", by_upright_pairs)
    search = replace(planning.plan_for(BacktrackTables(puzzle)), by_blocks=packed[0]).search([])
    search.advance(10**9, keep=False)
    with tuned(squares=False):
        assert search.found == count_layouts(puzzle, Settings(workers=1)).answer.layouts > 0
