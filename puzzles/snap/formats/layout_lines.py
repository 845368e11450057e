"""A layout as lines of `A1 0 0 90`, or as a spreadsheet's rows under a header."""

import re
from itertools import islice

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.snap.components.tile_lines import words_of
from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.formats.edge_order import heading_words
from tabletop.puzzles.snap.formats.frames import Size
from tabletop.puzzles.snap.formats.ornaments import without_ornaments
from tabletop.puzzles.snap.formats.places import (
    Names,
    not_a_placement,
    parse_placement,
    parse_size,
    placement_of,
)
from tabletop.puzzles.text import Document, Line
from tabletop.puzzles.titles import MOST_TITLES, is_total, split_titles

Columns = tuple[str, ...]
"""What each column holds: one of `_USUAL_COLUMNS`, or nothing that is read."""

_SIZE_LINE = re.compile(r"size(?: ?[:=] ?| (?=\d+\D+\d+$))(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?\d[\d.]*°?")
_ROLES = {
    "x": "x column col spalte colonne columna across",
    "y": "y row zeile reihe ligne fila",
    "rotation": "rotation rot turn turns turned angle degrees deg orientation drehung winkel",
    "tile": "tile name id piece card",
}
_USUAL_COLUMNS = ("tile", "x", "y", "rotation")
_BESIDE_COLUMNS = re.compile(
    r"(format|order|field|line|position|coordinate)s?|columns|clockwise"
    r"|each|one|per|is|are|as|in|the|a|its|of|and|then|first"
)
_BACKWARD = {"ccw", "counterclockwise", "anticlockwise", "counter", "anti"}


def placements_in(document: Document, names: Names) -> tuple[Size | None, list[Placement]]:
    """The size that the lines state, if any, and their placements."""
    lines = [line for line in document.lines("\t;,") if not _is_comment(line, names)]
    check_limit(len(lines), 2 * MAX_TILES, "lines of placements")
    plain = (
        each
        for line in lines
        for each in ([line] if _starts_with_a_tile(line, names) else without_ornaments([line]))
    )
    lines = list(plain)
    header = next((line for line in lines[:MOST_TITLES] if _columns(line)), None)
    above = lines[: lines.index(header)] if header else []
    _, rows = split_titles(
        lines,
        lambda line: _is_title(line, names, above_header=line in above),
        is_setting=lambda line: line is header or bool(_SIZE_LINE.fullmatch(line.text)),
    )
    if header and is_total(rows[-1]) and not _starts_with_a_tile(rows[-1], names):
        del rows[-1]
    size, columns = None, None if header else _columns_in_a_comment(document)
    placements: list[Placement] = []
    for line in rows:
        key, value = line.setting() or ("", line.text)
        with line.blamed():
            if stated := _SIZE_LINE.fullmatch(line.text):
                size = parse_size(stated[1])
            elif named := _columns(line):
                columns = named
            else:
                text = value if key == "given" else line.text
                placements.append(_row(line, text, columns, names))
    return size, placements


def _is_comment(line: Line, names: Names) -> bool:
    """`#3 0 0 90` is tile 3 commented out, unless the set has a tile of that name."""
    return bool(re.match(r"#\d", line.text)) and not _starts_with_a_tile(line, names)


def _starts_with_a_tile(line: Line, names: Names) -> bool:
    words = words_of(line.text)
    return any(names.has(" ".join(words[:count]).removesuffix(":")) for count in range(1, 6))


def _headings(line: Line) -> list[str]:
    return list(line.cells) if len(line.cells) > 1 else words_of(line.text)


def _roles(line: Line) -> list[str]:
    """A heading that is just a role's word comes before one that only holds it."""
    split = [heading_words(heading) for heading in _headings(line)[:100]]
    roles = [""] * len(split)
    for most_words in (1, 4):
        for column, words in enumerate(split):
            known = (role for role, its in _ROLES.items() if set(its.split()) & set(words))
            if len(words) <= most_words and (role := next(known, "")) not in roles:
                roles[column] = role
    return roles


