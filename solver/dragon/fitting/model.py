"""The most matched joins by CP-SAT. It shares nothing with the search, so each checks the other."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.fitting.best import BestFit
from tabletop.solver.dragon.fitting.lenient import LenientModel
from tabletop.solver.dragon.model.branching import GUIDED, LEAN, break_board_turns, guide
from tabletop.solver.dragon.model.groups import Group, each_alone, look_alikes
from tabletop.solver.dragon.model.runs import OutOfTimeError
from tabletop.solver.dragon.model.variables import INSIDE, Variables, face_name
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model, run_model
from tabletop.solver.settings import Settings

_FIRST_CONFLICTS = 1_000
_GROWTH = 4
_MOST_CONFLICTS = 1 << 40


def fit_model(puzzle: Puzzle) -> cp_model.CpModel:
    """The model whose optimum is the most matched joins. It breaks no symmetry."""
    return _built(puzzle, each_alone(puzzle), Budget(Settings(time_limit=None))).model


def fit_with_cpsat(best: BestFit, start: Layout | None, budget: Budget) -> None:
    """Take turns, in ever longer runs, at raising the score and at lowering the bound."""
    puzzle, conflicts = best.puzzle, _FIRST_CONFLICTS
    with suppress(OutOfTimeError):
        lenient = _built(puzzle, look_alikes(puzzle), budget)
        if start and not best.fit:
            onward = replace(puzzle, given=start.placements)
            board = _built(onward, look_alikes(onward), budget).board
            _run(board, best, budget, conflicts, LEAN)
        break_board_turns(lenient.board, growing_square(puzzle, 0))
        while not (best.proved or budget.exhausted) and conflicts < _MOST_CONFLICTS:
            _raise_the_score(lenient, best, budget, conflicts)
            _lower_the_bound(lenient, best, budget, _GROWTH * conflicts)
            conflicts *= _GROWTH


def _raise_the_score(lenient: LenientModel, best: BestFit, budget: Budget, conflicts: int) -> None:
    """Optimize over the boards that are better than the best."""
    board = lenient.board.copy()
    board.model.add_linear_constraint(lenient.mismatches, best.least, best.fewest - 1)
    status, solver = _run(board, best, budget, conflicts, LEAN)
    if status is Status.IMPOSSIBLE:
        best.least = best.fewest
    elif status is not Status.UNKNOWN:
        best.least = max(
            best.least, best.puzzle.join_count - math.ceil(solver.best_objective_bound)
        )


def _lower_the_bound(lenient: LenientModel, best: BestFit, budget: Budget, conflicts: int) -> None:
    """Ask for a board that meets the bound, and lower the bound after each refusal."""
    while not best.proved:
        board = lenient.board.copy()
        board.model.add(lenient.mismatches <= best.least)
        board.model.clear_objective()
        guide(board, growing_square(best.puzzle, 0), Random(budget.settings.seed))
        if _run(board, best, budget, conflicts, GUIDED)[0] is not Status.IMPOSSIBLE:
            return
        best.least += 1


def _run(
    board: Variables, best: BestFit, budget: Budget, conflicts: int, parameters: dict[str, Any]
) -> tuple[Status, cp_model.CpSolver]:
    offering = _Offer(board, best)
    return run_model(board.model, budget, offering, max_number_of_conflicts=conflicts, **parameters)


class _Offer(cp_model.CpSolverSolutionCallback):
    def __init__(self, board: Variables, best: BestFit) -> None:
        super().__init__()
        self._board, self._best = board, best

    def on_solution_callback(self) -> None:
        self._best.offer(self._board.layout(self))


def _built(puzzle: Puzzle, groups: Sequence[Group], budget: Budget) -> LenientModel:
    lenient = LenientModel(puzzle, groups, budget, border_holds=True)
    matched = lenient.model.new_int_var(0, puzzle.join_count, "matched")
    lenient.model.add(matched + lenient.mismatches == puzzle.join_count)
    lenient.model.maximize(matched)
    _count_labels(lenient, matched)
    return lenient


def _count_labels(lenient: LenientModel, matched: cp_model.IntVar) -> None:
    """An implied constraint: a label is in no more matched joins than its edges can make."""
    model, puzzle = lenient.model, lenient.board.puzzle
    carrying = defaultdict(list)
    for face, miss in lenient.misses.items():
        there, carried = lenient.shows[face[::-1]], []
        for label, shows in lenient.shows[face].items():
            if label == INSIDE:
                carried.append(shows)
            elif (mate := puzzle.mate(label)) in there:
                carried.append(model.new_bool_var(f"edge[{face_name(face)}]={label}"))
                model.add_bool_and([shows, there[mate]]).only_enforce_if(carried[-1])
                carrying[min(label, mate)].append(carried[-1])
        model.add_exactly_one([miss, *carried])
    inside = Counter(label for tile in puzzle.tiles for label in tile.edges)
    if puzzle.border is not None:
        inside[puzzle.border] -= 2 * (puzzle.width + puzzle.height)
        model.add_bool_or([inside[puzzle.border] >= 0])
    joins = []
    for label, carries in carrying.items():
        mate = puzzle.mate(label)
        most = inside[label] // 2 if mate == label else min(inside[label], inside[mate])
        joins.append(model.new_int_var(0, max(0, most), f"joins[{label}]"))
        model.add(joins[-1] == cp_model.LinearExpr.sum(carries))
    model.add(matched == cp_model.LinearExpr.sum(joins))
