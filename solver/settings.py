"""How to run a solver."""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Literal, get_args

from tabletop.puzzles.errors import InputError, unknown
from tabletop.solver.progress import Progress

Engine = Literal["auto", "cpsat", "search"]

MAX_WORKERS = 256


@dataclass(frozen=True, kw_only=True)
class Settings:
    """With one worker, the same input and seed give the same answer unless time runs out."""

    engine: Engine = "auto"
    time_limit: float | None = 60.0
    """Seconds of search; None for no limit."""
    workers: int | None = None
    """Threads; None for all cores."""
    seed: int = 0
    progress: Callable[[str], None] | None = None
    """Called now and then, from any thread, with a line about the search."""
    stop: Event | None = None
    """Set it from another thread to end the search with what it has."""
    on_progress: Callable[[Progress], None] | None = None
    """As `progress`, but with figures and the best answer so far."""
    verify: bool = False
    """Have the other engine prove the same verdict and value, in the time that is left."""
    solver_log: Callable[[str], None] | None = None
    """Called with each line of CP-SAT's log. With it, `auto` is `cpsat`."""
    solver_parameters: Mapping[str, Any] | None = field(default=None, hash=False)
    """Fields of CP-SAT's `SatParameters`, which override ours. With any, `auto` is `cpsat`."""

    def __post_init__(self) -> None:
        if self.engine not in get_args(Engine):
            raise InputError(unknown("engine", self.engine, get_args(Engine)))
        if self.time_limit is not None and (math.isnan(self.time_limit) or self.time_limit < 0):
            raise InputError(f"the time limit must be 0 seconds or more, not {self.time_limit}")
        if self.workers is not None and not 1 <= self.workers <= MAX_WORKERS:
            raise InputError(f"workers must be from 1 to {MAX_WORKERS}, not {self.workers}")
        if self.solver_log or self.solver_parameters:
            if self.engine == "search" and not self.verify:
                raise InputError("CP-SAT's log and parameters are no use to the search engine")
            if self.engine == "auto":
                object.__setattr__(self, "engine", "cpsat")


def available_cores() -> int:
    """The cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)
