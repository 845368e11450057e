"""How CP-SAT should search a model of the rules. Left to itself, it solves few 36-tile sets."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from tabletop.puzzles.snap.components.tiles import Cell
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.model.variables import Option, Variables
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
FORGETFUL: dict[str, Any] = GUIDED | {
    "minimization_algorithm": "NONE",
    "subsumption_during_conflict_analysis": False,
    "clause_cleanup_period": 200,
    "clause_cleanup_target": 100,
}
"""For a short run, whose learned clauses seldom repay the work of polishing and keeping them."""
COUNTING: dict[str, Any] = LEAN | {
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    "root_lp_iterations": 100_000,
    "num_workers": 1,
}
"""The linear relaxation is on, for a puzzle that fails by a counting argument."""

_NOISE = 0.25
_ON_RIM, _AHEAD, _PER_EDGE_AHEAD = 2.0, 0.5, 1.5


def guide(board: Variables, order: Sequence[Cell], rng: Random) -> None:
    """Fill the cells in order, spending rare labels first, so that the easy tiles end the job.

    Rare labels are best turned to the rim, or to cells that will then use up their mates. An option
    also costs more for each edge that it leaves open, which keeps the laid tiles compact.
    """
    puzzle, rank = board.puzzle, _ranks(order)
    ease = _ease_of_edges(puzzle)
    tile_ease = {name: sum(edges) + rng.gauss(0, _NOISE) for name, edges in ease.items()}

    def priority(option: Option) -> tuple[int, float]:
        turn = min(map(rank.__getitem__, option.cells))
        cost = tile_ease[option.at.tile]
        for (_, facing), edge_ease in zip(option.faces, ease[option.at.tile], strict=True):
            if facing not in rank:
                cost += _ON_RIM * edge_ease
            elif rank[facing] > turn:
                cost += _AHEAD * edge_ease + _PER_EDGE_AHEAD
        return turn, cost

    chosen = [option.chosen for option in sorted(board.options, key=priority)]
    board.model.add_decision_strategy(chosen, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)


def _ease_of_edges(puzzle: Puzzle) -> dict[str, list[float]]:
    """For each edge of each tile, the log of how many free edges it can meet, less the mean."""
    given = {at.tile for at in puzzle.given}
    shown = Counter(label for t in puzzle.tiles if t.name not in given for label in t.edges)
    named = {*puzzle.rim, *(end for join in puzzle.joins for end in (join.first, join.second))}
    logs = {
        tile.name: [
            math.log((1 if (tile.name, c) in named else shown[puzzle.mate(label)]) + 0.5)
            for c, label in enumerate(tile.edges)
        ]
        for tile in puzzle.tiles
    }
    mean = sum(map(sum, logs.values())) / (len(logs) * puzzle.sides)
    return {name: [value - mean for value in edges] for name, edges in logs.items()}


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
