"""A puzzle's tiles as tables.

A *piece* is a kind of tile turned one way in its slot. Sets of pieces are rows of 64-bit words.
A *move* is a slot and a piece. Each given tile is a kind of its own, laid before all others.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Placement, Tile, faces_at
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.kinds import Kind, kinds_of
from tabletop.solver.dragon.analysis.private_labels import inner_labels, with_private_labels
from tabletop.solver.dragon.search.backtrack.board import NONE, board_of, ints
from tabletop.solver.runtime.arrays import Flags, Ints, Words

Move = tuple[int, int]

HEAD, TAIL = 1, 2
_ENDLESS_RIM = 1 << 30


class MatchTables(NamedTuple):
    """What may lie next to what."""

    kind: Ints
    """[piece]"""
    first_piece: Ints
    """[kind], and one past the last."""
    label: Ints
    """[piece, side]"""
    mate: Ints
    """[label]"""
    heading: Ints
    """[label]: the stretch of rim that can show it; there are four when tiles may not turn."""
    shows: Words
    """[side, label, word]: the pieces with that label on that side."""
    first_ban: Ints
    """[piece], and one past the last: its rows of `ban`."""
    ban: Ints
    """[row, 3]: a side of the piece, and the side and piece that may not meet it."""
    segment: Ints
    """[piece, side]: the first side of its segment, or `NONE`."""
    ends: Ints
    """[piece, side]: the `HEAD` and `TAIL` bits of its segment."""
    optional: Ints
    """[piece]: 1 if a layout may leave its tile out."""
    open_rim: bool
    whole_dragons: bool


class BacktrackTables:
    """The tables of one puzzle, and the way between moves and placements."""

    def __init__(self, puzzle: Puzzle, seed: int = 0) -> None:
        if puzzle.joins or puzzle.rim:
            # Domains keep rim edges outside. Forbidden joins to that end would split kinds.
            puzzle = replace(with_private_labels(puzzle), forbidden=puzzle.forbidden)
        self.puzzle = puzzle
        self.board = board_of(puzzle.width, puzzle.height, puzzle.sides, puzzle.rotate)
        self._step = 90 if puzzle.sides == 4 else 180
        free = kinds_of(puzzle)
        Random(seed).shuffle(free)
        turns = ROTATIONS if puzzle.rotate else (0,)
        given = [puzzle.tile_named[placement.tile] for placement in puzzle.given]
        self.kinds = free + [Kind((tile,), (0,), turns) for tile in given]
        self.turned = [
            (index, rotation)
            for index, kind in enumerate(self.kinds)
            for rotation in kind.rotations
            if rotation % self._step == 0
        ]
        """[piece]: its kind, and the rotation of the kind's first tile in a slot that lies."""
        self._pieces_of: list[list[int]] = [[] for _ in self.kinds]
        for piece, (index, _) in enumerate(self.turned):
            self._pieces_of[index].append(piece)
        self._member = {
            tile.name: (index, offset)
            for index, kind in enumerate(self.kinds)
            for tile, offset in zip(kind.tiles, kind.offsets, strict=True)
        }
        self._labels: dict[tuple[str, int], int] = {}
        self.matches = self._matches()
        self.copies = ints([len(kind.tiles) for kind in self.kinds])
        self.spare, self.excess, self.rim_room = self._label_counts()
        self.optional_room = puzzle.tiles_needed - len(puzzle.required_tiles)
        """How many tiles a layout has beside the required ones."""
        self.domains = self._domains()
        self.given = self.moves(puzzle.given)

    def moves(self, placements: Iterable[Placement]) -> list[Move]:
        """A placement that is off the board or wrongly turned has the slot `NONE`."""
        moves = []
        for placement in placements:
            kind, offset = self._member[placement.tile]
            upright = placement.rotation % self._step
            slot = self.board.slot_at.get((placement.x, placement.y, upright), NONE)
            pieces = self._pieces_of[kind]
            steps = (placement.rotation - offset) % 360 // self._step
            allowed = self.puzzle.rotate or placement.rotation == 0
            moves.append((slot if allowed else NONE, pieces[steps % len(pieces)]))
        return moves

    def placements(self, moves: Iterable[Sequence[int]]) -> tuple[Placement, ...]:
        used: Counter[int] = Counter()
        placements = []
        for slot, piece in moves:
            x, y, upright = self.board.slots[slot]
            kind, rotation = self.turned[piece]
            placements.append(self.kinds[kind].placement(used[kind], x, y, rotation + upright))
            used[kind] += 1
        return tuple(placements)

    def layout(self, moves: Iterable[Sequence[int]]) -> Layout:
        placements = sorted(self.placements(moves), key=lambda laid: (laid.y, laid.x))
        return Layout(self.puzzle.width, self.puzzle.height, tuple(placements))

    def fits(self, domains: Words) -> Flags:
        """[slot, piece]: rows of bits, unpacked."""
        octets = domains.astype("<u8").view(np.uint8)
        return np.unpackbits(octets, axis=1, count=len(self.turned), bitorder="little") > 0

    def _matches(self) -> MatchTables:
        sides = self.puzzle.sides
        tiles = [kind.tiles[0] for kind in self.kinds]
        kind = ints([index for index, _ in self.turned])
        shift = ints([rotation * sides // 360 for _, rotation in self.turned])
        connection = (np.arange(sides) - shift[:, None]) % sides
        headings = self._headings()
        edges = [
            self._label(*edge) for tile in tiles for edge in zip(tile.edges, headings, strict=True)
        ]
        if self.puzzle.border is not None:
            for heading in headings:
                self._label(self.puzzle.border, heading)
        mate = self._mates()
        label = ints(edges, sides)[kind[:, None], connection]
        pieces = np.arange(len(kind), dtype=np.uint64)[:, None]
        shows = np.zeros((sides, len(mate), (len(kind) + 63) // 64), np.uint64)
        np.bitwise_or.at(shows, (np.arange(sides), label, pieces >> 6), 1 << (pieces & 63))
        segments = np.zeros((len(kind), sides, 2), np.int32)
        if self.puzzle.whole_dragons:
            segments[:] = [
                _segments(tiles[k], turn) for k, turn in zip(kind, shift.tolist(), strict=True)
            ]
        first_piece = ints(np.searchsorted(kind, np.arange(len(tiles) + 1)))
        bans = self._bans()
        return MatchTables(
            kind,
            first_piece,
            label,
            mate,
            ints([heading for _, heading in self._labels]),
            shows,
            ints(np.searchsorted(bans[:, 0], np.arange(len(kind) + 1))),
            bans[:, 1:].copy(),
            segments[:, :, 0].copy(),
            segments[:, :, 1].copy(),
            ints([tile.name not in self.puzzle.required_tiles for tile in tiles])[kind],
            self.puzzle.border is None,
            self.puzzle.whole_dragons,
        )

    def _headings(self) -> list[int]:
        """Where tiles may not turn, a label that faces up is not the label that faces down."""
        compass = {(0, -1): 0, (1, 0): 1, (0, 1): 2, (-1, 0): 3}
        return [
            0 if self.puzzle.rotate else compass[u - x, v - y]
            for (x, y), (u, v) in faces_at(self.puzzle.sides, 0, 0, 0)
        ]

    def _label(self, text: str, heading: int) -> int:
        return self._labels.setdefault((text, heading), len(self._labels))

    def _mates(self) -> Ints:
        """This numbers the mates that no tile shows, too."""
        about = 0 if self.puzzle.rotate else 2
        mate = {}
        for (text, heading), label in list(self._labels.items()):
            other = (self.puzzle.mate(text), heading ^ about)
            if self.puzzle.mate(other[0]) != text:
                other = (f"\n{text}", heading ^ about)
            mate[label] = self._label(*other)
            mate[mate[label]] = label
        return ints([mate[label] for label in range(len(mate))])

    def _sides_of(self, name: str, connection: int) -> list[tuple[int, int]]:
        """Each piece of a tile that is a kind of its own, and where it has that connection."""
        pieces, sides = self._pieces_of[self._member[name][0]], self.puzzle.sides
        return [(p, (connection + self.turned[p][1] * sides // 360) % sides) for p in pieces]

    def _bans(self) -> Ints:
        rows = {
            (piece, side, other_side, other)
            for join in self.puzzle.forbidden
            for one, two in ((join.first, join.second), (join.second, join.first))
            for piece, side in self._sides_of(*one)
            for other, other_side in self._sides_of(*two)
        }
        return ints(sorted(rows), 4)

    def _label_counts(self) -> tuple[Ints, Ints, Ints]:
        """Each label's edges; those of them with no partner; and the rim that is left for more."""
        matches, puzzle = self.matches, self.puzzle
        spare = np.zeros(len(matches.mate), np.int32)
        np.add.at(spare, matches.label[matches.first_piece[:-1]], self.copies[:, None])
        stretches = [puzzle.width, puzzle.height] * 2
        room = ints([sum(stretches)] if puzzle.rotate else stretches)
        if puzzle.border is not None:
            for heading, length in enumerate(room):
                spare[self._labels[puzzle.border, heading]] -= length
            room[:] = 0
        if puzzle.tiles_needed < len(puzzle.tiles):
            # An edge with no partner may be on a tile that is left out, so the rim sets no limit.
            room[:] = _ENDLESS_RIM
        own_mate = matches.mate == np.arange(len(spare))
        excess = ints(np.where(own_mate, spare % 2, np.maximum(spare - spare[matches.mate], 0)))
        np.subtract.at(room, matches.heading, excess)
        return spare, excess, room

    def _domains(self) -> Words:
        """[slot, word]: the pieces that each slot of the empty board can take."""
        matches, border = self.matches, self.puzzle.border
        on_rim = self.board.wiring.beyond == NONE
        joinable = np.minimum(self.spare, self.spare[matches.mate]) > 0
        inside = inner_labels(self.puzzle)
        may_lie_on_rim = np.array([text not in inside for text, _ in self._labels])
        domains = np.full((len(on_rim), matches.shows.shape[2]), ~np.uint64(0))
        for side, heading in enumerate(self._headings()):
            inner = np.bitwise_or.reduce(matches.shows[side, joinable], axis=0)
            outer = (
                np.bitwise_or.reduce(matches.shows[side, may_lie_on_rim], axis=0)
                if border is None
                else matches.shows[side, self._labels[border, heading]]
            )
            domains &= np.where(on_rim[:, side, None], outer, inner)
        for name, connection in self.puzzle.rim:
            for piece, side in self._sides_of(name, connection):
                domains[~on_rim[:, side], piece >> 6] &= ~np.uint64(1 << (piece & 63))
        if min(self.spare.min(), self.rim_room.min(), self.optional_room) < 0:
            domains[:] = 0
        return domains


def _segments(tile: Tile, shift: int) -> list[tuple[int, int]]:
    sides = len(tile.edges)
    rows = [(NONE, 0)] * sides
    for segment in tile.segments:
        turned = [(connection + shift) % sides for connection in segment.connections]
        for side in turned:
            rows[side] = (min(turned), HEAD * (segment.heads > 0) | TAIL * (segment.tails > 0))
    return rows
