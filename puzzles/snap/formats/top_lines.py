"""The lines above the tiles: titles, a header row, and numbers.

A line that could be a header is understood or refused. It never becomes a tile, and it is never
skipped while its columns are taken in an order that it may contradict.
"""

from contextlib import suppress
from itertools import takewhile

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.snap.components.tile_lines import SETTINGS
from tabletop.puzzles.snap.formats import preamble, titles
from tabletop.puzzles.snap.formats.edge_order import (
    CLOCKWISE,
    heading_words,
    named_edge_order,
    order_mentioned,
)
from tabletop.puzzles.snap.formats.headers import Header, header_of, headings_of
from tabletop.puzzles.snap.formats.order_remarks import NAME_AND_ORDER, line_number, take_order
from tabletop.puzzles.snap.formats.tile_file import (
    TileFile,
    is_near_a_setting,
    refuse_misspelled_setting,
)
from tabletop.puzzles.text import Line
from tabletop.puzzles.titles import (
    MOST_TITLES,
    TITLE_KEYS,
    is_prose,
    is_total,
    skipped_note,
    split_titles,
    title_note,
)

_ORDER_KEYS = ("order", "format", "columns", "edges", "sides")


def take_header(
    file: TileFile, rows: list[Line], *, has_order: bool
) -> tuple[Header | None, list[Line]]:
    """The header row, and the rows under it. Whatever is above it is a title, or an error."""
    top = list(enumerate(rows[:MOST_TITLES]))
    headers = ((i, header) for i, line in top if (header := header_of(line)))
    headers = (each for each in headers if not _is_a_piece(each[1], rows))
    found = next(headers, None)
    if found and len(rows[found[0]].cells) == 1 < len(rows[-1].cells):
        # A sentence that names the sides may stand above a table's own header.
        with suppress(InputError):
            found = next((each for each in headers if len(rows[each[0]].cells) > 1), found)
    found = found or _unusual_header(file, rows, has_order or "edge-order" in file.settings)
    if found is None:
        return None, rows
    index, header = found
    line = rows[index]
    below = [row for row in rows[index + 1 :] if row.text != line.text]
    numbers = list(filter(preamble.is_preamble, rows[:index]))
    for title in rows[:index]:
        refuse_misspelled_setting(title)
        if title not in numbers:
            if not titles.is_prose(title, below):
                raise title.error(f"this looks like a tile, but the header is on {line.place}")
            if header.edge_order or not take_order(file, title):
                file.notes.append(title_note(title))
    if below and is_total(below[-1]):
        file.notes.append(f"The total on {below.pop().place} is not read.")
    with_dashes = [row for row in below if "-" in headings_of(row)]
    if below[1:] and with_dashes == below[:1] and set(headings_of(below[0])) == {"-"}:
        file.notes.append(skipped_note(below.pop(0), "a rule under the header"))
    file.header_order = header.edge_order or file.header_order
    if header.unread:
        file.notes.append(f"Columns not read: {', '.join(map(quoted, header.unread))}.")
    return header, numbers + below


def take_titles(
    file: TileFile, rows: list[Line], *, has_header: bool
) -> tuple[list[Line], list[Line]]:
    """The lines of numbers at the top, and the tiles. A title is noted, in case it was a tile."""
    looks_like_title = titles.is_title_of_pieces if file.is_piece_list else titles.is_title_of_tiles
    after = {id(row): index + 1 for index, row in enumerate(rows[:MOST_TITLES])}
    settings = [line for found in file.settings.values() for line, _ in found]

    def is_title(line: Line) -> bool:
        rest = rows[after[id(line)] :]
        if key := (line.setting() or [""])[0]:
            return key in TITLE_KEYS or (key in _ORDER_KEYS and bool(order_mentioned(line.text)))
        if NAME_AND_ORDER.fullmatch(line.text) and named_edge_order(line.text[-4:]):
            return True
        # Under a setting or a size, a mistyped tile is as likely, so only plain words are a title.
        is_first = not any(map(preamble.is_preamble, rows[: after[id(line)]])) and all(
            line_number(setting) > line_number(line) for setting in settings
        )
        is_plain = is_prose(line) and (file.is_piece_list or not titles.reads_like_last(line, rest))
        return bool(is_first or is_plain or named_edge_order(line.text)) and looks_like_title(
            line, rest
        )

    found, rows = split_titles(
        rows, lambda line: not has_header and is_title(line), is_setting=preamble.is_preamble
    )
    for line in found:
        if " " not in line.text and is_near_a_setting(line.text):
            raise line.error(unknown("setting", line.text, SETTINGS))
        if order := named_edge_order(line.text):
            file.header_order = order
        elif not take_order(file, line):
            file.notes.append(title_note(line))
    numbers = preamble.leading_numbers(rows)
    if has_header:
        # Here a row of few numbers may be a tile whose other edges are blank.
        numbers = list(takewhile(lambda line: all(line.cells) and not line.cells[2:], numbers))
    return numbers, rows[len(numbers) :]


def _is_a_piece(header: Header, rows: list[Line]) -> bool:
    """Whether headings such as `c1` to `c4` are labels, since other rows have them too."""
    others = (tuple(headings_of(row)) for row in rows[: 4 * MOST_TITLES])
    labels = {word for words in others if words != header.words for word in words}
    return sum(header.words[column] in labels for column in header.edge_columns) > 2 and (
        "name" not in header.roles
    )


def _unusual_header(file: TileFile, rows: list[Line], has_order: bool) -> tuple[int, Header] | None:
    """A header that only the rows under it show to be one."""
    for index, line in enumerate(rows[:MOST_TITLES]):
        if _leaves_out_the_names(line, rows[index + 1 :]):
            return index, Header(("name", *"1234"), ("name", *"1234"))
        if titles.could_be_header(line, rows[index + 1 :]):
            if header := header_of(line, is_no_tile=True):
                return index, header
            return index, _unknown_header(file, line, rows[index + 1 :], has_order)
        if not (is_prose(line) or preamble.is_preamble(line)) or len(headings_of(line)) == len(
            headings_of(rows[-1])
        ):
            break
    return None


def _leaves_out_the_names(line: Line, rows: list[Line]) -> bool:
    """A printed data frame numbers its four columns, but not that of the rows' own numbers."""
    table = enumerate(row.text.split() for row in rows)
    is_numbered = (len(words) == 5 and words[0] == str(n) for n, words in table)
    return line.text == "0 1 2 3" and len(rows) > 3 and all(is_numbered)


def _unknown_header(file: TileFile, line: Line, rows: list[Line], has_order: bool) -> Header:
    words = tuple(headings_of(line))
    if {"x", "y", "rotation"} <= set(heading_words(line.text)):
        raise InputError("this is a layout, which goes after the tile set")
    width = max(len(headings_of(row)) for row in rows)
    if (width == 4 and len(words) == 4) or (width == 5 and len(words) in (4, 5)):
        if has_order:
            file.notes.append(skipped_note(line, "a header"))
            return Header(("name", *"1234")[-width:], ("name", *"1234")[-width:])
        cure = f"head the columns top, right, bottom and left, or add 'edge-order: {CLOCKWISE}' "
        cure += "with the order that they have"
    else:
        cure = "head the columns name, top, right, bottom and left, or 1 to 6 for dominoes"
    raise InputError(
        f"{quoted(line.text)} is unlike the tiles, and is no header that is known; {cure}; "
        "if it is a title, put # before it",
        line.source,
        line.place,
        settings=[("edge-order", CLOCKWISE)] * ("edge-order" in cure),
    )
