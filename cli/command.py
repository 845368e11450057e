"""What all commands share: an example in the help, `--json`, and safe file arguments."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from tabletop.puzzles import InputError

# Readers report a missing file themselves; these types mark the role and complete file names.
INPUT_FILE = click.Path(allow_dash=True, readable=False)
OUTPUT_FILE = click.Path(allow_dash=True, readable=False)
_KEPT_UP_TO_DATE = (("count", "checkpoint"), ("play", "output"))
"""Outputs that a command writes again and again, and that so cannot be `-`."""
_OTHER_PICTURES = (
    ".bmp",
    ".eps",
    ".gif",
    ".jpeg",
    ".jpg",
    ".pdf",
    ".png",
    ".ps",
    ".tif",
    ".tiff",
    ".webp",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def check_svg_name(_context: click.Context, _option: click.Parameter, path: str | None) -> Any:
    """No viewer would open SVG that is saved under the name of another kind of picture."""
    suffix = Path(path or "").suffix.lower()
    if path and suffix in _OTHER_PICTURES:
        raise InputError(
            f"the picture is SVG, not {suffix[1:].upper()}; end its name in .svg", path
        )
    return path


svg_option = click.option(
    "--svg", type=OUTPUT_FILE, callback=check_svg_name, metavar="FILE", help="Draw it as SVG."
)


class Command(click.Command):
    """Refuses a bad output path before the work begins. Its callback returns the exit code."""

    def invoke(self, ctx: click.Context) -> Any:
        taken = {path: "an input" for _, path in self._paths(ctx, INPUT_FILE)}
        piped = 0
        for name, path in self._paths(ctx, OUTPUT_FILE):
            if path == "-" and (self.name, name) not in _KEPT_UP_TO_DATE:
                piped += 1
            else:
                check_output(path, taken)
                taken[path] = "another output"
        if piped and (piped > 1 or ctx.params.get("as_json")):
            raise InputError("standard output takes only one thing: one '-', or --json")
        # When a file goes to stdout, what is for people moves out of its way.
        with redirect_stdout(sys.stderr if piped else sys.stdout):
            return super().invoke(ctx)

    def _paths(self, ctx: click.Context, role: click.Path) -> Iterator[tuple[str, str]]:
        for parameter in self.params:
            name = parameter.name or ""
            value = ctx.params.get(name)
            if parameter.type is role and value is not None:
                paths = value if isinstance(value, tuple) else [value]
                yield from ((name, path) for path in paths)


def command(name: str, *examples: str) -> Callable[[Callable[..., int]], click.Command]:
    """Declare a command, with the examples that its help shows."""
    epilog = "\n".join(["\b", "Example:", *(f"  tabletop {example}" for example in examples)])
    return click.command(name, cls=Command, epilog=epilog)


def check_output(path: str, taken: dict[str, str]) -> None:
    """Refuse a path that cannot be written, or that is one of `taken` (a path, and its role)."""
    if path in ("", "-"):
        raise InputError("this output needs a file name")
    target = Path(os.path.realpath(path))
    if target.is_dir() or path.endswith(("/", os.sep)):
        raise InputError("cannot be written: it is a folder", path)
    if Path(path).exists() and not Path(path).is_file():
        return
    for other, role in taken.items():
        if _same_file(target, 0 if other == "-" else other):
            raise InputError(f"will not be written over: it is {role} of this command", path)
    if _same_file(target, 1):
        raise InputError("cannot be written: standard output goes there too; use '-'", path)
    if not target.parent.is_dir():
        raise InputError("cannot be written: its folder does not exist", path)
    if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(path, os.W_OK)):
        raise InputError("cannot be written: it is read-only", path)


def _same_file(target: Path, other: str | int) -> bool:
    """Whether `target` is that path or open file, under any name."""
    try:
        return os.path.samestat(target.stat(), os.stat(other))  # noqa: PTH116
    except OSError:
        return isinstance(other, str) and target == Path(os.path.realpath(other))
