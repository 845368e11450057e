"""`tabletop game conform`."""

from threading import Event
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import INPUT_FILE, OUTPUT_FILE, check_output, command, json_option
from tabletop.cli.game.conform_scope import with_option, without_option
from tabletop.cli.game.new_games import GAME
from tabletop.cli.output import EXIT_CODES, EXIT_INTERRUPTED, say, say_aside, say_error, say_json
from tabletop.cli.signals import termination_as_interrupt
from tabletop.cli.solving import run_solver, save_all
from tabletop.puzzles.front_end import counted
from tabletop.solver import Settings

if TYPE_CHECKING:
    from tabletop.puzzles import Record
    from tabletop.puzzles.testing import Conformance


@command(
    "conform",
    "game conform snap -- node referee.js",
    "game conform snow-tails --without custom-courses,place --junit report.xml -- ./my-referee",
    "game conform snow-tails --seed 7 -o wrong.json -- ./my-referee --quiet",
)
@click.argument("game", type=GAME, metavar="GAME")
@click.argument("words", metavar="-- COMMAND", nargs=-1, required=True)
@click.option(
    "--count",
    type=int,
    metavar="N",
    help="Cases to ask about (default: 2000, and more until they cover the whole game).",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Seed (default: 0).")
@click.option(
    "--time-limit", type=float, default=60, metavar="SECONDS", help="For the run (default: 60)."
)
@click.option(
    "--timeout", type=float, default=10, metavar="SECONDS", help="For one answer (default: 10)."
)
@with_option
@without_option
@click.option(
    "--waive", multiple=True, metavar="RULES", help="Do not compare moves that break these rules."
)
@click.option(
    "--replay", type=INPUT_FILE, metavar="FILE", help="Ask only about a saved record, or cases."
)
@click.option("--keep-going", is_flag=True, help="Report each kind of disagreement.")
@click.option("--junit", type=OUTPUT_FILE, metavar="FILE", help="Save a JUnit XML report.")
@click.option(
    "-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the record that it fails on."
)
@json_option
def conform_command(
    game: str,
    words: tuple[str, ...],
    seed: int,
    replay: str | None,
    junit: str | None,
    output: str | None,
    as_json: bool,
    **plan: Any,
) -> int:
    """Test another implementation against the referee.

    COMMAND runs without a shell, and answers each line of JSON on its stdin with one on its
    stdout. The first line is {"protocol": "tabletop.conform/1", "game": GAME}, which it may echo.
    Each later one is {"record": RECORD, "tries": [MOVE, ...]}, and the least answer is
    {"legal": true, "tries": [true, false, ...]}. The shortest disagreement found is reported.

    GAME is snap, double-snap, dragon-parade, snapshots or snow-tails.
    """
    from tabletop.puzzles.testing import conform, read_cases

    cases = None if replay is None else read_cases(replay)

    def job(settings: Settings) -> "Conformance":
        told: dict[str, Any] = {"progress": settings.progress, "stop": stop}
        return conform(game, words, seed=seed, replay=cases, **plan, **told)

    for path in {output, junit} - {None, "-"}:
        check_output(path or "", dict.fromkeys(words, "an input"))
    stop = Event()
    # A canceled CI job or a closed terminal must not leave the program running.
    with termination_as_interrupt():
        found = run_solver(job, Settings(stop=stop), as_json=as_json)
    if found.status == "error":
        say_aside(*_failure_lines(found))
    record = found.record
    failures = save_all([(junit, found.to_junit), *([(output, record.to_text)] if record else [])])
    if as_json:
        failure = {"status": "error", "reason": failures[0]} if failures else {}
        say_json(found.to_json() | {"seed": seed} | failure)
    elif found.disagreements:
        for number, each in enumerate(found.disagreements):
            say(*[""] * bool(number))
            _report_disagreement(each.reason, each.record)
    elif found.status != "error":
        is_replay = cases is not None
        is_narrow = bool(plan["without"]) and not is_replay
        _report_agreement(found, seed, is_replay=is_replay, is_narrow=is_narrow)
    for reason in failures:
        say_error(reason, as_json=False)
    status = "error" if failures else found.status
    return EXIT_INTERRUPTED if stop.is_set() else EXIT_CODES[status]


def _failure_lines(found: "Conformance") -> list[str]:
    lines = [f"error: {found.reason}"]
    if found.stderr:
        lines += ["The end of its stderr:", *(f"  {line.expandtabs()}" for line in found.stderr)]
    return [*lines, "The last line that it was sent:", f"  {found.last_sent}"]


def _report_disagreement(reason: str, record: "Record") -> None:
    from tabletop.cli.game.verdicts import event_lines
    from tabletop.puzzles import check_record

    say(f"Disagreement: {reason}.", "")
    say(f"The shortest record found has {counted(len(record.moves), 'move')}:")
    say(*record.to_text().splitlines())
    if events := check_record(record).events:
        say("", "As the referee sees it:")
        for number, told in enumerate(events, 1):
            say(*event_lines(number, told))


def _report_agreement(found: "Conformance", seed: int, *, is_replay: bool, is_narrow: bool) -> None:
    from tabletop.cli.game.coverage import gap_lines

    cases, moves = counted(found.coverage.cases, "case"), counted(found.moves_tried, "move")
    skipped = f" It skipped {counted(found.skipped, 'case')}." if found.skipped else ""
    say(f"{found.reason[0].upper()}{found.reason[1:]}.")
    drawn = "" if is_replay else f" (seed {seed})"
    say(f"It answered {cases} of {found.game}, with {moves} to try{drawn}.{skipped}")
    if found.compared:
        say(
            f"Compared: {', '.join(found.compared)}.",
            *(() if is_replay else gap_lines(found.coverage)),
        )
    if found.untested:
        say("Name what your program lacks with --without, and it will not be asked about it.")
    elif found.status == "unknown" and found.coverage.missing and not found.skipped and is_narrow:
        say("If what you left out makes those rare, raise --time-limit or leave them out too.")
