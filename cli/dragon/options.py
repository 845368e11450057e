"""What the `dragon` commands share: the tile file, the puzzle options, and telling the reading."""

import functools
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import INPUT_FILE
from tabletop.cli.output import say
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import counted

if TYPE_CHECKING:
    from tabletop.puzzles.snap import Layout, Overrides, Puzzle, Reading

Callback = Callable[..., int]

_MEETINGS = {
    "case": "a capital meets its small letter",
    "halves": "a half meets its other half",
    "negated": "a number meets its negative",
}
_REPEATABLE = ("forbid", "join", "rim")
_FLAGS = {
    ("spare", "yes"): "--spare",
    ("rotate", "no"): "--no-rotate",
    ("rotate", "yes"): "--rotate",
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
    click.option("--join", multiple=True, metavar="A1:3,B2:6", help="Edges that meet. Repeatable."),
    click.option("--rim", multiple=True, metavar="A1:2", help="An edge on the rim. Repeatable."),
    click.option("--spare", is_flag=True, help="The size takes only some of the tiles."),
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

    def read(self, *, lenient: bool = False, partial: bool = False) -> "Reading":
        from tabletop.puzzles.snap import read_puzzle

        with _options_named():
            return read_puzzle(self.path, self.overrides, lenient=lenient, partial=partial)

    def read_with(self, layout_path: str) -> tuple["Reading", "Layout"]:
        """The puzzle and a layout of it, whose size serves when the set states none."""
        reading, listed = self.read_with_all(layout_path)
        if len(listed) > 1:
            source = "standard input" if layout_path == "-" else layout_path
            raise InputError(f"this file lists {len(listed):,} layouts; keep one line", source)
        return reading, listed[0]

    def read_with_all(self, layout_path: str) -> tuple["Reading", list["Layout"]]:
        """The same for a file that may list several layouts, as `count --list` writes."""
        from tabletop.puzzles.snap import read_puzzle_and_layouts

        _check_one_stdin(self.path, self.overrides.given, layout_path)
        with _options_named():
            return read_puzzle_and_layouts(self.path, layout_path, self.overrides)


def puzzle_options(callback: Callback) -> Callback:
    """Add `TILES` and the puzzle options. The command gets them as one argument, `source`."""

    @functools.wraps(callback)
    def with_source(**arguments: Any) -> int:
        from tabletop.puzzles.snap import Overrides, parse_size

        path, size = arguments.pop("tiles"), arguments.pop("size")
        plain = (*_REPEATABLE, "given", "border", "rotate", "match", "edge_order")
        overrides = Overrides(
            size=None if size is None else parse_size(size),
            whole_dragons=arguments.pop("whole_dragons") or None,
            spare=arguments.pop("spare") or None,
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
    fields: dict[str, Any] = {"notes": [], "warnings": []}
    for remark in reading.remarks:
        text = remark.text
        for key, value in remark.settings:
            text = text.replace(f"'{key}: {value}'", option_for(key, value))
        fields["warnings" if remark.is_warning else "notes"].append(text)
    return fields


def option_for(key: str, value: str) -> str:
    """The option that stands for a tile file's setting."""
    return _FLAGS.get((key, value), f"--{key} {value}")


def say_reading(reading: "Reading") -> None:
    """The same for people, after the rules that apply."""
    say(f"Rules: {_rules_in_words(reading.puzzle)}.")
    fields = reading_fields(reading)
    say(*(f"Note: {note}" for note in fields["notes"]))
    say(*(f"Warning: {warning}" for warning in fields["warnings"]))


def _rules_in_words(puzzle: "Puzzle") -> str:
    rules = [
        "tiles may turn" if puzzle.rotate else "tiles may not turn",
        f"the rim shows {'anything' if puzzle.border is None else repr(puzzle.border)}",
        _MEETINGS.get(puzzle.match, ""),
        "dragons are whole" if puzzle.whole_dragons else "",
        counted(len(puzzle.given), "given tile") if puzzle.given else "",
        counted(len(puzzle.forbidden), "forbidden join") if puzzle.forbidden else "",
        counted(len(puzzle.joins), "known join") if puzzle.joins else "",
        f"{counted(len(puzzle.rim), 'edge')} on the rim" if puzzle.rim else "",
        "tiles may be left out" if puzzle.spare else "",
    ]
    return "; ".join(filter(None, rules))


@contextmanager
def _options_named() -> Iterator[None]:
    """The library's errors name settings. Here each gains its option."""
    try:
        yield
    except InputError as error:
        source = f"--{error.source}" if error.source in _REPEATABLE and not error.place else None
        cause = _with_options(error.cause, error.settings)
        raise InputError(cause, source or error.source, error.place) from None


def _with_options(cause: str, settings: Iterable[tuple[str, str]]) -> str:
    for key, value in settings:
        cause = cause.replace(
            f"'{key}: {value}'", f"'{key}: {value}' (or {option_for(key, value)})"
        )
    return cause


def _check_one_stdin(*paths: object) -> None:
    if paths.count("-") > 1:
        raise InputError("only one file can come from standard input")
