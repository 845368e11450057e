"""Positions: what one player sees of a game, typed as `key: value` lines."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tabletop.puzzles.catalog import GAME_NAMES, registered
from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.game import View
from tabletop.puzzles.position_text import PositionText
from tabletop.puzzles.text import Document, FilePath, Line, as_document, read_document

_GAME_LINE = re.compile(r"game(?: ?[:=][ ,;]*|[ ,;]+)(.*)", re.IGNORECASE)


def parse_position(
    text: str | bytes | Document,
    source: str = "",
    folder: FilePath = ".",
    *,
    files: Mapping[str, str | bytes] | None = None,
) -> View[Any]:
    """The view in a position file's text.

    Files that it names are looked for in `folder`. With `files`, which maps names to contents,
    they are taken from there and no file is opened.
    """
    document = as_document(text, source)
    return document.parsed(lambda sheet: _view_in(sheet, Path(folder), files))[0]


def read_position(path: FilePath) -> View[Any]:
    """The view in a position file."""
    return parse_position(read_document(path), folder=folder_of(path))


def is_position(document: Document) -> bool:
    """Whether a line of it names a game."""
    return not document.is_json and any(_GAME_LINE.fullmatch(x.text) for x in document.lines())


def folder_of(path: FilePath) -> Path:
    """Where to look for the files that a position names."""
    return Path() if os.fspath(path) == "-" else Path(path).parent


def _view_in(
    document: Document, folder: Path, files: Mapping[str, str | bytes] | None
) -> View[Any]:
    lines = document.lines()
    named = [(line, found[1]) for line in lines if (found := _GAME_LINE.fullmatch(line.text))]
    # "Game of last Friday" is a title, when another line has the colon.
    named = [(line, name) for line, name in named if line.setting()] or named
    if not named:
        cause = f"a position needs a line such as 'game: {GAME_NAMES[0]}'"
        raise InputError(cause, document.source)
    if len(named) > 1:
        raise named[1][0].error(f"the game is already given in {named[0][0].place}")
    game, at = _game_name(*named[0]), lines.index(named[0][0])
    text = PositionText(game, lines[:at], lines[at + 1 :], folder, files)
    try:
        view: View[Any] = registered(game).positions().parse_position(text)
    except InputError as error:
        raise (error if error.source else error.within(document.source)) from None
    return view


def _game_name(line: Line, typed: str) -> str:
    letters = re.sub(r"[\W_]", "", typed.casefold())
    for name in GAME_NAMES:
        if letters == name.replace("-", ""):
            return name
    raise line.error(unknown("game", typed, GAME_NAMES))
