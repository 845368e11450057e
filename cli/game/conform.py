"""`tabletop game conform`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import OUTPUT_FILE, check_output, command, json_option
from tabletop.cli.game.new_games import GAME
from tabletop.cli.output import EXIT_CODES, EXIT_INTERRUPTED, say, say_aside, say_json
from tabletop.cli.solving import run_solver
from tabletop.puzzles.front_end import counted, write_text
from tabletop.solver import Settings

if TYPE_CHECKING:
    from tabletop.puzzles.records import Record
    from tabletop.puzzles.testing import Conformance


@command(
    "conform",
    "game conform snap -- node referee.js",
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
@click.option(
    "-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the record that it fails on."
)
@json_option
def conform_command(
    game: str,
    words: tuple[str, ...],
    count: int | None,
    seed: int,
    time_limit: float,
    timeout: float,
    output: str | None,
    as_json: bool,
) -> int:
    """Test another implementation against the referee.

    COMMAND runs without a shell, and answers each line of JSON on its stdin with one on its
    stdout. The first line is {"protocol": "tabletop.conform/1", "game": GAME}, which it may echo.
    Each later one is {"record": RECORD, "tries": [MOVE, ...]}, and the least answer is
    {"legal": true, "tries": [true, false, ...]}. The shortest disagreement found is reported.

    GAME is snap, double-snap, dragon-parade, snapshots or snow-tails.
    """
    from tabletop.puzzles.testing import conform

    def job(settings: Settings) -> "Conformance":
        plan: dict[str, Any] = {"count": count, "seed": seed, "time_limit": time_limit}
        return conform(game, words, **plan, timeout=timeout, progress=settings.progress, stop=stop)

    if output and output != "-":
        check_output(output, dict.fromkeys(words, "an input"))
    stop = Event()
    with _termination_as_interrupt():
        found = run_solver(job, Settings(stop=stop), as_json=as_json)
    if found.status == "error":
        say_aside(*_failure_lines(found))
    if output and found.record:
        write_text(output, found.record.to_text())
    if as_json:
        say_json(_fields(found) | {"game": game, "seed": seed})
    elif found.disagreement:
        _report_disagreement(found.reason, found.disagreement.record)
    elif found.status != "error":
        _report_agreement(found, game, seed)
    return EXIT_INTERRUPTED if stop.is_set() else EXIT_CODES[found.status]


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """A canceled CI job or a closed terminal must not leave the program running."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [ending for ending in endings if signal.getsignal(ending) == signal.SIG_DFL]
    for ending in fatal:
        signal.signal(ending, signal.default_int_handler)
    try:
        yield
    finally:
        for ending in fatal:
            signal.signal(ending, signal.SIG_DFL)


def _fields(found: "Conformance") -> dict[str, Any]:
    fields: dict[str, Any] = {"status": found.status, "reason": found.reason}
    if wrong := found.disagreement:
        fields |= {key: getattr(wrong, key) for key in ("rule", "subject", "expected", "found")}
    if found.record:
        fields["record"] = found.record.to_json()
    if found.status == "error":
        fields |= {"last_sent": found.last_sent, "stderr": found.stderr}
    counts = {"moves_tried": found.moves_tried, "skipped": found.skipped}
    return fields | counts | {"compared": found.compared, "coverage": found.coverage.to_json()}


def _failure_lines(found: "Conformance") -> list[str]:
    lines = [f"error: {found.reason}"]
    if found.stderr:
        lines += ["The end of its stderr:", *(f"  {line.expandtabs()}" for line in found.stderr)]
    return [*lines, "The last line that it was sent:", f"  {found.last_sent}"]


def _report_disagreement(reason: str, record: "Record") -> None:
    from tabletop.cli.game.verdicts import event_lines
    from tabletop.puzzles.records import check_record

    say(f"Disagreement: {reason}.", "")
    say(f"The shortest record found has {counted(len(record.moves), 'move')}:")
    say(*record.to_text().splitlines())
    if events := check_record(record).events:
        say("", "As the referee sees it:")
        for number, told in enumerate(events, 1):
            say(*event_lines(number, told))


def _report_agreement(found: "Conformance", game: str, seed: int) -> None:
    from tabletop.cli.game.coverage import gap_lines

    cases, moves = counted(found.coverage.cases, "case"), counted(found.moves_tried, "move")
    skipped = f" It skipped {counted(found.skipped, 'case')}." if found.skipped else ""
    say(f"{found.reason.capitalize()}.")
    say(f"It answered {cases} of {game}, with {moves} to try (seed {seed}).{skipped}")
    if found.compared:
        say(f"Compared: {', '.join(found.compared)}.", *gap_lines(found.coverage))
