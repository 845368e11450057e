"""`tabletop game play`."""

import itertools
import secrets
import sys
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from tabletop.cli.command import INPUT_FILE, OUTPUT_FILE, check_output, command, json_option
from tabletop.cli.game.new_games import GAME, NewGame, max_moves_option, names_in, new_game_options
from tabletop.cli.output import EXIT_INTERRUPTED, say, say_json
from tabletop.puzzles import InputError

if TYPE_CHECKING:
    from tabletop.puzzles.records import Record

_DEFAULT_PLAYERS = "Player,advised"


@command(
    "play",
    "game play snap",
    "game play snow-tails --players Ann,Ben,greedy -o race.json",
    "game play --resume race.json",
)
@click.argument("game", type=GAME, metavar="GAME", required=False)
@click.option(
    "--players",
    metavar="NAME,NAME...",
    help=f"People, and the bots random, greedy and advised (default: {_DEFAULT_PLAYERS}).",
)
@new_game_options
@click.option("--seed", type=int, metavar="N", help="Seed (default: a new one each time).")
@max_moves_option
@click.option(
    "-o",
    "--output",
    type=OUTPUT_FILE,
    metavar="FILE",
    help="A new file for the record (default: GAME.json, or the one that is resumed).",
)
@click.option("--resume", type=INPUT_FILE, metavar="RECORD", help="Go on with a saved game.")
@json_option
def play_command(
    game: str | None,
    players: str | None,
    new_game: NewGame,
    seed: int | None,
    max_moves: int,
    output: str | None,
    resume: str | None,
    as_json: bool,
) -> int:
    """Play in the terminal, with people and bots. The game is saved after every move.

    GAME is snap, double-snap, dragon-parade, snapshots or snow-tails.
    """
    from tabletop.cli.game.sitting import Sitting
    from tabletop.cli.game.verdicts import refuse
    from tabletop.puzzles.records import check_record

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    if resume is None:
        record = _dealt(game, players or _DEFAULT_PLAYERS, new_game, seed)
    else:
        record = _resumed(resume, game, has_setup=bool(players or new_game))
        if not (verdict := check_record(record)).legal:
            return refuse(resume, verdict, as_json=as_json)
    sitting = Sitting(record, _save_path(record.game, output, resume), seed)
    code = 0
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        try:
            sitting.run(max_moves)
        except KeyboardInterrupt:
            say("")
            code = EXIT_INTERRUPTED
        sitting.say_goodbye()
    if as_json:
        played = {"file": sitting.path, "moves": len(sitting.record.moves), "seed": seed}
        say_json(check_record(sitting.record).to_json() | played)
    return code


def _dealt(game: str | None, players: str, new_game: NewGame, seed: int) -> "Record":
    from tabletop.puzzles.dealing import deal
    from tabletop.solver.play.bots import numbered

    if game is None:
        raise InputError(f"name a game ({', '.join(GAME.choices)}), or give --resume RECORD")
    with new_game.for_deal(game) as dealing:
        names, rng = numbered(names_in(players)), Random(seed)
        if game == "snapshots":
            from tabletop.puzzles.snapshots.deal import seated

            names = seated(names, rng, material=dealing["material"])
        return deal(game, names, rng, **dealing)


def _resumed(file: str, game: str | None, *, has_setup: bool) -> "Record":
    from tabletop.puzzles.records import read_record

    if has_setup:
        raise InputError("--resume takes the players, set-up and options from the record")
    record = read_record(file)
    if game not in (None, record.game):
        raise InputError(f"this is a game of {record.game}, not {game}", file)
    return record


def _save_path(game: str, output: str | None, resume: str | None) -> str:
    """Where the game is kept. No saved game is written over, except by going on with it."""
    if output is not None:
        if Path(output).is_file():
            raise InputError("already exists; --resume goes on with a saved game", output)
        return output
    if resume is not None and resume != "-" and Path(resume).is_file():
        path = resume
    else:
        names = itertools.chain([f"{game}.json"], (f"{game}-{n}.json" for n in itertools.count(2)))
        path = next(name for name in names if not Path(name).exists())
    check_output(path, {})
    return path
