"""All that a command prints goes through here, so that users' text stays text."""

import json
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.front_end import Terminal, printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

EXIT_CODES = {
    **dict.fromkeys(("solved", "optimal", "complete", "legal", "feasible", "estimate"), 0),
    **dict.fromkeys(("impossible", "illegal"), 1),
    "error": 2,
    "unknown": 3,
}
EXIT_INTERRUPTED = 130
EXIT_CLOSED_PIPE = 141

_USUAL_COLUMNS = 80


def terminal() -> Terminal:
    """Standard output, as pictures need to know it. A pipe takes any width."""
    columns = _columns() if sys.stdout.isatty() else None
    return Terminal(columns, sys.stdout.encoding or "ascii")


def _columns() -> int:
    """A terminal with no window, or `COLUMNS=0`, claims to have no width at all."""
    return shutil.get_terminal_size().columns or _USUAL_COLUMNS


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    plain: dict[str, Any] = {"highlight": False, "markup": False, "emoji": False}
    return Console(stderr=stderr, width=_columns(), **plain)


def say(*lines: str) -> None:
    """Print plain lines, one for each argument."""
    for line in lines:
        print(printable(line))


def say_aside(*lines: str) -> None:
    """Print plain lines to stderr. A failure there must not cost the answer on stdout."""
    with suppress(OSError):
        for line in lines:
            print(printable(line), file=sys.stderr)


def say_json(value: Mapping[str, Any]) -> None:
    print(json.dumps(value, allow_nan=False))


def say_error(reason: str, *, as_json: bool) -> None:
    say_aside(f"error: {reason}")
    if as_json:
        say_json({"status": "error", "reason": reason})


def say_stopped(*, as_json: bool) -> None:
    """For Ctrl-C when there is nothing to give."""
    say_aside("stopped")
    if as_json:
        say_json({"status": "unknown", "reason": "stopped before anything was found"})


def show(picture: "Text") -> None:
    """Print a picture, in color on a terminal. Names in it must have been made `printable`."""
    screen = console()
    if screen.legacy_windows and screen.is_terminal:
        # An old Windows console takes colors only through rich's own renderer.
        screen.print(picture, soft_wrap=True)
        return
    # Left to itself, rich exits with 1 on a closed pipe.
    with screen.capture() as captured:
        screen.print(picture, soft_wrap=True)
    sys.stdout.write(captured.get())


def say_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print aligned columns that never wrap, so that they read the same in a pipe."""
    from rich.cells import cell_len, set_cell_size

    cells = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())
