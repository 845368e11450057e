"""When two layouts are the same.

A *picture* is what can be seen of laid tiles: a look at each top-left cell. It is legal if some way
of naming its tiles is. Its *class* is the legal pictures that it gives when the board is turned.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Cell, Face, LaidTile, Placement
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.kinds import Look, look_of
from tabletop.solver.result import EngineError

Appearance = frozenset[tuple[int, int, int]]
Connection = tuple[str, int]


class NamingStoppedError(Exception):
    """It was time to end before a picture was known to be legal or not."""


class Appearances:
    """The pictures of one puzzle. Naming tiles around forbidden joins is a search of its own."""

    def __init__(self, puzzle: Puzzle, must_end: Callable[[], bool] = lambda: False) -> None:
        self.puzzle, self._must_end = puzzle, must_end
        numbers: dict[Look, int] = {}
        self.look = {
            (tile.name, rotation): numbers.setdefault(
                look_of(tile, rotation, puzzle.whole_dragons), len(numbers)
            )
            for tile in puzzle.tiles
            for rotation in ROTATIONS
        }
        """A number for each tile's name and rotation; equal where they look alike."""
        self._rotations = ROTATIONS if puzzle.rotate else (0,)
        given = {at.tile for at in puzzle.given}
        self._wearers: dict[int, list[tuple[str, int]]] = defaultdict(list)
        for (name, rotation), look in self.look.items():
            if name not in given and rotation in self._rotations:
                self._wearers[look].append((name, rotation))
        self._banned: dict[Connection, list[Connection]] = defaultdict(list)
        for join in puzzle.forbidden:
            self._banned[join.first].append(join.second)
            self._banned[join.second].append(join.first)
        self._named = sorted({name for name, _ in self._banned} - given)
        self.turns = [turn for turn in ROTATIONS if self._may_turn(turn)]
        """The turns of the board that could give a legal picture again, from 0."""

    def relaxed(self) -> Puzzle:
        """The puzzle without the forbidden joins that another naming of a picture could avoid.

        A search of it meets each picture once; `layout_like` then tells the legal ones.
        """
        alike = {name for name in self._named if len(self._wearers[self.look[name, 0]]) > 1}
        kept = [j for j in self.puzzle.forbidden if alike.isdisjoint((j.first[0], j.second[0]))]
        return replace(self.puzzle, forbidden=tuple(kept)) if alike else self.puzzle

    def of(self, placements: Iterable[Placement]) -> Appearance:
        return frozenset((at.x, at.y, self.look[at.tile, at.rotation]) for at in placements)

    def turned(self, at: Placement, turn: int) -> Placement:
        """Where a tile goes when the whole board is turned clockwise."""
        cells = LaidTile(self.puzzle.tiles[0], at).cells
        height, width = self.puzzle.height, self.puzzle.width
        for _ in range(turn // 90):
            cells = tuple((height - 1 - y, x) for x, y in cells)
            height, width = width, height
        return Placement(at.tile, *min(cells), (at.rotation + turn) % 360)

    def class_of(self, placements: Sequence[Placement]) -> dict[Appearance, Layout]:
        """A checked layout for each picture in the class; the picture itself first, if legal."""
        turned = (self.of(self.turned(at, turn) for at in placements) for turn in self.turns)
        layouts = {picture: self.layout_like(picture) for picture in dict.fromkeys(turned)}
        return {picture: layout for picture, layout in layouts.items() if layout}

    def layout_like(self, picture: Appearance) -> Layout | None:
        """A checked layout that looks like a full picture whose edges match, if there is one."""
        if not self.of(self.puzzle.given) <= picture:
            return None
        taken = {(at.x, at.y) for at in self.puzzle.given}
        spots = sorted((y, x, look) for x, y, look in picture if (x, y) not in taken)
        named = self._lay_named(spots)
        if named is None:
            return None
        laid = [*self.puzzle.given, *named]
        taken.update((at.x, at.y) for at in named)
        used = {at.tile for at in named}
        wearers = {look: iter(self._wearers[look]) for _, _, look in spots}
        for y, x, look in spots:
            if (x, y) not in taken:
                wearer = next((wearer for wearer in wearers[look] if wearer[0] not in used), None)
                if wearer is None:
                    return None
                used.add(wearer[0])
                laid.append(Placement(wearer[0], x, y, wearer[1]))
        laid.sort(key=lambda at: (at.y, at.x))
        return checked(self.puzzle, Layout(self.puzzle.width, self.puzzle.height, tuple(laid)))

    def _may_turn(self, turn: int) -> bool:
        if turn % 180 and self.puzzle.width != self.puzzle.height:
            return False
        before, after = (
            Counter(self.look[t.name, r] for t in self.puzzle.tiles) for r in (0, turn)
        )
        return self.puzzle.rotate or before == after

    def _lay_named(self, spots: list[tuple[int, int, int]]) -> list[Placement] | None:
        """Places for the tiles that forbidden joins name, by backtracking among those that fit."""
        if not self._banned:
            return []
        cells_of: dict[int, list[Cell]] = defaultdict(list)
        for y, x, look in spots:
            cells_of[look].append((x, y))

        def places(name: str) -> list[Placement]:
            looks = ((turn, self.look[name, turn]) for turn in self._rotations)
            return [Placement(name, *cell, turn) for turn, look in looks for cell in cells_of[look]]

        choices = [[at] for at in self.puzzle.given] + sorted(map(places, self._named), key=len)
        laid: dict[str, Placement] = {}
        trying: list[Iterator[Placement]] = [iter(choices[0])]
        while trying:
            at = next((at for at in trying[-1] if self._may_join(at, laid)), None)
            if at is None:
                if self._must_end():
                    raise NamingStoppedError
                trying.pop()
                if laid:
                    laid.popitem()
                continue
            laid[at.tile] = at
            if len(laid) == len(choices):
                return list(laid.values())[len(self.puzzle.given) :]
            trying.append(iter(choices[len(laid)]))
        return None

    def _may_join(self, at: Placement, laid: dict[str, Placement]) -> bool:
        if any((other.x, other.y) == (at.x, at.y) for other in laid.values()):
            return False
        return not any(
            self._faces(laid[name])[theirs] == face[::-1]
            for own, face in enumerate(self._faces(at))
            for name, theirs in self._banned.get((at.tile, own), ())
            if name in laid
        )

    def _faces(self, at: Placement) -> list[Face]:
        return self.puzzle.lay(at).faces


def checked(puzzle: Puzzle, layout: Layout) -> Layout:
    """The layout, once the referee has passed it."""
    if faults := check_layout(puzzle, layout):
        raise EngineError(f"a layout that was counted is wrong: {faults[0].reason}")
    return layout
