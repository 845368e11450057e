"""A position of a table game: the tile set, the table and one's own tiles, as typed lines."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tabletop.puzzles.dealing import parse_options
from tabletop.puzzles.errors import IllegalMoveError, InputError, quoted, unknown
from tabletop.puzzles.game import Value
from tabletop.puzzles.position_text import Entries, PositionText, number_in
from tabletop.puzzles.snap.components.tile_lines import parse_tile, tile_line, words_of
from tabletop.puzzles.snap.components.tiles import LaidTile, Tile
from tabletop.puzzles.snap.formats.layouts import Names, parse_placement, placement_text
from tabletop.puzzles.snap.formats.table_tiles import read_tiles, tiles_in
from tabletop.puzzles.snap.rules.double_snap import (
    DoubleSnapOptions,
    DoubleSnapView,
    spoiled_dragons,
)
from tabletop.puzzles.snap.rules.games import GAMES
from tabletop.puzzles.snap.rules.moves import (
    TableSetup,
    for_the_table,
    parse_colors,
    tiles_of,
)
from tabletop.puzzles.snap.rules.parade import ParadeOptions, ParadeView
from tabletop.puzzles.snap.rules.snap import HAND_SIZE, SnapOptions, SnapView
from tabletop.puzzles.snap.rules.table import Table
from tabletop.puzzles.snap.rules.turns import Pile, TableView, by_name, dragon_words
from tabletop.puzzles.text import Line, parse_integer

_BUILT_IN = "built-in"
_OWN_KEYS = {
    "snap": ("players", "points"),
    "double-snap": ("tiles-left",),
    "dragon-parade": ("colors", "longest-completed"),
}
_SHARED_KEYS = ("tiles", "tile-line", "table", "hand", "options")
_KEYS = (*_SHARED_KEYS, *(key for keys in _OWN_KEYS.values() for key in keys))
_BY_SEAT = ("tiles-left", "colors", "points", "longest-completed")
_HEADER = re.compile(r"(tile|name)[ ,;]+x[ ,;]+y[ ,;]+rot(ation)?", re.IGNORECASE)
_EMPTY_CELL = re.compile(r"\w ?[,;] ?[,;][ ,;]*\w")
_NAME = re.compile(r'"(?:[^"]|"")*"|[^\s,;]+')


def parse_position(text: PositionText) -> TableView:
    """The view of the player to move, who comes first in each list of all the players."""
    game, entries = text.game, _entries(text)
    pool = _Pool(_tile_set(text, entries))
    options = entries.read("options", lambda typed: _options(game, typed))
    table = _table([entry for entry in entries.lines("table") if entry[1]], pool)
    if not table.laid and game != "double-snap":
        raise InputError("the table is empty; give each tile on it a line such as 'A1 0 0 90'")
    holds = HAND_SIZE if isinstance(options, SnapOptions) and not options.draw_one else 1
    entries.need("hand", "A1")
    hand = entries.read("hand", lambda typed: _hand(typed, pool, holds))
    seen = {"seat": 0, "table": table, "hand": hand, "unseen": pool.rest(), "options": options}
    if isinstance(options, SnapOptions):
        snap = entries.read("players", lambda typed: _snap_view(typed or "2", seen))
        return replace(snap, points=_for_each_player(entries, "points", snap))
    if isinstance(options, ParadeOptions):
        entries.need("colors", "R G")
        parade = entries.read("colors", lambda typed: _parade_view(typed, seen))
        longest = _for_each_player(entries, "longest-completed", parade)
        return replace(parade, longest_completed=longest)
    assert isinstance(options, DoubleSnapOptions)
    for dragon in spoiled_dragons(table.closed, options):
        raise InputError(f"{dragon_words(dragon)} is closed but not complete, which {game} forbids")
    entries.need("tiles-left", "9 11")
    return entries.read("tiles-left", lambda typed: _double_snap_view(typed, seen))


def position_lines(view: TableView) -> list[tuple[str, object]]:
    """Our own set is named. Any other is listed tile by tile."""

    def from_own_seat(values: Sequence[object]) -> str:
        return " ".join(map(str, (*values[view.seat :], *values[: view.seat])))

    assert isinstance(view, SnapView | DoubleSnapView | ParadeView)
    own: dict[str, object] = {"options": " ".join(view.options.to_json())}
    if isinstance(view, SnapView):
        own |= {"players": len(view.players), "points": from_own_seat(view.points)}
    elif isinstance(view, DoubleSnapView):
        own["tiles left"] = from_own_seat(view.tiles_left)
    else:
        own["colors"] = from_own_seat(view.colors)
        if view.options.tie_to_completer:
            own["longest completed"] = from_own_seat(view.longest_completed)
    names = [tile.name for tile in view.hand]
    quoted_names = (n if n.isalnum() else '"' + n.replace('"', '""') + '"' for n in names)
    lines = [(key, value) for key, value in own.items() if value]
    lines += [("hand", " ".join(quoted_names))]
    lines += [("table", placement_text(at)) for _, at in view.table.laid]
    tiles = by_name(view.hand, view.unseen, (tile for tile, _ in view.table.laid))
    if tiles == by_name(read_tiles(None)):
        return [("tiles", _BUILT_IN), *lines]
    return lines + [("tile line", tile_line(tile)) for tile in tiles]


def _entries(text: PositionText) -> Entries:
    expected = "'key: value' or a tile with its x, y and rotation"
    repeated = ("table", "tile-line")
    entries = text.entries(_KEYS, repeated=repeated, keyless=_placement, expected=expected)
    keys = (*_SHARED_KEYS, *_OWN_KEYS[text.game])
    for key in entries:
        line = entries.lines(key)[0][0]
        if key not in keys:
            raise line.error(f"{unknown('key', key, keys)} ({text.game} has {', '.join(keys)})")
        if key in _BY_SEAT and _EMPTY_CELL.search(",".join(line.cells)):
            raise line.error(f"{key} has an empty cell; each player needs one, in order")
    return entries


def _placement(line: Line) -> tuple[str, str] | None:
    """A line with no key is a tile on the table."""
    if _HEADER.fullmatch(line.text):
        return "table", ""
    words = words_of(line.text)
    if len(words) >= 4 and sum(any(map(str.isdigit, word)) for word in words[-3:]) >= 2:
        return "table", line.text
    return None


def _for_each_player(entries: Entries, key: str, view: TableView) -> tuple[int, ...]:
    def numbers(text: str) -> tuple[int, ...]:
        values = tuple(number_in(word, key, range(10**6)) for word in words_of(text))
        if len(values) not in (0, len(view.players)):
            raise InputError(f"{key} needs a number for each of {len(view.players)} players")
        return values

    return entries.read(key, numbers)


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


def _tile_set(text: PositionText, entries: Entries) -> tuple[Tile, ...]:
    def named(name: str) -> tuple[Tile, ...]:
        if re.sub("[ _-]", "", name.casefold()) == _BUILT_IN.replace("-", ""):
            return read_tiles(None)
        return text.file(name, read_tiles, tiles_in)

    if "tile-line" not in entries:
        entries.need("tiles", f"my.tiles' or 'tiles: {_BUILT_IN}")
        return entries.read("tiles", named)
    for line, _ in entries.lines("tiles"):
        raise line.error("give either a set of tiles or its tile lines, not both")
    entries.each("tile-line", lambda line: for_the_table([parse_tile(line)]))
    return tiles_of(TableSetup(tuple(entries.each("tile-line", str))), at_least=1)


def _options(game: str, text: str) -> Value:
    return parse_options(game, words_of(re.sub(" ?= ?", "=", text)))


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
