"""`tabletop dragon repair`."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from tabletop.cli.command import OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.layout_files import Files, layout_file
from tabletop.cli.dragon.options import PuzzleSource, puzzle_options, reading_fields, say_reading
from tabletop.cli.output import say, show, terminal
from tabletop.cli.solving import deliver, effort, run_solver, solver_options
from tabletop.puzzles.front_end import counted
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.solver.dragon import Repair

_MOST_OTHERS_SAID = 40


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
    from tabletop.puzzles.snap import puzzle_text
    from tabletop.solver.dragon import repair

    reading = source.read(lenient=True)
    job = partial(repair, reading.puzzle, list_all=list_all)
    result = run_solver(job, settings, as_json=as_json)
    found = result.answer

    def say_it() -> None:
        say(f"{result.status.value.capitalize()}: {_headline(result)} ({effort(result)}).")
        if found:
            say(*(f"  {found.in_words(change)}" for change in found.changes))
            say(*_others(found), *_remarks(found))
            show(found.puzzle.to_terminal(found.layout, terminal(), marks=found.marks))
        say_reading(reading)

    files: Files = []
    if found:
        files = [
            (fixed_tiles, lambda: puzzle_text(found.puzzle)),
            (output, lambda: layout_file(found.layout, result.status.value)),
            (svg, found.to_svg),
        ]
    fields = reading_fields(reading)
    return deliver(result, settings, say_it=say_it, as_json=as_json, files=files, fields=fields)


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


def _others(found: "Repair") -> Iterator[str]:
    if found.others:
        yield f"Any of these {len(found.others)} would do as well, so check them on the real tiles:"
    for changes in found.others[:_MOST_OTHERS_SAID]:
        for index, change in enumerate(changes):
            yield f"{'    and ' if index else '  '}{found.in_words(change)}"
    if (unsaid := len(found.others) - _MOST_OTHERS_SAID) > 0:
        yield f"  ... and {unsaid} more, which --json lists."
    if not found.all_listed:
        yield "There may be more repairs of this size; --all searches for them until time runs out."
    elif found.changes:
        yield "There is no other repair of this size."


def _remarks(found: "Repair") -> Iterator[str]:
    if not found.changes:
        yield "A typo can still hide on the rim, or in a set with many layouts."
    if names := found.segments_dropped:
        yield (
            f"The segments of {', '.join(names)} disagree with the edges, so proofread them; "
            "--fixed-tiles leaves them out."
        )
