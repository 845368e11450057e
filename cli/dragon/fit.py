"""`tabletop dragon fit`."""

from typing import TYPE_CHECKING

import click

from tabletop.cli.command import INPUT_FILE, OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.layout_files import Files, layout_file, url_option
from tabletop.cli.dragon.options import PuzzleSource, puzzle_options, reading_fields, say_reading
from tabletop.cli.output import say, show, terminal
from tabletop.cli.solving import deliver, effort, run_solver, solver_options
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.solver.dragon import Fit


@command(
    "fit",
    "dragon fit pieces.txt -o best.json --svg best.svg",
    "dragon fit pieces.txt --from best.json --seed 1 -o better.json --url",
)
@puzzle_options
@click.option(
    "--from", "earlier", type=INPUT_FILE, metavar="LAYOUT", help="Go on from an earlier board."
)
@solver_options()
@svg_option
@click.option("-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the board.")
@url_option
@json_option
def fit_command(
    source: PuzzleSource,
    earlier: str | None,
    settings: Settings,
    svg: str | None,
    output: str | None,
    url: bool,
    as_json: bool,
) -> int:
    """Fill the rectangle with the most matched joins.

    The border, the given tiles and every other condition still hold.
    """
    from tabletop.puzzles.snap import board_url
    from tabletop.solver.dragon import fit

    reading, start = (source.read(), None) if earlier is None else source.read_with(earlier)
    puzzle = reading.puzzle
    if url:
        board_url(puzzle)  # A set that has no address is refused before the search.
    result = run_solver(lambda given: fit(puzzle, given, start=start), settings, as_json=as_json)
    found = result.answer
    address = {"url": board_url(puzzle, found.layout)} if url and found else {}

    def say_it() -> None:
        say(f"{result.status.value.capitalize()}: {_headline(result)} ({effort(result)}).")
        if found:
            show(puzzle.to_terminal(found.layout, terminal()))
        say(*address.values())
        say_reading(reading)
        if result.status is Status.FEASIBLE:
            say("", "To go on, save it with -o and pass it to --from, with another --seed.")

    files: Files = []
    if found:
        status = result.status.value
        files = [(output, lambda: layout_file(found.layout, status)), (svg, found.to_svg)]
    fields = address | reading_fields(reading)
    return deliver(result, settings, say_it=say_it, as_json=as_json, files=files, fields=fields)


def _headline(result: Result["Fit"]) -> str:
    if (found := result.answer) is None:
        return result.reason
    if result.status is Status.SOLVED:
        return f"every join matches, {found.matched} of {found.joins}"
    score = f"{found.matched} of {found.joins} joins match"
    if result.status is Status.OPTIMAL:
        return f"{score}, and no board matches more"
    return f"{score}; {result.reason}, and the bound is {result.bound}"
