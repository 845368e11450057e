"""`tabletop dragon check`."""

from dataclasses import asdict

import click

from tabletop.cli.command import INPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.options import (
    PuzzleSource,
    puzzle_in_words,
    puzzle_options,
    reading_fields,
    say_reading,
)
from tabletop.cli.output import EXIT_CODES, say, say_json, show, terminal
from tabletop.puzzles.front_end import counted


@command("check", "dragon check my.tiles answer.json", "dragon check my.tiles so-far.txt --partial")
@puzzle_options
@click.argument("layout_path", metavar="LAYOUT", type=INPUT_FILE)
@click.option("--partial", is_flag=True, help="Allow missing tiles and empty cells.")
@svg_option
@json_option
def check_command(
    source: PuzzleSource, layout_path: str, partial: bool, svg: str | None, as_json: bool
) -> int:
    """List every rule that a layout breaks."""
    from tabletop.puzzles.snap.rules.dragon_king import check_layout

    reading, layout = source.read_with(layout_path)
    puzzle = reading.puzzle
    faults = check_layout(puzzle, layout, partial=partial)
    status = "illegal" if faults else "legal"
    at_fault = {name for fault in faults for name in fault.tiles}
    marks = {at: "!" for at in layout.placements if at.tile in at_fault}
    missing = len(puzzle.tiles) - len(layout.placements)
    if faults:
        verdict = f"Illegal: {counted(len(faults), 'fault')}"
    elif missing:
        verdict = f"Legal so far: {len(layout.placements)} of {puzzle_in_words(puzzle)}"
    else:
        verdict = f"Legal: {puzzle_in_words(puzzle)}"

    if svg:
        from tabletop.puzzles.snap.pictures.svg import layout_drawing

        layout_drawing(puzzle, layout, marks, title=verdict).save(svg)
    if as_json:
        first = {"rule": faults[0].rule, "reason": faults[0].reason} if faults else {}
        listed = {"faults": [asdict(fault) for fault in faults]}
        say_json({"status": status} | first | listed | reading_fields(reading))
    else:
        from tabletop.puzzles.snap.pictures.terminal import layout_picture

        say(f"{verdict}.", *(f"  {fault.rule}: {fault.reason}" for fault in faults))
        show(layout_picture(puzzle, layout, marks, terminal=terminal()))
        say_reading(reading)
        if missing and all(f.rule in ("king.tiles", "king.hole") for f in faults) and not partial:
            say("To check a layout that is not finished, add --partial.")
    return EXIT_CODES[status]
