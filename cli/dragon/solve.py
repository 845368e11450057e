"""`tabletop dragon solve`."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from tabletop.cli.command import OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.options import (
    PuzzleSource,
    puzzle_in_words,
    puzzle_options,
    reading_fields,
    save_layout,
    say_reading,
)
from tabletop.cli.output import EXIT_CODES, say, say_error, say_json, show, terminal
from tabletop.cli.solving import effort, exit_code, result_fields, run_solver, solver_options
from tabletop.puzzles import InputError
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.puzzles.snap.formats.tile_set import Reading
    from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle


@command(
    "solve",
    "dragon solve my.tiles --svg answer.svg",
    "dragon solve my.tiles --whole-dragons --forbid A1:3,B2:6 -o answer.json",
)
@puzzle_options
@solver_options()
@svg_option
@click.option("-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the layout.")
@json_option
def solve_command(
    source: PuzzleSource, settings: Settings, svg: str | None, output: str | None, as_json: bool
) -> int:
    """Lay all the tiles into the rectangle."""
    from tabletop.puzzles.snap.formats.layouts import layout_fields
    from tabletop.solver.dragon.solving import solve

    reading = source.read()
    result = run_solver(lambda given: solve(reading.puzzle, given), settings, as_json=as_json)
    order = None
    if result.status is Status.IMPOSSIBLE and reading.edge_order:
        result, order = _try_other_orders(reading, result, settings, as_json)
    advice = _advice(reading, result, order)
    layout = {} if result.answer is None else layout_fields(result.answer)
    solvable = {"solvable_edge_order": order} if order else {}
    fields = layout | solvable | reading_fields(reading) | {"advice": advice}

    # A full disk must not lose the answer to a long search.
    unsaved = None
    try:
        _save(reading.puzzle, result, output, svg)
    except InputError as error:
        unsaved = str(error)
    if as_json:
        failure = {"status": "error", "reason": unsaved} if unsaved else {}
        say_json(result_fields(result) | fields | failure)
    else:
        _say_result(reading, result, advice)
    if unsaved:
        say_error(unsaved, as_json=False)
        return EXIT_CODES["error"]
    return exit_code(result, settings)


def _try_other_orders(
    reading: "Reading", result: Result["Layout"], settings: Settings, as_json: bool
) -> tuple[Result["Layout"], str | None]:
    from tabletop.puzzles.snap.formats.edge_order import side_words
    from tabletop.solver.dragon.edge_orders import solvable_edge_order

    def job(given: Settings) -> str | None:
        assert reading.edge_order is not None
        return solvable_edge_order(reading.puzzle, reading.edge_order, given)

    if settings.time_limit is not None:
        settings = replace(settings, time_limit=max(0, settings.time_limit - result.seconds))
    order = run_solver(job, settings, as_json=as_json)
    if order:
        but = f"but read as {side_words(order)} (--edge-order {order}) the list has a solution"
        result = replace(result, reason=f"{result.reason}; {but}")
    return result, order


def _advice(reading: "Reading", result: Result["Layout"], order: str | None) -> list[str]:
    puzzle = reading.puzzle
    if result.status is Status.SOLVED:
        return _advice_on_solution(puzzle)
    if result.status is Status.UNKNOWN:
        doubt = ["If the list has its sides in another order, give --edge-order."]
        return [
            "Nothing is proved. Try a longer --time-limit or another --seed.",
            "It also helps to place the tiles that you are sure of, with --given.",
            *(doubt if reading.edge_order else []),
        ]
    if order:
        return [f"Run it again with --edge-order {order}."]
    advice = [
        "If the real tiles do fit, one may be mistyped: `tabletop dragon show` draws them as read.",
        "`tabletop dragon repair` finds the fewest edges to change.",
    ]
    if len(puzzle.given) > len(reading.pinned):
        advice.append("If a given tile is misplaced, `tabletop dragon hint` says which to lift.")
    return advice


def _advice_on_solution(puzzle: "Puzzle") -> list[str]:
    from tabletop.puzzles.snap.components.tiles import segment_fault
    from tabletop.solver.dragon.analysis.looseness import has_many_layouts

    if len(puzzle.given) == len(puzzle.tiles):
        return []
    if has_many_layouts(puzzle):
        opening = "This is one of many layouts: a set this loose may solve even with a typo in it."
    else:
        opening = "There may be other layouts; `tabletop dragon count` tells."
    advice = [
        opening,
        "If the real tiles won't go this way:",
        "- proofread what you typed with `tabletop dragon show`",
        "- rule out a join with --forbid TILE:EDGE,TILE:EDGE",
        "- keep the part that fits: save with -o, delete the other tiles' lines, pass --given",
    ]
    has_dragons = puzzle.sides == 6 or any(tile.segments for tile in puzzle.tiles)
    if has_dragons and not puzzle.whole_dragons:
        untraced = any(segment_fault(tile, required=True) for tile in puzzle.tiles)
        first = "type in the segments and " if untraced else ""
        advice.append(f"- {first}add --whole-dragons, for a head and a tail on each dragon")
    return advice


def _say_result(reading: "Reading", result: Result["Layout"], advice: list[str]) -> None:
    from tabletop.puzzles.snap.pictures.terminal import layout_picture, picture_key

    puzzle = reading.puzzle
    verdict = result.status.value.capitalize()
    say(f"{verdict}: {result.reason or puzzle_in_words(puzzle)} ({effort(result)}).")
    if result.answer is not None:
        show(layout_picture(puzzle, result.answer, terminal=terminal()))
        say(*picture_key(puzzle.tiles, terminal()))
    say_reading(reading)
    if advice:
        say("", *advice)


def _save(puzzle: "Puzzle", result: Result["Layout"], output: str | None, svg: str | None) -> None:
    if (layout := result.answer) is None:
        return
    if output:
        save_layout(output, layout, result.status.value)
    if svg:
        from tabletop.puzzles.snap.pictures.svg import layout_drawing

        title = puzzle_in_words(puzzle)
        if result.status is not Status.SOLVED:
            title = f"Unfinished: {len(layout.placements)} of {title}"
        layout_drawing(puzzle, layout, title=title).save(svg)
