"""Counting every layout."""

from collections.abc import Callable
from contextlib import suppress

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.puzzles.text import FilePath
from tabletop.solver.dragon.analysis.appearances import (
    Appearance,
    Appearances,
    NamingStoppedError,
    checked,
)
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.counting.checkpoint import load_checkpoint, save_checkpoint
from tabletop.solver.dragon.counting.tasks import ClassCounts, Count, TaskQueue, TooManyTasksError
from tabletop.solver.result import EngineError, Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.threads import kernel_threads
from tabletop.solver.settings import Settings

Found = Callable[[Layout], object]

_MOST_REMEMBERED = 2_000_000
"""Placements in the layouts that CP-SAT has given, which are kept to tell a repeat."""


def count_layouts(
    puzzle: Puzzle,
    settings: Settings | None = None,
    *,
    found: Found | None = None,
    checkpoint: FilePath | None = None,
    cluster: str | None = None,
) -> Result[Count]:
    """Count the layouts: `COMPLETE`, or `UNKNOWN` with how many there are at least.

    By default there is no time limit. `found` is called with each layout, one call at a time.
    `checkpoint` is a file that is saved every second and resumed if it exists. `cluster` is the
    address of a dask scheduler, or "local" to start one on this machine's loopback interface.
    """
    budget = Budget(settings or Settings(time_limit=None))
    if budget.settings.engine != "cpsat":
        engine, (tally, unfinished) = "search", _search(puzzle, budget, found, checkpoint, cluster)
    elif checkpoint is None and cluster is None:
        engine, (tally, unfinished) = "cpsat", _enumerate(puzzle, budget, found)
    else:
        raise InputError("the cpsat engine counts in one piece, with no checkpoint or cluster")
    count = tally.count()
    if unfinished:
        reason = f"{unfinished}; the count is of the layouts found so far"
        return budget.result(Status.UNKNOWN, count, engine, reason=reason)
    if not tally.has_whole_classes:
        raise EngineError(f"the {engine} engine counted a layout but not all of its turns")
    reason = (
        "" if count.layouts else obstacle(puzzle) or "every way of laying these tiles was ruled out"
    )
    return budget.result(Status.COMPLETE, count, engine, reason=reason)


def _search(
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
    with start_up:
        from tabletop.solver.dragon.counting.cluster import cluster_workers
        from tabletop.solver.dragon.counting.task_runner import TaskRunner
        from tabletop.solver.dragon.counting.workers import (
            WorkersLostError,
            thread_workers,
            work_off,
        )
    shift = budget.part(workers=kernel_threads(budget))
    counter = TaskRunner(puzzle, lambda: shift.exhausted, listing=found is not None)
    ledger = saved or TaskQueue([] if obstacle(puzzle) else counter.first_tasks())

    def save() -> None:
        if checkpoint is not None:
            save_checkpoint(checkpoint, puzzle, ledger)

    crew = (
        thread_workers(counter, shift)
        if cluster is None
        else cluster_workers(cluster, puzzle, shift, listing=found is not None)
    )
    unfinished = ""
    try:
        with crew as workers:
            save()
            work_off(ledger, workers, budget, found or (lambda _: None), save)
            save()
    except TooManyTasksError:
        unfinished = "this set is too large to count; estimate it instead"
    except MemoryError:
        # It may have struck halfway through a booking, so the last checkpoint stands.
        return ledger.tally, "memory ran out"
    except WorkersLostError as error:
        unfinished = str(error)
        with suppress(TooManyTasksError):
            save()
    return ledger.tally, (unfinished or budget.why_unfinished) if ledger.open else ""


def _enumerate(puzzle: Puzzle, budget: Budget, found: Found | None) -> tuple[ClassCounts, str]:
    if obstacle(puzzle):
        return ClassCounts(), ""
    with start_up:
        from tabletop.solver.dragon.model.engine import each_layout
    tally, phase, unclassed = ClassCounts(), budget.part(), False
    pictures = Appearances(puzzle, lambda: budget.exhausted)
    seen: set[Appearance] = set()
    class_sizes: dict[Appearance, int] = {}

    def note(layout: Layout) -> None:
        nonlocal unclassed
        picture = pictures.of(layout.placements)
        if picture in seen:
            return
        checked(puzzle, layout)
        if picture not in class_sizes:
            try:
                members = pictures.class_of(layout.placements)
            except NamingStoppedError:
                unclassed = True
                return
            class_sizes.update(dict.fromkeys(members, len(members)))
        seen.add(picture)
        tally.add(1, class_sizes[picture])
        tally.example = layout
        if found:
            found(layout)
        budget.report(f"{len(seen):,} layouts so far")
        if len(class_sizes) * len(picture) > _MOST_REMEMBERED:
            phase.cancel()

    if each_layout(puzzle, phase, note) and not unclassed:
        return tally, ""
    too_many = "there are too many layouts for the cpsat engine; use the search engine"
    return tally, budget.why_unfinished if budget.exhausted else too_many
