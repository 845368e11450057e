"""What the `dragon` commands share: the tile file, the puzzle options, and telling the reading."""

import functools
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import INPUT_FILE
from tabletop.cli.output import say
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import counted, write_text

if TYPE_CHECKING:
    from tabletop.puzzles.snap.formats.tile_set import Overrides, Reading
    from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle

Callback = Callable[..., int]

_MEETINGS = {
    "case": "a capital meets its small letter",
    "halves": "a half meets its other half",
    "negated": "a number meets its negative",
}
_OPTIONS = (
    click.argument("tiles", type=INPUT_FILE),
    click.option("--size", metavar="WxH", help="The rectangle (default: the squarest)."),
    click.option("--given", type=INPUT_FILE, metavar="LAYOUT", help="Tiles that stay put."),
    click.option(
        "--forbid",
        multiple=True,
        metavar="A1:3,B2:6",
        help="A join that the real tiles won't make. Repeatable.",
    ),
    click.option(
        "--whole-dragons", is_flag=True, help="Each dragon off the rim has a head and a tail."
    ),
    click.option("--border", metavar="LABEL", help="What every rim edge shows, or 'none'."),
    click.option("--rotate/--no-rotate", default=None, help="Whether tiles may turn."),
    click.option(
        "--match",
        type=click.Choice(["same", "case", "halves", "negated"], case_sensitive=False),
        help="Which labels meet: A and A, A and a, 1a and 1b, or 3 and -3.",
    ),
    click.option(
        "--edge-order", metavar="TRBL", help="Which of a square's four values is which side."
    ),
)


@dataclass(frozen=True)
class PuzzleSource:
    """The tile file that a command was given, with its puzzle options."""

    path: str
    overrides: "Overrides"

    def read(self, *, lenient: bool = False) -> "Reading":
        from tabletop.puzzles.snap.formats.tile_set import read_puzzle

        return read_puzzle(self.path, self.overrides, lenient=lenient)

    def read_with(self, layout_path: str) -> tuple["Reading", "Layout"]:
        """The puzzle and a layout of it, whose size serves when the set states none."""
        from tabletop.puzzles.snap.formats.tile_set import read_puzzle_and_layout

        _check_one_stdin(self.path, self.overrides.given, layout_path)
        return read_puzzle_and_layout(self.path, layout_path, self.overrides)


def puzzle_options(callback: Callback) -> Callback:
    """Add `TILES` and the puzzle options. The command gets them as one argument, `source`."""

    @functools.wraps(callback)
    def with_source(**arguments: Any) -> int:
        from tabletop.puzzles.snap.formats.layouts import parse_size
        from tabletop.puzzles.snap.formats.tile_set import Overrides

        path, size = arguments.pop("tiles"), arguments.pop("size")
        plain = ("given", "forbid", "border", "rotate", "match", "edge_order")
        overrides = Overrides(
            size=None if size is None else parse_size(size),
            whole_dragons=arguments.pop("whole_dragons") or None,
            **{key: arguments.pop(key) for key in plain},
        )
        _check_one_stdin(path, overrides.given)
        return callback(source=PuzzleSource(path, overrides), **arguments)

    decorated: Callback = with_source
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def reading_fields(reading: "Reading") -> dict[str, Any]:
    """What was assumed and what looks mistyped, for JSON."""
    return {"notes": list(reading.notes), "warnings": list(reading.warnings)}


def say_reading(reading: "Reading") -> None:
    """The same for people, after the rules that apply."""
    say(f"Rules: {_rules_in_words(reading.puzzle)}.")
    say(*(f"Note: {note}" for note in reading.notes))
    say(*(f"Warning: {warning}" for warning in reading.warnings))


def _rules_in_words(puzzle: "Puzzle") -> str:
    rules = [
        "tiles may turn" if puzzle.rotate else "tiles may not turn",
        f"the rim shows {'anything' if puzzle.border is None else repr(puzzle.border)}",
        _MEETINGS.get(puzzle.match, ""),
        "dragons are whole" if puzzle.whole_dragons else "",
        counted(len(puzzle.given), "given tile") if puzzle.given else "",
        counted(len(puzzle.forbidden), "forbidden join") if puzzle.forbidden else "",
    ]
    return "; ".join(filter(None, rules))


def puzzle_in_words(puzzle: "Puzzle") -> str:
    return f"{counted(len(puzzle.tiles), 'tile')} on {puzzle.width}x{puzzle.height}"


def save_layout(path: str, layout: "Layout", status: str) -> None:
    """Write what `check` and `--given` read: JSON, with a line to edit for each tile."""
    from tabletop.puzzles.snap.formats.layouts import layout_fields

    fields = layout_fields(layout)
    rows = [json.dumps(row, ensure_ascii=False) for row in fields.pop("placements")]
    head = json.dumps(fields | {"status": status}).removesuffix("}")
    write_text(path, head + ', "placements": [\n  ' + ",\n  ".join(rows) + "\n]}\n")


def _check_one_stdin(*paths: object) -> None:
    if paths.count("-") > 1:
        raise InputError("only one file can come from standard input")
