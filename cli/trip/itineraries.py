"""What `trip route` and `trip plan` share: their options, and an itinerary in every form."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import OUTPUT_FILE, json_option, svg_option
from tabletop.cli.output import say, say_json, show
from tabletop.cli.solving import effort, exit_code, result_fields, run_solver, solver_options
from tabletop.puzzles.front_end import write_text
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.puzzles.pictures.svg import Svg
    from tabletop.solver.trip import Itinerary, Trip

STRANDED = "This trip ends stranded in Hawaii, with no ticket out."

four_corners_option = click.option(
    "--four-corners", is_flag=True, help="Let AZ touch CO, and NM touch UT."
)


def trip_options(callback: Callable[..., int]) -> Callable[..., int]:
    """Add `start`, `four_corners`, `settings`, `output`, `svg` and `as_json`."""
    start = click.option(
        "--from", "start", required=True, metavar="STATE", help="The start, by code or name."
    )
    output = click.option(
        "-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the game as a record."
    )
    for option in (json_option, svg_option, output, solver_options(), four_corners_option, start):
        callback = option(callback)
    return callback


def answer(
    trip: "Trip",
    notes: Sequence[str],
    settings: Settings,
    output: str | None,
    svg: str | None,
    as_json: bool,
) -> int:
    """Solve a trip, report it and return the exit code."""
    from tabletop.solver.trip import solve

    result = run_solver(lambda settings: solve(trip, settings), settings, as_json=as_json)
    if result.answer is not None and output:
        write_text(output, result.answer.record.to_text())
    if result.answer is not None and svg:
        doubt = "" if result.status is Status.OPTIMAL else " (not proved best)"
        _drawing(result.answer, _headline(result) + doubt).save(svg)
    if result.answer is None and (output or svg):
        notes = [*notes, "no file was written, since there is no itinerary"]
    if as_json:
        say_json(result_fields(result) | _fields(result.answer) | {"notes": list(notes)})
    else:
        _report(result, notes)
    return exit_code(result, settings)


def _fields(itinerary: "Itinerary | None") -> dict[str, Any]:
    if itinerary is None:
        return {}
    record = itinerary.record.to_json()
    return {
        "turns": itinerary.turns,
        "tickets_used": itinerary.tickets_used,
        "stranded": itinerary.stranded,
        **({"warning": STRANDED} if itinerary.stranded else {}),
        "steps": record["moves"],
        "record": record,
    }


def _headline(result: "Result[Itinerary]") -> str:
    from tabletop.puzzles.front_end import counted
    from tabletop.puzzles.snapshots.components.board import NAMES

    if result.answer is None:
        verdict = "Impossible" if result.status is Status.IMPOSSIBLE else "No answer"
        return f"{verdict}: {result.reason}."
    itinerary, trip = result.answer, result.answer.trip
    return (
        f"{counted(trip.options.need, 'attraction')} from {NAMES[trip.start]}"
        f" in {counted(itinerary.turns, 'turn')}, with {counted(itinerary.tickets_used, 'ticket')}"
    )


def _report(result: "Result[Itinerary]", notes: Sequence[str]) -> None:
    from tabletop.puzzles.snapshots.pictures.terminal import grid_picture

    itinerary = result.answer
    if itinerary is None:
        say(_headline(result))
    else:
        say(f"{_headline(result)}:", "", *_numbered(itinerary), "")
        marks = {space: ":" + ",".join(turns) for space, turns in _stops(itinerary).items()}
        show(grid_picture(marks))
        say("", "A number is the turn that reaches a space; 0 is the start.")
        if itinerary.stranded:
            say(STRANDED)
        if result.status is Status.OPTIMAL:
            say(f"Proved: the fewest turns, and then the fewest tickets ({effort(result)}).")
        else:
            say(f"Not proved best: {result.reason}.")
            say(f"It takes at least {result.bound} turns ({effort(result)}).")
    say(*(f"Note: {note}." for note in notes))


def _numbered(itinerary: "Itinerary") -> list[str]:
    width = len(str(itinerary.turns))
    lines = enumerate(itinerary.in_words(), 1)
    return [f"{turn:{width}}. {line[0].upper()}{line[1:]}" for turn, line in lines]


def _stops(itinerary: "Itinerary") -> dict[str, list[str]]:
    stops = {itinerary.trip.start: ["0"]}
    for turn, (step, origin) in enumerate(zip(itinerary.steps, itinerary.spaces, strict=False), 1):
        stops.setdefault(step.destination(origin), []).append(str(turn))
    return stops


def _drawing(itinerary: "Itinerary", title: str) -> "Svg":
    from tabletop.puzzles.snapshots.pictures.svg import GOLD, GREEN, MapDrawing

    trip = itinerary.trip
    turns = list(zip(itinerary.steps, itinerary.spaces, strict=False))
    visited = {step.destination(origin) for step, origin in turns if step.visit}
    fills = dict.fromkeys(visited, GOLD) | {trip.start: GREEN}
    drawing = MapDrawing(title, fills, _numbered(itinerary) + [STRANDED] * itinerary.stranded)
    tickets = {ticket.name: ticket for ticket in trip.tickets}
    for step, origin in turns:
        drawing.travel(origin, step.destination(origin), tickets.get(step.ticket))
    for space, numbers in _stops(itinerary).items():
        drawing.stop(space, ",".join(numbers), solid=space in visited)
    drawing.explain(GREEN, "start")
    drawing.explain(GOLD, "attraction played")
    return drawing.svg
