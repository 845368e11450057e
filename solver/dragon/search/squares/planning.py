"""Choosing how to search a puzzle of squares, by sampling the trees of several fill orders."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tabletop.solver.dragon.search.backtrack.board import ints
from tabletop.solver.dragon.search.backtrack.run import BacktrackRun
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables, Move
from tabletop.solver.dragon.search.squares import orders
from tabletop.solver.dragon.search.squares.blocks import best_blocks
from tabletop.solver.dragon.search.squares.remainder import Remainder, fits_words
from tabletop.solver.dragon.search.squares.run import FillPlan, SquareSearch
from tabletop.solver.dragon.search.squares.tables import Packer

# Planning should cost a small part of the search: sampling one order is worth 100,000 placements.
_GOOD_ENOUGH, _WORTH_MORE_PLANNING, _WORTH_LARGE_SAMPLES = 5e5, 3e7, 2e9
_SAMPLE, _LARGE_SAMPLE = 4096, 16_384
_WIDTHS = (4, 16, 64)
WORTH_COMPARING = 4e9
"""The `FillPlan.cycles` from which it pays to plan for several starts, and take the best."""


class _Rated(NamedTuple):
    work: float
    order: orders.Order
    plan: FillPlan


def plan_for(tables: BacktrackTables, moves: Sequence[Move] = ()) -> FillPlan | None:
    """The best plan found for the givens and `moves`. None where only a `BacktrackRun` will do."""
    if not fits_words(tables):
        return None
    run = BacktrackRun(tables, moves)
    if not run.lay_forced():
        return None
    rest = Remainder(tables, run.state)
    packer, start = Packer(rest), ints([*tables.given, *moves], 2)

    def rate(candidates: Iterable[orders.Order]) -> Iterator[_Rated]:
        for order in candidates:
            if packed := packer.pack([(cell,) for cell in order]):
                slots = tuple(rest.slots[list(order)].tolist())
                plan = FillPlan(start, slots, packed, rest.stock, rest.slack.start)
                yield _Rated(plan.sampled_work(), order, plan)

    rated = []
    for candidate in rate(orders.plain(rest)):
        if candidate.work < _GOOD_ENOUGH:
            return candidate.plan
        rated.append(candidate)
    rated.sort(key=lambda candidate: candidate.work)
    if not rated or rated[0].work < _WORTH_MORE_PLANNING:
        return rated[0].plan if rated else None
    modeled = [one for width in _WIDTHS for one in islice(rate(orders.modeled(rest, width)), 1)]
    batch = _SAMPLE if rated[0].work < _WORTH_LARGE_SAMPLES else _LARGE_SAMPLE
    finalists = [
        (*best_blocks(rest, order, SquareSearch(plan, batch=batch).sample()), plan)
        for _, order, plan in [*rated[:5], *modeled]
    ]
    cycles, blocks, plan = min(finalists, key=lambda finalist: finalist[0])
    by_blocks = packer.pack(blocks) if len(blocks) < len(plan.slots) else None
    return replace(plan, by_blocks=by_blocks, cycles=float(cycles))
