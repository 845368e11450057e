"""How CP-SAT should search a model of the rules. Left to itself, it solves few 36-tile sets."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from tabletop.puzzles.snap.components.tiles import Cell
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.model.variables import Variables
from tabletop.solver.runtime.cpsat import cp_model

# Presolve has given false proofs. It also costs more than it saves here, as do the other four.
LEAN: dict[str, Any] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}
GUIDED: dict[str, Any] = LEAN | {"search_branching": cp_model.FIXED_SEARCH, "num_workers": 1}
"""One worker follows the order that `guide` gives."""
HASTY: dict[str, Any] = GUIDED | {
    "minimization_algorithm": "NONE",
    "binary_minimization_algorithm": "NO_BINARY_MINIMIZATION",
    "subsumption_during_conflict_analysis": False,
    "clause_cleanup_period": 300,
}
"""A short run ends before shorter learned clauses could repay the work of shortening them."""
COUNTING: dict[str, Any] = LEAN | {
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    "root_lp_iterations": 100_000,
    "num_workers": 1,
}
"""The linear relaxation is on, for a puzzle that fails by a counting argument."""

_NOISE = 0.25


def tile_ease(puzzle: Puzzle) -> dict[str, float]:
    """For each tile, the log of how many edges of the free tiles match each of its own, summed."""
    given = {at.tile for at in puzzle.given}
    shown = Counter(label for t in puzzle.tiles if t.name not in given for label in t.edges)
    return {
        tile.name: sum(math.log(shown[puzzle.mate(label)] + 0.5) for label in tile.edges)
        for tile in puzzle.tiles
    }


def guide(board: Variables, order: Sequence[Cell], rng: Random) -> None:
    """Fill the cells in order, trying tiles with rare labels first: the easy ones end the job."""
    ease = {name: value + rng.gauss(0, _NOISE) for name, value in tile_ease(board.puzzle).items()}
    rank, options = _ranks(order), board.options
    first = {cells: min(map(rank.__getitem__, cells)) for cells in {o.cells for o in options}}
    keys = [(first[option.cells], ease[option.at.tile]) for option in options]
    # `add_decision_strategy` would make an expression of each, which costs as much as a short run.
    strategy = board.model.proto.search_strategy.add()
    strategy.variables.extend(sorted(range(len(options)), key=keys.__getitem__))
    strategy.domain_reduction_strategy = cp_model.SELECT_MAX_VALUE


def break_board_turns(board: Variables, order: Sequence[Cell]) -> None:
    """With a border, keep the tile that fits the fewest spots near the start of the order.

    A turned layout is a layout too. Without a border this would only hide solutions, since no
    tile's place is known early.
    """
    puzzle = board.puzzle
    alone = [board.of_tile[name] for name, group in board.groups.items() if len(group.tiles) == 1]
    if puzzle.border is None or puzzle.given or not puzzle.rotate or not alone:
        return
    right, bottom = puzzle.width - 1, puzzle.height - 1
    turns: list[Callable[[int, int], Cell]] = [lambda x, y: (right - x, bottom - y)]
    if right == bottom:
        turns += [lambda x, y: (bottom - y, x), lambda x, y: (y, right - x)]
    rank = _ranks(order)
    for option in min(alone, key=len):
        earliest = min(rank[turn(*cell)] for turn in turns for cell in option.cells)
        if earliest < min(rank[cell] for cell in option.cells):
            board.model.add_bool_or([~option.chosen])


def _ranks(order: Sequence[Cell]) -> Mapping[Cell, int]:
    return {cell: index for index, cell in enumerate(order)}
