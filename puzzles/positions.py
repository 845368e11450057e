"""Positions: what one player sees of a game, typed as `key: value` lines."""

import os
import re
from pathlib import Path
from typing import Any

from tabletop.puzzles.catalog import GAME_NAMES, part_of
from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.game import View
from tabletop.puzzles.text import Document, FilePath, Line, read_document

_GAME_LINE = re.compile(r"game(?: ?[:=][ ,;]*|[ ,;]+)(.*)", re.IGNORECASE)


def parse_position(text: str, source: str = "", folder: FilePath = ".") -> View[Any]:
    """The view in a position file's text. Files that it names are looked for in `folder`."""
    lines = Document(text, source).lines()
    named = [(line, found[1]) for line in lines if (found := _GAME_LINE.fullmatch(line.text))]
    # "Game of last Friday" is a title, when another line has the colon.
    named = [(line, name) for line, name in named if line.setting()] or named
    if not named:
        raise InputError(f"a position needs a line such as 'game: {GAME_NAMES[0]}'", source)
    if len(named) > 1:
        raise named[1][0].error(f"the game is already given in {named[0][0].place}")
    game_line, name = named[0]
    game = _game_name(game_line, name)
    rest = [line for line in lines if line is not game_line]
    try:
        view: View[Any] = part_of(game, "position").parse_position(game, rest, Path(folder))
    except InputError as error:
        raise (error if error.source else error.within(source)) from None
    return view


def read_position(path: FilePath) -> View[Any]:
    """The view in a position file."""
    document = read_document(path)
    return parse_position(document.text, document.source, folder_of(path))


def folder_of(path: FilePath) -> Path:
    """Where to look for the files that a position names."""
    return Path() if os.fspath(path) == "-" else Path(path).parent


def _game_name(line: Line, typed: str) -> str:
    letters = re.sub(r"[\W_]", "", typed.casefold())
    for name in GAME_NAMES:
        if letters == name.replace("-", ""):
            return name
    raise line.error(unknown("game", typed, GAME_NAMES))
