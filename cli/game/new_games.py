"""The options with which `game play`, `follow` and `simulate` set up a game."""

import functools
import itertools
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from tabletop.cli.command import INPUT_FILE, check_output
from tabletop.cli.solving import Callback
from tabletop.puzzles import (
    GAME_NAMES,
    MAX_MOVES,
    InputError,
    load_material,
    parse_options,
    traits_of,
)
from tabletop.puzzles.front_end import as_typed, quoted

GAME = click.Choice(GAME_NAMES, case_sensitive=False)

max_moves_option = click.option(
    "--max-moves",
    type=click.IntRange(1, MAX_MOVES),
    default=1000,
    metavar="N",
    help="Stop a game after N moves, as unfinished (default: 1000).",
)


@dataclass(frozen=True)
class NewGame:
    """What the user asked for, before it is held against the game."""

    materials: dict[str, str]
    start: str | None
    option_words: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.materials or self.start or self.option_words)

    def for_deal(self, game: str) -> dict[str, Any]:
        """The keyword arguments of `deal`."""
        own = traits_of(game).material
        for flag in self.materials.keys() - {own}:
            raise InputError(f"--{flag} is not for {game}, which takes --{own}")
        options = parse_options(game, self.option_words)
        material = load_material(game, self.materials.get(own))
        return {"material": material, "options": options, "start": self.start}


def new_game_options(callback: Callback) -> Callback:
    """Add the options of a set-up. The command gets them as one argument, `new_game`."""

    @click.option("--tiles", type=INPUT_FILE, metavar="FILE", help="Snap games: your tile set.")
    @click.option("--deck", type=INPUT_FILE, metavar="FILE", help="SnapShots: your deck.")
    @click.option("--start", metavar="STATE", help="SnapShots: where everyone starts.")
    @click.option(
        "--course", type=INPUT_FILE, metavar="COURSE", help="Snow Tails: a name, pieces or a file."
    )
    @click.option(
        "--option",
        "option_words",
        multiple=True,
        metavar="NAME[=N]",
        help="An option of the rules, such as draw_one or need=3. May be repeated.",
    )
    @functools.wraps(callback)
    def with_new_game(start: str | None, option_words: tuple[str, ...], **arguments: Any) -> int:
        given = {flag: arguments.pop(flag) for flag in ("tiles", "deck", "course")}
        materials = {flag: value for flag, value in given.items() if value is not None}
        return callback(new_game=NewGame(materials, start, option_words), **arguments)

    return with_new_game


def names_in(text: str) -> list[str]:
    """The names in a list with commas or semicolons, which may end with one."""
    names = [name.strip() for name in re.split("[,;]", as_typed(text).rstrip(",; "))]
    if not all(names):
        raise InputError(f"a name is missing in {quoted(text)}")
    return names


def unused_path(stem: str) -> str:
    """A name in the current folder for a JSON file that does not exist yet."""
    names = itertools.chain([f"{stem}.json"], (f"{stem}-{n}.json" for n in itertools.count(2)))
    return next(name for name in names if not Path(name).exists())


def save_path(stem: str, output: str | None, resumed: str | None) -> str:
    """Where a game is kept. No saved game is written over, except by going on with it."""
    if output is not None and Path(output).is_file():
        raise InputError("already exists; --resume goes on with a saved game", output)
    goes_on = resumed is not None and resumed != "-" and Path(resumed).is_file()
    path = output or (resumed if goes_on and resumed else unused_path(stem))
    check_output(path, {})
    return path
