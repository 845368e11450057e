"""`tabletop dragon show`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import INPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.layout_files import url_option
from tabletop.cli.dragon.options import PuzzleSource, puzzle_options, reading_fields, say_reading
from tabletop.cli.output import say, say_json, show, terminal
from tabletop.puzzles.front_end import write_text

if TYPE_CHECKING:
    from tabletop.puzzles.snap import Layout, Puzzle

_MOST_IN_A_TERMINAL = 12


@command("show", "dragon show my.tiles --svg proof.svg", "dragon show my.tiles answer.json")
@puzzle_options
@click.argument("layout_path", metavar="[LAYOUT]", type=INPUT_FILE, required=False)
@svg_option
@url_option
@json_option
def show_command(
    source: PuzzleSource, layout_path: str | None, svg: str | None, url: bool, as_json: bool
) -> int:
    """Draw the tiles as they were read, a layout of them, or a list of layouts."""
    if layout_path is None:
        reading, layouts = source.read(partial=True), None
    else:
        reading, layouts = source.read_with_all(layout_path)
    puzzle = reading.puzzle
    if layouts is None or len(layouts) == 1:
        layout = layouts[0] if layouts else None
        fields = _fields(puzzle, layout, url)
        if svg:
            write_text(svg, puzzle.to_svg(layout))
        if not as_json:
            _say_one(puzzle, layout, url)
    else:
        fields = {"layouts": [_fields(puzzle, layout, url) for layout in layouts if as_json]}
        if svg:
            write_text(svg, puzzle.to_svg(layouts))
        if not as_json:
            _say_list(puzzle, layouts, url)
    if as_json:
        say_json({"status": "complete"} | puzzle.to_json() | fields | reading_fields(reading))
    else:
        say_reading(reading)
    return 0


def _fields(puzzle: "Puzzle", layout: "Layout | None", url: bool) -> dict[str, Any]:
    from tabletop.puzzles.snap import board_url

    address = {"url": board_url(puzzle, layout)} if url else {}
    return (layout.to_json() if layout else {}) | address


def _say_one(puzzle: "Puzzle", layout: "Layout | None", url: bool) -> None:
    from tabletop.puzzles.snap import board_url, check_layout

    if layout is None:
        say(f"{puzzle.in_words()}, as read:")
    show(puzzle.to_terminal(layout, terminal()))
    if layout and not layout.placements:
        say("The file lays no tile. A list is empty like this when the count was 0.")
    if url:
        say(board_url(puzzle, layout))
    if layout and (faults := check_layout(puzzle, layout, partial=True)):
        say(f"Warning: {faults[0].reason}; `tabletop dragon check` lists every fault.")


def _say_list(puzzle: "Puzzle", layouts: Sequence["Layout"], url: bool) -> None:
    from tabletop.puzzles.snap import board_url, check_layout

    shown = layouts[:_MOST_IN_A_TERMINAL]
    for number, layout in enumerate(shown, 1):
        address = [board_url(puzzle, layout)] if url else []
        say(f"Layout {number} of {len(layouts):,}:", *address)
        show(puzzle.to_terminal(layout, terminal(), key=number == len(shown)))
    if more := len(layouts) - len(shown):
        say(f"... and {more:,} more; --svg draws them on one sheet.")
    for number, layout in enumerate(layouts, 1):
        if faults := check_layout(puzzle, layout, partial=True):
            say(f"Warning: in layout {number}, {faults[0].reason}.")
            break
