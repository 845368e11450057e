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
def termination_as_interrupt() -> Iterator[None]:
    """For a command that has a report to give, or a child to end, however it is stopped."""
    before = {number: signal.getsignal(number) for number in _ENDINGS}
    for number, handler in before.items():
        if handler is not signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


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
