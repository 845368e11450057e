"""`tabletop game tally`."""

import click

from tabletop.cli.command import INPUT_FILE, command, json_option
from tabletop.cli.output import EXIT_CODES, say, say_json, say_table
from tabletop.puzzles import IllegalMoveError, InputError


@command("tally", "game tally race-1.json race-2.json race-3.json")
@click.argument("files", metavar="RECORD...", nargs=-1, required=True, type=INPUT_FILE)
@json_option
def tally_command(files: tuple[str, ...], as_json: bool) -> int:
    """Add up a SnapShots match or a Snow Tails season, from its records in order."""
    from tabletop.cli.game.verdicts import refuse
    from tabletop.puzzles import check_record, read_record, tally_records
    from tabletop.puzzles.front_end import listed

    records = [read_record(file) for file in files]
    for file, record in zip(files, records, strict=True):
        if not (verdict := check_record(record)).legal:
            return refuse(file, verdict, as_json=as_json)
    try:
        tally = tally_records(records)
    except InputError as error:
        named = {f"record {number}": file for number, file in enumerate(files, 1)}
        raise InputError(error.cause, named.get(error.source, error.source), error.place) from None
    except IllegalMoveError as fault:
        if as_json:
            say_json({"status": "illegal", "rule": fault.rule, "reason": fault.reason})
        else:
            say(f"illegal: {fault}")
        return EXIT_CODES["illegal"]
    if as_json:
        say_json(tally.to_json())
        return 0
    rows = [(file, *points) for file, points in zip(files, tally.points, strict=True)]
    say_table(("", *tally.players), [*rows, ("total", *tally.totals)])
    winners = listed([tally.players[seat] for seat in tally.winners]) or "nobody"
    say(f"Won by {winners}." if tally.over else "Not decided yet.")
    return 0
