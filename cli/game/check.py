"""`tabletop game check`."""

from typing import Any

import click

from tabletop.cli.command import INPUT_FILE, command, json_option
from tabletop.cli.output import EXIT_CODES, say, say_aside, say_json
from tabletop.puzzles import InputError


@command("check", "game check game.json", "game check records/*.json --json")
@click.argument("files", metavar="RECORD...", nargs=-1, required=True, type=INPUT_FILE)
@click.option(
    "--explain/--brief",
    default=None,
    help="Tell each move and score, or only the result (default: explain a single record).",
)
@json_option
def check_command(files: tuple[str, ...], explain: bool | None, as_json: bool) -> int:
    """Replay records, and stop each at its first illegal move."""
    explain = len(files) == 1 if explain is None else explain
    if len(files) == 1:
        answer = _check(files[0], explain=explain, as_json=as_json)
    else:
        results = [_check_or_report(file, explain=explain, as_json=as_json) for file in files]
        worst = max(results, key=lambda result: EXIT_CODES[result["status"]])
        answer = {key: worst[key] for key in ("status", "rule", "reason") if key in worst}
        answer["results"] = results
        if not as_json:
            statuses = [result["status"] for result in results]
            legal, illegal, unread = map(statuses.count, ("legal", "illegal", "error"))
            say(f"{len(files)} records: {legal} legal, {illegal} illegal, {unread} not understood.")
    if as_json:
        say_json(answer)
    return EXIT_CODES[answer["status"]]


def _check_or_report(file: str, *, explain: bool, as_json: bool) -> dict[str, Any]:
    try:
        return {"file": file, **_check(file, explain=explain, as_json=as_json)}
    except InputError as error:
        say_aside(f"error: {error}")
        return {"file": file, "status": "error", "reason": str(error)}


def _check(file: str, *, explain: bool, as_json: bool) -> dict[str, Any]:
    from tabletop.cli.game.verdicts import event_lines, fault_line, standing
    from tabletop.puzzles import check_record, read_record
    from tabletop.puzzles.front_end import counted

    record = read_record(file)
    verdict = check_record(record)
    if not as_json:
        for number, events in enumerate(verdict.events if explain else (), 1):
            say(*event_lines(number, events))
        if verdict.legal and verdict.state:
            moves = counted(len(record.moves), "move")
            say(f"{file}: legal, {moves}. {standing(record.game, verdict.state)}")
        else:
            say(f"{file}: {fault_line(verdict)}")
    return verdict.to_json() | ({"events": verdict.events} if explain else {})
