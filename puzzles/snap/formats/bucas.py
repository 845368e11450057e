"""Boards as addresses of the viewer at e2.bucas.name. An address is only text: nothing is fetched.

`board_edges` has four letters a cell, row by row, up-right-down-left as laid. `board_pieces` has
three digits a cell.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase
from urllib.parse import unquote

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.snap.components.tiles import ROTATIONS, Placement, Tile
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle, check_board
from tabletop.puzzles.words import counted

_VIEWER = "https://e2.bucas.name/"
_EMPTY = "aaaa"
_MOST_NUMBERED = 999
_START = re.compile(
    r"""[<"'“]?(?:(?:https?://)?(?:www\.)?e2\.bucas\.name\b|#?(?:puzzle|board_[a-z]+)=\S*&)""", re.I
)
_WRAPPED = re.compile(r"""[\w&=;%.+-]+[>"'”]?""")


@dataclass(frozen=True)
class Address:
    """A board as its address gives it."""

    width: int
    height: int
    edges: tuple[str, ...]
    """Four letters for each cell."""
    pieces: tuple[int, ...]
    """The number of each cell's tile, or 0 where the address gives none."""

    def tile_set_text(self) -> str:
        """The tile set that the board shows, with each tile as it lies. `a` is 0, `b` is 1."""
        cells = list(zip(self.pieces, self.edges, strict=True))
        if empty := cells.count((0, _EMPTY)):
            raise InputError(
                f"the address has {counted(empty, 'empty cell')}, so it lacks tiles; "
                "give the whole set, and this address as a layout of it"
            )
        if 0 in self.pieces or len(set(self.pieces)) < len(cells):
            cells = list(enumerate(self.edges, 1))
        lines = [f"size: {self.width}x{self.height}", "match: same"]
        lines.append(f"border: {0 if self._has_border else 'none'}")
        for number, letters in sorted(cells):
            lines.append(" ".join(map(str, (number, *map(ascii_lowercase.index, letters)))))
        return "\n".join(lines) + "\n"

    def layout(self, puzzle: Puzzle) -> Layout:
        """The board in a puzzle's tiles. The edges decide; a number chooses among look-alikes."""
        letter_of, numbers = _letters(puzzle), _numbers(puzzle)
        showing: dict[str, dict[str, int]] = {}
        # Where tiles may not turn, a look-alike that lies as typed goes before one that is turned.
        for turns in (ROTATIONS,) if puzzle.rotate else (ROTATIONS[:1], ROTATIONS[1:]):
            for tile, rotation in product(puzzle.tiles, turns):
                look = _look(tile, rotation, letter_of)
                showing.setdefault(look, {}).setdefault(tile.name, rotation)
        cells = {
            (index % self.width, index // self.width): (look, piece)
            for index, (look, piece) in enumerate(zip(self.edges, self.pieces, strict=True))
            if look != _EMPTY or (piece and look in showing)
        }
        laid = {
            (at.x, at.y): at
            for at in puzzle.given
            if _look(puzzle.tile_named[at.tile], at.rotation, letter_of)
            == cells.get((at.x, at.y), ("", 0))[0]
        }
        used = {at.tile for at in laid.values()}
        for by_number in (True, False):
            for (x, y), (look, piece) in cells.items():
                if (x, y) in laid:
                    continue
                free = (name for name in showing.get(look, ()) if name not in used)
                if name := next((n for n in free if not by_number or numbers[n] == piece), None):
                    laid[x, y] = Placement(name, x, y, showing[look][name])
                    used.add(name)
                elif not by_number:
                    lack = "the set has no more such tiles" if look in showing else "no tile does"
                    raise InputError(f"cell {x},{y} of the address shows {look}, and {lack}")
        return Layout(self.width, self.height, tuple(laid[cell] for cell in cells))

    @property
    def _has_border(self) -> bool:
        """Whether `a` is all round the rim, or the tiles have just enough of it to be."""
        width, edges = self.width, self.edges
        sides = edges[:width], edges[width - 1 :: width], edges[-width:], edges[::width]
        rim = [look[side] for side, looks in enumerate(sides) for look in looks]
        return set(rim) == {"a"} or "".join(edges).count("a") == len(rim)


def is_address(text: str) -> bool:
    """Whether an argument is an address, or a file's text starts with one after its comments."""
    return bool(_START.match(next(_lines(text), "")))


def parse_address(text: str) -> Address:
    """The one address in a text, which mail may have wrapped over several lines."""
    first, *rest = _lines(text)
    if others := sum(bool(_START.match(line)) and "bucas" in line for line in rest):
        raise InputError(f"there are {others + 1} addresses here; keep one")
    for line in rest:
        if not _WRAPPED.fullmatch(line):
            break
        first += line
    pairs = re.findall(r"(board_[a-z]+)=([^&#\s]*)", unquote(first.rstrip(">\"'”.,)")), re.I)
    fields: dict[str, str] = {}
    for name, value in pairs:
        if fields.setdefault(name.lower(), value) != value:
            raise InputError(f"the address has two values for {name}")
    for name in ("board_w", "board_h", "board_edges"):
        if name not in fields:
            raise InputError(f"the address has no {name}; in a shell, put all of it in quotes")
    width, height = (_side(name, fields[name]) for name in ("board_w", "board_h"))
    check_board(width, height)
    check_limit(width * height, MAX_TILES, "cells")
    size = width, height
    edges = _cells("board_edges", fields["board_edges"].lower(), "a-z", 4, size)
    numbers = fields.get("board_pieces") or "000" * len(edges)
    pieces = _cells("board_pieces", numbers, "0-9", 3, size)
    return Address(width, height, tuple(edges), tuple(map(int, pieces)))


def board_url(puzzle: Puzzle, layout: Layout | None = None, name: str = "tabletop") -> str:
    """A layout as an address for the viewer at e2.bucas.name; with none, the tiles in order.

    Raises `InputError` for a set that the viewer cannot show.
    """
    letter_of, numbers = _letters(puzzle), _numbers(puzzle)
    width, height = puzzle.width, puzzle.height
    if layout is not None:
        placements = layout.placements
    else:
        height = max(height, -(-len(puzzle.tiles) // width))
        placements = tuple(
            Placement(tile.name, index % width, index // width)
            for index, tile in enumerate(puzzle.tiles)
        )
    edges, pieces = [_EMPTY] * (width * height), [0] * (width * height)
    for at in placements:
        cell = at.y * width + at.x
        if at.tile not in numbers or not (0 <= at.x < width and 0 <= at.y < height) or pieces[cell]:
            raise InputError(f"an address cannot show tile {quoted(at.tile)} at {at.x},{at.y}")
        edges[cell] = _look(puzzle.tile_named[at.tile], at.rotation, letter_of)
        pieces[cell] = numbers[at.tile]
    title = re.sub(r"[^A-Za-z0-9_-]+", "_", name).strip("_") or "tabletop"
    url = f"{_VIEWER}#puzzle={title}&board_w={width}&board_h={height}&board_edges={''.join(edges)}"
    if len(puzzle.tiles) > _MOST_NUMBERED:
        return url
    return f"{url}&board_pieces={''.join(f'{piece:03}' for piece in pieces)}"


def _lines(text: str) -> Iterator[str]:
    for line in map(str.strip, text.removeprefix("\ufeff").splitlines()):
        if line and (not line.startswith("#") or _START.match(line)):
            yield line


def _side(name: str, value: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", value):
        raise InputError(f"the address's {name} must be a number, not {quoted(value)}")
    return int(value)


def _cells(name: str, value: str, allowed: str, each: int, size: tuple[int, int]) -> list[str]:
    if stray := re.search(f"[^{allowed}]", value):
        raise InputError(f"the address's {name} takes only {allowed}, not {quoted(stray[0])}")
    if len(value) != (needed := each * size[0] * size[1]):
        raise InputError(
            f"the address's {name} has {counted(len(value), 'character')}, "
            f"but {size[0]}x{size[1]} takes {needed}"
        )
    return [value[start : start + each] for start in range(0, needed, each)]


def _letters(puzzle: Puzzle) -> dict[str, str]:
    """`a` for the border. A small number or letter keeps its own; the rest get those left over."""
    if puzzle.sides != len(_EMPTY):
        raise InputError("e2.bucas.name shows only square tiles, and these are dominoes")
    labels = sorted({label for tile in puzzle.tiles for label in tile.edges})
    for label in labels:
        if label != puzzle.border and puzzle.mate(label) != label:
            raise InputError(
                f"e2.bucas.name matches only equal labels, and here {quoted(label)} "
                f"meets {quoted(puzzle.mate(label))}"
            )
    own = {str(number): letter for number, letter in enumerate(ascii_lowercase)}
    own |= {letter: letter for letter in ascii_lowercase}
    letters = {} if puzzle.border is None else {puzzle.border: "a"}
    for label in labels:
        if label in own and own[label] not in letters.values():
            letters.setdefault(label, own[label])
    rest = [label for label in labels if label not in letters]
    free = [letter for letter in ascii_lowercase[1:] if letter not in letters.values()]
    if len(rest) > len(free):
        raise InputError(
            f"an address has letters for a border and 25 labels, and this set has {len(labels)}"
        )
    return letters | dict(zip(rest, free, strict=False))


def _numbers(puzzle: Puzzle) -> dict[str, int]:
    """The tiles' names if they are all numbers of that kind, or else their places in the set."""
    if all(re.fullmatch(r"[1-9][0-9]{0,2}", name) for name in puzzle.tile_named):
        return {name: int(name) for name in puzzle.tile_named}
    return {name: number for number, name in enumerate(puzzle.tile_named, 1)}


def _look(tile: Tile, rotation: int, letter_of: dict[str, str]) -> str:
    return "".join(letter_of[tile.edges[side - rotation // 90]] for side in range(4))
