"""The order of a square's sides, where a title or a comment tells it."""

import re
from collections.abc import Iterator

from tabletop.puzzles.sheets import without_comment
from tabletop.puzzles.snap.formats.edge_order import (
    CLOCKWISE,
    heading_words,
    is_side_word,
    named_edge_order,
    order_mentioned,
)
from tabletop.puzzles.snap.formats.tile_file import TileFile
from tabletop.puzzles.text import Document, Line
from tabletop.puzzles.titles import skipped_note

NAME_AND_ORDER = re.compile(r"(name|id|tile|piece|card) [a-z]{4}", re.IGNORECASE)

_BESIDE_AN_ORDER = re.compile(
    r"(order|format|column|edge|side|colou?r|value|label|tile|piece|card|line|row|name|id|number)s?"
    r"|each|one|per|in|the|of|as|are|is|has|and|then|clockwise|listed|given|\w|[trblneswud]{4}"
)
_COMMENT = re.compile(r"(?://|/\*|^(?:%|--) ).*")
_LINES_OF_COMMENT = 30


def take_order_in_comment(file: TileFile, document: Document) -> None:
    """Programmers head a list with a comment such as `# north south west east`."""
    for number, comment in _comments(file, document):
        if take_order(file, Line(comment, (comment,), "", f"line {number}")):
            return


def take_order(file: TileFile, line: Line) -> bool:
    """Take the order that a remark names, if it says nothing else. Else keep it, for a warning."""
    order = order_mentioned(line.text)
    if NAME_AND_ORDER.fullmatch(line.text):
        order = named_edge_order(line.text[-4:])
    if order is None or "edge-order" in file.settings:
        return False
    if not all(is_side_word(w) or _BESIDE_AN_ORDER.fullmatch(w) for w in heading_words(line.text)):
        file.mentioned_order = order
        return False
    file.header_order = order
    if order != CLOCKWISE or line.text[0] not in "#/":
        file.notes.append(skipped_note(line, "the order of the sides"))
    return True


def line_number(line: Line) -> int:
    """A line's number in its file, or 0 for a place of another kind."""
    return int(line.place[5:]) if line.place.startswith("line ") else 0


def _comments(file: TileFile, document: Document) -> Iterator[tuple[int, str]]:
    """Those above the tiles, beside the first and below the last. Others are about one tile."""
    first, last = line_number(file.lines[0]), line_number(file.lines[-1])
    for number, record in document.records():
        is_above = number <= min(first or number, _LINES_OF_COMMENT)
        if is_above or 0 < last < number < last + _LINES_OF_COMMENT:
            text = " ".join(record.split())
            found = _COMMENT.search(text)
            comment = text[len(without_comment(text)) :].strip() or (found[0] if found else "")
            # Beside a tile, a word such as NEWS or `left` may as well be about that tile.
            if comment and (number != first or len(heading_words(comment)) > 3):
                yield number, comment
