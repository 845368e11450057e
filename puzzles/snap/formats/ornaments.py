"""What dresses up a list of tiles and says nothing: rules, bars, and comments of other kinds."""

import re
from dataclasses import replace

from tabletop.puzzles.text import Line

_RULE = re.compile(r"[-=+|:_* ]{5,}")
_DASHED_COLUMNS = re.compile(r"[-=]{2,}( [-=]{2,})+|[\u2500-\u257f ]+")
# This is how numpy saves whole numbers, unless it is told otherwise.
_SAVED_FLOAT = re.compile(r"(?<![^ ,;])-?\d\.\d{18}e\+0\d(?![^ ,;])")


def without_ornaments(lines: list[Line]) -> list[Line]:
    """Lines without rules and programmers' comments, and with the cells of a Markdown table."""
    plain = []
    for line in lines:
        if _RULE.fullmatch(line.text) and " " not in line.text.replace(" |", "").replace("| ", ""):
            continue
        if line.text.startswith(("//", "% ", "-- ")) or _DASHED_COLUMNS.fullmatch(line.text):
            continue
        text = line.text.partition(" //")[0].replace("│", "|")
        text = _SAVED_FLOAT.sub(lambda found: f"{float(found[0]):g}", text)
        has_tiles = all(len(part.split()) == 4 for part in text.strip("| ").split("|"))
        if (
            text.count("|") > 2
            and not has_tiles
            and (" | " in text or text[0] == "|" or " " not in text)
        ):
            cells = text.removeprefix("|").removesuffix("|").split("|")
            plain.append(with_cells(line, [cell.strip(" *`") for cell in cells]))
        elif text != line.text:
            plain.append(with_cells(line, [text]))
        else:
            plain.append(line)
    return [line for line in plain if line.text]


def with_cells(line: Line, cells: list[str]) -> Line:
    filled = max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
    text = " ".join(filter(None, cells))
    return replace(line, text=text, cells=tuple(cells[:filled]), width=len(cells), saved=())
