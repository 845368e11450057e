"""The depth-first side of `fit`: a first board, and iterative deepening on the mismatches."""

from collections import Counter
from concurrent.futures import Executor
from dataclasses import replace
from random import Random

from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.rules.dragon_king import score_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.named_edges import free_kinds, named_edges
from tabletop.solver.dragon.fitting.best import BestFit
from tabletop.solver.dragon.search.mismatch.edges import Edges
from tabletop.solver.dragon.search.mismatch.lanes import Lanes, in_turns
from tabletop.solver.dragon.search.mismatch.run import MismatchRun, MismatchTables, RunOrder
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.threads import kernel_threads

_SLICE = 200_000
_WORK_PER_TILE_IN_PYTHON = 100


class Proof:
    """Raises `best.least`. Any board that it meets on the way is the best there is."""

    def __init__(self, best: BestFit, budget: Budget, pool: Executor) -> None:
        puzzle = best.puzzle
        self._best, self._budget, self._pool = best, budget, pool
        self._tables = MismatchTables(puzzle, Edges(puzzle))
        self._kinds = free_kinds(puzzle)
        Random(budget.settings.seed).shuffle(self._kinds)
        self._among_givens = len(score_layout(puzzle, puzzle.given_layout).mismatches)
        by_counting = MismatchRun(self._tables, self._kinds, 0, RunOrder()).least
        best.least = min(self._among_givens + by_counting, puzzle.join_count + 1)
        self._first: MismatchRun | None = None
        self._runs: list[MismatchRun] = []
        self._allowance = -1
        seed = budget.settings.seed
        lanes = Lanes(
            self._tables, best, lambda found, _: best.offer(found), self._among_givens, seed
        )
        self._hasty = in_turns(lanes.few_mismatches(), lanes.many_mismatches())

    def complete(self, partial: Layout, work: int) -> None:
        """Try to fill a partial board, in any way that the rules allow."""
        run = _any_board(replace(self._best.puzzle, given=partial.placements))
        self._advance([run], work)

    def advance(self, work: float) -> None:
        """Go on for about that much work."""
        best = self._best
        while work > 0 and not (best.proved or self._budget.exhausted):
            if best.fit is None:
                self._first = self._first or _any_board(best.puzzle)
                work -= self._advance([self._first], work)
                if self._first.finished and best.fit is None:
                    best.rule_out_all()
            else:
                work -= self._deepen(work)
            best.report()

    def hurry(self, work: float) -> None:
        """Look for a better board with runs that prove nothing. They suit a set with typos."""
        best = self._best
        while work > 0 and best.fit and not (best.proved or self._budget.exhausted):
            self._budget.spend(spent := next(self._hasty))
            work -= spent
            best.report()

    def _deepen(self, work: float) -> int:
        best, spent = self._best, 0
        if self._allowance != best.least:
            self._allowance, parts = best.least, kernel_threads(self._budget)
            allowance = best.least - self._among_givens
            courses = (RunOrder(part=part, parts=parts) for part in range(parts))
            self._runs = [MismatchRun(self._tables, self._kinds, allowance, c) for c in courses]
            spent = _WORK_PER_TILE_IN_PYTHON * len(self._kinds)
        spent += self._advance([run for run in self._runs if not run.finished], work)
        if all(run.finished for run in self._runs) and not best.proved:
            best.least = self._allowance + 1
        return spent + 1

    def _advance(self, runs: list[MismatchRun], work: float) -> int:
        before, each = sum(run.work for run in runs), int(min(work, _SLICE)) + 1
        for layout in filter(None, self._pool.map(lambda run: run.advance(each), runs)):
            self._best.offer(layout)
        spent = sum(run.work for run in runs) - before
        self._budget.spend(spent)
        return spent


def _any_board(puzzle: Puzzle) -> MismatchRun:
    """A run that sees no label but the border. Few kinds are then left, so it is soon over."""
    tiles = tuple(
        Tile(tile.name, tuple("0" if label == puzzle.border else "1" for label in tile.edges))
        for tile in puzzle.tiles
    )
    bare = replace(puzzle, tiles=tiles, border=puzzle.border and "0", match="same")
    edges = Edges(bare)
    edges.ignore_labels()
    # The tiles that conditions name are hard to place late, and those with a border are scarce.
    named = Counter(name for name, _ in named_edges(bare))
    kinds = sorted(
        free_kinds(bare), key=lambda k: (-named[k.tiles[0].name], k.tiles[0].edges.count("0"))
    )
    tables = MismatchTables(bare, edges)
    # The corners count as hemmed in from the start, so that they are filled first.
    tables.touching += tables.board.known > 1
    return MismatchRun(tables, kinds, 0, RunOrder())
