"""What `trip route` and `trip plan` share: their options, and an itinerary in words."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

from tabletop.cli.command import OUTPUT_FILE, json_option, svg_option
from tabletop.cli.output import say, say_table, show
from tabletop.cli.solving import deliver, effort, run_solver, solver_options
from tabletop.puzzles.front_end import counted
from tabletop.solver import Result, Settings, Status

if TYPE_CHECKING:
    from tabletop.solver.trip import Itinerary, Trip

four_corners_option = click.option(
    "--four-corners", is_flag=True, help="Let AZ touch CO, and NM touch UT."
)


def trip_options(callback: Callable[..., int]) -> Callable[..., int]:
    """Add `start`, `avoid`, `within`, `four_corners`, `settings`, `output`, `svg` and `as_json`."""
    options = [
        click.option(
            "--from", "start", required=True, metavar="STATE", help="The start, by code or name."
        ),
        click.option(
            "--avoid", multiple=True, metavar="STATES", help="Never enter these, even by train."
        ),
        click.option(
            "--within", type=int, metavar="N", help="Play the most attractions in at most N turns."
        ),
        four_corners_option,
        solver_options(),
        click.option(
            "-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the game as a record."
        ),
        svg_option,
        json_option,
    ]
    for option in reversed(options):
        callback = option(callback)
    return callback


def answer(
    trip: "Trip",
    notes: Sequence[str],
    warnings: Sequence[str],
    settings: Settings,
    output: str | None,
    svg: str | None,
    as_json: bool,
    top: int | None = None,
    explain: bool = False,
) -> int:
    """Solve a trip, report it and return the exit code."""
    from tabletop.solver.trip import solve

    result = run_solver(
        lambda settings: solve(trip, settings, top=top, explain=explain), settings, as_json=as_json
    )
    itinerary = result.answer
    if itinerary is None and (output or svg):
        notes = [*notes, "no file was written, since there is no itinerary"]
    return deliver(
        result,
        settings,
        say_it=lambda: _report(result, notes, warnings),
        as_json=as_json,
        files=[(output, itinerary.record.to_text), (svg, result.to_svg)] if itinerary else [],
        fields={"notes": list(notes), "warnings": list(warnings)},
    )


def _report(result: "Result[Itinerary]", notes: Sequence[str], warnings: Sequence[str]) -> None:
    itinerary = result.answer
    if itinerary is None:
        verdict = "Impossible" if result.status is Status.IMPOSSIBLE else "No answer"
        say(f"{verdict}: {result.reason}.")
    else:
        say(f"{itinerary.summary}:", "", *itinerary.in_words(numbered=True), "")
        show(itinerary.to_terminal())
        avoided = ", and x is avoided" if itinerary.trip.conditions.avoid else ""
        say("", f"A number is the turn that reaches a space; 0 is the start{avoided}.")
        if itinerary.warning:
            say(itinerary.warning)
        _report_alternatives(itinerary)
        _report_costs(itinerary)
        say(*_proof(result, itinerary))
    for note in notes:
        say(f"{'Warning' if note in warnings else 'Note'}: {note.removesuffix('.')}.")


def _proof(result: "Result[Itinerary]", itinerary: "Itinerary") -> list[str]:
    if result.status is Status.OPTIMAL:
        most = "" if itinerary.trip.conditions.within is None else "the most attractions, then "
        return [f"Proved: {most}the fewest turns, and then the fewest tickets ({effort(result)})."]
    if itinerary.alternatives or itinerary.costs is not None:
        return [f"Unfinished: {result.reason} ({effort(result)})."]
    if result.bound is None:
        return [f"Not proved best: {result.reason} ({effort(result)})."]
    return [
        f"Not proved best: {result.reason}.",
        f"It takes at least {result.bound} turns ({effort(result)}).",
    ]


def _report_alternatives(itinerary: "Itinerary") -> None:
    rows = [
        (place, other.turns, other.tickets_used, " > ".join(other.visits))
        for place, other in enumerate(itinerary.alternatives, 1)
    ]
    if rows:
        say("")
        say_table(("rank", "turns", "tickets", "attractions"), rows)
        say("")


def _report_costs(itinerary: "Itinerary") -> None:
    tickets = {ticket.name for ticket in itinerary.trip.tickets}

    def effect(name: str, turns: int | None) -> str:
        if turns is None:
            return "the trip cannot be made"
        more_or_less = "more" if name in tickets else "fewer"
        return f"{counted(turns, 'turn')} {more_or_less}" if turns else "as many turns"

    if itinerary.costs:
        say(*([] if itinerary.alternatives else [""]))
        rows = [(name, effect(name, turns)) for name, turns in itinerary.costs.items()]
        say_table(("card", "without it"), rows)
        say("")
