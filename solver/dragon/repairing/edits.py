"""The edge edits that would make one layout legal. Both engines find layouts; this prices them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

from tabletop.puzzles.snap.components.tiles import (
    BLANK,
    Face,
    LaidTile,
    Placement,
    color_of,
    is_signed,
    segment_fault,
)
from tabletop.puzzles.snap.rules.puzzle import Puzzle, halves_by_stem
from tabletop.solver.runtime.budget import Budget

End = tuple[str, int]
"""A tile's name and one of its connections."""
Snap = tuple[End, End | None]
"""Two ends that face each other, or an end and the border."""


@dataclass(frozen=True, order=True)
class Change:
    """One edit: a tile's name, a connection counted clockwise from 0, the old and the new label."""

    tile: str
    connection: int
    was: str
    now: str

    def to_json(self) -> dict[str, Any]:
        """The edge is counted from 1, as in files."""
        return {"tile": self.tile, "edge": self.connection + 1, "was": self.was, "now": self.now}


def edited(puzzle: Puzzle, changes: Iterable[Change]) -> Puzzle:
    """The puzzle after the changes. Segments that then disagree with their edges are left out."""
    tiles = dict(puzzle.tile_named)
    for change in changes:
        tile, at = tiles[change.tile], change.connection
        edges = (*tile.edges[:at], change.now, *tile.edges[at + 1 :])
        tiger = tile.tiger and color_of(change.now) == BLANK
        tiles[tile.name] = replace(tile, edges=edges, tiger=tiger)
    readable = [replace(t, segments=()) if segment_fault(t) else t for t in tiles.values()]
    return replace(puzzle, tiles=tuple(readable))


def without_labels(puzzle: Puzzle) -> Puzzle:
    """The puzzle with only what no edit can change: shapes, joins and, if whole, the dragons."""

    def plain(label: str) -> str:
        return "R" if puzzle.whole_dragons and color_of(label) != BLANK else BLANK

    tiles = [replace(tile, edges=tuple(map(plain, tile.edges))) for tile in puzzle.tiles]
    border = puzzle.border and plain(puzzle.border)
    return replace(puzzle, tiles=tuple(tiles), border=border, match="same")


class Editor:
    """Finds what to change in a puzzle so that the labels of a layout all match."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._typed = {(t.name, c): label for t in puzzle.tiles for c, label in enumerate(t.edges)}
        self._partner = _partners(puzzle)

    def mismatches(self, placements: Iterable[Placement]) -> list[Snap]:
        """Each needs an edit of its own."""
        return self._unmatched(self._snaps(placements), self._typed)

    def edits(self, placements: Iterable[Placement], most: int) -> Iterator[tuple[Change, ...]]:
        """The smallest sets of changes for this layout, unless they are more than `most`."""
        snaps = self._snaps(placements)
        unmatched = self._unmatched(snaps, self._typed)
        if self._puzzle.whole_dragons:
            for count in range(len(unmatched), most + 1):
                if found := sorted(set(self._recolorings(snaps, {}, count))):
                    yield from found
                    return
            return
        ways = [self._ways_to_match(*snap) for snap in unmatched]
        if sum(len(way[0]) for way in ways) <= most:
            for chosen in product(*ways):
                yield self._changes(edit for edits in chosen for edit in edits)

    def _snaps(self, placements: Iterable[Placement]) -> list[Snap]:
        puzzle = self._puzzle
        ends: dict[Face, End] = {
            face: (at.tile, connection)
            for at in placements
            for connection, face in enumerate(LaidTile(puzzle.tiles[0], at).faces)
        }
        snaps: list[Snap] = []
        for (own, (x, y)), end in ends.items():
            if not (0 <= x < puzzle.width and 0 <= y < puzzle.height):
                snaps += [(end, None)] * (puzzle.border is not None)
            elif own < (x, y) and (other := ends.get(((x, y), own))):
                snaps.append((end, other))
        return snaps

    def _unmatched(self, snaps: list[Snap], labels: dict[End, str]) -> list[Snap]:
        border, partner = self._puzzle.border, self._partner
        return [
            (one, other)
            for one, other in snaps
            if labels[one] != (border if other is None else partner.get(labels[other]))
        ]

    def _ways_to_match(self, one: End, other: End | None) -> list[list[tuple[End, str]]]:
        """Either side could be the one that was mistyped."""
        if other is None:
            assert self._puzzle.border is not None
            return [[(one, self._puzzle.border)]]
        ways = [
            [(wrong, label)]
            for wrong, right in ((one, other), (other, one))
            if (label := self._partner.get(self._typed[right]))
        ]
        return ways or [[(one, BLANK), (other, BLANK)]]

    def _recolorings(
        self, snaps: list[Snap], edits: dict[End, str], left: int
    ) -> Iterator[tuple[Change, ...]]:
        """With whole dragons a segment keeps one color, so an edit can call for others."""
        labels = self._typed | edits
        unmatched = self._unmatched(snaps, labels)
        if len(unmatched) > left or self._budget.exhausted:
            return
        clash = next(self._two_colored(edits, labels), unmatched[0] if unmatched else None)
        if clash is None:
            yield self._changes(edits.items())
            return
        for end in (end for end in clash if left and end and end not in edits):
            was = labels[end]
            for label in self._alphabet:
                if label != was and (color_of(label) == BLANK) == (color_of(was) == BLANK):
                    yield from self._recolorings(snaps, edits | {end: label}, left - 1)

    def _two_colored(self, edits: dict[End, str], labels: dict[End, str]) -> Iterator[Snap]:
        for name, connection in edits:
            for segment in self._puzzle.tile_named[name].segments:
                for other in segment.connections if connection in segment.connections else ():
                    if color_of(labels[name, other]) != color_of(labels[name, connection]):
                        yield (name, connection), (name, other)

    @cached_property
    def _alphabet(self) -> list[str]:
        """Each color of the set, with each kind of knob that the set has."""
        labels = {*self._typed.values(), self._puzzle.border or BLANK}
        labels |= {self._partner.get(label, label) for label in labels}
        signs = {label[-1] if is_signed(label) else "" for label in labels}
        return sorted({color_of(label) + sign for label in labels for sign in signs})

    def _changes(self, edits: Iterable[tuple[End, str]]) -> tuple[Change, ...]:
        return tuple(sorted(Change(*end, self._typed[end], label) for end, label in edits))


def _partners(puzzle: Puzzle) -> dict[str, str]:
    """The label that meets each. A lone half gets its other half; a third half has none."""
    labels = [label for tile in puzzle.tiles for label in tile.edges]
    colors = {color_of(label) for label in (*labels, puzzle.border or BLANK)} | {BLANK}
    candidates = {*labels, *colors, *(color + sign for color in colors for sign in "+-")}
    partner = {label: puzzle.mate(label) for label in sorted(candidates)}
    groups = halves_by_stem(labels) if puzzle.match == "halves" else []
    endings = {"a": "b", "b": "a", "A": "B", "H": "T", "T": "H"}
    for one, other, *_ in (group for group in groups if len(group) > 1):
        endings |= {one[-1]: other[-1], other[-1]: one[-1]}
    for first, *rest in groups:
        if not rest:
            partner[first] = first[:-1] + endings.get(first[-1], "A")
        for third in rest[1:]:
            del partner[third]
    return partner | {mate: label for label, mate in partner.items()}
