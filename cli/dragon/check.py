"""`tabletop dragon check`."""

from dataclasses import asdict

import click

from tabletop.cli.command import INPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.options import PuzzleSource, puzzle_options, reading_fields, say_reading
from tabletop.cli.output import EXIT_CODES, say, say_json, show, terminal
from tabletop.puzzles.front_end import counted, write_text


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
    from tabletop.puzzles.snap import check_layout, score_layout

    reading, layout = source.read_with(layout_path)
    puzzle = reading.puzzle
    faults = check_layout(puzzle, layout, partial=partial)
    score = score_layout(puzzle, layout)
    status = "illegal" if faults else "legal"
    at_fault = {name for fault in faults for name in fault.tiles}
    marks = {at: "!" for at in layout.placements if at.tile in at_fault}
    missing = puzzle.tiles_needed - len(layout.placements)
    needed = f"{counted(puzzle.tiles_needed, 'tile')} on {puzzle.width}x{puzzle.height}"
    if faults:
        verdict = f"Illegal: {counted(len(faults), 'fault')}"
    elif missing:
        verdict = f"Legal so far: {len(layout.placements)} of {needed}"
    else:
        verdict = f"Legal: {puzzle.in_words()}"

    if svg:
        write_text(svg, puzzle.to_svg(layout, title=verdict, marks=marks))
    if as_json:
        first = {"rule": faults[0].rule, "reason": faults[0].reason} if faults else {}
        listed = {"faults": [asdict(fault) for fault in faults]}
        joins = {"matched": score.matched, "joins": score.joins}
        say_json({"status": status} | first | listed | joins | reading_fields(reading))
    else:
        say(f"{verdict}.", *(f"  {fault.rule}: {fault.reason}" for fault in faults))
        show(puzzle.to_terminal(layout, terminal(), marks=marks, key=bool(score.mismatches)))
        say(f"Joins that match: {score.matched} of {score.joins}.")
        say_reading(reading)
        if missing and all(f.rule in ("king.tiles", "king.hole") for f in faults) and not partial:
            say("To check a layout that is not finished, add --partial.")
    return EXIT_CODES[status]
