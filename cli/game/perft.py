"""`tabletop game perft`."""

import click

from tabletop.cli.command import INPUT_FILE, command, json_option
from tabletop.cli.output import EXIT_INTERRUPTED, say, say_json


@command("perft", "game perft game.json --depth 3")
@click.argument("file", metavar="RECORD", type=INPUT_FILE)
@click.option("--depth", type=int, required=True, metavar="N", help="The longest sequence.")
@json_option
def perft_command(file: str, depth: int, as_json: bool) -> int:
    """Count the sequences of legal moves from the end of a record, for each length up to N."""
    from tabletop.cli.game.verdicts import refuse
    from tabletop.puzzles import check_record, read_record
    from tabletop.puzzles.testing import perft

    verdict = check_record(read_record(file))
    if verdict.state is None or not verdict.legal:
        return refuse(file, verdict, as_json=as_json)
    counts = []
    try:
        for count in perft(verdict.state, depth):
            counts.append(count)
            if not as_json:
                say(f"depth {len(counts)}: {count}")
    except KeyboardInterrupt:
        pass
    is_whole = len(counts) == depth
    if as_json:
        stopped = {} if is_whole else {"status": "unknown", "reason": "stopped"}
        say_json({"status": "complete", "depth": depth, "counts": counts} | stopped)
    return 0 if is_whole else EXIT_INTERRUPTED
