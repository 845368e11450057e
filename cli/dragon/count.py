"""`tabletop dragon count`."""

import json
import logging
import sys
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.advice import NextSteps, advise_on_no_layout
from tabletop.cli.dragon.layout_files import layout_file
from tabletop.cli.dragon.options import PuzzleSource, puzzle_options, reading_fields, say_reading
from tabletop.cli.output import say, say_aside
from tabletop.cli.solving import deliver, effort, run_solver, solver_options
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import atomic_writer, counted
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.puzzles.snap import Layout, Puzzle
    from tabletop.solver.dragon import Count, Estimate

_LIMIT_NOTE = ". The limit came from "
"""How the library begins to say, in its own terms, where a time limit came from."""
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
    from tabletop.solver.dragon import estimate_layouts

    for flag, value in {
        "--list": listing,
        "--checkpoint": checkpoint,
        "--cluster": cluster,
    }.items():
        if estimate and value is not None:
            raise InputError(f"{flag} is for a full count; it does not go with --estimate")
    reading = source.read()
    puzzle = reading.puzzle

    def job(own: Settings) -> Result[Any]:
        if estimate:
            return estimate_layouts(puzzle, own)
        return _count(puzzle, own, listing, checkpoint, cluster)

    result = _in_terms_of_flags(run_solver(job, settings, as_json=as_json))
    answer = result.answer
    assert answer is not None
    is_exact = answer.method == "counted" if estimate else result.status is Status.COMPLETE
    advice = NextSteps([], {"advice": []})
    if is_exact and not answer.layouts:
        advice = advise_on_no_layout(reading, result, settings, as_json=as_json)

    def say_it() -> None:
        say(*(_estimate_lines(result) if estimate else _count_lines(result, checkpoint)))
        say(*answer.to_json()["convention"].replace(". ", ".\n").splitlines())
        say_reading(reading)
        if advice.lines:
            say("", *advice.lines)

    files = [(output, lambda: layout_file(answer.example, "solved")), (svg, result.to_svg)]
    if answer.example is None:
        say_aside(*(f"{path} was not written: this run met no layout" for path, _ in files if path))
        files = []
    # An estimate for thousands of tiles has more digits than Python prints by default.
    sys.set_int_max_str_digits(0)
    fields = reading_fields(reading) | advice.fields
    return deliver(result, settings, say_it=say_it, as_json=as_json, files=files, fields=fields)


def _in_terms_of_flags(result: Result[Any]) -> Result[Any]:
    cause, note, _ = result.reason.partition(_LIMIT_NOTE)
    return replace(result, reason=f"{cause}{note}--time-limit") if note else result


def _count(
    puzzle: "Puzzle",
    settings: Settings,
    listing: str | None,
    checkpoint: str | None,
    cluster: str | None,
) -> Result["Count"]:
    from tabletop.solver.dragon import count_layouts

    if cluster is not None:
        # Dask logs tracebacks as its connections close. Real failures come back in the result.
        logging.disable(logging.ERROR)
    if listing is None:
        return count_layouts(puzzle, settings, checkpoint=checkpoint, cluster=cluster)
    with atomic_writer(listing) as file:

        def write(layout: "Layout") -> None:
            file.write(json.dumps(layout.to_json() | {"status": "solved"}) + "\n")
            file.flush()

        return count_layouts(puzzle, settings, found=write, checkpoint=checkpoint, cluster=cluster)


def _count_lines(result: Result["Count"], checkpoint: str | None) -> list[str]:
    count = result.answer
    assert count is not None
    figures = f"{counted(count.layouts, 'layout')}, {count.distinct:,} distinct ({effort(result)})"
    if result.status is Status.UNKNOWN:
        lines = [f"Unknown: at least {figures}.", _sentence(result.reason)]
        lines.append(
            "The same command takes it up again from the checkpoint."
            if checkpoint
            else "--estimate tells how long a count would take; --checkpoint lets it resume."
        )
    else:
        lines = [f"Complete: {figures}."]
        lines += ["The solution is unique."] * (count.distinct == 1)
        lines += [f"There is no solution: {result.reason}."] * (count.layouts == 0)
    return lines


def _estimate_lines(result: Result["Estimate"]) -> list[str]:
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
        lines += [_sentence(result.reason)] if result.reason else []
    if guess.method != "counted" and guess.count_seconds:
        lines.append(
            f"A full count would take roughly {_duration(guess.count_seconds)} of one core."
        )
    return lines


def _sentence(reason: str) -> str:
    return f"{reason[0].upper()}{reason[1:]}."


def _number(number: int) -> str:
    """In full, unless it is a large and rounded one."""
    is_round = number >= 10**9 and Decimal(f"{Decimal(number):.1e}") == number
    return f"{Decimal(number):.1e}".replace("+", "") if is_round else f"{number:,}"


def _rough(number: int, noun: str) -> str:
    return f"{_number(number)} {noun}{'s' * (number != 1)}"


def _duration(seconds: int) -> str:
    unit, length = next((unit for unit in _UNITS if seconds >= 2 * unit[1]), _UNITS[-1])
    return _rough(int(Decimal(f"{Decimal(seconds // length):.1e}")), unit)
