"""The `tabletop` command: its groups, and how every failure becomes an exit code."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

from tabletop.cli.dragon.group import dragon_group
from tabletop.cli.game.group import game_group
from tabletop.cli.installing import install_advice
from tabletop.cli.output import (
    EXIT_CLOSED_PIPE,
    EXIT_CODES,
    EXIT_INTERRUPTED,
    say_error,
    say_stopped,
)
from tabletop.cli.sled.group import sled_group
from tabletop.cli.trip.group import trip_group
from tabletop.cli.ui import ui_command
from tabletop.cli.warm_up import warm_up_command
from tabletop.puzzles import InputError, __version__


class Program(click.Group):
    """Click exits with 1 for Ctrl-C and a closed pipe, but here 1 is a proved verdict."""

    def main(self, args: Sequence[str] | None = None, *_: Any, **options: Any) -> NoReturn:
        words = list(sys.argv[1:] if args is None else args)
        as_json = "--json" in (words[: words.index("--")] if "--" in words else words)
        _prepare_streams()
        options |= {"prog_name": "tabletop", "standalone_mode": False}
        try:
            # On Windows, Click expands wildcards only when it reads the arguments itself.
            code = super().main(args, **options) or 0
            sys.stdout.flush()
        except (KeyboardInterrupt, click.Abort):
            code = EXIT_INTERRUPTED
            with suppress(OSError):
                say_stopped(as_json=as_json)
        except click.exceptions.NoArgsIsHelpError as error:
            code = EXIT_CODES["error"]
            with suppress(OSError):
                error.show()
        except BrokenPipeError:
            code = EXIT_CLOSED_PIPE
        except Exception as error:
            code, reason = EXIT_CODES["error"], _reason(error)
            with suppress(OSError):
                say_error(reason, as_json=as_json)
        _drop_unwritable_output()
        sys.exit(code)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _closed_pipe_kept_from_click():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _closed_pipe_kept_from_click():
            return super().invoke(ctx)


@contextmanager
def _closed_pipe_kept_from_click() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise click.exceptions.Exit(EXIT_CLOSED_PIPE) from None


def _prepare_streams() -> None:
    """Printing must not fail for want of a character, or of a stream that the caller closed."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _reason(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, click.ClickException):
        return " ".join(error.format_message().split())
    if isinstance(error, ModuleNotFoundError) and (advice := install_advice(error)):
        return advice
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError):
        return f"{error.filename or 'output'}: {(error.strerror or str(error)).lower()}"
    if os.environ.get("TABLETOP_DEBUG"):
        raise error
    return f"a fault in tabletop itself ({error!r}); TABLETOP_DEBUG=1 shows where"


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits, and a failure there would change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


main = Program(
    "tabletop",
    help="Exact solvers and referees for Snap, SnapShots Across America and Snow Tails.",
    epilog="Example: tabletop dragon solve my.tiles --svg answer.svg",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    commands=[
        dragon_group,
        trip_group,
        sled_group,
        game_group,
        ui_command,
        warm_up_command,
    ],
)
click.version_option(__version__)(main)
