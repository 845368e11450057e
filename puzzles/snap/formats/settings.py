"""Settling a puzzle's size and rules from the options, the file and the tiles themselves."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.components.labels import SPOKEN
from tabletop.puzzles.snap.components.tile_lines import check_label
from tabletop.puzzles.snap.components.tiles import Placement, segment_fault
from tabletop.puzzles.snap.formats import layouts
from tabletop.puzzles.snap.formats.edge_order import (
    CLOCKWISE,
    parse_edge_order,
    reordered,
    side_words,
)
from tabletop.puzzles.snap.formats.matching import guess_match, parse_match, speller
from tabletop.puzzles.snap.formats.rows import TileFile
from tabletop.puzzles.snap.formats.typos import likely_typos
from tabletop.puzzles.snap.rules.puzzle import (
    Join,
    Layout,
    Match,
    Puzzle,
    cells_covered,
    check_given,
    check_join,
    check_set,
    check_size,
    halves_by_stem,
)
from tabletop.puzzles.text import Document, FilePath, Line, as_typed, parse_yes_no

T = TypeVar("T")

_BORDER_WORDS: dict[str, str | None] = {
    **dict.fromkeys(("none", "no", "off", "false", "any")),
    **{word: label for label, word in SPOKEN.items()},
}


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """The puzzle options of the commands. Each that is set takes the place of the file's."""

    size: tuple[int, int] | None = None
    given: FilePath | None = None
    """A layout file. It adds to the file's givens, and wins where both place a tile."""
    forbid: tuple[str, ...] = ()
    """Joins such as "A1:3,B2:6". They add to the file's."""
    whole_dragons: bool | None = None
    border: str | None = None
    """A label, or "none"."""
    rotate: bool | None = None
    match: Match | None = None
    edge_order: str | None = None
    """Which value of a square is which side, such as "TBLR"."""


@dataclass(frozen=True)
class Reading:
    """A puzzle, and what its reader would tell the user."""

    puzzle: Puzzle
    notes: tuple[str, ...] = ()
    """What was assumed."""
    warnings: tuple[str, ...] = ()
    """Likely typos."""
    edge_order: str | None = None
    """For a piece list that does not name its sides, the order that it was read in."""
    pinned: tuple[Placement, ...] = ()
    """Those of the puzzle's givens that the file itself has."""


