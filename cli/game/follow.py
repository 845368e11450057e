"""`tabletop game follow`."""

import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from tabletop.cli.command import INPUT_FILE, command, json_option
from tabletop.cli.game.advise import top_option
from tabletop.cli.game.keyboard import Keyboard, QuitRequest, UndoRequest
from tabletop.cli.game.new_games import NewGame, names_in, new_game_options, save_path
from tabletop.cli.game.prompts import Prompt
from tabletop.cli.output import EXIT_INTERRUPTED, say, say_json
from tabletop.puzzles import GAME_NAMES, FollowedGame, InputError, Record, read_game_file
from tabletop.puzzles.front_end import quoted, unknown, write_text

_ME = ("me", "you")


@command(
    "follow",
    "game follow snow-tails --course nutcracker",
    "game follow snapshots --players Ann,me,Cy --start OH",
    "game follow my.position",
    "game follow --resume snow-tails-followed.json",
)
@click.argument("what", metavar="GAME|POSITION", type=INPUT_FILE, required=False)
@click.option(
    "--players",
    metavar="NAME,NAME...",
    help="Everyone, in order of play, or their number (default: you alone).",
)
@click.option("--me", metavar="NAME", help="Your name among them (default: 'me', or the first).")
@new_game_options
@top_option
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    metavar="FILE",
    help="A new file to keep it in (default: NAME-followed.json, or the one that is resumed).",
)
@click.option("--resume", type=INPUT_FILE, metavar="FILE", help="Go on with a followed game.")
@json_option
def follow_command(
    what: str | None,
    players: str | None,
    me: str | None,
    new_game: NewGame,
    top: int,
    output: str | None,
    resume: str | None,
    as_json: bool,
) -> int:
    """Keep up with a game on a real table, with advice each turn. It is saved after every entry.

    GAME is snapshots or snow-tails. A file is a position, or a followed game to go on with.
    """
    game = what.casefold() if what and what.casefold() in GAME_NAMES else None
    file = resume or (None if game else what)
    if resume and what and not game:
        raise InputError("give either a position or --resume")
    if file is not None:
        if players or me or new_game:
            raise InputError("the players, set-up and options are taken from this file", file)
        followed, is_resumed = _from_file(file)
        if game not in (None, followed.game):
            raise InputError(f"this is a game of {followed.game}, not {game}", file)
    elif game is not None:
        names = _names(players)
        followed = FollowedGame.new(game, names, seat=_seat(names, me), **new_game.for_deal(game))
        is_resumed = False
    else:
        raise InputError("name a game or a position, or give --resume FILE")
    stem = Path(file).stem if file and file != "-" else followed.game
    path = save_path(f"{stem}-followed", output, file if is_resumed else None)
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        followed, code = _follow(followed, path, top)
    if as_json:
        say_json(
            {
                "status": "legal",
                "game": followed.game,
                "file": path,
                "entries": len(followed.entries),
                "over": followed.question is None,
                "next": followed.question and followed.question.kind,
                "position": followed.view and followed.view.to_text(),
            }
        )
    return code


def _follow(followed: FollowedGame, path: str, top: int) -> tuple[FollowedGame, int]:
    keyboard, code = Keyboard(), 0
    write_text(path, followed.to_text())
    say(f"Following {followed.game}; saved in {path}. Type help, undo or quit at any time.")
    try:
        while True:
            later = _next(followed, keyboard, top)
            write_text(path, later.to_text())
            is_further, followed = len(later.entries) > len(followed.entries), later
            say(*(followed.events if is_further else ()))
    except QuitRequest:
        pass
    except KeyboardInterrupt:
        say("")
        code = EXIT_INTERRUPTED
    if followed.question:
        say(f"To go on: tabletop game follow {shlex.quote(path)}")
    return followed, code


def _next(followed: FollowedGame, keyboard: Keyboard, top: int) -> FollowedGame:
    try:
        if followed.question is None:
            say(followed.ending)
            keyboard.ask("Press Enter to leave, or type undo. ")
            raise QuitRequest
        say("")
        return Prompt(followed, keyboard, advice=top).ask()
    except UndoRequest:
        say("Took back the last entry." if followed.entries else "There is nothing to undo.")
        return followed.undo() if followed.entries else followed


def _from_file(file: str) -> tuple[FollowedGame, bool]:
    """The game, and whether the file held one that was being followed."""
    if file != "-" and not Path(file).exists() and not Path(file).suffix:
        raise InputError(f"{unknown('game', file, GAME_NAMES)} (and there is no such file)")
    found = read_game_file(file)
    if isinstance(found, Record):
        raise InputError("this is a record; `game play --resume` goes on with one", file)
    if isinstance(found, FollowedGame):
        return found, True
    return FollowedGame.from_view(found), False


def _names(players: str | None) -> list[str]:
    if players and players.strip().isdecimal():
        if players.strip() not in list("123456789"):
            raise InputError(f"--players {quoted(players)} is not a number of players")
        return ["You", *"BCDEFGHI"][: int(players)]
    return names_in(players or "You")


def _seat(names: list[str], me: str | None) -> int:
    wanted = (me.strip().casefold(),) if me else _ME
    seats = [seat for seat, name in enumerate(names) if name.casefold() in wanted]
    if me and not seats:
        raise InputError(f"--me {quoted(me)} is none of the players: {', '.join(names)}")
    return seats[0] if seats else 0
