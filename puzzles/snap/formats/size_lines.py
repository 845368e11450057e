"""The variables that programs write above a list: `n = 4`, `rows=3 cols=4`, `Colors: 5`."""

import re

from tabletop.puzzles.snap.formats.ornaments import with_cells
from tabletop.puzzles.text import Line
from tabletop.puzzles.titles import MOST_TITLES, skipped_note

_ROLES = {
    word: role
    for role, words in {
        "width": "width w cols columns",
        "height": "height h rows",
        "side": "n dim dimension",
        "count": "colors colours pieces tiles",
    }.items()
    for word in words.split()
}
_VARIABLE = re.compile(rf"({'|'.join(_ROLES)})(?: ?[:=] ?| )(\d{{1,3}})\b[ ,;]*", re.IGNORECASE)
_HEADING = re.compile(r"(pieces|tiles|cards) ?[:=]( ?[\[({])?", re.IGNORECASE)


def with_plain_size(rows: list[Line]) -> tuple[list[Line], list[str]]:
    """The rows with such lines as the numbers that head a piece list, and notes on the others."""
    top = []
    found: dict[str, tuple[Line, str]] = {}
    for line in rows[: min(MOST_TITLES, len(rows) - 1)]:
        pairs = [] if _VARIABLE.sub("", line.text) else _VARIABLE.findall(line.text)
        if pairs or _HEADING.fullmatch(line.text):
            top.append(line)
        for word, number in pairs:
            if _ROLES[word.casefold()] in found.keys() - {"count"}:
                return rows, []
            found[_ROLES[word.casefold()]] = line, number
    if ("width" in found) != ("height" in found):
        return rows, []
    roles = ("width", "height") if "width" in found else ("side",)
    sizes = [found[role] for role in roles if role in found]
    used = [line for line, _ in sizes]
    plain = {id(line): with_cells(line, [" ".join(n for _, n in sizes)]) for line in used[:1]}
    kept = [plain.get(id(row), row) for row in rows if id(row) in plain or row not in top]
    return kept, [skipped_note(line, "a remark") for line in top if line not in used]
