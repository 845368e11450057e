"""A puzzle as the arrays of the beam's kernel, seen from the corner where a pass starts."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from tabletop.puzzles.snap.components.tiles import Cell, Placement
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.named_edges import free_kinds
from tabletop.solver.dragon.search.mismatch.beam import kernel
from tabletop.solver.dragon.search.mismatch.beam.plan import FitLevel, steps_of
from tabletop.solver.dragon.search.mismatch.beam.worth import Tallies
from tabletop.solver.dragon.search.mismatch.edges import ANY, BARRED, RIM, Edges
from tabletop.solver.runtime.arrays import Ints

PATH_FIELDS = 8
"""The pieces that a state remembers. After them come two fields that point to its earlier ones."""

_FIELD_BITS = 16
_MOST_PAIRS_LOG = 12


class _Piece(NamedTuple):
    kind: int
    half: int
    rotation: int


class _Candidates(NamedTuple):
    pieces: Ints
    by_top: Ints
    by_left: Ints
    by_pair: Ints
    pair_shift: int


class FitTables:
    """The tables of one pass. It lays the tiles that `puzzle` does not give."""

    def __init__(self, puzzle: Puzzle, orientation: int, rng: Random) -> None:
        self.puzzle = puzzle
        self.kinds = free_kinds(puzzle)
        edges = Edges(puzzle)
        faced = {
            (facing, own): edge
            for at in puzzle.given
            for (own, facing), edge in zip(
                puzzle.lay(at).faces, edges.of_tile[at.tile], strict=True
            )
        }
        self.steps, directions, slots = steps_of(puzzle, orientation, faced)
        self._pieces, self._shown = self._cut_into_pieces(edges, directions)
        self.piece_count = len(self._pieces)
        self._halves = len(puzzle.tiles[0].cells(0, 0, 0))
        self._add_classes(edges)
        self._supply = self._count_labels()
        self._border_is_for = self._where_the_border_may_go()

        copies = [len(kind.tiles) for kind in self.kinds]
        self._counters = _counters(copies)
        self._first_slot = int(self._counters[-1, 0]) + 1
        mismatches = (self._first_slot + slots) | 3
        fixed = [edge for step in self.steps for edge in step.fixed if edge is not None]
        wants = np.bincount(self._wanted[fixed], minlength=len(self._supply))
        self._tallies = Tallies.up_to(int(self._supply.max()), int(wants[1:].max()) + slots)
        self.rules = kernel.FitRules(
            cost=self._cost,
            key=self._key.astype(np.uint16),
            wanted_tally=(mismatches + 1 + self._wanted).astype(np.uint16),
            mixers=np.array([rng.getrandbits(64) | 1 for _ in range(0, mismatches, 4)], np.uint64),
            first_cut=(self._open + 1) * (self._halves - 1),
            mismatches=mismatches,
            first_tally=mismatches + 1,
            last_tally=mismatches + len(self._supply),
            idle=self._tallies.idle,
            stride=self._tallies.stride,
            step=self._tallies.step,
        )
        self.fields = (self.rules.last_tally + PATH_FIELDS + 2 | 3) + 1
        self.root = self._root(copies, wants)
        self._noise = [rng.getrandbits(_FIELD_BITS) for _ in self._pieces]
        self._candidates: dict[tuple[int | None, ...], _Candidates] = {}
        self._absorbed = edges.absorbed

    def level(self, depth: int, most: int) -> kernel.Level:
        """The level that lays that cell, in layouts with at most that many mismatches."""
        step = self.steps[depth]
        after = self.steps[depth + 1] if depth + 1 < len(self.steps) else None
        if step.fixed not in self._candidates:
            self._candidates[step.fixed] = self._candidates_for(step)
        slots = [*step.slots, *(after.slots[:2] if after else (0, 0))]
        free_rim = step.rim_left if self.puzzle.border is None else 0
        worth, penalty, noise = self._tallies.prices(step.joins_left, free_rim + self._absorbed)
        return kernel.Level(
            *self._candidates[step.fixed],
            slots=np.array(slots, np.uint16) + np.uint16(self._first_slot),
            closing=self._closing(after),
            path=self.fields - 2 - PATH_FIELDS + depth % PATH_FIELDS,
            worth=worth,
            penalty=penalty,
            noise=noise,
            most=most,
        )

    def layout(self, path: Sequence[int]) -> Layout:
        """The given tiles, and those of a state's pieces."""
        laid: list[Placement] = list(self.puzzle.given)
        copies = [0] * len(self.kinds)
        for step, number in zip(self.steps, path, strict=True):
            kind, half, rotation = self._pieces[number]
            if half == 0:
                laid.append(self.kinds[kind].placement(copies[kind], *step.cell, rotation))
                copies[kind] += 1
        return Layout(self.puzzle.width, self.puzzle.height, tuple(laid))

    def _cut_into_pieces(
        self, edges: Edges, directions: Sequence[Cell]
    ) -> tuple[list[_Piece], Ints]:
        """Each piece with its top, left, right and bottom class. Half 0 is the top-left cell."""
        pieces, shown = [], []
        inside = len(edges.cost) + 1
        for index, kind in enumerate(self.kinds):
            tile = kind.tiles[0]
            for rotation in kind.rotations:
                on = dict(zip(tile.faces(0, 0, rotation), edges.of_tile[tile.name], strict=True))
                for half, (x, y) in enumerate(tile.cells(0, 0, rotation)):
                    cut = inside + 2 * index + (half ^ (rotation >= 180))
                    pieces.append(_Piece(index, half, rotation))
                    shown.append([on.get(((x, y), (x + u, y + v)), cut) for u, v in directions])
        return pieces, np.array(shown)

    def _add_classes(self, edges: Edges) -> None:
        """Add a class for open sides, and for each kind of domino two that meet only each other."""
        self._open = known = len(edges.cost)
        cuts = np.arange(2 * len(self.kinds) * (self._halves - 1))
        self._cost = np.pad(edges.cost, (0, 1 + len(cuts)), constant_values=BARRED)
        self._cost[known, known] = self._cost[known + 1 + cuts, known + 1 + (cuts ^ 1)] = 0
        self._label = np.pad(edges.label, (0, 1 + len(cuts)))
        self._wanted = np.pad(edges.wanted, (0, 1 + len(cuts)))
        self._labels = len(edges.mate)
        self._shown_key = np.concatenate([edges.label, [ANY], self._labels + cuts])
        self._key = np.concatenate([edges.wanted, [ANY], self._labels + (cuts ^ 1)])

    def _count_labels(self) -> Ints:
        first = [piece.rotation == 0 for piece in self._pieces]
        copies = np.array([len(self.kinds[piece.kind].tiles) for piece in self._pieces]) * first
        supply = np.bincount(self._label[self._shown].ravel(), np.repeat(copies, 4), self._labels)
        supply[ANY] = 0
        return supply.astype(np.int64)

    def _where_the_border_may_go(self) -> Literal["rim", "outer cells", "anywhere"]:
        """A pass that spent the border inside would die at the last cells of the rim."""
        if self.puzzle.border is None:
            return "anywhere"
        if self._supply[self._wanted[RIM]] == sum(step.fixed.count(RIM) for step in self.steps):
            return "rim"
        plain = (k for k in self.kinds if self.puzzle.border not in k.tiles[0].edges)
        inner_cells = sum(RIM not in step.fixed for step in self.steps)
        enough = self._halves == 1 and sum(len(kind.tiles) for kind in plain) >= inner_cells
        return "outer cells" if enough else "anywhere"

    def _root(self, copies: list[int], wants: Ints) -> Ints:
        rules, root = self.rules, np.zeros(self.fields, np.int64)
        np.add.at(root, self._counters[:, 0], self._counters[:, 2] * copies)
        root[self._first_slot : rules.mismatches] = self._open
        root[rules.first_tally : rules.last_tally + 1] = (
            self._supply * rules.stride + wants * rules.step
        )
        np.subtract.at(root, self._closing(self.steps[0]), rules.step)
        root[rules.first_tally] = rules.idle
        return root.astype(np.uint16)

    def _closing(self, step: FitLevel | None) -> Ints:
        return self.rules.wanted_tally[[e for e in step.fixed if e is not None] if step else []]

    def _candidates_for(self, step: FitLevel) -> _Candidates:
        """Sides that face the rim or a kept tile are priced here, and look open to the kernel."""
        shown, cost = self._shown.copy(), np.zeros(len(self._shown), np.int64)
        saving = self._border_is_for in ("rim", "rim" if RIM in step.fixed else "outer cells")
        for side, faced in enumerate(step.fixed):
            if saving and faced != RIM:
                cost += BARRED * (self._label[shown[:, side]] == self._wanted[RIM])
            if faced is not None:
                cost += self._cost[faced, shown[:, side]]
                shown[:, side] = self._open
        # A domino is taken with its first half. For the second, any field that is never 0 will do.
        counters = self._counters[[piece.kind for piece in self._pieces]]
        counters[(self._shown[:, :2] > self._open).any(axis=1)] = self._first_slot, 0xFFFF, 0
        rows = np.column_stack(
            [
                counters,
                cost,
                shown,
                self.rules.first_tally + self._label[self._shown[:, [2, 3, 0, 1]]],
                self.rules.wanted_tally[shown[:, 2:]],
                np.arange(len(shown)),
                self._noise,
            ]
        )[cost < BARRED]
        keys = int(max(self._key.max(), self._shown_key.max())) + 1
        top, left = self._shown_key[rows[:, kernel.TOP]], self._shown_key[rows[:, kernel.LEFT]]
        pairs = top * keys + left
        shift = max(0, (keys * keys).bit_length() - _MOST_PAIRS_LOG - 2)
        both = np.concatenate([np.argsort(pairs, stable=True), np.argsort(left, stable=True)])
        return _Candidates(
            rows[both].astype(np.uint16),
            _starts(top, keys),
            _starts(left, keys) + np.uint16(len(rows)),
            _starts(pairs >> shift, (keys * keys >> shift) + 1),
            shift,
        )


def _counters(copies: Sequence[int]) -> Ints:
    """For each count, packed into as few bits as it needs: its field, its mask and its unit."""
    rows, field, bit = [], 0, 0
    for count in copies:
        if bit + count.bit_length() > _FIELD_BITS:
            field, bit = field + 1, 0
        rows.append((field, ((1 << count.bit_length()) - 1) << bit, 1 << bit))
        bit += count.bit_length()
    return np.array(rows)


def _starts(keys: Ints, count: int) -> Ints:
    return np.concatenate([[0], np.bincount(keys, minlength=count).cumsum()]).astype(np.uint16)
