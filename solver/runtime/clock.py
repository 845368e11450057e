"""A clock for each job. It stands still during start-up, so that limits measure search alone."""

import time
from collections.abc import Callable
from threading import Lock, local
from weakref import WeakSet


class Clock:
    """Seconds since the job began, less those in which one of its threads was starting up."""

    def __init__(self, on_compile: Callable[[], None] | None = None) -> None:
        self.on_compile = on_compile
        self._lock = Lock()
        self._pauses = 0
        self._zero = self._paused_at = time.perf_counter()
        self.join()

    @property
    def seconds(self) -> float:
        with self._lock:
            return (self._paused_at if self._pauses else time.perf_counter()) - self._zero

    def join(self) -> None:
        """Make the calling thread one of this job's. A pool calls it as its initializer."""
        _thread.clocks.add(self)

    def pause(self) -> None:
        with self._lock:
            if self._pauses == 0:
                self._paused_at = time.perf_counter()
            self._pauses += 1

    def resume(self) -> None:
        with self._lock:
            self._pauses -= 1
            if self._pauses == 0:
                self._zero += time.perf_counter() - self._paused_at


class _ThreadState(local):
    def __init__(self) -> None:
        self.clocks: WeakSet[Clock] = WeakSet()
        self.paused: list[list[Clock]] = []


class _StartUp:
    """A context for imports and compilation. It stops only the clocks of the calling thread."""

    def __enter__(self) -> None:
        _thread.paused.append(list(_thread.clocks))
        for clock in _thread.paused[-1]:
            clock.pause()

    def __exit__(self, *_: object) -> None:
        for clock in _thread.paused.pop():
            clock.resume()


_thread = _ThreadState()
start_up = _StartUp()


def announce_compilation() -> None:
    """Tell the calling thread's jobs that they must wait for a kernel to be compiled."""
    for clock in list(_thread.clocks):
        if clock.on_compile:
            clock.on_compile()
