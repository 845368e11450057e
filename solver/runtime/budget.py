"""One run of a solver: its time, its work, and whether to stop."""

import math
import weakref
from collections.abc import Callable
from dataclasses import replace
from threading import Event, Lock
from typing import Any, TypeVar

from tabletop.solver.progress import Progress
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.clock import Clock
from tabletop.solver.settings import Engine, Settings, available_cores

T = TypeVar("T")

MEMORY_BYTES = 800_000_000
"""What a search may hold in its tables. One that needs more stops with what it has."""

AT_A_PARAMETER = "CP-SAT met a limit in its parameters"

_SECONDS_BETWEEN_REPORTS = 0.2
_COMPILING = "compiling the search; only the first run needs this"


class Budget:
    """Engines ask `exhausted` between short slices of work. It is safe to share among threads."""

    def __init__(self, settings: Settings, parent: "Budget | None" = None) -> None:
        self.settings = settings
        self.workers = settings.workers or available_cores()
        self.work = 0
        self.clock: Clock = parent.clock if parent else Clock(_announcer(self))
        self.referee: Callable[[Any], None] | None = None
        """Checks an answer before it is shown as the best so far."""
        self._parent = parent
        self._is_aside = False
        self._started = self._reported = self.clock.seconds
        self._best: Any = None
        self._untold: Callable[[], Any] | None = None
        self._bound: int | None = None
        self._cancelled = Event()
        self._at_a_parameter: Event = parent._at_a_parameter if parent else Event()
        self._lock = Lock()

    @property
    def seconds(self) -> float:
        return self.clock.seconds - self._started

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
        return self.stopped or self.seconds_left <= 0 or self._at_a_parameter.is_set()

    @property
    def why_unfinished(self) -> str:
        if self._at_a_parameter.is_set():
            return AT_A_PARAMETER
        return "the search was stopped" if self.stopped else "time ran out"

    def part(self, seconds: float | None = None, workers: int | None = None) -> "Budget":
        """A budget for one phase. It ends when this one does, and can be cancelled alone."""
        own = replace(self.settings, time_limit=seconds, workers=workers or self.workers, stop=None)
        return Budget(own, self)

    def aside(self, engine: Engine | None = None) -> "Budget":
        """A part that works on another question, so that its answers are not the job's best."""
        part = self.part()
        part.settings = replace(part.settings, engine=engine or self.settings.engine)
        part._is_aside = True
        return part

    def cancel(self) -> None:
        self._cancelled.set()

    def end_at_a_parameter(self) -> None:
        """End the whole job, since the caller's limit would cut each further run short too."""
        self._at_a_parameter.set()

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
        if not (self.settings.progress or self.settings.on_progress):
            return False
        return self.clock.seconds - self._reported >= _SECONDS_BETWEEN_REPORTS

    def report(
        self, message: str, *, best: Callable[[], Any] | None = None, bound: int | None = None
    ) -> None:
        """Pass on progress, if it is due.

        `best` is called only if someone wants the answer: now, or at the next report that is due.
        """
        if self._is_aside:
            best = bound = None
        if self._parent:
            self._parent.report(message, best=best, bound=bound)
            return
        with self._lock:
            self._bound = self._bound if bound is None else bound
            self._untold = best if best and self.settings.on_progress else self._untold
            if not self.report_due:
                return
            self._reported = self.clock.seconds
            best, self._untold = self._untold, None
        if best and (answer := best()) is not None:
            if self.referee:
                self.referee(answer)
            self._best = answer
        self._tell(message)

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

    def _tell(self, message: str) -> None:
        if self.settings.progress:
            self.settings.progress(message)
        if self.settings.on_progress:
            moment = Progress(message, self.seconds, self.work, self._best, self._bound)
            self.settings.on_progress(moment)


def _announcer(budget: Budget) -> Callable[[], None]:
    """It holds the budget weakly, so that a finished job is freed at once and told nothing more."""
    job = weakref.ref(budget)

    def announce() -> None:
        if running := job():
            running._tell(_COMPILING)

    return announce
