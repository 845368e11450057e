"""The `tabletop` command: its groups, and how every failure becomes an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from tabletop.cli.output import EXIT_CLOSED_PIPE, EXIT_CODES, EXIT_INTERRUPTED, say_error
from tabletop.puzzles.errors import InputError, unknown


class LazyGroup(click.Group):
    """Loads a command only when it is asked for: `<name>_command` in `cli/<group>/<name>.py`."""

    def __init__(self, name: str, names: Sequence[str], **options: Any) -> None:
        super().__init__(name, **options)
        self._names = list(names)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return self._names

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._names:
            if ctx.resilient_parsing:
                return None
            ctx.fail(unknown("command", cmd_name, self._names))
        module = import_module(f"tabletop.cli.{self.name}.{cmd_name}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command


class Program(click.Group):
    """Click exits with 1 for Ctrl-C and a closed pipe, but here 1 is a proved verdict."""

    def main(self, args: Sequence[str] | None = None, *_: Any, **options: Any) -> NoReturn:
        words = list(sys.argv[1:] if args is None else args)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        options |= {"prog_name": "tabletop", "standalone_mode": False}
        try:
            code = super().main(words, **options) or 0
            sys.stdout.flush()
        except (KeyboardInterrupt, click.Abort):
            code = EXIT_INTERRUPTED
        except click.exceptions.NoArgsIsHelpError as error:
            error.show()
            code = EXIT_CODES["error"]
        except BrokenPipeError:
            code = EXIT_CLOSED_PIPE
        except SystemExit as exit_:
            if not isinstance(exit_.__context__, BrokenPipeError):
                raise
            code = EXIT_CLOSED_PIPE
        except Exception as error:
            own_words = words[: words.index("--")] if "--" in words else words
            with suppress(OSError):
                say_error(_reason(error), as_json="--json" in own_words)
            code = EXIT_CODES["error"]
        _drop_unwritable_output()
        sys.exit(code)


def _reason(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, click.ClickException):
        return " ".join(error.format_message().split())
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError):
        return f"{error.filename or 'output'}: {(error.strerror or str(error)).lower()}"
    if os.environ.get("TABLETOP_DEBUG"):
        raise error
    return f"a fault in tabletop itself ({error!r}); TABLETOP_DEBUG=1 shows where"


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits, and a failure there would change the exit code."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


main = Program(
    "tabletop",
    help="Exact solvers and referees for Snap, SnapShots Across America and Snow Tails.",
    epilog="Example: tabletop dragon solve my.tiles --svg answer.svg",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    commands=[
        LazyGroup(
            "dragon",
            ["solve", "check", "show", "count", "hint", "repair", "generate"],
            help="Dragon King and square edge-matching puzzles.",
            epilog="Example: tabletop dragon solve my.tiles",
        ),
        LazyGroup(
            "trip",
            ["route", "plan", "map"],
            help="Shortest itineraries for SnapShots Across America.",
            epilog="Example: tabletop trip route --from CA --visit NY --ticket 'train 3'",
        ),
        LazyGroup(
            "sled",
            ["plan", "course"],
            help="Best card sequences for Snow Tails.",
            epilog="Example: tabletop sled plan nutcracker --shuffle 7",
        ),
        LazyGroup(
            "game",
            ["check", "moves", "show", "tally", "advise", "play", "simulate", "cases", "conform"],
            help="The referee of all five table games.",
            epilog="Example: tabletop game check game.json",
        ),
    ],
)
click.version_option(package_name="tabletop-solver")(main)
