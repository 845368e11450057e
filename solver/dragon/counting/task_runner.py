"""Running one task of a count for a short while."""

import math
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import islice, takewhile
from threading import Lock

import numpy as np

from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.analysis.appearances import Appearances, NamingStoppedError, checked
from tabletop.solver.dragon.counting.symmetry import ClassSizes, first_tasks
from tabletop.solver.dragon.counting.tasks import MOST_PENDING, Task, TaskResult, TooManyTasksError
from tabletop.solver.dragon.search.backtrack.board import NONE
from tabletop.solver.dragon.search.backtrack.run import BacktrackRun
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables, Move
from tabletop.solver.dragon.search.squares.planning import WORTH_COMPARING, plan_for
from tabletop.solver.dragon.search.squares.run import FillPlan, SquareSearch
from tabletop.solver.runtime.arrays import Ints

# A slice is about 20 ms of either search. Handling a layout in Python is worth `_LAYOUT_WORK`.
BACKTRACK_SLICE = 40_000
SQUARES_SLICE = 2_000_000
_LAYOUT_WORK = 2_000
_QUICK_LOOK = 4_000
_OVERRUN = 20
_PLANS_KEPT = 64
_FEW_TILES = 64


class TaskRunner:
    """Runs tasks of one puzzle, from any thread. One takes about `slices` slices, or is split."""

    def __init__(
        self,
        puzzle: Puzzle,
        must_end: Callable[[], bool] = lambda: False,
        *,
        listing: bool = False,
        slices: int = 5,
    ) -> None:
        self._must_end = must_end
        self.appearances = Appearances(puzzle, must_end)
        relaxed = self.appearances.relaxed()
        self.tables, self.is_relaxed = BacktrackTables(relaxed), relaxed is not puzzle
        self._listing, self._slices = listing, slices
        self._plans: OrderedDict[tuple[Move, ...], FillPlan | None] = OrderedDict()
        self._lock = Lock()

    def first_tasks(self) -> list[Task]:
        """Tasks that cover the count. In a long count, each corner tile is tried as the pivot."""
        choices = first_tasks(self.tables, self.appearances)
        first = next(choices)
        if len(first) > 2 or not WORTH_COMPARING < self._cycles(first) < math.inf:
            return first
        rivals = takewhile(lambda tasks: len(tasks) == len(first), islice(choices, 3))
        return min((first, *rivals), key=self._cycles)

    def _cycles(self, tasks: list[Task]) -> float:
        plans = (None if self._must_end() else self.plan(task) for task in tasks)
        return sum(planned[0].cycles if planned else math.inf for planned in plans)

    def run(self, task: Task) -> TaskResult:
        """Once it must end, the outcome hands back what was not counted."""
        with suppress(NamingStoppedError):
            if not self._must_end():
                return self._run(task)
        return TaskResult(rest=[task])

    def _run(self, task: Task) -> TaskResult:
        moves = self.tables.moves(task.placements)
        if len(moves) == _pivots(task):
            glance = BacktrackRun(self.tables, moves)
            glance.advance(_QUICK_LOOK, keep=False)
            if glance.finished:
                return (
                    self._backtrack(task, moves) if glance.found else TaskResult(work=glance.work)
                )
        if planned := self.plan(task):
            return self._search_squares(task, *planned)
        return self._backtrack(task, moves)

    def plan(self, task: Task) -> tuple[FillPlan, list[Move]] | None:
        """A plan for the task, and the moves of the task that the plan must begin with.

        Tasks share the plan of the one that they were split from. One from an older checkpoint may
        follow another order, and then gets its own.
        """
        moves, pivots = self.tables.moves(task.placements), _pivots(task)
        if not self._plan_from(tuple(moves[:pivots])):
            return None
        for length in range(pivots, len(moves) + 1):
            start = tuple(moves[:length])
            if start in self._plans or length == len(moves):
                plan = self._plan_from(start)
                if plan and plan.follows(moves[length:]):
                    return plan, moves[length:]
        return None

    def _plan_from(self, start: tuple[Move, ...]) -> FillPlan | None:
        with self._lock:
            known, plan = start in self._plans, self._plans.get(start)
        if not known:
            plan = plan_for(self.tables, start)
        with self._lock:
            self._plans[start] = plan
            self._plans.move_to_end(start)
            if len(self._plans) > _PLANS_KEPT:
                self._plans.popitem(last=False)
        return plan

    def _backtrack(self, task: Task, moves: list[Move]) -> TaskResult:
        """Past its time, hand back the untried branches near the root, then ever deeper ones."""
        tiles, singly = self.tables.puzzle.tiles_needed, self._one_by_one(task)
        run = BacktrackRun(self.tables, moves, room=16 if singly else max(16, 50_000 // tiles))
        outcome, taken, cut, pending = TaskResult(), 0, 0, 0
        while not run.finished:
            run.advance(BACKTRACK_SLICE, keep=not taken or self._needs_paths(task), cut=cut)
            paths = run.take_stored()
            lengths = np.where((ends := paths[:, :, 0] == NONE).any(axis=1), ends.argmax(axis=1), 0)
            for path, length in zip(paths[lengths > 0], lengths[lengths > 0], strict=True):
                outcome.rest.append(self._task(path[:length], task))
            pending += int(lengths.sum())
            if pending > MOST_PENDING:
                raise TooManyTasksError
            self._tally(task, paths[lengths == 0], outcome)
            taken += int((lengths == 0).sum())
            late = max(
                0, (run.work + singly * taken * _LAYOUT_WORK) // BACKTRACK_SLICE - self._slices
            )
            cut = late + late * late // 64
            if self._must_end():
                if tiles > _FEW_TILES:
                    return TaskResult(rest=[task], work=run.work)
                cut = tiles
        return self._closed(task, outcome, run.found - taken, run.work)

    def _search_squares(self, task: Task, plan: FillPlan, moves: list[Move]) -> TaskResult:
        """This search cannot hand back its rest, so a task that samples as large is split first."""
        singly, allowed = self._one_by_one(task), self._slices * SQUARES_SLICE
        if plan.sampled_work(moves) > allowed and len(moves) + 1 < len(plan.slots):
            return self._split(task, plan, moves)
        room = max(16, self._slices * BACKTRACK_SLICE // _LAYOUT_WORK) if singly else 1024
        search = SquareSearch(plan, moves, room)
        outcome, taken = TaskResult(), 0
        while not search.finished:
            search.advance(SQUARES_SLICE, keep=singly or not taken or self._needs_paths(task))
            if self._must_end():
                return TaskResult(rest=[task], work=search.work)
            too_long = search.work > _OVERRUN * allowed or (singly and search.found >= room)
            if too_long and len(moves) + 1 < len(plan.slots):
                return self._split(task, plan, moves)
            paths = search.take_stored()
            self._tally(task, paths, outcome)
            taken += len(paths)
        return self._closed(task, outcome, search.found - taken, search.work)

    def _split(self, task: Task, plan: FillPlan, moves: list[Move]) -> TaskResult:
        search = SquareSearch(plan, moves, room=len(self.tables.turned) + 1, more=1)
        while not search.finished:
            search.advance(SQUARES_SLICE, keep=True)
        rest = [self._task(path, task) for path in search.take_stored()]
        return TaskResult(rest=rest, work=search.work)

    def _task(self, path: Ints, parent: Task) -> Task:
        return Task(self.tables.placements(path[len(self.tables.given) :].tolist()), parent.weight)

    def _one_by_one(self, task: Task) -> bool:
        """Whether each layout has to be named and refereed."""
        puzzle = self.appearances.puzzle
        turns_need_other_tiles = not puzzle.rotate and puzzle.tiles_needed < len(puzzle.tiles)
        turns_may_be_illegal = self.appearances.has_named_tiles or turns_need_other_tiles
        return self._listing or self.is_relaxed or (turns_may_be_illegal and self._sizes_vary(task))

    def _sizes_vary(self, task: Task) -> bool:
        return task.weight == 1 and len(self.appearances.turns) > 1

    def _needs_paths(self, task: Task) -> bool:
        return self._one_by_one(task) or self._sizes_vary(task)

    @cached_property
    def _class_sizes(self) -> ClassSizes:
        return ClassSizes(self.tables, self.appearances)

    def _tally(self, task: Task, paths: Ints, outcome: TaskResult) -> None:
        if not len(paths):
            return
        if self._one_by_one(task):
            for path in paths.tolist():
                self._tally_one(task, path, outcome)
            return
        if not outcome.tally.example:
            layout = self.tables.layout(paths[0].tolist())
            outcome.tally.example = checked(self.appearances.puzzle, layout)
        if self._sizes_vary(task):
            for size, layouts in enumerate(np.bincount(self._class_sizes(paths))[1:].tolist(), 1):
                outcome.tally.add(layouts, size)
        else:
            outcome.tally.add(len(paths) * task.weight, task.weight)

    def _tally_one(self, task: Task, path: list[list[int]], outcome: TaskResult) -> None:
        placements = self.tables.placements(path)
        members = self.appearances.class_of(placements)
        if self.appearances.of(placements) in members:
            outcome.tally.add(task.weight, len(members))
            outcome.tally.example = next(iter(members.values()))
            if self._listing:
                outcome.layouts += list(members.values())[: task.weight]

    @staticmethod
    def _closed(task: Task, outcome: TaskResult, unseen: int, work: int) -> TaskResult:
        """Add the layouts that the kernel only counted."""
        outcome.tally.add(unseen * task.weight, task.weight)
        outcome.work = work
        return outcome


def _pivots(task: Task) -> int:
    """How many of its placements the task had from the start."""
    return min(task.weight - 1, 1)
