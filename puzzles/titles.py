"""The one way to tell a title at the top of a file, whatever its format.

A title is skipped, so a mistyped line that passed for one would be lost. A line is therefore a
title only if it is above all content, and readers that can say so always note it.
"""

import re
from collections.abc import Callable, Collection, Sequence

from tabletop.puzzles.errors import closest, quoted
from tabletop.puzzles.text import Line

MOST_TITLES = 10
TITLE_KEYS = ("title", "name", "puzzle", "author", "source", "date", "note")

# A name with a digit, or numbers in a row, make a line of data that went wrong.
_LIKE_DATA = re.compile(r"^\S*\d|\d[ ,;]+-?\d")
_TOTALS = ("grand total", "totals", "count", "average", "summe", "gesamt")
_DATE = re.compile(r"\b(\d{4}-\d\d-\d\d( \d\d:\d\d(:\d\d)?)?|\d\d?([./])\d\d?\4\d{4})\b")


def split_titles(
    lines: Sequence[Line],
    is_title: Callable[[Line], bool],
    *,
    is_setting: Callable[[Line], bool] = lambda _line: False,
) -> tuple[list[Line], list[Line]]:
    """The titles, and all the other lines. Settings may stand among the titles.

    The last line is never a title, so a file that holds nothing else is refused by its reader.
    """
    titles, kept = [], []
    top = lines[: min(MOST_TITLES, len(lines) - 1)]
    for line in top:
        if is_setting(line):
            kept.append(line)
        elif is_title(line):
            titles.append(line)
        else:
            break
    return titles, [*kept, *lines[len(titles) + len(kept) :]]


def is_prose(line: Line, keywords: Collection[str] = ()) -> bool:
    """Whether a line is plain words, and not a mistyped line of a format that has `keywords`."""
    if setting := line.setting():
        return setting[0] in TITLE_KEYS and setting[0] not in keywords
    text = _DATE.sub("", line.text).strip()
    if not any(map(str.isalpha, text)) or _LIKE_DATA.search(text):
        return False
    first_word = re.split("[ ,;]", text)[0]
    return sum(map(bool, line.cells)) == 1 and not (
        closest(first_word, keywords) or closest(text, keywords)
    )


def is_total(line: Line) -> bool:
    """Whether a table's last row is its sums."""
    first_word = re.split("[ ,;:]", line.text.casefold())[0]
    return first_word in ("total", "sum") or line.cells[0].casefold().strip(":") in _TOTALS


def title_note(line: Line) -> str:
    return skipped_note(line, "a title")


def skipped_note(line: Line, kind: str) -> str:
    """Tell the user that a line was not read as content, but as `kind`."""
    return f"{line.place.capitalize()}, {quoted(line.text)}, is read as {kind}."
