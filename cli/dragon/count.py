"""`tabletop dragon count`."""

import json
import logging
import sys
from decimal import Decimal
from typing import TYPE_CHECKING, Any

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
from tabletop.cli.output import say, say_aside, say_json
from tabletop.cli.solving import effort, exit_code, result_fields, run_solver, solver_options
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import atomic_writer, counted
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
    from tabletop.solver.dragon.counting import Count, Estimate

Report = tuple[dict[str, Any], list[str]]
"""Fields for JSON, and lines for people."""

_CONVENTION = (
    "Layouts that look the same count once: swapping identical tiles makes no new one.",
    "Turns of the whole board count as separate layouts, but as one distinct layout.",
)
_METHODS = {
    "counted": "The count was quick, so this is exact.",
    "sampled": "The count lies from {low} to {high} at least 95 times in 100.",
    "extrapolated": "Too few samples reached a layout, so this is extrapolated from those that came"
    " close: expect {low} to {high}.",
}
_UNITS = (("year", 31_557_600), ("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1))


@command(
    "count",
    "dragon count my.tiles --list layouts.jsonl",
    "dragon count my.tiles --estimate",
    "dragon count my.tiles --checkpoint my.checkpoint --cluster tcp://127.0.0.1:8786",
)
@puzzle_options
@click.option(
    "--list", "listing", type=OUTPUT_FILE, metavar="FILE", help="Write each as JSON Lines."
)
@click.option(
    "--estimate", is_flag=True, help="Sample instead, and say how long a count would take."
)
@click.option(
    "--checkpoint", type=OUTPUT_FILE, metavar="FILE", help="Save as it goes; resume if it exists."
)
@click.option("--cluster", metavar="ADDRESS", help="A dask scheduler, or 'local' to start one.")
@solver_options(time_limit=None)
@svg_option
@click.option("-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save one of the layouts.")
@json_option
def count_command(
    source: PuzzleSource,
    listing: str | None,
    estimate: bool,
    checkpoint: str | None,
    cluster: str | None,
    settings: Settings,
    svg: str | None,
    output: str | None,
    as_json: bool,
) -> int:
    """Count the layouts, or estimate how many there are."""
    from tabletop.solver.dragon.counting import estimate_layouts

    for flag, value in {
        "--list": listing,
        "--checkpoint": checkpoint,
        "--cluster": cluster,
    }.items():
        if estimate and value is not None:
            raise InputError(f"{flag} is for a full count; it does not go with --estimate")
    reading = source.read()
    puzzle = reading.puzzle
    result: Result[Count] | Result[Estimate]
    if estimate:
        result = run_solver(lambda own: estimate_layouts(puzzle, own), settings, as_json=as_json)
        fields, lines = _estimate_report(result)
    else:
        result = run_solver(
            lambda own: _count(puzzle, own, listing, checkpoint, cluster), settings, as_json=as_json
        )
        fields, lines = _count_report(result, checkpoint)

    try:
        _save(puzzle, result.answer.example if result.answer else None, output, svg)
    finally:
        if not as_json:
            say(*lines, *_CONVENTION)
            say_reading(reading)
    if as_json:
        # An estimate for thousands of tiles has more digits than Python prints by default.
        sys.set_int_max_str_digits(0)
        convention = {"convention": " ".join(_CONVENTION)}
        say_json(result_fields(result) | fields | convention | reading_fields(reading))
    return exit_code(result, settings)


def _count(
    puzzle: "Puzzle",
    settings: Settings,
    listing: str | None,
    checkpoint: str | None,
    cluster: str | None,
) -> Result["Count"]:
    from tabletop.puzzles.snap.formats.layouts import layout_fields
    from tabletop.solver.dragon.counting import count_layouts

    if cluster is not None:
        # Dask logs tracebacks as its connections close. Real failures come back in the result.
        logging.disable(logging.ERROR)
    if listing is None:
        return count_layouts(puzzle, settings, checkpoint=checkpoint, cluster=cluster)
    with atomic_writer(listing) as file:

        def write(layout: "Layout") -> None:
            file.write(json.dumps(layout_fields(layout) | {"status": "solved"}) + "\n")
            file.flush()

        return count_layouts(puzzle, settings, found=write, checkpoint=checkpoint, cluster=cluster)


def _count_report(result: Result["Count"], checkpoint: str | None) -> Report:
    count = result.answer
    assert count is not None
    figures = f"{counted(count.layouts, 'layout')}, {count.distinct:,} distinct ({effort(result)})"
    if result.status is Status.UNKNOWN:
        lines = [f"Unknown: at least {figures}.", f"{result.reason.capitalize()}."]
        lines.append(
            "The same command takes it up again from the checkpoint."
            if checkpoint
            else "--estimate tells how long a count would take; --checkpoint lets it resume."
        )
    else:
        lines = [f"Complete: {figures}."]
        lines += ["The solution is unique."] * (count.distinct == 1)
        lines += [f"There is no solution: {result.reason}."] * (count.layouts == 0)
    return {"layouts": count.layouts, "distinct": count.distinct}, lines


def _estimate_report(result: Result["Estimate"]) -> Report:
    guess = result.answer
    assert guess is not None
    if guess.high is None:
        lines = [f"Unknown: {result.reason} ({effort(result)}).", "A long --time-limit may help."]
    else:
        about = "" if guess.method == "counted" else "about "
        lines = [
            f"Estimate: {about}{_rough(guess.layouts, 'layout')} ({effort(result)}).",
            _METHODS[guess.method].format(low=_number(guess.low), high=_number(guess.high)),
        ]
    if guess.method != "counted" and guess.count_seconds:
        lines.append(
            f"A full count would take roughly {_duration(guess.count_seconds)} of one core."
        )
    names = ("layouts", "low", "high", "method", "count_seconds")
    return {name: getattr(guess, name) for name in names}, lines


def _save(puzzle: "Puzzle", layout: "Layout | None", output: str | None, svg: str | None) -> None:
    if layout is None:
        say_aside(
            *(f"{path} was not written: this run met no layout" for path in (output, svg) if path)
        )
        return
    if output:
        save_layout(output, layout, Status.SOLVED.value)
    if svg:
        from tabletop.puzzles.snap.pictures.svg import layout_drawing

        layout_drawing(puzzle, layout, title=puzzle_in_words(puzzle)).save(svg)


def _number(number: int) -> str:
    """In full, unless it is a large and rounded one."""
    is_round = number >= 10**9 and Decimal(f"{Decimal(number):.1e}") == number
    return f"{Decimal(number):.1e}".replace("+", "") if is_round else f"{number:,}"


def _rough(number: int, noun: str) -> str:
    return f"{_number(number)} {noun}{'s' * (number != 1)}"


def _duration(seconds: int) -> str:
    unit, length = next((unit for unit in _UNITS if seconds >= 2 * unit[1]), _UNITS[-1])
    return _rough(int(Decimal(f"{Decimal(seconds // length):.1e}")), unit)
