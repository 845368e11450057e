"""What all commands share: an example in the help, `--json`, and safe file arguments."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from tabletop.puzzles.errors import InputError

# Readers report a missing file themselves; these types mark the role and complete file names.
INPUT_FILE = click.Path(allow_dash=True, readable=False)
OUTPUT_FILE = click.Path(allow_dash=False, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
svg_option = click.option("--svg", type=OUTPUT_FILE, metavar="FILE", help="Draw it as SVG.")


class Command(click.Command):
    """Refuses a bad output path before the work begins. Its callback returns the exit code."""

    def invoke(self, ctx: click.Context) -> Any:
        taken = dict.fromkeys(self._paths(ctx, INPUT_FILE), "an input")
        for path in self._paths(ctx, OUTPUT_FILE):
            check_output(path, taken)
            taken[path] = "another output"
        return super().invoke(ctx)

    def _paths(self, ctx: click.Context, role: click.Path) -> Iterator[str]:
        for parameter in self.params:
            value = ctx.params.get(parameter.name or "")
            if parameter.type is role and value is not None:
                yield from value if isinstance(value, tuple) else [value]


def command(name: str, *examples: str) -> Callable[[Callable[..., int]], click.Command]:
    """Declare a command, with the examples that its help shows."""
    epilog = "\n".join(["\b", "Example:", *(f"  tabletop {example}" for example in examples)])
    return click.command(name, cls=Command, epilog=epilog)


def check_output(path: str, taken: dict[str, str]) -> None:
    """Refuse a path that cannot be written, or that is one of `taken` (a path, and its role)."""
    if path in ("", "-"):
        raise InputError("an output needs a file name; --json prints the answer")
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise InputError("cannot be written: it is a folder", path)
    if Path(path).exists() and not Path(path).is_file():
        return
    for other, role in taken.items():
        if _same_file(target, other):
            raise InputError(f"will not be written over: it is {role} of this command", path)
    if not target.parent.is_dir():
        raise InputError("cannot be written: its folder does not exist", path)
    if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(path, os.W_OK)):
        raise InputError("cannot be written: it is read-only", path)


def _same_file(target: Path, other: str) -> bool:
    try:
        return os.path.samestat(target.stat(), os.fstat(0) if other == "-" else Path(other).stat())
    except OSError:
        return target == Path(os.path.realpath(other))
