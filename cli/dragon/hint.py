"""`tabletop dragon hint`."""

from typing import TYPE_CHECKING

import click

from tabletop.cli.command import OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.layout_files import Files, layout_file
from tabletop.cli.dragon.options import PuzzleSource, puzzle_options, reading_fields, say_reading
from tabletop.cli.output import say, show, terminal
from tabletop.cli.solving import deliver, effort, run_solver, solver_options
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.puzzles.snap import Puzzle
    from tabletop.solver.dragon import Hint


@command(
    "hint",
    "dragon hint my.tiles --given so-far.layout",
    "dragon hint my.tiles --given so-far.layout -o next.json --svg next.svg",
)
@puzzle_options
@solver_options()
@svg_option
@click.option(
    "-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the board after the hint."
)
@json_option
def hint_command(
    source: PuzzleSource, settings: Settings, svg: str | None, output: str | None, as_json: bool
) -> int:
    """Show one next tile, or the fewest tiles to lift.

    --given has the tiles that you have laid. Those that the set itself gives are never lifted.
    """
    from tabletop.solver.dragon import hint

    reading = source.read()
    puzzle, pinned = reading.puzzle, {at.tile for at in reading.pinned}
    result = run_solver(lambda given: hint(puzzle, given, pinned=pinned), settings, as_json=as_json)

    def say_it() -> None:
        _say_result(puzzle, result)
        say_reading(reading)

    files: Files = []
    if found := result.answer:
        files = [(output, lambda: layout_file(found.layout, result.status.value))]
        files.append((svg, result.to_svg))
    fields = reading_fields(reading)
    return deliver(result, settings, say_it=say_it, as_json=as_json, files=files, fields=fields)


def _say_result(puzzle: "Puzzle", result: Result["Hint"]) -> None:
    hint = result.answer
    verdict = result.status.value.capitalize()
    say(f"{verdict}: {result.reason or 'the tiles so far lead to a solution'} ({effort(result)}).")
    if hint is None:
        if result.status is Status.IMPOSSIBLE and result.bound is None:
            say("If a tile is mistyped, `tabletop dragon repair` finds the fewest edges to change.")
        return
    say(hint.in_words())
    if result.status is Status.FEASIBLE:
        say("The rest then lead to a solution. A longer --time-limit may show that all can stay.")
    elif hint.remove and len(hint.remove) == result.bound:
        say("The rest then lead to a solution, and lifting fewer is not enough.")
    elif hint.remove:
        say(f"The rest then lead to a solution. Fewer may do, but at least {result.bound} must go.")
    layout, marks = hint.scene(puzzle)
    show(puzzle.to_terminal(layout, terminal(), marks=marks))
