"""Any file that holds a game: a record, a position, or a followed game."""

from typing import Any

from tabletop.puzzles.following import FollowedGame
from tabletop.puzzles.game import View
from tabletop.puzzles.positions import folder_of, parse_position
from tabletop.puzzles.records import FOLLOWED_FORMAT, Record, parse_record
from tabletop.puzzles.text import FilePath, read_document
from tabletop.puzzles.typed_json import parse_json


def read_game_file(path: FilePath) -> Record | View[Any] | FollowedGame:
    """The record, position or followed game in a file, whichever it holds."""
    document = read_document(path)
    if not document.is_json:
        return parse_position(document, folder=folder_of(path))
    kind = str(parse_json(document).get("format")).partition("/")[0]
    if kind == FOLLOWED_FORMAT.partition("/")[0]:
        return FollowedGame.from_text(document.text, document.source)
    return parse_record(document.text, document.source)
