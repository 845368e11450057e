"""`tabletop game cases`."""

import json
import sys

import click

from tabletop.cli.command import command, json_option
from tabletop.cli.game.conform_scope import with_option, without_option
from tabletop.cli.game.new_games import GAME
from tabletop.cli.output import EXIT_INTERRUPTED, say_aside
from tabletop.puzzles.front_end import counted


@command("cases", "game cases snap > snap.jsonl", "game cases snow-tails --count 50 --seed 7")
@click.argument("game", type=GAME, metavar="GAME")
@click.option(
    "--count",
    type=int,
    metavar="N",
    help="How many (default: 500, and more until they cover the whole game).",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Seed (default: 0).")
@with_option
@without_option
@json_option
def cases_command(
    game: str,
    count: int | None,
    seed: int,
    with_: tuple[str, ...],
    without: tuple[str, ...],
    as_json: bool,
) -> int:
    """Write test cases for another implementation.

    Each line is a JSON object: a record, its result, its legal moves, and illegal moves with the
    rules that they break. What the cases cover goes to stderr.

    GAME is snap, double-snap, dragon-parade, snapshots or snow-tails.
    """
    from tabletop.cli.game.coverage import coverage_lines
    from tabletop.puzzles.testing import Coverage, generate_cases

    cases = generate_cases(game, count=count, seed=seed, with_=with_, without=without)
    coverage = Coverage(game, with_=with_, without=without)
    status = "complete"
    # With --json too the cases are written as they come, so that memory stays flat.
    sys.stdout.write('{"cases": [' if as_json else "")
    try:
        for case in cases:
            comma = "," if as_json and coverage.cases else ""
            sys.stdout.write(f"{comma}{json.dumps(case.to_json())}\n")
            coverage.add(case)
    except KeyboardInterrupt:
        status = "unknown"
    if as_json:
        rest = {"status": status, "game": game, "seed": seed, "coverage": coverage.to_json()}
        sys.stdout.write(f"], {json.dumps(rest).removeprefix('{')}\n")
    sys.stdout.flush()
    say_aside(
        f"{counted(coverage.cases, 'case')} of {game}, seed {seed}.", *coverage_lines(coverage)
    )
    return 0 if status == "complete" else EXIT_INTERRUPTED
