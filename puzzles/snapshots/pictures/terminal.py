"""The map in a terminal: each space roughly where it lies, with a mark beside some."""

from collections.abc import Mapping

from rich.text import Text

_ROWS = (
    "AK    .  .  .  .  .  .  .  .  .  ME",
    "WA-AK .  .  .  .  .  .  .  .  VT NH",
    "WA    ID MT ND MN WI MI .  NY MA RI",
    "OR    NV WY SD IA IL IN OH PA NJ CT",
    "CA    UT CO NE MO KY WV VA MD DE",
    ".     AZ NM KS AR TN NC SC",
    ".     .  .  OK LA MS AL GA",
    "HI    .  .  TX .  .  .  .  FL",
)
_LONGEST_MARK = 4


def grid_picture(marks: Mapping[str, str]) -> Text:
    """Marked spaces stand out without color too: the others are in lower case."""
    lines = []
    for row in _ROWS:
        line = Text()
        for column, space in enumerate(row.split()):
            line.pad_right((3 + 7 * column if column else 0) - len(line))
            if space in marks:
                line.append(space + _shortened(marks[space]), "bold cyan")
            elif space != ".":
                line.append(space.lower() if marks else space, "dim" if marks else "")
        lines.append(line)
    return Text("\n").join(lines)


def _shortened(mark: str) -> str:
    if len(mark) <= _LONGEST_MARK:
        return mark
    return mark.partition(",")[0][: _LONGEST_MARK - 1] + "+"
