"""`tabletop dragon show`."""

from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import INPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.options import (
    PuzzleSource,
    puzzle_in_words,
    puzzle_options,
    reading_fields,
    say_reading,
)
from tabletop.cli.output import say, say_json, show, terminal

if TYPE_CHECKING:
    from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle


@command("show", "dragon show my.tiles --svg proof.svg", "dragon show my.tiles answer.json")
@puzzle_options
@click.argument("layout_path", metavar="[LAYOUT]", type=INPUT_FILE, required=False)
@svg_option
@json_option
def show_command(
    source: PuzzleSource, layout_path: str | None, svg: str | None, as_json: bool
) -> int:
    """Draw the tiles as they were read, or a layout of them."""
    reading, layout = (
        (source.read(), None) if layout_path is None else source.read_with(layout_path)
    )
    puzzle = reading.puzzle
    if svg:
        from tabletop.puzzles.snap.pictures.svg import layout_drawing, proof_sheet

        (proof_sheet(puzzle) if layout is None else layout_drawing(puzzle, layout)).save(svg)
    if as_json:
        say_json({"status": "complete"} | _fields(puzzle, layout) | reading_fields(reading))
        return 0
    if layout is None:
        _say_tiles(puzzle)
    else:
        _say_layout(puzzle, layout)
    say_reading(reading)
    return 0


def _fields(puzzle: "Puzzle", layout: "Layout | None") -> dict[str, Any]:
    from tabletop.puzzles.snap.components.tile_lines import segment_text
    from tabletop.puzzles.snap.formats.layouts import layout_fields

    tiles = [
        {
            "name": tile.name,
            "edges": tile.edges,
            "segments": [segment_text(segment) for segment in tile.segments],
            "tiger": tile.tiger,
        }
        for tile in puzzle.tiles
    ]
    rules = {"border": puzzle.border, "rotate": puzzle.rotate, "match": puzzle.match}
    board = {"width": puzzle.width, "height": puzzle.height}
    return board | rules | {"tiles": tiles} | ({} if layout is None else layout_fields(layout))


def _say_tiles(puzzle: "Puzzle") -> None:
    from tabletop.puzzles.snap.pictures.palette import Palette
    from tabletop.puzzles.snap.pictures.terminal import SEGMENT_KEY, tiles_picture

    say(f"{puzzle_in_words(puzzle)}, as read:")
    show(tiles_picture(puzzle.tiles, Palette.of(puzzle), terminal=terminal()))
    if any(tile.segments for tile in puzzle.tiles):
        say(SEGMENT_KEY)


def _say_layout(puzzle: "Puzzle", layout: "Layout") -> None:
    from tabletop.puzzles.snap.pictures.terminal import layout_picture, picture_key
    from tabletop.puzzles.snap.rules.dragon_king import check_layout

    show(layout_picture(puzzle, layout, terminal=terminal()))
    say(*picture_key(puzzle.tiles, terminal()))
    if faults := check_layout(puzzle, layout, partial=True):
        say(f"Warning: {faults[0].reason}; `tabletop dragon check` lists every fault.")
