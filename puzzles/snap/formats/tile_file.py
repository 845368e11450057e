"""What a tile file says, and telling its settings from its tiles."""

import difflib
import re
from dataclasses import dataclass, field

from tabletop.puzzles.errors import closest, unknown
from tabletop.puzzles.snap.components.tile_lines import SETTINGS, SETTINGS_OR_NAMES
from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.text import Line, setting_key

_KEYS = SETTINGS + SETTINGS_OR_NAMES
_REPEATABLE = ("given", "forbid", "join", "rim")
_BARE_SETTING = re.compile(
    f"({'|'.join(_KEYS).replace('-', '[ _-]')})(?: (.*))?", re.IGNORECASE | re.ASCII
)
_NO_EDGES = re.compile(r".*: ?\d.*|yes|no|y|n|true|false|on|off|0|1", re.IGNORECASE)

Setting = tuple[Line, str]
"""A line, and the value that it gives."""


@dataclass
class TileFile:
    """What a file says, before any option or reading is applied."""

    tiles: list[Tile] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    """Where each tile was typed."""
    settings: dict[str, list[Setting]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_piece_list: bool = False
    pinned: list[int] = field(default_factory=list)
    """The positions of the pieces marked `@`."""
    header_order: str | None = None
    """The order of a square's sides, when a header row names them."""
    mentioned_order: str | None = None
    """The order in a title or comment that may be about something else."""
    shape: tuple[int, int] | None = None
    """The tiles across and down, when each line holds several."""

    def setting(self, key: str) -> Setting | None:
        return self.settings[key][0] if key in self.settings else None

    def take_setting(self, line: Line) -> bool:
        """Keep a line if it is a setting, and say whether it was."""
        key, value = line.setting() or ("", "")
        # A spreadsheet has the key in a cell of its own, with no colon.
        if key not in _KEYS and (bare := _BARE_SETTING.fullmatch(line.text)):
            key, value = setting_key(bare[1]), bare[2] or ""
        if key not in _KEYS or (key in SETTINGS_OR_NAMES and _could_be_edges(line, value)):
            return False
        earlier = self.settings.setdefault(key, [])
        if not value:
            raise line.error(f"{key} has no value")
        if earlier and key not in _REPEATABLE and earlier[0][1] != value:
            raise line.error(f"{key} is already set on {earlier[0][0].place}")
        earlier.append((line, value))
        return True


def refuse_misspelled_setting(line: Line) -> None:
    """`rotat: true` would otherwise read as a square with edges t, r, u and e."""
    key, value = line.setting() or ("", "")
    if key == "game" and re.match(r"snap|double|dragon|snow", value, re.IGNORECASE):
        raise line.error("this is a game's position, which `tabletop game advise` reads")
    is_near = closest(key, SETTINGS_OR_NAMES) and _NO_EDGES.fullmatch(value)
    if key and (is_near or is_near_a_setting(key) or value.casefold() in ("true", "none")):
        raise line.error(unknown("setting", key, _KEYS))


def is_near_a_setting(word: str) -> bool:
    return bool(difflib.get_close_matches(word[:40].casefold(), SETTINGS, cutoff=0.7))


def _could_be_edges(line: Line, value: str) -> bool:
    if _NO_EDGES.fullmatch(value):
        return False
    return not line.setting() or bool(re.match(r"\[|(\S[+-]? ?){4}((\S[+-]? ?){2})?( |$)", value))
