"""Ending on SIGTERM or a hang-up as the signal would, but with nothing left behind."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from tabletop.puzzles.front_end import discard_drafts

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Terminated(BaseException):
    """Raised in the main thread, so that what is open there closes."""


@contextmanager
def tidy_on_termination() -> Iterator[None]:
    def terminate(number: int, _frame: object) -> None:
        raise Terminated(number)

    for number in _ENDINGS:
        # `nohup` asks for hang-ups to be ignored.
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, terminate)
    try:
        yield
    except Terminated as ending:
        discard_drafts()
        signal.signal(ending.args[0], signal.SIG_DFL)
        signal.raise_signal(ending.args[0])
        os._exit(128 + ending.args[0])
