"""Backtracking in plain Python, which ends a small puzzle before a kernel could even be loaded.

It branches as `backtrack` does, at the open cell with the fewest moves. It reads only labels, and
leaves any further condition to the referee.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random

from tabletop.puzzles.snap.components.tiles import Face, Placement, faces_at
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.cell_order import growing_square
from tabletop.solver.dragon.analysis.kinds import kinds_of, named_tiles

_MOST_TILES = {4: 12, 6: 9}
"""By a tile's number of sides."""
_MOST_WORK = 12_000
"""Placements, after which loading the kernels is the faster way."""
_LAYOUT_WORK = 12


def is_small(puzzle: Puzzle) -> bool:
    return len(puzzle.tiles) <= _MOST_TILES[puzzle.sides]


class SmallSearch:
    """Sets of cells and of pieces are integers, with a bit for each member."""

    def __init__(self, puzzle: Puzzle, seed: int = 0) -> None:
        self._puzzle, self._kinds = puzzle, kinds_of(puzzle)
        Random(seed).shuffle(self._kinds)
        self.work = 0
        self.gave_up = False
        self._has_conditions = bool(puzzle.given or puzzle.whole_dragons or named_tiles(puzzle))
        sides = puzzle.sides
        self._pieces = [
            (index, rotation, kind.tiles[0].edges[-shift:] + kind.tiles[0].edges[:-shift])
            for index, kind in enumerate(self._kinds)
            for rotation in kind.rotations
            for shift in [rotation * sides // 360]
            if sides == 4 or rotation % 180 == 0
        ]
        """Each has its kind, its rotation in a slot that lies, and its labels by side."""
        self._pieces_of = [0] * len(self._kinds)
        self._shows: dict[tuple[int, str], int] = defaultdict(int)
        for piece, (kind, _, labels) in enumerate(self._pieces):
            self._pieces_of[kind] |= 1 << piece
            for side_and_label in enumerate(labels):
                self._shows[side_and_label] |= 1 << piece
        self._used = [0] * len(self._kinds)
        self._bit = {cell: 1 << index for index, cell in enumerate(growing_square(puzzle, 0))}
        turns = (0, 90) if sides == 6 and puzzle.rotate else (0,)
        self._slots = [
            (x, y, turn)
            for x, y in self._bit
            for turn in turns
            if all(cell in self._bit for cell, _ in faces_at(sides, x, y, turn))
        ]
        self._faces = [faces_at(sides, *slot) for slot in self._slots]
        self._cells = [sum({self._bit[cell] for cell, _ in faces}) for faces in self._faces]
        self._covering = {
            bit: [slot for slot, cells in enumerate(self._cells) if cells & bit]
            for bit in self._bit.values()
        }
        self._facing: dict[Face, list[tuple[int, int]]] = defaultdict(list)
        for slot, faces in enumerate(self._faces):
            for side, (own, beyond) in enumerate(faces):
                self._facing[beyond, own].append((slot, side))
        self._mate = {label: puzzle.mate(label) for tile in puzzle.tiles for label in tile.edges}

    def layouts(self) -> Iterator[Layout]:
        """Every layout, unless it ends with `gave_up`. Two may look alike if tiles are named."""
        domains, filled, frontier = self._empty_domains(), 0, 1
        for at in self._puzzle.given:
            laid = self._puzzle.lay(at)
            filled |= sum(self._bit.get(cell, 0) for cell in laid.cells)
            frontier |= self._narrow(domains, laid.faces, laid.tile.edges)
        unused = sum(self._pieces_of)
        return self._extend(list(self._puzzle.given), domains, unused, filled, frontier & ~filled)

    def _empty_domains(self) -> list[int]:
        puzzle = self._puzzle
        inside = Counter(label for tile in puzzle.tiles for label in tile.edges)
        if puzzle.border is not None:
            inside[puzzle.border] -= 2 * (puzzle.width + puzzle.height)
        joinable = {
            label for label, mate in self._mate.items() if min(inside[label], inside[mate]) > 0
        }
        outer = set(self._mate) if puzzle.border is None else {puzzle.border}
        domains = [-1] * len(self._slots)
        for slot, faces in enumerate(self._faces):
            for side, (_, beyond) in enumerate(faces):
                labels = joinable if beyond in self._bit else outer
                domains[slot] &= sum(self._shows[side, label] for label in labels)
        return domains

    def _narrow(self, domains: list[int], faces: list[Face], labels: tuple[str, ...]) -> int:
        """Keep the pieces that match a newly laid tile. Gives the cells around it."""
        around = 0
        for face, label in zip(faces, labels, strict=True):
            around |= self._bit.get(face[1], 0)
            for slot, side in self._facing[face]:
                domains[slot] &= self._shows[side, self._mate[label]]
        return around

    def _extend(
        self, laid: list[Placement], domains: list[int], unused: int, filled: int, frontier: int
    ) -> Iterator[Layout]:
        if not frontier:
            yield from self._if_legal(laid)
            return
        for slot, piece in self._moves(domains, unused, filled, frontier):
            self.gave_up = self.work >= _MOST_WORK
            if self.gave_up:
                return
            self.work += 1
            index, rotation, labels = self._pieces[piece]
            kind, (x, y, upright) = self._kinds[index], self._slots[slot]
            at = kind.placement(self._used[index], x, y, rotation + upright)
            self._used[index] += 1
            left = unused ^ self._pieces_of[index] * (self._used[index] == len(kind.tiles))
            narrowed, covered = domains.copy(), filled | self._cells[slot]
            around = self._narrow(narrowed, self._faces[slot], labels)
            yield from self._extend(
                [*laid, at], narrowed, left, covered, (frontier | around) & ~covered
            )
            self._used[index] -= 1

    def _moves(
        self, domains: list[int], unused: int, filled: int, frontier: int
    ) -> Iterator[tuple[int, int]]:
        fewest, chosen = 1 << 30, []
        while frontier and fewest:
            cell = frontier & -frontier
            frontier ^= cell
            slots, moves = [], 0
            for slot in self._covering[cell]:
                if not self._cells[slot] & filled:
                    slots.append(slot)
                    moves += (domains[slot] & unused).bit_count()
            if moves < fewest:
                fewest, chosen = moves, slots
        for slot in chosen:
            pieces = domains[slot] & unused
            while pieces:
                yield slot, (pieces & -pieces).bit_length() - 1
                pieces &= pieces - 1

    def _if_legal(self, laid: list[Placement]) -> Iterator[Layout]:
        puzzle = self._puzzle
        self.work += _LAYOUT_WORK
        layout = Layout(
            puzzle.width, puzzle.height, tuple(sorted(laid, key=lambda at: (at.y, at.x)))
        )
        if not (self._has_conditions and check_layout(puzzle, layout)):
            yield layout
