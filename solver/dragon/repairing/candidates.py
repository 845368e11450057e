"""What is known so far about the fewest edits: the best repairs found, and the bound proved."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.named_edges import free_kinds
from tabletop.solver.dragon.repairing.answer import Repair
from tabletop.solver.dragon.repairing.edits import Change, Editor, edited, without_labels
from tabletop.solver.runtime.budget import Budget

Changes = tuple[Change, ...]
Swap = dict[str, tuple[str, int]]
"""For a tile, the look-alike that takes its place, and the extra rotation that it needs."""

_MOST_REPAIRS = 1_000
_MOST_TILES_REPLAYED = 20_000


class RepairCandidates:
    """Engines `offer` layouts with few mismatches, and say when they have offered them all."""

    def __init__(self, puzzle: Puzzle, budget: Budget, least: int) -> None:
        self.puzzle = puzzle
        self._kind_of = {tile.name: kind for kind in free_kinds(puzzle) for tile in kind.tiles}
        self.editor = Editor(puzzle, budget)
        self.least = least
        """No repair has fewer edits."""
        self.repairs: dict[Changes, Layout] = {}
        """The smallest so far, each with a layout that it makes legal."""
        self._budget = budget
        self._offered_all = False
        self._room = min(_MOST_REPAIRS, _MOST_TILES_REPLAYED // len(puzzle.tiles))

    @property
    def fewest(self) -> int:
        """The size of the repairs found; before any is, more than there are edges."""
        edges = len(self.puzzle.tiles) * self.puzzle.sides
        return len(next(iter(self.repairs))) if self.repairs else edges + 1

    @property
    def proved(self) -> bool:
        """Whether no smaller repair exists; or, if none was found, that there is none."""
        return self.least >= self.fewest

    @property
    def all_listed(self) -> bool:
        return self.fewest == 0 or (self._offered_all and not self._full)

    @property
    def settled(self) -> bool:
        return self.proved and (self.all_listed or self._full or not self.repairs)

    def offer(self, layout: Layout, most: int) -> None:
        """Keep the repairs of this layout, if they have at most that many changes."""
        labels_only = not self.puzzle.forbidden and not self.puzzle.whole_dragons
        if not labels_only and check_layout(self._without_labels, layout):
            return
        for changes in self.editor.edits(layout.placements, min(most, self.fewest)):
            if changes in self.repairs or self._undoes_a_pair(changes, layout):
                continue
            if len(changes) < self.fewest:
                self.repairs.clear()
            if self._full:
                return
            self.repairs[changes] = layout
            if not self.proved:
                return

    def offered_all(self, allowance: int) -> None:
        """Every layout with at most that many mismatches, the bound, has been offered."""
        # Pricing a layout gives up when the budget ends, and then nothing is proved.
        if not self._budget.exhausted:
            self._offered_all = self.fewest <= allowance
            self.least = min(allowance + 1, self.fewest)

    def add_look_alikes(self) -> None:
        """The engines lay one of the tiles or turns that look alike, but any may have the typo."""
        known = list(self.repairs)
        for changes in known:
            for swap in (swap for change in changes for swap in self._swaps(change.tile)):
                if self._full:
                    return
                swapped = tuple(sorted(self._moved(change, swap) for change in changes))
                if swapped not in self.repairs:
                    layout = self.repairs[changes]
                    laid = tuple(_replaced(at, swap) for at in layout.placements)
                    self.repairs[swapped] = replace(layout, placements=laid)
                    known.append(swapped)

    def report(self) -> None:
        found = f"edits that will do: {self.fewest}" if self.repairs else "no repair yet"
        rest = "looking for others as small" if self.proved else f"needed at least: {self.least}"
        first = next(iter(self.repairs), None)
        best = None if first is None else partial(self.repair, first)
        self._budget.report(f"{found}; {rest}", best=best, bound=self.least)

    def repair(self, changes: Changes) -> Repair:
        """One of the repairs, as an answer that lists no other."""
        fixed = edited(self.puzzle, changes)
        tiles = zip(self.puzzle.tiles, fixed.tiles, strict=True)
        dropped = tuple(typed.name for typed, tile in tiles if typed.segments and not tile.segments)
        return Repair(changes, fixed, self.repairs[changes], (), False, dropped)

    @property
    def _full(self) -> bool:
        return len(self.repairs) >= self._room

    @cached_property
    def _without_labels(self) -> Puzzle:
        return without_labels(self.puzzle)

    def _undoes_a_pair(self, changes: Changes, layout: Layout) -> bool:
        """Of three halves the two commonest pair up, and an edit can change which those are."""
        halves = self.puzzle.match == "halves"
        return halves and bool(check_layout(edited(self.puzzle, changes), layout))

    def _swaps(self, name: str) -> Iterator[Swap]:
        if (kind := self._kind_of.get(name)) is None:
            return
        offsets = dict(zip((tile.name for tile in kind.tiles), kind.offsets, strict=True))
        period = 90 * len(kind.rotations) if self.puzzle.rotate else 360
        for twin, offset in offsets.items():
            for symmetry in range(0, 360, period):
                turn = (offset + symmetry - offsets[name]) % 360
                if twin != name or turn:
                    yield {twin: (name, -turn % 360), name: (twin, turn)}

    def _moved(self, change: Change, swap: Swap) -> Change:
        twin, turn = swap.get(change.tile, (change.tile, 0))
        sides = self.puzzle.sides
        connection = (change.connection - turn * sides // 360) % sides
        return replace(change, tile=twin, connection=connection)


def _replaced(at: Placement, swap: Swap) -> Placement:
    twin, turn = swap.get(at.tile, (at.tile, 0))
    return Placement(twin, at.x, at.y, (at.rotation + turn) % 360)
