"""Running a solver from a command: its options, progress, Ctrl-C and the exit code."""

import functools
import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Event, Thread
from typing import Any, NoReturn, TypeVar

import click

from tabletop.cli.output import EXIT_CODES, EXIT_INTERRUPTED, say_stopped
from tabletop.puzzles.files import discard_drafts
from tabletop.puzzles.pictures.text import printable
from tabletop.solver.result import Result
from tabletop.solver.settings import Settings

T = TypeVar("T")
Callback = Callable[..., int]

_GRACE_SECONDS = 0.6
_TICK_SECONDS = 0.1


def solver_options(time_limit: float | None = 60.0) -> Callable[[Callback], Callback]:
    """Add the options of every solver. The command gets them as one argument, `settings`."""
    default = f"{time_limit:g}" if time_limit else "none"

    def decorate(callback: Callback) -> Callback:
        @click.option(
            "--engine",
            type=click.Choice(["auto", "cpsat", "search"], case_sensitive=False),
            default="auto",
            help="The CP-SAT model, the tuned search, or whichever is faster here (default).",
        )
        @click.option(
            "--time-limit",
            type=float,
            default=time_limit,
            metavar="SECONDS",
            help=f"Then stop with what was found (default: {default}).",
        )
        @click.option("--workers", type=int, metavar="N", help="Threads (default: all cores).")
        @click.option("--seed", type=int, default=0, metavar="N", help="Seed (default: 0).")
        @functools.wraps(callback)
        def with_settings(**arguments: Any) -> int:
            own = {key: arguments.pop(key) for key in ("engine", "time_limit", "workers", "seed")}
            return callback(settings=Settings(**own, stop=Event()), **arguments)

        return with_settings

    return decorate


def run_solver(job: Callable[[Settings], T], settings: Settings, *, as_json: bool) -> T:
    """Run `job` with progress on a terminal. Ctrl-C sets `settings.stop` and keeps its answer.

    The job has a thread of its own, since compiling or building a model cannot be interrupted.
    """
    assert settings.stop is not None
    outcome: Future[T] = Future()
    messages = [""]

    def note(message: str) -> None:
        messages[0] = message

    def work() -> None:
        try:
            outcome.set_result(job(replace(settings, progress=note)))
        except BaseException as error:
            outcome.set_exception(error)

    try:
        Thread(target=work, daemon=True).start()
        with _progress_line() as update:
            while not wait([outcome], _TICK_SECONDS).done:
                update(messages[0])
    except KeyboardInterrupt:
        settings.stop.set()
        with suppress(KeyboardInterrupt):
            wait([outcome], _GRACE_SECONDS)
        if not outcome.done():
            _abandon(as_json)
    return outcome.result()


def result_fields(result: Result[Any]) -> dict[str, Any]:
    """The JSON fields that every solver gives."""
    fields = {"status": result.status.value, "engine": result.engine}
    figures = {"seconds": round(result.seconds, 6), "work": result.work}
    bound = {} if result.bound is None else {"bound": result.bound}
    return fields | figures | bound | ({"reason": result.reason} if result.reason else {})


def exit_code(result: Result[Any], settings: Settings) -> int:
    interrupted = settings.stop is not None and settings.stop.is_set()
    return EXIT_INTERRUPTED if interrupted else EXIT_CODES[result.status]


def effort(result: Result[Any]) -> str:
    """What an answer cost, such as "0.02 s, search engine"."""
    return f"{result.seconds:.2f} s, {result.engine} engine"


@contextmanager
def _progress_line() -> Iterator[Callable[[str], None]]:
    if not sys.stderr.isatty():
        yield lambda _message: None
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    started = time.monotonic()
    live = Live(
        console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    )

    def update(message: str) -> None:
        if message:
            line = f"{time.monotonic() - started:.0f} s: {printable(message)}"
            live.update(Text(line, no_wrap=True, overflow="crop"), refresh=True)

    with live:
        yield update


def _abandon(as_json: bool) -> NoReturn:
    """End at once: the job's threads would keep a normal exit waiting."""
    with suppress(OSError):
        say_stopped(as_json=as_json)
        sys.stdout.flush()
    discard_drafts()
    os._exit(EXIT_INTERRUPTED)
