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
def thread_workers(counter: TaskRunner, shift: Budget) -> Iterator[Workers]:
    """The counter must end when `shift` does, which is cancelled on leaving."""
    # One worker gets one task at a time, so that layouts are listed in the same order every run.
    capacity = 2 * shift.workers - 1
    with ThreadPoolExecutor(shift.workers, initializer=shift.clock.join) as pool:
        try:
            yield Workers(
                lambda task: pool.submit(counter.run, task), lambda: capacity, winds_up=True
            )
        finally:
            shift.cancel()


def work_off(
    ledger: TaskQueue,
    crew: Workers,
    budget: Budget,
    found: Callable[[Layout], object],
    save: Callable[[], None],
) -> None:
    """Run the open tasks until there are none or the budget is exhausted."""
    out: dict[Future[TaskResult | None], int] = {}
    next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
    while ledger.open and (not budget.exhausted or (out and crew.winds_up)):
        while (
            not budget.exhausted
            and len(out) < min(crew.capacity(), ledger.room_to_split)
            and (number := ledger.take())
        ):
            out[crew.submit(ledger.open[number])] = number
        for future in wait(out, _TICK_SECONDS, FIRST_COMPLETED).done:
            number, outcome = out.pop(future), future.result()
            if outcome is None:
                ledger.put_back(number)
            elif ledger.book(number, outcome):
                budget.spend(outcome.work)
                for layout in outcome.layouts:
                    found(layout)
        if ledger.too_large:
            raise TooManyTasksError
        if time.monotonic() >= next_save:
            save()
            next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
        if budget.report_due:
            so_far = f"{ledger.tally.count().layouts:,} layouts so far"
            budget.report(
                f"{so_far}; {budget.work:,} placements tried, {len(ledger.open)} tasks open"
            )
