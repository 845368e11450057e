"""`tabletop dragon repair`."""

from collections.abc import Iterator, Sequence
from functools import partial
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
from tabletop.puzzles.front_end import counted, write_text
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.puzzles.snap.components.tiles import Placement
    from tabletop.puzzles.snap.rules.puzzle import Puzzle
    from tabletop.solver.dragon.repairing.repair import Change, Repair

_MOST_OTHERS_SAID = 40
_SIDES = ("top", "right", "bottom", "left")


@command(
    "repair",
    "dragon repair my.tiles",
    "dragon repair my.tiles --fixed-tiles fixed.tiles -o answer.json",
)
@puzzle_options
@solver_options()
@click.option("--fixed-tiles", type=OUTPUT_FILE, metavar="FILE", help="Save the repaired set.")
@click.option("--all", "list_all", is_flag=True, help="Take the time to list all of that size.")
@svg_option
@click.option("-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save its layout.")
@json_option
def repair_command(
    source: PuzzleSource,
    settings: Settings,
    fixed_tiles: str | None,
    list_all: bool,
    svg: str | None,
    output: str | None,
    as_json: bool,
) -> int:
    """Find typos: the fewest edges to change so that the set has a solution."""
    from tabletop.solver.dragon.repairing.repair import repair

    reading = source.read(lenient=True)
    job = partial(repair, reading.puzzle, list_all=list_all)
    result = run_solver(job, settings, as_json=as_json)
    try:
        if result.answer:
            _save(result.answer, result.status, fixed_tiles, output, svg)
    finally:
        if not as_json:
            _say_result(reading.puzzle, result)
            say_reading(reading)
    if as_json:
        fields = _repair_fields(reading.puzzle, result.answer) if result.answer else {}
        say_json(result_fields(result) | fields | reading_fields(reading))
    return exit_code(result, settings)


def _save(
    found: "Repair", status: Status, fixed_tiles: str | None, output: str | None, svg: str | None
) -> None:
    from tabletop.puzzles.snap.formats.tile_set import puzzle_text

    if fixed_tiles:
        write_text(fixed_tiles, puzzle_text(found.puzzle))
    if output:
        save_layout(output, found.layout, status.value)
    if svg:
        from tabletop.puzzles.snap.pictures.svg import layout_drawing

        title = f"A layout after {counted(len(found.changes), 'edit')}"
        layout_drawing(found.puzzle, found.layout, _marks(found), title=title).save(svg)


def _repair_fields(typed: "Puzzle", found: "Repair") -> dict[str, Any]:
    from tabletop.puzzles.snap.formats.layouts import layout_fields

    def listed(changes: Sequence["Change"]) -> list[dict[str, Any]]:
        return [
            {"tile": c.tile, "edge": c.connection + 1, "was": c.was, "now": c.now} for c in changes
        ]

    return {
        "changes": listed(found.changes),
        **layout_fields(found.layout),
        "others": list(map(listed, found.others)),
        "all_listed": found.all_listed,
        "segments_dropped": _without_segments(typed, found),
    }


def _say_result(typed: "Puzzle", result: Result["Repair"]) -> None:
    from tabletop.puzzles.snap.pictures.terminal import layout_picture, picture_key

    found = result.answer
    say(f"{result.status.value.capitalize()}: {_headline(result)} ({effort(result)}).")
    if found is None:
        return
    say(*(f"  {_in_words(typed, change)}" for change in found.changes))
    say(*_others(typed, found), *_remarks(typed, found))
    show(layout_picture(found.puzzle, found.layout, _marks(found), terminal=terminal()))
    say(*picture_key(found.puzzle.tiles, terminal()))


def _headline(result: Result["Repair"]) -> str:
    if result.answer is None:
        return result.reason
    if not result.answer.changes:
        return "the edges fit as they are typed"
    enough = f"changing {counted(len(result.answer.changes), 'edge')} makes the set solvable"
    if result.status is Status.OPTIMAL:
        return f"{enough}, and no fewer will"
    least = f"it takes at least {result.bound}" if result.bound else "it may be solvable as typed"
    return f"{enough}; {result.reason}, and {least}"


def _others(typed: "Puzzle", found: "Repair") -> Iterator[str]:
    if found.others:
        yield f"Any of these {len(found.others)} would do as well, so check them on the real tiles:"
    for changes in found.others[:_MOST_OTHERS_SAID]:
        for index, change in enumerate(changes):
            yield f"{'    and ' if index else '  '}{_in_words(typed, change)}"
    if (unsaid := len(found.others) - _MOST_OTHERS_SAID) > 0:
        yield f"  ... and {unsaid} more, which --json lists."
    if not found.all_listed:
        yield "There may be more repairs of this size; --all searches for them until time runs out."
    elif found.changes:
        yield "There is no other repair of this size."


def _remarks(typed: "Puzzle", found: "Repair") -> Iterator[str]:
    if not found.changes:
        yield "A typo can still hide on the rim, or in a set with many layouts."
    if names := _without_segments(typed, found):
        yield (
            f"The segments of {', '.join(names)} disagree with the edges, so proofread them; "
            "--fixed-tiles leaves them out."
        )


def _in_words(puzzle: "Puzzle", change: "Change") -> str:
    from tabletop.puzzles.snap.components.labels import label_words

    side = f" ({_SIDES[change.connection]})" if puzzle.sides == len(_SIDES) else ""
    return (
        f"{change.tile}, edge {change.connection + 1}{side}: "
        f"you typed {label_words(change.was)}; {label_words(change.now)} would fit"
    )


def _without_segments(typed: "Puzzle", found: "Repair") -> list[str]:
    fixed = found.puzzle.tile_named
    return [tile.name for tile in typed.tiles if tile.segments and not fixed[tile.name].segments]


def _marks(found: "Repair") -> dict["Placement", str]:
    changed = {change.tile for change in found.changes}
    return {at: "*" for at in found.layout.placements if at.tile in changed}
