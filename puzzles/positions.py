"""Positions: what one player sees of a game, typed as `key: value` lines."""

import os
import re
from pathlib import Path
from typing import Any

from tabletop.puzzles.catalog import GAME_NAMES, registered
from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.game import View
from tabletop.puzzles.text import Document, FilePath, Line, read_document

_GAME_LINE = re.compile(r"game(?: ?[:=][ ,;]*|[ ,;]+)(.*)", re.IGNORECASE)
# A name with a digit, numbers in a row, or a second cell: a line gone wrong, and no title.
_LIKE_DATA = re.compile(r"^\S*\d|\d[ ,;/]+-?\d|[,;]\S")
_MOST_TITLES = 10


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
    may_be_titles = lines[: min(lines.index(game_line), _MOST_TITLES)]
    while True:
        try:
            view: View[Any] = registered(game).position_reader()(game, rest, Path(folder))
            return view
        except InputError as error:
            if not (may_be_titles and _is_title(may_be_titles.pop(0), error)):
                raise (error if error.source else error.within(source)) from None
            del rest[0]


def read_position(path: FilePath) -> View[Any]:
    """The view in a position file."""
    document = read_document(path)
    return parse_position(document.text, document.source, folder_of(path))


def folder_of(path: FilePath) -> Path:
    """Where to look for the files that a position names."""
    return Path() if os.fspath(path) == "-" else Path(path).parent


def _is_title(line: Line, refusal: InputError) -> bool:
    """Whether a line is prose. A game's reader quotes the whole of a line that has no key."""
    has_no_key = refusal.place == line.place and quoted(line.text) in refusal.cause
    return has_no_key and len(line.cells) == 1 and not _LIKE_DATA.search(line.text)


def _game_name(line: Line, typed: str) -> str:
    letters = re.sub(r"[\W_]", "", typed.casefold())
    for name in GAME_NAMES:
        if letters == name.replace("-", ""):
            return name
    raise line.error(unknown("game", typed, GAME_NAMES))
