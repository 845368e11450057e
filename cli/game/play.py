"""`tabletop game play`."""

import secrets
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

import click

from tabletop.cli.command import INPUT_FILE, OUTPUT_FILE, command, json_option
from tabletop.cli.game.new_games import (
    GAME,
    NewGame,
    max_moves_option,
    names_in,
    new_game_options,
    save_path,
)
from tabletop.cli.game.terminal_game import TerminalGame
from tabletop.cli.game.verdicts import refuse
from tabletop.cli.output import EXIT_CODES, EXIT_INTERRUPTED, say, say_error, say_json
from tabletop.puzzles import InputError, Record, check_record, read_record
from tabletop.solver import BotError, Session, is_bot_path, load_bot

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
    help="People, the bots random, greedy and advised, and your own as module:function "
    f"(default: {_DEFAULT_PLAYERS}).",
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
@click.option(
    "--bot",
    "own_bots",
    multiple=True,
    metavar="MODULE:FUNCTION",
    help="With --resume: let this bot of your own play on. May be repeated.",
)
@json_option
def play_command(
    game: str | None,
    players: str | None,
    new_game: NewGame,
    seed: int | None,
    max_moves: int,
    output: str | None,
    resume: str | None,
    own_bots: Sequence[str],
    as_json: bool,
) -> int:
    """Play in the terminal, with people and bots. The game is saved after every move.

    GAME is snap, double-snap, dragon-parade, snapshots or snow-tails.
    """
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    names = names_in(players or _DEFAULT_PLAYERS)
    # What a user's bot prints must not spoil the JSON.
    aside = sys.stderr if as_json else sys.stdout
    with redirect_stdout(aside):
        bots = {name: load_bot(name) for name in (*own_bots, *filter(is_bot_path, names))}
    if resume is not None:
        record = _resumed(resume, game, has_setup=bool(players or new_game))
        if not (verdict := check_record(record)).legal:
            return refuse(resume, verdict, as_json=as_json)
        session = Session.resume(record, seed, bots=bots)
    elif game is not None:
        session = Session.new(game, names, seed, bots=bots, **new_game.for_deal(game))
    else:
        raise InputError(f"name a game ({', '.join(GAME.choices)}), or give --resume RECORD")
    table = TerminalGame(session, save_path(session.record.game, output, resume))
    code, failure = 0, {}
    with redirect_stdout(aside):
        _say_bots_left_out(session)
        try:
            table.run(max_moves)
        except KeyboardInterrupt:
            say("")
            code = EXIT_INTERRUPTED
        except BotError as fault:
            say_error(f"{fault}; the game up to there is in {table.path}", as_json=False)
            code, failure = EXIT_CODES["error"], fault.to_json()
        table.say_goodbye(list(bots))
    if as_json:
        record = table.session.record
        played = {"file": table.path, "moves": len(record.moves), "seed": seed}
        say_json(check_record(record).to_json() | played | failure)
    return code


def _resumed(file: str, game: str | None, *, has_setup: bool) -> Record:
    if has_setup:
        raise InputError("--resume takes the players, set-up and options from the record")
    record = read_record(file)
    if game not in (None, record.game):
        raise InputError(f"this is a game of {record.game}, not {game}", file)
    return record


def _say_bots_left_out(session: Session) -> None:
    """A record may come from anyone, so no name in it is ever imported."""
    for seat, name in enumerate(session.record.players):
        path = name.rstrip("0123456789").strip() if " " in name else name
        if is_bot_path(path) and not session.is_bot(seat):
            say(f"Note: a record runs no code, so a person plays {name}; --bot {path} loads it.")