class Reader:
    """Settles each setting from the options, else the file, else the tiles themselves."""

    def __init__(self, file: TileFile, overrides: Overrides, lenient: bool) -> None:
        self._file = file
        self._overrides = overrides
        self._lenient = lenient
        self._tiles = tuple(file.tiles)
        self._notes = list(file.notes)
        self._warnings: list[str] = []
        check_set(self._tiles)
        self._size = self._stated_size()

    def layout(self, document: Document) -> Layout:
        """A layout of these tiles. The first that states a size gives it to a set with none."""
        size, placements = layouts.parse_placements(document, layouts.Names(self._tiles))
        fills = size and math.prod(size) == cells_covered(self._tiles)
        if size and fills and not (self._size or self._file.pinned):
            self._size = size
            self._notes.append(f"The size, {size[0]}x{size[1]}, is taken from the layout.")
        width, height = self._size or self._squarest_size()
        if size and size != (width, height):
            self._warnings.append(
                f"The layout says {size[0]}x{size[1]}, but it is laid on {width}x{height}."
            )
        return Layout(width, height, tuple(placements))

    def reading(self) -> Reading:
        order = self._put_edges_clockwise()
        match = self._match()
        spell = speller(self._labels(), match)
        self._tiles = tuple(replace(t, edges=tuple(map(spell, t.edges))) for t in self._tiles)
        whole = self._yes_or_no("whole-dragons", self._overrides.whole_dragons, default=False)
        rotate = self._yes_or_no("rotate", self._overrides.rotate, default=True)
        self._check_tiles(match, whole)
        width, height = self._size or self._squarest_size()
        if self._size is None:
            self._notes.append(
                f"No size is stated, so it is the squarest that the tiles fill, {width}x{height}."
            )
        puzzle = Puzzle(self._tiles, width, height, rotate=rotate, whole_dragons=whole, match=match)
        border = self._border(puzzle)
        puzzle = replace(
            puzzle,
            border=border and spell(border),
            given=self._given(puzzle),
            forbidden=self._forbidden(puzzle),
        )
        return Reading(
            puzzle,
            tuple(self._notes),
            (*self._warnings, *likely_typos(puzzle)),
            edge_order=order if self._file.is_piece_list and not self._file.header_order else None,
            pinned=puzzle.given,
        )

    def _labels(self) -> list[str]:
        return [label for tile in self._tiles for label in tile.edges]

    def _setting(self, key: str, parse: Callable[[str], T]) -> T | None:
        if (found := self._file.setting(key)) is None:
            return None
        with found[0].blamed():
            return parse(found[1])

    def _yes_or_no(self, key: str, option: bool | None, *, default: bool) -> bool:
        stated = self._setting(key, lambda word: parse_yes_no(word, key))
        return next(choice for choice in (option, stated, default) if choice is not None)

    def _put_edges_clockwise(self) -> str:
        option = self._overrides.edge_order and parse_edge_order(self._overrides.edge_order)
        stated = self._setting("edge-order", parse_edge_order)
        order = option or stated or self._file.header_order or CLOCKWISE
        if order != CLOCKWISE:
            if len(self._tiles[0].edges) != 4:
                raise InputError("an edge order is for squares; a domino's edges run clockwise")
            self._tiles = tuple(reordered(tile, CLOCKWISE, order) for tile in self._tiles)
        if self._file.is_piece_list:
            self._notes.append(
                f"This is a piece list: tiles 1 to {len(self._tiles)} in file order, each "
                f"{side_words(order)} (--edge-order {order})."
            )
        elif order != CLOCKWISE:
            self._notes.append(f"Each tile is read as {side_words(order)}.")
        return order

    def _match(self) -> Match:
        stated = self._setting("match", parse_match)
        match = self._overrides.match or stated
        labels = set(self._labels())
        if match is None:
            match, note = guess_match(labels, squares=len(self._tiles[0].edges) == 4)
            if note:
                self._notes.append(note)
            if len({label.casefold() for label in labels}) < len(labels):
                self._notes.append("Letter case is ignored; with 'match: case', A meets a.")
        return match

    def _check_tiles(self, match: Match, whole_dragons: bool) -> None:
        groups = halves_by_stem(self._labels()) if match == "halves" else []
        thirds = {label: group for group in groups for label in group[2:]}
        for tile, line in zip(self._tiles, self._file.lines, strict=True):
            fault = segment_fault(tile, required=whole_dragons)
            if fault and whole_dragons:
                raise line.error(fault)
            if third := next((label for label in tile.edges if label in thirds), None):
                one, other = map(quoted, thirds[third][:2])
                fault = f"{quoted(third)} is a third half, beside {one} and {other}"
            if fault and not self._lenient:
                raise line.error(fault)
            if fault:
                self._warnings.append(f"On {line.place}, {fault}.")

    def _stated_size(self) -> tuple[int, int] | None:
        def filled(size: tuple[int, int]) -> tuple[int, int]:
            check_size(*size, self._tiles)
            return size

        if self._overrides.size:
            return filled(self._overrides.size)
        return self._setting("size", lambda text: filled(layouts.parse_size(text)))

    def _squarest_size(self) -> tuple[int, int]:
        cells = cells_covered(self._tiles)
        height = next(side for side in range(math.isqrt(cells), 0, -1) if cells % side == 0)
        return cells // height, height

    def _border(self, puzzle: Puzzle) -> str | None:
        option = self._overrides.border
        label = self._setting("border", _parse_label) if option is None else _parse_label(option)
        if label is not None:
            shown = label.casefold() in map(str.casefold, self._labels())
            return label if shown else _BORDER_WORDS.get(label.casefold(), label)
        rim, zeros = 2 * (puzzle.width + puzzle.height), self._labels().count("0")
        figures = f"There are {zeros} zeros for {rim} rim edges"
        if puzzle.rotate and zeros == rim and self._file.is_piece_list:
            self._notes.append(f"{figures}, so 0 is the border; --border none undoes that.")
            return "0"
        # One zero too many or too few may be the very typo that the user is looking for.
        if puzzle.rotate and abs(zeros - rim) <= 1:
            self._notes.append(f"{figures}; if 0 is the border, add --border 0.")
        return None

    def _given(self, puzzle: Puzzle) -> tuple[Placement, ...]:
        names = layouts.Names(puzzle.tiles)
        given = {
            puzzle.tiles[i].name: Placement(
                puzzle.tiles[i].name, i % puzzle.width, i // puzzle.width
            )
            for i in self._file.pinned
        }
        if given:
            self._notes.append(f"Pinned by @ to the cell of their line: {', '.join(given)}.")
        for line, text in self._file.settings.get("given", []):
            with line.blamed():
                placement = layouts.parse_placement(text, names)
                check_given(placement, puzzle.tile_named)
                if given.setdefault(placement.tile, placement) != placement:
                    raise InputError(f"tile {quoted(placement.tile)} is given in two places")
        return tuple(given.values())

    def _forbidden(self, puzzle: Puzzle) -> tuple[Join, ...]:
        names = layouts.Names(puzzle.tiles)
        options = [(Line(text, (), "--forbid", ""), text) for text in self._overrides.forbid]
        joins = []
        for line, text in self._file.settings.get("forbid", []) + options:
            with line.blamed():
                joins.append(layouts.parse_join(text, names))
                check_join(joins[-1], puzzle.tile_named)
        return tuple(dict.fromkeys(joins))


def _parse_label(text: str) -> str:
    label = as_typed(text).strip(" []")
    check_label(label)
    return label
