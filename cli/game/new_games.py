"""The options with which `game play` and `game simulate` set up a game."""

import functools
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from tabletop.cli.command import INPUT_FILE
from tabletop.cli.solving import Callback
from tabletop.puzzles import GAME_NAMES, InputError
from tabletop.puzzles.front_end import as_typed, quoted
from tabletop.puzzles.limits import MAX_MOVES
from tabletop.puzzles.text import read_document

GAME = click.Choice(GAME_NAMES, case_sensitive=False)

_MATERIAL_OF = {"snapshots": "deck", "snow-tails": "course"}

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

    @contextmanager
    def for_deal(self, game: str) -> Iterator[dict[str, Any]]:
        """The keyword arguments of `deal`."""
        from tabletop.puzzles.dealing import parse_options

        own = _MATERIAL_OF.get(game, "tiles")
        for flag in self.materials.keys() - {own}:
            raise InputError(f"--{flag} is not for {game}, which takes --{own}")
        options = parse_options(game, self.option_words)
        with _readable_again(self.materials.get(own)) as material:
            yield {"material": material, "options": options, "start": self.start}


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


@contextmanager
def _readable_again(material: str | None) -> Iterator[str | None]:
    """Each deal reads its material, but a pipe can be read only once: keep a copy of one."""
    # Not Path.is_fifo, which raises for a list of pieces too long to be a file name.
    is_pipe = material and os.path.exists(material) and not os.path.isfile(material)  # noqa: PTH110, PTH113
    if material is None or not (material == "-" or is_pipe):
        yield material
        return
    document = read_document(material)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "material")
        copy.write_bytes(document.text.encode())
        try:
            yield str(copy)
        except InputError as error:
            source = document.source if error.source == str(copy) else error.source
            raise InputError(error.cause, source, error.place) from None
