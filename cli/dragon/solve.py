"""`tabletop dragon solve`."""

import click

from tabletop.cli.command import OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.advice import advise
from tabletop.cli.dragon.layout_files import Files, layout_file, url_option
from tabletop.cli.dragon.options import PuzzleSource, puzzle_options, reading_fields, say_reading
from tabletop.cli.output import say, show, terminal
from tabletop.cli.solving import deliver, effort, run_solver, solver_options
from tabletop.solver import Settings


@command(
    "solve",
    "dragon solve my.tiles --svg answer.svg",
    "dragon solve my.tiles --whole-dragons --forbid A1:3,B2:6 -o answer.json",
)
@puzzle_options
@solver_options()
@svg_option
@click.option("-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the layout.")
@url_option
@json_option
def solve_command(
    source: PuzzleSource,
    settings: Settings,
    svg: str | None,
    output: str | None,
    url: bool,
    as_json: bool,
) -> int:
    """Lay all the tiles into the rectangle."""
    from tabletop.puzzles.snap import board_url
    from tabletop.solver.dragon import solve

    reading = source.read()
    puzzle = reading.puzzle
    if url:
        board_url(puzzle)  # A set that has no address is refused before the search.
    result = run_solver(lambda given: solve(puzzle, given), settings, as_json=as_json)
    advice = advise(reading, result, settings, as_json=as_json)
    layout = result.answer
    address = {"url": board_url(puzzle, layout)} if url and layout else {}

    def say_it() -> None:
        verdict = result.status.value.capitalize()
        reason = advice.fields.get("reason", result.reason)
        say(f"{verdict}: {reason or puzzle.in_words()} ({effort(result)}).")
        if layout:
            show(puzzle.to_terminal(layout, terminal()))
        say(*address.values())
        say_reading(reading)
        if advice.lines:
            say("", *advice.lines)

    files: Files = []
    if layout:
        files = [(output, lambda: layout_file(layout, result.status.value)), (svg, result.to_svg)]
    fields = address | reading_fields(reading) | advice.fields
    return deliver(result, settings, say_it=say_it, as_json=as_json, files=files, fields=fields)
