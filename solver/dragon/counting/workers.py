"""Handing a count's tasks to workers, and booking what comes back."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass

from tabletop.puzzles.snap.rules.puzzle import Layout
from tabletop.solver.dragon.counting.task_runner import TaskRunner
from tabletop.solver.dragon.counting.tasks import Task, TaskQueue, TaskResult, TooManyTasksError
from tabletop.solver.runtime.budget import Budget

_TICK_SECONDS = 0.05
_SECONDS_BETWEEN_SAVES = 1.0


class WorkersLostError(Exception):
    """The workers can no longer be reached."""


@dataclass(frozen=True)
class Workers:
    """Threads, or a cluster."""

    submit: Callable[[Task], "Future[TaskResult | None]"]
    """Its result is None if the task was lost and should be run again."""
    capacity: Callable[[], int]
    """How many tasks to have out at once."""
    winds_up: bool
    """Whether tasks that are out come back at once when the budget is exhausted."""


@contextmanager
def thread_workers(runner: TaskRunner, phase: Budget) -> Iterator[Workers]:
    """The runner must end when `phase` does, which is cancelled on leaving."""
    # One worker gets one task at a time, so that layouts are listed in the same order every run.
    capacity = 2 * phase.workers - 1
    with ThreadPoolExecutor(phase.workers, initializer=phase.clock.join) as pool:
        try:
            yield Workers(
                lambda task: pool.submit(runner.run, task), lambda: capacity, winds_up=True
            )
        finally:
            phase.cancel()


def work_off(
    queue: TaskQueue,
    workers: Workers,
    budget: Budget,
    found: Callable[[Layout], object],
    save: Callable[[], None],
) -> None:
    """Run the open tasks until there are none or the budget is exhausted."""
    out: dict[Future[TaskResult | None], int] = {}
    next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
    while queue.open and (not budget.exhausted or (out and workers.winds_up)):
        while (
            not budget.exhausted
            and len(out) < min(workers.capacity(), queue.room_to_split)
            and (number := queue.take())
        ):
            out[workers.submit(queue.open[number])] = number
        for future in wait(out, _TICK_SECONDS, FIRST_COMPLETED).done:
            number, outcome = out.pop(future), future.result()
            if outcome is None:
                queue.put_back(number)
            elif queue.book(number, outcome):
                budget.spend(outcome.work)
                for layout in outcome.layouts:
                    found(layout)
        if queue.too_large:
            raise TooManyTasksError
        if time.monotonic() >= next_save:
            save()
            next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
        if budget.report_due:
            count, tasks = queue.tally.count(), f"{len(queue.open)} tasks open"
            message = f"{count.layouts:,} layouts so far; {budget.work:,} placements tried, {tasks}"
            budget.report(message, best=queue.tally.count)
