"""`tabletop dragon hint`."""

from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.options import (
    PuzzleSource,
    puzzle_options,
    reading_fields,
    save_layout,
    say_reading,
)
from tabletop.cli.output import say, say_json, show, terminal
from tabletop.cli.solving import effort, exit_code, result_fields, run_solver, solver_options
from tabletop.puzzles.front_end import counted
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.puzzles.snap.components.tiles import Placement
    from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
    from tabletop.solver.dragon.hinting.hint import Hint

_TURNS = {
    0: "as typed",
    90: "a quarter turn clockwise",
    180: "upside down",
    270: "a quarter turn counterclockwise",
}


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
    from tabletop.solver.dragon.hinting.hint import hint

    reading = source.read()
    puzzle, pinned = reading.puzzle, {at.tile for at in reading.pinned}
    result = run_solver(lambda given: hint(puzzle, given, pinned=pinned), settings, as_json=as_json)
    try:
        if result.answer and output:
            save_layout(output, result.answer.layout, result.status.value)
        if result.answer and svg:
            from tabletop.puzzles.snap.pictures.svg import layout_drawing

            title = _advice(result.answer).partition(":")[0]
            layout_drawing(puzzle, *_scene(puzzle, result.answer), title=title).save(svg)
    finally:
        if not as_json:
            _say_result(puzzle, result)
            say_reading(reading)
    if as_json:
        say_json(result_fields(result) | _hint_fields(result.answer) | reading_fields(reading))
    return exit_code(result, settings)


def _hint_fields(hint: "Hint | None") -> dict[str, Any]:
    from tabletop.puzzles.snap.formats.layouts import placement_fields

    if hint is None:
        return {}
    if hint.remove:
        return {"remove": list(hint.remove)}
    return {"placement": placement_fields(hint.placement) if hint.placement else None}


def _say_result(puzzle: "Puzzle", result: Result["Hint"]) -> None:
    from tabletop.puzzles.snap.pictures.terminal import layout_picture, picture_key

    hint = result.answer
    verdict = result.status.value.capitalize()
    say(f"{verdict}: {result.reason or 'the tiles so far lead to a solution'} ({effort(result)}).")
    if hint is None:
        if result.status is Status.IMPOSSIBLE and result.bound is None:
            say("If a tile is mistyped, `tabletop dragon repair` finds the fewest edges to change.")
        return
    say(_advice(hint))
    if result.status is Status.FEASIBLE:
        say("The rest then lead to a solution. A longer --time-limit may show that all can stay.")
    elif hint.remove and len(hint.remove) == result.bound:
        say("The rest then lead to a solution, and lifting fewer is not enough.")
    elif hint.remove:
        say(f"The rest then lead to a solution. Fewer may do, but at least {result.bound} must go.")
    show(layout_picture(puzzle, *_scene(puzzle, hint), terminal=terminal()))
    say(*picture_key(puzzle.tiles, terminal()))


def _advice(hint: "Hint") -> str:
    if hint.remove:
        return f"Lift {counted(len(hint.remove), 'tile')}: {', '.join(hint.remove)}."
    if (at := hint.placement) is None:
        return "Every tile is laid: the puzzle is finished."
    return f"Lay {at.tile} at {at.x},{at.y} with rotation {at.rotation}: {_TURNS[at.rotation]}."


def _scene(puzzle: "Puzzle", hint: "Hint") -> tuple["Layout", dict["Placement", str]]:
    """The table as it is now with the tiles to lift marked, or with the next tile."""
    from tabletop.puzzles.snap.rules.puzzle import Layout

    if hint.placement:
        return hint.layout, {hint.placement: "+"}
    marks = {at: "x" for at in puzzle.given if at.tile in hint.remove}
    return Layout(puzzle.width, puzzle.height, puzzle.given), marks
