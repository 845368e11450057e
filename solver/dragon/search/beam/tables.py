"""A puzzle's tiles as the flat tables that the beam reads.

*Piece* `2t` is tile `t` as it is, and `2t + 1` the same after a half turn. A *code* is what an
open edge shows: its label, or a number of its own when a forbidden join names it.
"""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from tabletop.puzzles.snap.components.tiles import Placement, Tile
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.analysis.kinds import Kind, kinds_of
from tabletop.solver.dragon.analysis.private_labels import inner_labels, with_private_labels
from tabletop.solver.runtime.arrays import Ints

HEAD, TAIL, WHOLE, FLAG_BITS = 1, 2, 3, 2
MAX_LABELS = 64
"""Each label costs time in every score, and sets with more are tight enough to backtrack."""


@dataclass(frozen=True)
class BeamTables:
    tiles: list[tuple[Tile, int]]
    """The givens, then the rest with look-alikes together; each with the turn that it starts in."""
    labels: Ints
    """By piece and side."""
    mates: Ints
    codes: Ints
    """By side and piece."""
    fits: Ints
    """By word, side and code, the pieces that may face it.

    The last code is the rim, and a seventh side lets every piece fit.
    """
    on_offer: Ints
    """A mask of the pieces to start with: the first copy of each kind."""
    toggles: Ints
    """By word and piece, the bits that laying it flips: its tile's, and those of the next copy."""
    choices: NDArray[np.float64]
    """By piece, the log of the number of alike pieces that it stands for."""
    segments: Ints
    """For whole dragons, by side and piece: 0, or a segment's number from 1 and its flags."""
    border: int | None
    left_out: int
    """How many tiles a layout does not use."""
    optional: Ints
    """By piece, 1 if a layout may leave its tile out."""
    allowed: Ints
    """A mask for each given, of its piece alone, and then a mask of all pieces."""

    def placement(self, piece: int, x: int, y: int, upright: int) -> Placement:
        tile, turn = self.tiles[piece // 2]
        return Placement(tile.name, x, y, (turn + 180 * (piece % 2) + 90 * upright) % 360)


def encode_pieces(puzzle: Puzzle) -> BeamTables | None:
    """The tables, or None for a set with too many labels."""
    puzzle = with_private_labels(puzzle)
    givens = [
        Kind((puzzle.tile_named[given.tile],), (given.rotation // 180 * 180,), (0,))
        for given in puzzle.given
    ]
    kinds = givens + _rarest_last(kinds_of(puzzle))
    tiles = [pair for kind in kinds for pair in zip(kind.tiles, kind.offsets, strict=True)]
    sides = [
        [(tile, (side + (turn + half) // 60) % 6) for side in range(6)]
        for tile, turn in tiles
        for half in (0, 180)
    ]
    shown = {label for tile in puzzle.tiles for label in tile.edges}
    shown |= set() if puzzle.border is None else {puzzle.border}
    names = sorted(shown | {puzzle.mate(label) for label in shown})
    if len(names) > MAX_LABELS:
        return None
    label_id = {label: index for index, label in enumerate(names)}
    labels = np.array([[label_id[tile.edges[edge]] for tile, edge in row] for row in sides])
    mates = np.array([label_id.get(puzzle.mate(label), label_id[label]) for label in names])
    border = None if puzzle.border is None else label_id[puzzle.border]
    codes, fits = _codes(puzzle, sides, labels, mates)
    inside = [label_id[label] for label in inner_labels(puzzle) & shown]
    at_rim = ~np.isin(labels, inside) if border is None else labels == border
    by_side = np.stack([*fits, at_rim]).transpose(2, 0, 1)
    on_offer, toggles, choices = _offers(kinds)
    allowed = np.ones((len(givens) + 1, len(labels)), bool)
    allowed[:-1] = np.arange(len(labels)) == 2 * np.arange(len(givens))[:, None]
    return BeamTables(
        tiles,
        labels,
        mates,
        np.ascontiguousarray(codes.T, np.uint16),
        _masks(np.concatenate((by_side, np.ones_like(by_side[:1])))),
        _masks(on_offer),
        np.repeat(_masks(toggles), 2, axis=1),
        np.repeat(choices, 2),
        _segments(tiles if puzzle.whole_dragons else []),
        border,
        len(tiles) - puzzle.tiles_needed,
        np.repeat([int(tile.name not in puzzle.required_tiles) for tile, _ in tiles], 2),
        np.ascontiguousarray(_masks(allowed).T),
    )


def _rarest_last(kinds: list[Kind]) -> list[Kind]:
    """Tiles with rare labels are laid early, and then the last word of offers can be skipped."""
    shown = Counter(label for kind in kinds for tile in kind.tiles for label in tile.edges)
    return sorted(kinds, key=lambda kind: -math.prod(shown[label] for label in kind.tiles[0].edges))


def _codes(
    puzzle: Puzzle, sides: list[list[tuple[Tile, int]]], labels: Ints, mates: Ints
) -> tuple[Ints, list[Ints]]:
    """Each side's code, and for each code the sides that may face it."""
    codes, fits = labels.copy(), [labels == mate for mate in mates]
    banned: dict[tuple[str, int], set[tuple[str, int]]] = {}
    for join in puzzle.forbidden:
        banned.setdefault(join.first, set()).add(join.second)
        banned.setdefault(join.second, set()).add(join.first)

    def among(ends: set[tuple[str, int]]) -> Ints:
        return np.array([[(tile.name, edge) in ends for tile, edge in row] for row in sides])

    for end, others in banned.items():
        own = among({end})
        codes[own] = len(fits)
        fits.append(fits[labels[own][0]] & ~among(others))
    return codes, fits


def _offers(kinds: list[Kind]) -> tuple[Ints, Ints, list[float]]:
    count = sum(len(kind.tiles) for kind in kinds)
    on_offer, toggles = np.zeros(2 * count, bool), np.zeros((count, 2 * count), bool)
    choices: list[float] = []
    for kind in kinds:
        turns = 2 if 180 in kind.rotations else 1
        for copy in range(len(kind.tiles)):
            tile, left = len(choices), len(kind.tiles) - copy
            own = slice(2 * tile, 2 * tile + turns)
            toggles[tile, own] = True
            (toggles[tile - 1] if copy else on_offer)[own] = True
            choices.append(math.log(left * 2 / turns))
    return on_offer, toggles, choices


def _segments(tiles: list[tuple[Tile, int]]) -> Ints:
    marks = np.zeros((6, 2 * len(tiles)), np.uint16)
    for index, (tile, turn) in enumerate(tiles):
        for number, segment in enumerate(tile.segments, 1):
            mark = number << FLAG_BITS | HEAD * (segment.heads > 0) | TAIL * (segment.tails > 0)
            for edge, half in product(segment.connections, (0, 1)):
                marks[(edge + turn // 60 + 3 * half) % 6, 2 * index + half] = mark
    return marks


def _masks(bits: Ints) -> Ints:
    """The last axis packed into 64-bit words, which become the first axis."""
    padded = np.zeros((*bits.shape[:-1], -(-bits.shape[-1] // 64) * 64), bool)
    padded[..., : bits.shape[-1]] = bits
    words = np.packbits(padded, axis=-1, bitorder="little").view("<u8")
    return np.ascontiguousarray(np.moveaxis(words, -1, 0))
