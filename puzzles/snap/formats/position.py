"""A position of a table game: the tile set, the table and one's own tiles, as typed lines."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from tabletop.puzzles.dealing import parse_options
from tabletop.puzzles.errors import IllegalMoveError, InputError, quoted, unknown
from tabletop.puzzles.game import Value
from tabletop.puzzles.snap.components.tile_lines import without_quotes, words_of
from tabletop.puzzles.snap.components.tiles import LaidTile, Tile
from tabletop.puzzles.snap.formats.layouts import Names, parse_placement
from tabletop.puzzles.snap.formats.table_tiles import read_tiles
from tabletop.puzzles.snap.rules.double_snap import (
    DoubleSnapOptions,
    DoubleSnapView,
    spoiled_dragons,
)
from tabletop.puzzles.snap.rules.games import GAMES
from tabletop.puzzles.snap.rules.moves import parse_colors
from tabletop.puzzles.snap.rules.parade import ParadeOptions, ParadeView
from tabletop.puzzles.snap.rules.snap import HAND_SIZE, SnapOptions, SnapView
from tabletop.puzzles.snap.rules.table import Table
from tabletop.puzzles.snap.rules.turns import Pile, TableView, by_name, dragon_words
from tabletop.puzzles.text import Line, parse_integer, setting_key

T = TypeVar("T")

_BUILT_IN = "built-in"
_SHARED_KEYS = ("tiles", "table", "hand", "options")
_OWN_KEY = {"snap": "players", "double-snap": "tiles-left", "dragon-parade": "colors"}
_BY_SEAT = ("tiles-left", "colors")
_EXAMPLES = {
    "tiles": f"my.tiles' or 'tiles: {_BUILT_IN}",
    "hand": "A1",
    "tiles-left": "9 11",
    "colors": "R G",
}
_KEY = re.compile(
    r"(tiles[ _-]left|tiles|table|hand|options|players|colors)(?: ?[:=][ ,;]*|[ ,;]+|$)(.*)",
    re.IGNORECASE | re.ASCII,
)
_HEADER = re.compile(r"(tile|name)[ ,;]+x[ ,;]+y[ ,;]+rot(ation)?", re.IGNORECASE)
_EMPTY_CELL = re.compile(r"\w ?[,;] ?[,;][ ,;]*\w")
_NAME = re.compile(r'"(?:[^"]|"")*"|[^\s,;]+')


def parse_position(game: str, lines: Sequence[Line], folder: Path) -> TableView:
    """The view of the player to move, who comes first in `tiles left` and `colors`."""
    entries = _Entries(game, lines)
    pool = _Pool(entries.read("tiles", lambda name: _tile_set(name, folder)))
    options = entries.read("options", lambda text: _options(game, text), "")
    table = _table(entries.placements, pool)
    if not table.laid and game != "double-snap":
        raise InputError("the table is empty; give each tile on it a line such as 'A1 0 0 90'")
    holds = HAND_SIZE if isinstance(options, SnapOptions) and not options.draw_one else 1
    hand = entries.read("hand", lambda text: _hand(text, pool, holds))
    seen = {"seat": 0, "table": table, "hand": hand, "unseen": pool.rest(), "options": options}
    if isinstance(options, SnapOptions):
        return entries.read("players", lambda text: _snap_view(text, seen), "2")
    if isinstance(options, ParadeOptions):
        return entries.read("colors", lambda text: _parade_view(text, seen))
    assert isinstance(options, DoubleSnapOptions)
    for dragon in spoiled_dragons(table.closed, options):
        raise InputError(f"{dragon_words(dragon)} is closed but not complete, which {game} forbids")
    return entries.read("tiles-left", lambda text: _double_snap_view(text, seen))


class _Entries:
    """The lines by key. A line with no key is a tile on the table."""

    def __init__(self, game: str, lines: Sequence[Line]) -> None:
        self.placements: list[tuple[Line, str]] = []
        self._values: dict[str, tuple[Line, str]] = {}
        keys = (*_SHARED_KEYS, _OWN_KEY[game])
        for line in lines:
            key, value = _key_and_value(line)
            if key not in keys:
                raise line.error(f"{unknown('key', key, keys)} ({game} has {', '.join(keys)})")
            if key in _BY_SEAT and _EMPTY_CELL.search(",".join(line.cells)):
                raise line.error(f"{key} has an empty cell; each player needs one, in order")
            if key == "table":
                self.placements += [(line, value)] * bool(value)
            elif key in self._values:
                raise line.error(f"{key} is already given in {self._values[key][0].place}")
            else:
                self._values[key] = line, value

    def read(self, key: str, parse: Callable[[str], T], default: str | None = None) -> T:
        if key in self._values:
            line, value = self._values[key]
            with line.blamed():
                return parse(value)
        if default is None:
            raise InputError(f"a position needs a line such as '{key}: {_EXAMPLES[key]}'")
        return parse(default)


def _key_and_value(line: Line) -> tuple[str, str]:
    if found := _KEY.fullmatch(line.text):
        # A spreadsheet quotes a cell that holds commas.
        return setting_key(found[1]), without_quotes(found[2])
    if _HEADER.fullmatch(line.text):
        return "table", ""
    words = words_of(line.text)
    if len(words) >= 4 and sum(any(map(str.isdigit, word)) for word in words[-3:]) >= 2:
        return "table", line.text
    if setting := line.setting():
        return setting
    raise line.error(
        f"expected 'key: value' or a tile with its x, y and rotation, not {quoted(line.text)}; "
        "start a comment with #"
    )


class _Pool:
    """The tiles of the set that no line has named yet."""

    def __init__(self, tiles: Sequence[Tile]) -> None:
        self.names = Names(tiles)
        self._all = [tile.name for tile in tiles]
        self._left = {tile.name: tile for tile in tiles}

    def take(self, name: str) -> Tile:
        if name in self._left:
            return self._left.pop(name)
        twice = f"tile {quoted(name)} is listed twice"
        raise InputError(twice if name in self._all else unknown("tile", name, self._all))

    def rest(self) -> Pile:
        return by_name(self._left.values())


def _tile_set(name: str, folder: Path) -> tuple[Tile, ...]:
    try:
        built_in = re.sub("[ _-]", "", name.casefold()) == _BUILT_IN.replace("-", "")
        return read_tiles(None if built_in else folder / name)
    except InputError as error:
        raise InputError(str(error)) from None


def _options(game: str, text: str) -> Value:
    nothing = text.casefold() in ("none", "-")
    return parse_options(game, [] if nothing else words_of(re.sub(" ?= ?", "=", text)))


def _table(placements: Sequence[tuple[Line, str]], pool: _Pool) -> Table:
    """The lines may come in any order, but the tiles must hang together."""
    table = Table()
    groups: list[set[str]] = []
    lines = {}
    for line, text in placements:
        with line.blamed():
            at = parse_placement(text, pool.names)
            tile = pool.take(at.tile)
        try:
            laid = LaidTile(tile, at)
            table.check_empty(laid)
            table.check_colors(laid)
        except IllegalMoveError as fault:
            raise line.error(fault.reason) from None
        laying = table.laying(laid)
        table = table.after(laying)
        lines[tile.name] = line
        touched = {other.name for other in laying.neighbors}
        joined = {tile.name}.union(*(group for group in groups if group & touched))
        groups = [*(group for group in groups if not group & touched), joined]
    if len(groups) > 1:
        stray = min((len(group), min(group)) for group in groups)[1]
        raise lines[stray].error(f"{stray} is not joined to the rest of the table")
    return table


def _hand(text: str, pool: _Pool, most: int) -> Pile:
    words = _NAME.findall(text)
    if pool.names.has(text) or not all(pool.names.has(word.strip('"')) for word in words):
        parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
        words = parts if any(map(pool.names.has, parts)) else words  # Names that hold spaces.
    hand = tuple(pool.take(pool.names(word)) for word in words)
    if not 1 <= len(hand) <= most:
        allowed = "the one tile that is turned up" if most == 1 else f"1 to {most} tiles"
        raise InputError(f"the hand is {allowed}, not {len(hand)}")
    return hand


def _players(game: str, count: int) -> tuple[str, ...]:
    counts = GAMES[game].player_counts
    if count not in counts:
        raise InputError(f"{game} takes {counts[0]} to {counts[-1]} players, not {count}")
    return ("you", "the next player", "the third player", "the fourth player")[:count]


def _snap_view(text: str, seen: dict[str, Any]) -> SnapView:
    """Other hands are taken to be full, or as even as the unseen tiles allow."""
    players = _players("snap", parse_integer(text, "players"))
    others, unseen = len(players) - 1, len(seen["unseen"])
    held = 0 if seen["options"].draw_one else min(unseen, others * HAND_SIZE)
    own = 0 if seen["options"].draw_one else len(seen["hand"])
    sizes = (own, *((held + others - seat) // others for seat in range(1, len(players))))
    return SnapView(players=players, hand_sizes=sizes, stack_size=unseen - held, **seen)


def _double_snap_view(text: str, seen: dict[str, Any]) -> DoubleSnapView:
    left = tuple(parse_integer(word, "a number of tiles") for word in words_of(text))
    players = _players("double-snap", len(left))
    if min(left) < 1:
        raise InputError("a player with no tiles has won; count your turned-up tile too")
    down = len(seen["table"].laid)
    dealt = (down + len(seen["unseen"]) + 1) // len(players) * len(players)
    if down + sum(left) != dealt:
        raise InputError(
            f"{len(players)} players are dealt {dealt} tiles of this set, but the table has {down} "
            f"and these stacks have {sum(left)}; count your turned-up tile too"
        )
    return DoubleSnapView(players=players, tiles_left=left, **seen)


def _parade_view(text: str, seen: dict[str, Any]) -> ParadeView:
    colors = parse_colors(words_of(text))
    return ParadeView(players=_players("dragon-parade", len(colors)), colors=colors, **seen)