def _columns(line: Line) -> Columns | None:
    """What each column holds, if this is a header row."""
    roles, headings = _roles(line), _headings(line)
    if not {"x", "y"} <= set(roles) or sum(map(_is_number, headings)) > 1:
        return None
    if re.search(r"\b(from 1|1[ -](based|indexed))\b", line.text, re.IGNORECASE):
        raise line.error("x and y are counted from 0, and this header says otherwise")
    if "tile" not in roles and not roles[0]:
        roles[0] = "tile"
    if len(roles) == len(_USUAL_COLUMNS) and "rotation" not in roles and not roles[-1]:
        roles[-1] = "rotation"
    if "tile" not in roles or ("rotation" not in roles and not all(roles)):
        return None
    if "rotation" in roles and _BACKWARD & set(heading_words(headings[roles.index("rotation")])):
        raise line.error("a rotation is clockwise, and this header says otherwise")
    return tuple(roles)


def _columns_in_a_comment(document: Document) -> Columns | None:
    """Programmers write the header as a comment, such as `# format: tile row column rotation`."""
    for number, record in islice(document.records(), MOST_TITLES):
        words = heading_words(record)
        roles = [next((r for r, its in _ROLES.items() if w in its.split()), "") for w in words]
        named = tuple(dict.fromkeys(filter(None, roles)))
        if "rotation" in record.casefold() and _BACKWARD.intersection(words):
            cause = "a rotation is clockwise, and this line says otherwise"
            raise InputError(cause, document.source, f"line {number}")
        others = (word for word, role in zip(words, roles, strict=True) if not role)
        is_plain = all(map(_BESIDE_COLUMNS.fullmatch, others))
        if is_plain and len(named) == len(_USUAL_COLUMNS):
            return named
        if is_plain and [role for role in named if role in ("x", "y")] == ["y", "x"]:
            return "tile", "y", "x", "rotation"
        if re.search(r"\brow,? col(umn)?\b", record, re.IGNORECASE):
            cause = "this remark puts the row first; head the columns to say which is which"
            raise InputError(cause, document.source, f"line {number}")
    return None


def _is_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def _is_title(line: Line, names: Names, *, above_header: bool) -> bool:
    """Whether a line is prose: neither a placement gone wrong, nor a header that is not known."""
    numbers = sum(map(_is_number, words_of(line.text)[-3:]))
    if above_header:
        return numbers < 3
    if re.search(r"[|{].*\d", line.text) and len(re.findall(r"\d+", line.text)) > 2:
        return False
    if numbers > 1 or _starts_with_a_tile(line, names) or re.match(r"\S*\d", line.text):
        return False
    if not any(map(str.isalpha, line.text)):
        return True
    initials = sum(len(heading) == 1 for heading in _headings(line))
    is_row = len(_headings(line)) in (3, 4) and (any(_roles(line)[1:]) or initials > 1)
    if (is_row and not line.setting()) or sum(map(bool, line.cells)) > 2:
        raise line.error(
            f"{quoted(line.text)} is no header that is known; head the columns tile, x, y and "
            "rotation, or put # before a title"
        )
    return True


def _row(line: Line, text: str, columns: Columns | None, names: Names) -> Placement:
    if columns is None or (columns == _USUAL_COLUMNS and len(line.cells) != len(columns)):
        return parse_placement(text, names)
    cells = line.cells if len(line.cells) > 1 else words_of(text)
    fields = {"rotation": "0"} if "rotation" not in columns else {}
    fields |= dict(zip(columns, cells, strict=False))
    if len(cells) > len(columns) or not all(map(fields.get, _USUAL_COLUMNS)):
        raise InputError(not_a_placement(text))
    return placement_of(names(fields["tile"]), fields["x"], fields["y"], fields["rotation"])
