"""Running a solver from a command: its options, progress, Ctrl-C and the exit code."""

import functools
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Event, Thread
from typing import Any, NoReturn, TypeVar

import click

from tabletop.cli.command import OUTPUT_FILE
from tabletop.cli.output import (
    EXIT_CODES,
    EXIT_INTERRUPTED,
    console,
    say,
    say_aside,
    say_error,
    say_json,
    say_stopped,
)
from tabletop.cli.signals import Terminated
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import discard_drafts, printable, quoted, write_bytes, write_text
from tabletop.solver import Result, Settings

T = TypeVar("T")
Callback = Callable[..., int]
Files = Sequence[tuple[str | None, Callable[[], str | bytes]]]
"""For each: its path, if it was asked for, and what makes its content."""

_GRACE_SECONDS = 0.6
_TICK_SECONDS = 0.1
_VERIFIED = {
    True: "Verified: the other engine proves the same.",
    False: "Not verified: the other engine could not prove it here, in the time that was left.",
}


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
        @click.option("--verify", is_flag=True, help="Have the other engine prove it too.")
        @click.option(
            "--export-model",
            type=OUTPUT_FILE,
            metavar="FILE",
            help="Write the CP-SAT model, as .txt or .pb.",
        )
        @click.option("--solver-log", is_flag=True, help="Use CP-SAT, with its log on stderr.")
        @click.option(
            "--solver-param",
            multiple=True,
            metavar="NAME=VALUE",
            help="Use CP-SAT, with this parameter. May be repeated.",
        )
        @functools.wraps(callback)
        def with_settings(**arguments: Any) -> int:
            model_file = arguments.pop("export_model") or "-"
            if not model_file.lower().endswith((".txt", ".pbtxt", ".pb")) and model_file != "-":
                raise InputError("a model's file must end in .txt or .pb", model_file)
            plain = ("engine", "time_limit", "workers", "seed", "verify")
            settings = Settings(
                **{key: arguments.pop(key) for key in plain},
                solver_log=_log_line if arguments.pop("solver_log") else None,
                solver_parameters=_parameters(arguments.pop("solver_param")) or None,
                stop=Event(),
            )
            return callback(settings=settings, **arguments)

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
    except Terminated:
        # A count saves its checkpoint as it stops.
        settings.stop.set()
        wait([outcome], _GRACE_SECONDS)
        raise
    return outcome.result()


def deliver(
    result: Result[Any],
    settings: Settings,
    *,
    say_it: Callable[[], None],
    as_json: bool,
    files: Files = (),
    fields: Mapping[str, Any] | None = None,
) -> int:
    """Save the files that were asked for, give the answer, and return the exit code.

    A full disk must not lose a long search, so the answer is given even when a file fails.
    `fields` are those of the JSON that only the command knows, such as notes on reading a file.
    """
    model_file = click.get_current_context().params.get("export_model")
    failures = save_all([*files, (model_file, lambda: _model_file(result, model_file or ""))])
    if as_json:
        failure = {"status": "error", "reason": failures[0]} if failures else {}
        say_json(result.to_json() | dict(fields or {}) | failure)
    else:
        say_it()
        if result.verified is not None:
            say(_VERIFIED[result.verified])
    for reason in failures:
        say_error(reason, as_json=False)
    return EXIT_CODES["error"] if failures else exit_code(result, settings)


def save_all(files: Files) -> list[str]:
    """Write each file that has a path, and say why any could not be written."""
    failures = []
    for path, content in files:
        try:
            if path:
                made = content()
                write_text(path, made) if isinstance(made, str) else write_bytes(path, made)
        except InputError as error:
            failures.append(str(error if error.source else InputError(error.cause, path or "")))
    return failures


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
    from rich.live import Live
    from rich.text import Text

    started = time.monotonic()
    live = Live(
        console=console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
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


def _model_file(result: Result[Any], path: str) -> bytes:
    from tabletop.solver.modeling import model_bytes

    return model_bytes(result.to_model(), path)


def _log_line(text: str) -> None:
    say_aside(*(text.splitlines() or [""]))


def _parameters(words: Sequence[str]) -> dict[str, str]:
    parameters = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise InputError(f"--solver-param takes NAME=VALUE, not {quoted(word)}")
        parameters[name.strip()] = value.strip()
    return parameters
