"""The search engine's count: tasks from a queue, on threads or a cluster, with a checkpoint."""

from contextlib import suppress

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.puzzles.text import FilePath
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.counting.checkpoint import load_checkpoint, save_checkpoint
from tabletop.solver.dragon.counting.cluster import cluster_workers
from tabletop.solver.dragon.counting.task_runner import TaskRunner
from tabletop.solver.dragon.counting.tasks import ClassCounts, Found, TaskQueue, TooManyTasksError
from tabletop.solver.dragon.counting.workers import WorkersLostError, thread_workers, work_off
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.threads import kernel_threads


def count_by_tasks(
    puzzle: Puzzle,
    budget: Budget,
    found: Found | None,
    checkpoint: FilePath | None,
    cluster: str | None,
) -> tuple[ClassCounts, str]:
    """The tally, and why it is unfinished if it is."""
    saved = None if checkpoint is None else load_checkpoint(checkpoint, puzzle)
    if saved and found and saved.tally.count().layouts:
        cause = "a list would lack the layouts that this checkpoint has counted already"
        raise InputError(f"{cause}; resume without listing, or start afresh", str(checkpoint))
    phase = budget.part(workers=kernel_threads(budget))
    runner = TaskRunner(puzzle, lambda: phase.exhausted, listing=found is not None)
    queue = saved or TaskQueue([] if obstacle(puzzle) else runner.first_tasks())

    def save() -> None:
        if checkpoint is not None:
            save_checkpoint(checkpoint, puzzle, queue)

    pool = (
        thread_workers(runner, phase)
        if cluster is None
        else cluster_workers(cluster, puzzle, phase, listing=found is not None)
    )
    unfinished = ""
    try:
        with pool as workers:
            save()
            work_off(queue, workers, budget, found or (lambda _: None), save)
            save()
    except TooManyTasksError:
        unfinished = "this set is too large to count; estimate it instead"
    except MemoryError:
        # It may have struck halfway through a booking, so the last checkpoint stands.
        return queue.tally, "memory ran out"
    except WorkersLostError as error:
        unfinished = str(error)
        with suppress(TooManyTasksError):
            save()
    return queue.tally, (unfinished or budget.why_unfinished) if queue.open else ""
