"""Cutting text into rows and cells. Quoted cells come first (RFC 4180), and comments after them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence

SEPARATORS = "\t;,"

Cells = tuple[str, ...]

# "#2" is part of a name, as in "train 3 #2", and "#N/A" is a cell that a spreadsheet spoiled.
_HASH = r"#(?!\d|N/A|DIV/0|NAME\?|(?:REF|VALUE|NUM|NULL|ERROR)!)"
_COMMENT_LINE = re.compile(rf'\s*"?{_HASH}')
_COMMENT = re.compile(rf"\s{_HASH}")
_IN_QUOTES = r'"(?:[^"]++|"")*+"'
_QUOTED_CELL = rf"(?<![^\t;,\n]) *+{_IN_QUOTES} *+(?![^\t;,\n])"
_CELL_OR_COMMENT_LINE = re.compile(rf"^ *+{_HASH}.*|(?P<cell>{_QUOTED_CELL})", re.MULTILINE)
_QUOTED = re.compile(rf"(?<![^\s;,]){_IN_QUOTES}")
_CURLY_QUOTE = re.compile("[\u201c\u201d\u201e]")
# Excel's note of the separator, and the fence around text that was copied from Markdown.
_NO_CONTENT = re.compile(r'"?sep=.?"?|```\w*', re.IGNORECASE)
_SCIENTIFIC = re.compile(r"-?\d(\.\d{1,14})?E\+0\d")
# It stands for a line break inside a cell until the lines are counted. No line can hold one.
_BREAK_IN_A_CELL = "\r"


def records(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The rows of these lines, each with the number of the line where it starts."""

    def on_one_line(found: re.Match[str]) -> str:
        if not found["cell"]:
            return found[0]
        return _CURLY_QUOTE.sub('""', found[0]).replace("\n", _BREAK_IN_A_CELL)

    number, text = 1, "\n".join(lines)
    text = _CELL_OR_COMMENT_LINE.sub(on_one_line, text) if '"' in text else text
    for record in text.split("\n"):
        yield number, record.replace(_BREAK_IN_A_CELL, " ")
        number += 1 + record.count(_BREAK_IN_A_CELL)


def rows(
    numbered: Sequence[tuple[int, str]], separators: str, separator: str | None = None
) -> Iterator[tuple[int, Cells, Cells]]:
    """Each record's number, its cells without comments, and its cells as `Line.saved` has them.

    Unless `separator` is known, it is the one of `separators` that most records hold, if any.
    """
    kept = [
        (number, record, bare)
        for number, record in numbered
        if (bare := without_comment(record)).strip(SEPARATORS + ' "')
        and not _NO_CONTENT.fullmatch(bare)
    ]
    separator = separator or _separator_of([bare for _, _, bare in kept], separators)
    table = [cells_of(bare, separator) for _, _, bare in kept]
    plain = (len(row) for row, (_, record, bare) in zip(table, kept, strict=True) if record == bare)
    width = max(Counter(plain).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    for saved, (number, record, bare) in zip(table, kept, strict=True):
        if separator and record != bare and len(saved) < width:
            # Spreadsheets do not quote a cell for its "#". A full row shows that it is no comment.
            whole = cells_of(record, separator)
            if len(whole) == width and any(whole[len(saved) :]):
                yield number, whole, whole
                continue
        last = max((index for index, cell in enumerate(saved) if cell), default=0)
        yield number, (*saved[:last], without_comment(saved[last]), *saved[last + 1 :]), saved


def without_comment(text: str) -> str:
    """Text up to a `#` that starts it or follows a space, outside quotes."""
    if "#" not in text:
        return text
    if _COMMENT_LINE.match(text):
        return ""
    found = _COMMENT.search(_with_quotes_masked(text))
    return text[: found.start()] if found else text


def cells_of(text: str, separator: str | None) -> Cells:
    """A row's cells, without the quotes that spreadsheets add."""
    if separator is None:
        text = text.strip(SEPARATORS + " ")
        if not (text.startswith('"') and text.endswith('"')):
            return (" ".join(text.split()),)
    row = next(csv.reader([text], delimiter=separator or ",", skipinitialspace=True))
    return tuple(_plain_number(" ".join(cell.split())) for cell in row)


def _plain_number(cell: str) -> str:
    """A whole number that a spreadsheet formatted as `3E+00`."""
    is_whole = _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer()
    return str(int(float(cell))) if is_whole else cell


def _with_quotes_masked(text: str) -> str:
    return _QUOTED.sub(lambda found: "q" * len(found[0]), text) if '"' in text else text


def _separator_of(lines: list[str], separators: str) -> str | None:
    masked = list(map(_with_quotes_masked, lines))
    uses = {mark: sum(mark in line.strip(mark + " ") for line in masked) for mark in separators}
    best = max(uses, key=uses.__getitem__, default=None)
    return best if best and 2 * uses[best] > len(lines) else None
