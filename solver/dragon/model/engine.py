"""The CP-SAT engine: short and ever longer runs of the whole model, in turns with windows.

Only the whole model proves anything. The windows give the fullest layout when time runs out.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, cycle, repeat
from random import Random

from tabletop.puzzles.snap.components.tiles import Cell
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.analysis.looseness import has_many_layouts
from tabletop.solver.dragon.model.branching import COUNTING, GUIDED, HASTY, break_board_turns, guide
from tabletop.solver.dragon.model.groups import look_alikes
from tabletop.solver.dragon.model.implied import IMPLIED
from tabletop.solver.dragon.model.runs import (
    LAZY_RULES,
    RULES_BUT_DRAGONS,
    OutOfTimeError,
    build_within,
    find_layout,
    list_layouts,
)
from tabletop.solver.dragon.model.variables import MAX_OPTIONS, Variables, check_model_size
from tabletop.solver.dragon.model.windows import roll
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.parallel import run_together

ENGINE = "cpsat"

_BRIEF_CONFLICTS = 300
_SHORT_CONFLICTS = 800
_FIRST_LONG_CONFLICTS = 5_000
_LONG_CONFLICTS_PER_SHORT_RUN = 1_500
_LOOSE_FAVOR = 15
"""A large set with many layouts gets so many times more short runs, since it needs no proof."""
_FEW_TILES = 18
"""With no more tiles to lay than this, the first runs nearly always settle the puzzle."""


def solve_with_cpsat(puzzle: Puzzle, budget: Budget) -> Result[Layout]:
    """A layout, a proof that there is none, or the fullest one when the budget ends."""
    options = check_model_size(puzzle, look_alikes(puzzle))
    race = budget.part()
    # Each lane holds a model of its own, and the logs of two would be mixed up.
    lanes = min(1 if budget.settings.solver_log else budget.workers, MAX_OPTIONS // max(options, 1))
    endings = run_together([_Lane(puzzle, race, number).run for number in range(lanes)], race)
    status, layout = max(endings, key=lambda e: (e[0] is not Status.UNKNOWN, len(e[1].placements)))
    return budget.result(status, None if status is Status.IMPOSSIBLE else layout, ENGINE)


def try_by_counting(puzzle: Puzzle, budget: Budget) -> tuple[Status, Layout | None]:
    """One attempt with the implied constraints and the linear relaxation."""
    groups = look_alikes(puzzle)
    check_model_size(puzzle, groups)
    with suppress(OutOfTimeError):
        board = build_within(budget, puzzle, groups, rules=(*LAZY_RULES, *IMPLIED))
        return find_layout(board, budget, max_number_of_conflicts=_FIRST_LONG_CONFLICTS, **COUNTING)
    return Status.UNKNOWN, None


def try_briefly(puzzle: Puzzle, budget: Budget) -> tuple[Status, Layout | None]:
    """One short attempt. A layout comes if it is `SOLVED`."""
    groups = look_alikes(puzzle)
    check_model_size(puzzle, groups)
    with suppress(OutOfTimeError):
        board = build_within(budget, puzzle, groups)
        return _Lane(puzzle, budget, 0).attempt(board, growing_square(puzzle, 0), _BRIEF_CONFLICTS)
    return Status.UNKNOWN, None


def each_layout(puzzle: Puzzle, budget: Budget, found: Callable[[Layout], None]) -> bool:
    """Pass on every layout, and say whether that was finished.

    One comes more than once only when a join or a rim edge names a tile that has a look-alike.
    """
    groups = look_alikes(puzzle)
    check_model_size(puzzle, groups)

    # `king_dragon` has free variables, which would repeat each layout, so the referee stands in.
    def pass_on(layout: Layout) -> bool:
        if not (puzzle.whole_dragons and _breaks_a_dragon(puzzle, layout)):
            found(layout)
        return True

    try:
        board = build_within(budget, puzzle, groups, rules=RULES_BUT_DRAGONS)
    except OutOfTimeError:
        return False
    guide(board, growing_square(puzzle, 0), Random(budget.settings.seed))
    return list_layouts(board, budget, pass_on)


class _Lane:
    """One thread's attempts. Each ends by its count of conflicts, so that a seed repeats."""

    def __init__(self, puzzle: Puzzle, budget: Budget, number: int) -> None:
        self._puzzle, self._budget, self._number = puzzle, budget, number
        self._rng = Random(f"{budget.settings.seed}/{number}")
        self._fullest = puzzle.given_layout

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
        is_large = puzzle.tiles_needed - len(puzzle.given) > _FEW_TILES
        favor = _LOOSE_FAVOR if is_large and has_many_layouts(puzzle) else 1
        while True:
            # At the start, one lane's windows are enough to have something to show.
            if whole or (is_large and self._number == 0):
                for layout in roll(puzzle, next(orders), self._budget, self._rng):
                    if self._note(layout):
                        return Status.SOLVED
            whole = whole or build_within(self._budget, puzzle, look_alikes(puzzle))
            short_runs = favor * conflicts // _LONG_CONFLICTS_PER_SHORT_RUN if is_large else 3
            for limit in chain(repeat(_SHORT_CONFLICTS, short_runs), [conflicts]):
                status, _ = self.attempt(whole.copy(), next(orders), limit)
                if status is not Status.UNKNOWN:
                    return status
            conflicts *= 2

    def attempt(
        self, board: Variables, order: Sequence[Cell], conflicts: int
    ) -> tuple[Status, Layout | None]:
        if self._budget.exhausted:
            raise OutOfTimeError
        guide(board, order, self._rng)
        break_board_turns(board, order)
        parameters = HASTY if conflicts <= _SHORT_CONFLICTS else GUIDED
        status, layout = find_layout(
            board, self._budget, max_number_of_conflicts=conflicts, **parameters
        )
        self._fullest = layout or self._fullest
        return status, layout

    def _note(self, layout: Layout) -> bool:
        """Keep a partial layout if it is the fullest, and say whether it is a solution."""
        laid, needed = len(layout.placements), self._puzzle.tiles_needed
        # Windows may fill the board and leave out a tile that is not spare.
        if laid == needed and check_layout(self._puzzle, layout):
            return False
        if laid > len(self._fullest.placements):
            self._fullest = layout
            self._budget.report(f"at best {laid} of {needed} tiles fit", best=lambda: layout)
        return laid == needed


def _breaks_a_dragon(puzzle: Puzzle, layout: Layout) -> bool:
    return any(fault.rule == "king.dragon" for fault in check_layout(puzzle, layout))
