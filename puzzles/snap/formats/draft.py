"""A tile set while it is being typed, edge by edge."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.snap.components.tile_lines import (
    SETTINGS,
    SETTINGS_OR_NAMES,
    build_tile,
    check_label,
    label_of_words,
    segment_text,
    tile_line,
    words_of,
)
from tabletop.puzzles.snap.components.tiles import (
    BLANK,
    Tile,
    check_tile,
    color_of,
    opposite,
    segment_fault,
)
from tabletop.puzzles.snap.formats.reading import Overrides, Reading, Remark
from tabletop.puzzles.snap.formats.tile_set import parse_puzzle, setting_pairs, tile_file_in
from tabletop.puzzles.snap.formats.typos import likely_typos_so_far
from tabletop.puzzles.snap.rules.puzzle import Puzzle, check_set
from tabletop.puzzles.text import as_document, as_typed

_UNTYPED = "?"
_KEYS = tuple(key for key in SETTINGS + SETTINGS_OR_NAMES if key != "edge-order")


@dataclass(frozen=True)
class DraftSet:
    """Tiles that may still lack edges, with their settings. Each change gives a new draft.

    An edge that is not typed yet has the label `?`, here and in the text, so a draft can be saved
    and taken up again. A change that no later one could make right raises `InputError`.
    """

    tiles: tuple[Tile, ...] = ()
    settings: tuple[tuple[str, str], ...] = ()
    """Keys and values, as in a tile file."""

    def __post_init__(self) -> None:
        if self.tiles:
            check_set(self.tiles)

    def __repr__(self) -> str:
        return f"<DraftSet of {len(self.tiles)} tiles, {len(self.untyped)} edges untyped>"

    @classmethod
    def empty(cls, count: int, sides: int = 4) -> "DraftSet":
        """That many squares, or dominoes of 6 sides, named by number and with no edge typed."""
        check_limit(count, MAX_TILES, "tiles")
        return cls(tuple(Tile(str(n + 1), (_UNTYPED,) * min(sides, 7)) for n in range(count)))

    @classmethod
    def of(cls, puzzle: Puzzle) -> "DraftSet":
        return cls(puzzle.tiles, tuple(setting_pairs(puzzle)))

    @classmethod
    def parse(
        cls, text: str | bytes, overrides: Overrides | None = None, *, source: str = ""
    ) -> "DraftSet":
        """The draft in a file's text or bytes. What the reader assumed becomes its settings."""
        document, overrides = as_document(text, source), overrides or Overrides()
        file = tile_file_in(document, overrides)
        stated = {key: found[0][1] for key, found in file.settings.items()}
        reading = parse_puzzle(document, overrides, lenient=True, partial=True)
        draft = cls.of(reading.puzzle)
        if any(_UNTYPED in tile.edges for tile in draft.tiles):
            draft = draft.with_setting("match", overrides.match or stated.get("match"))
        size = "{}x{}".format(*overrides.size) if overrides.size else stated.get("size")
        if size is None and reading.puzzle.border is not None:
            return draft
        return draft.with_setting("size", size)

    @property
    def untyped(self) -> list[tuple[str, int]]:
        """The edges still to type, in order, each a tile's name and a connection from 0."""
        return [(t.name, c) for t in self.tiles for c, e in enumerate(t.edges) if e == _UNTYPED]

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """Likely typos so far; for a set with every edge typed, all that its reader says."""
        if not self.untyped:
            with suppress(InputError):
                return self.reading(lenient=True).remarks
        typed = [tile for tile in self.tiles if _UNTYPED not in tile.edges]
        faults = [Remark(f"The {f}.", True, t.name) for t in typed if (f := segment_fault(t))]
        # Until most of a set is there, most of its labels are rare.
        is_plain = dict(self.settings).get("match", "same") == "same"
        if is_plain and 2 * len(typed) > len(self.tiles):
            faults += likely_typos_so_far(typed, opposite)
        return tuple(faults)

    def with_edge(self, name: str, connection: int, label: str | None) -> "DraftSet":
        """With one edge typed, counted clockwise from 0. None or an empty label clears it."""
        tile = self._tile(name)
        if not 0 <= connection < len(tile.edges):
            raise InputError(f"tile {quoted(name)} has no connection {connection + 1}")
        label = label_of_words(as_typed(label or "")) or _UNTYPED
        check_label(label)
        edges = (*tile.edges[:connection], label, *tile.edges[connection + 1 :])
        is_tiger = tile.tiger and color_of(label) == BLANK
        return self.with_tile(replace(tile, edges=edges, tiger=is_tiger))

    def with_segments(self, name: str, text: str) -> "DraftSet":
        """With what follows a tile's edges in its line, such as `16 3h 4t` or `tiger`."""
        tile, after = self._tile(name), words_of(text)
        is_bare = "tiger" in map(str.casefold, after) and set(tile.edges) == {_UNTYPED}
        return self.with_tile(
            build_tile(name, BLANK * len(tile.edges) if is_bare else tile.edges, after)
        )

    def segments_of(self, name: str) -> str:
        """The text that `with_segments` takes."""
        tile = self._tile(name)
        return " ".join([*map(segment_text, tile.segments), *["tiger"] * tile.tiger])

    def with_tile(self, tile: Tile | None = None) -> "DraftSet":
        """With a tile in place of the one of its name, or at the end. None adds an untyped one."""
        names = [other.name for other in self.tiles]
        if tile is None:
            name = next(str(n) for n in range(len(names) + 1, 3 * MAX_TILES) if str(n) not in names)
            tile = Tile(name, (_UNTYPED,) * (len(self.tiles[0].edges) if names else 4))
        check_tile(tile)
        at = names.index(tile.name) if tile.name in names else len(names)
        return replace(self, tiles=(*self.tiles[:at], tile, *self.tiles[at + 1 :]))

    def without_tile(self, name: str) -> "DraftSet":
        gone = self._tile(name)
        return replace(self, tiles=tuple(tile for tile in self.tiles if tile is not gone))

    def with_setting(self, key: str, value: str | Sequence[str] | None) -> "DraftSet":
        """With a setting's value, or all its values, in place of any before. None removes it."""
        if key not in _KEYS:
            raise InputError(unknown("setting", key, _KEYS))
        values = [value] if isinstance(value, str) else value or []
        new = [(key, " ".join(each.split())) for each in values if each.strip()]
        return replace(self, settings=(*(s for s in self.settings if s[0] != key), *new))

    def to_text(self) -> str:
        """The tile file, which `parse` reads back."""
        settings = (f"{key}: {value}" for key, value in self.settings)
        return "".join(f"{line}\n" for line in (*settings, *map(tile_line, self.tiles)))

    def reading(self, *, lenient: bool = False, partial: bool = False) -> Reading:
        """The puzzle. With `partial`, untyped edges show `?` and tiles may be lacking."""
        if self.untyped and not partial:
            name, connection = self.untyped[0]
            raise InputError(f"edge {connection + 1} of tile {quoted(name)} is not typed yet")
        return parse_puzzle(self.to_text(), lenient=lenient or partial, partial=partial)

    def _tile(self, name: str) -> Tile:
        named = {tile.name: tile for tile in self.tiles}
        if name not in named:
            raise InputError(unknown("tile", name, named))
        return named[name]
