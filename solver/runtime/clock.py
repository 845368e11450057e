"""A clock that stands still during start-up, so that time limits measure search alone."""

import time
from collections.abc import Callable
from threading import Lock
from weakref import WeakSet


class _StartUp:
    """A context for imports and compilation. It nests, and threads may overlap in it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._depth = 0
        self._since = 0.0
        self._spent = 0.0

    def __enter__(self) -> None:
        with self._lock:
            if self._depth == 0:
                self._since = time.perf_counter()
            self._depth += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._depth -= 1
            if self._depth == 0:
                self._spent += time.perf_counter() - self._since

    def search_time(self) -> float:
        with self._lock:
            return (self._since if self._depth else time.perf_counter()) - self._spent


start_up = _StartUp()
search_time = start_up.search_time

compile_watchers: WeakSet[Callable[[str], None]] = WeakSet()
"""Those to tell when a kernel has to be compiled."""
