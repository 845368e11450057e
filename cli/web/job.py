"""What an action that runs in a worker gets beside its request."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import Any

import msgspec

from tabletop.cli.web import limits
from tabletop.cli.web.messages import Fields
from tabletop.cli.web.store import Store
from tabletop.solver import Progress, Result, Settings

_SECONDS_BETWEEN_REPORTS = 0.5


@dataclass
class Job:
    store: Store
    stop: Event
    send: Callable[[bytes], None]
    _reported: float = 0.0

    def settings(
        self, draw: Callable[[Any], str] | None = None, seconds: float = limits.SEARCH_SECONDS
    ) -> Settings:
        """`draw` makes the picture of a best answer so far.

        One thread gives the same answer each time, so a reload shows the same tiles or route.
        """

        def on_progress(progress: Progress) -> None:
            if time.monotonic() - self._reported >= _SECONDS_BETWEEN_REPORTS:
                svg = draw(progress.best) if draw and progress.best is not None else None
                self.report(progress.message, svg)

        return Settings(time_limit=seconds, workers=1, stop=self.stop, on_progress=on_progress)

    def report(self, message: str, svg: str | None = None) -> None:
        self._reported = time.monotonic()
        self.send(msgspec.json.encode({"progress": {"message": message, "svg": svg}}))


def verdict(result: Result[Any]) -> Fields:
    return {"status": result.status.value, "reason": result.reason, "bound": result.bound}
