"""Counting on dask.distributed."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from math import inf
from threading import Thread
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.counting.task_runner import TaskRunner
from tabletop.solver.dragon.counting.tasks import Task, TaskResult, TooManyTasksError
from tabletop.solver.dragon.counting.workers import Workers, WorkersLostError
from tabletop.solver.result import EngineError
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up

if TYPE_CHECKING:
    from distributed import Client

LOCAL = "local"

_LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS = 5
_SECONDS_BETWEEN_HEAD_COUNTS = 2.0
_REMOTE_SLICES, _LOCAL_SLICES = 50, 5
"""Long tasks let one client feed many machines; a local cluster must wait for them to close."""
_LOSSES_PER_TASK = 3
_SECONDS_FOR_A_FIRST_WORKER, _SECONDS_FOR_A_NEW_WORKER = 60.0, 15.0
"""How long a cluster may have no worker: at the start, and after it has lost its last."""


@contextmanager
def cluster_workers(
    address: str, puzzle: Puzzle, budget: Budget, *, listing: bool
) -> Iterator[Workers]:
    with ExitStack() as stack:
        with start_up:
            client = _connect(address, budget.workers, stack)
        slices = _LOCAL_SLICES if address.casefold() == LOCAL else _REMOTE_SLICES
        remote = _Remote(client, partial(run_task, puzzle, listing, slices), budget)
        yield Workers(remote.submit, remote.capacity, winds_up=False)
        if budget.stopped:
            # Closing takes a while, and whoever pressed Ctrl-C is waiting for the count so far.
            Thread(target=_close_late, args=[stack.pop_all()]).start()


def _close_late(stack: ExitStack) -> None:
    # The interpreter may be shutting down, and then dask fails in many ways; the sockets go anyway.
    with suppress(Exception):
        stack.close()


def run_task(puzzle: Puzzle, listing: bool, slices: int, task: Task) -> TaskResult:
    """What a worker runs. It changes nothing, so it may run twice."""
    return _runner(puzzle, listing, slices).run(task)


@lru_cache(maxsize=4)
def _runner(puzzle: Puzzle, listing: bool, slices: int) -> TaskRunner:
    return TaskRunner(puzzle, listing=listing, slices=slices)


def _connect(address: str, workers: int, stack: ExitStack) -> "Client":
    try:
        from distributed import Client, LocalCluster
    except ImportError:
        raise InputError("a cluster needs dask: pip install 'tabletop-solver[cluster]'") from None
    if address.casefold() == LOCAL:
        # Left to its defaults, dask would serve its dashboard on every interface.
        cluster = LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=False,
            protocol="tcp://",
            host=_LOOPBACK,
            dashboard_address=f"{_LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            memory_limit=None,
            silence_logs=logging.CRITICAL,
        )
        address = stack.enter_context(cluster).scheduler_address
    try:
        if not address.rpartition(":")[2].isdecimal():
            raise ValueError("expected 'local', or an address such as tcp://127.0.0.1:8786")
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no dask scheduler at {quoted(address)}: {error}") from None
    stack.callback(client.close)
    return client


class _Remote:
    """Dask's futures as plain ones. Dask itself reruns the tasks of a worker that it loses."""

    def __init__(self, client: "Client", run: Callable[[Task], TaskResult], budget: Budget) -> None:
        self._client, self._run, self._budget = client, run, budget
        self._out: set[Any] = set()
        """Dask drops a task whose future nobody holds."""
        self._threads = 0
        self._next_head_count = 0.0
        self._losses = self._most_out = 0
        self._last_staffed: float | None = None
        self._started = time.monotonic()

    def capacity(self) -> int:
        if self._client.status != "running":
            raise WorkersLostError("the dask scheduler was lost")
        if time.monotonic() >= self._next_head_count:
            with _while_connected():
                self._threads = sum(self._client.nthreads().values())
            self._next_head_count = time.monotonic() + _SECONDS_BETWEEN_HEAD_COUNTS
            self._check_for_workers()
        if not self._threads:
            self._budget.report("waiting for the cluster to have a worker")
        return 2 * self._threads + 1

    def _check_for_workers(self) -> None:
        """Dask keeps tasks for ever when no worker is left, so the count has to give up itself."""
        now = time.monotonic()
        if self._threads:
            self._last_staffed = now
        elif self._last_staffed is not None:
            if now - self._last_staffed > _SECONDS_FOR_A_NEW_WORKER:
                raise WorkersLostError("all the cluster's workers were lost, and no new one came")
        elif now - self._started > _SECONDS_FOR_A_FIRST_WORKER and self._budget.seconds_left == inf:
            raise WorkersLostError("no worker joined the cluster")

    def submit(self, task: Task) -> "Future[TaskResult | None]":
        plain: Future[TaskResult | None] = Future()

        def settle(remote: Any) -> None:
            try:
                plain.set_result(self._outcome(remote))
            except BaseException as error:
                plain.set_exception(error)
            self._out.discard(remote)

        with _while_connected():
            remote = self._client.submit(self._run, task, pure=False)
        self._out.add(remote)
        self._most_out = max(self._most_out, len(self._out))
        remote.add_done_callback(settle)
        return plain

    def _outcome(self, remote: Any) -> TaskResult | None:
        from distributed import KilledWorker

        if remote.status == "error" and not isinstance(error := remote.exception(), KilledWorker):
            if isinstance(error, EngineError | TooManyTasksError):
                raise error
            raise InputError(f"a worker failed; has it this version of tabletop? {error!r}")
        try:
            outcome: TaskResult = remote.result()
        except KilledWorker:
            self._losses += 1
            if self._losses > _LOSSES_PER_TASK * self._most_out:
                raise WorkersLostError("the cluster's workers keep dying") from None
            return None
        except BaseException:
            raise WorkersLostError("the dask scheduler was lost") from None
        self._losses = 0
        return outcome


@contextmanager
def _while_connected() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Dask has no one type for a closed client.
        raise WorkersLostError("the dask scheduler was lost") from error
