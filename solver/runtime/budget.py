"""One run of a solver: its time, its work, and whether to stop."""

import math
from contextlib import suppress
from threading import Event, Lock
from typing import TypeVar

from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.clock import compile_watchers, search_time
from tabletop.solver.settings import Settings, available_cores

T = TypeVar("T")

MEMORY_BYTES = 800_000_000
"""What a search may hold in its tables. One that needs more stops with what it has."""

_SECONDS_BETWEEN_REPORTS = 0.2


class Budget:
    """Engines ask `exhausted` between short slices of work. It is safe to share among threads."""

    def __init__(self, settings: Settings, parent: "Budget | None" = None) -> None:
        self.settings = settings
        self.workers = settings.workers or available_cores()
        self.work = 0
        self._parent = parent
        self._started = search_time()
        self._reported = self._started
        self._cancelled = Event()
        self._lock = Lock()
        if settings.progress:
            with suppress(TypeError):  # Some built-in callables cannot be weakly held.
                compile_watchers.add(settings.progress)

    @property
    def seconds(self) -> float:
        return search_time() - self._started

    @property
    def seconds_left(self) -> float:
        """Infinite without a time limit."""
        limit = self.settings.time_limit
        own = math.inf if limit is None else max(0.0, limit - self.seconds)
        return min(own, self._parent.seconds_left) if self._parent else own

    @property
    def stopped(self) -> bool:
        """Whether someone asked for the end, as opposed to time running out."""
        asked = self.settings.stop is not None and self.settings.stop.is_set()
        return asked or self._cancelled.is_set() or bool(self._parent and self._parent.stopped)

    @property
    def exhausted(self) -> bool:
        return self.stopped or self.seconds_left <= 0

    @property
    def why_unfinished(self) -> str:
        return "the search was stopped" if self.stopped else "time ran out"

    def part(self, seconds: float | None = None, workers: int | None = None) -> "Budget":
        """A budget for one phase. It ends when this one does, and can be cancelled alone."""
        settings = Settings(
            engine=self.settings.engine,
            time_limit=seconds,
            workers=workers or self.workers,
            seed=self.settings.seed,
            progress=self.settings.progress,
        )
        return Budget(settings, self)

    def cancel(self) -> None:
        self._cancelled.set()

    def spend(self, work: int) -> None:
        with self._lock:
            self.work += int(work)
        if self._parent:
            self._parent.spend(work)

    @property
    def report_due(self) -> bool:
        """Whether anyone is listening, and the last report was more than a moment ago."""
        if self._parent:
            return self._parent.report_due
        waited = search_time() - self._reported
        return self.settings.progress is not None and waited >= _SECONDS_BETWEEN_REPORTS

    def report(self, message: str) -> None:
        """Pass on a line of progress, if one is due."""
        if self._parent:
            self._parent.report(message)
        elif self.settings.progress and self.report_due:
            self._reported = search_time()
            self.settings.progress(message)

    def result(
        self,
        status: Status,
        answer: T | None,
        engine: str,
        *,
        bound: int | None = None,
        reason: str = "",
    ) -> Result[T]:
        return Result(status, answer, engine, self.seconds, self.work, bound, reason)
