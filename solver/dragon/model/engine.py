"""The CP-SAT engine: short and ever longer runs of the whole model, in turns with windows.

Only the whole model proves anything. The windows give the fullest layout when time runs out.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, cycle, repeat
from random import Random

from tabletop.puzzles.snap.components.tiles import Cell, Placement
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.analysis.kinds import kinds_of
from tabletop.solver.dragon.model.constraints import (
    MAX_OPTIONS,
    Constraints,
    OutOfTimeError,
    check_model_size,
)
from tabletop.solver.dragon.model.dragons import lead_to_heads_and_tails
from tabletop.solver.dragon.model.strategy import (
    GUIDED,
    break_board_turns,
    enumerate_rules,
    guide,
    solve_rules,
)
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.parallel import run_together

ENGINE = "cpsat"

_SHORT_CONFLICTS = 600
_FIRST_LONG_CONFLICTS = 5_000
_LONG_CONFLICTS_PER_SHORT_RUN = 1_500
_WINDOW_CELLS, _WINDOW_CONFLICTS = 16, 300
_FEW_TILES = 18
"""With no more free tiles than this, the first runs nearly always settle the puzzle."""


def solve_with_cpsat(puzzle: Puzzle, budget: Budget) -> Result[Layout]:
    """A layout, a proof that there is none, or the fullest one when the budget ends."""
    options = check_model_size(puzzle, kinds_of(puzzle))
    if check_layout(puzzle, _given_layout(puzzle), partial=True):
        return budget.result(Status.IMPOSSIBLE, None, ENGINE)
    race = budget.part()
    # Each lane holds a model of its own.
    lanes = min(budget.workers, MAX_OPTIONS // max(options, 1))
    endings = run_together([_Lane(puzzle, race, number).run for number in range(lanes)], race)
    status, layout = max(endings, key=lambda e: (e[0] is not Status.UNKNOWN, len(e[1].placements)))
    return budget.result(status, None if status is Status.IMPOSSIBLE else layout, ENGINE)


def try_briefly(puzzle: Puzzle, budget: Budget) -> tuple[Status, Layout | None]:
    """One short attempt, for a puzzle whose given tiles are legal. A layout comes if `SOLVED`."""
    check_model_size(puzzle, kinds_of(puzzle))
    with suppress(OutOfTimeError):
        lane = _Lane(puzzle, budget, 0)
        return lane.attempt(_rules(puzzle, budget), growing_square(puzzle, 0), _WINDOW_CONFLICTS)
    return Status.UNKNOWN, None


def each_layout(puzzle: Puzzle, budget: Budget, found: Callable[[Layout], None]) -> bool:
    """Pass on every layout, and say whether that was finished.

    One comes more than once only when a forbidden join names a tile that has a look-alike.
    """
    kinds = kinds_of(puzzle)
    check_model_size(puzzle, kinds)
    if check_layout(puzzle, _given_layout(puzzle), partial=True):
        return True

    # The clauses for whole dragons have free variables, which would repeat each layout.
    def pass_on(layout: Layout) -> bool:
        if not (puzzle.whole_dragons and _breaks_a_dragon(puzzle, layout)):
            found(layout)
        return True

    try:
        rules = Constraints(puzzle, kinds, budget)
    except OutOfTimeError:
        return False
    guide(rules, growing_square(puzzle, 0), Random(budget.settings.seed))
    return enumerate_rules(rules, budget, pass_on)


class _Lane:
    """One thread's attempts. Each ends by its count of conflicts, so that a seed repeats."""

    def __init__(self, puzzle: Puzzle, budget: Budget, number: int) -> None:
        self._puzzle, self._budget, self._number = puzzle, budget, number
        self._rng = Random(f"{budget.settings.seed}/{number}")
        self._fullest = _given_layout(puzzle)

    def run(self) -> tuple[Status, Layout]:
        status = Status.UNKNOWN
        with suppress(OutOfTimeError):
            status = self._attempts()
            self._budget.cancel()
        return status, self._fullest

    def _attempts(self) -> Status:
        """A loose set falls to one lucky short run, and a tight one or a proof to one long run."""
        puzzle = self._puzzle
        orders = cycle([growing_square(puzzle, (self._number + turn) % 4) for turn in range(4)])
        whole, conflicts = None, _FIRST_LONG_CONFLICTS
        while True:
            if whole or len(puzzle.tiles) - len(puzzle.given) > _FEW_TILES:
                self._window_by_window(next(orders))
            if self._is_solved:
                return Status.SOLVED
            whole = whole or _rules(puzzle, self._budget)
            short_runs = repeat(_SHORT_CONFLICTS, conflicts // _LONG_CONFLICTS_PER_SHORT_RUN)
            for limit in chain(short_runs, [conflicts]):
                status, _ = self.attempt(whole.copy(), next(orders), limit)
                if status is not Status.UNKNOWN:
                    return status
            conflicts *= 2

    @property
    def _is_solved(self) -> bool:
        return len(self._fullest.placements) == len(self._puzzle.tiles)

    def _window_by_window(self, order: Sequence[Cell]) -> None:
        """Fill the next few cells, and keep the first half of that, which is known to go on.

        After a failure the windows shrink, and a cell that nothing fits stays empty.
        """
        laid, size = self._puzzle.given, _WINDOW_CELLS
        empty = self._uncovered(order, laid)
        while empty and not self._is_solved:
            window = empty[:size]
            rules = _rules(replace(self._puzzle, given=laid), self._budget, window)
            _, layout = self.attempt(rules, order, _WINDOW_CONFLICTS)
            if layout:
                ahead = set(window[: (len(window) + 1) // 2])
                new = layout.placements[len(laid) :]
                laid += tuple(at for at in new if not ahead.isdisjoint(self._cells(at)))
                empty = self._uncovered(empty, laid)
            elif size > 1:
                size //= 4
            else:
                del empty[0]

    def attempt(
        self, rules: Constraints, order: Sequence[Cell], conflicts: int
    ) -> tuple[Status, Layout | None]:
        rules.check_time()
        guide(rules, order, self._rng)
        break_board_turns(rules, order)
        status, layout = solve_rules(
            rules, self._budget, max_number_of_conflicts=conflicts, **GUIDED
        )
        if layout and len(layout.placements) > len(self._fullest.placements):
            self._fullest = layout
        return Status.SOLVED if layout else status, layout

    def _uncovered(self, cells: Sequence[Cell], laid: Sequence[Placement]) -> list[Cell]:
        covered = {cell for at in laid for cell in self._cells(at)}
        return [cell for cell in cells if cell not in covered]

    def _cells(self, at: Placement) -> tuple[Cell, ...]:
        return self._puzzle.lay(at).cells


def _rules(puzzle: Puzzle, budget: Budget, window: Sequence[Cell] | None = None) -> Constraints:
    rules = Constraints(puzzle, kinds_of(puzzle), budget, window)
    if puzzle.whole_dragons:
        lead_to_heads_and_tails(rules)
    return rules


def _given_layout(puzzle: Puzzle) -> Layout:
    return Layout(puzzle.width, puzzle.height, puzzle.given)


def _breaks_a_dragon(puzzle: Puzzle, layout: Layout) -> bool:
    return any(fault.rule == "king.dragon" for fault in check_layout(puzzle, layout))
