"""When two layouts are the same.

A *picture* is what can be seen of laid tiles: a look at each top-left cell. It is legal if some way
of naming its tiles is. Its *class* is the legal pictures that it gives when the board is turned.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, KeysView, Sequence
from dataclasses import replace

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Cell, Face, LaidTile, Placement
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Connection, Join, Layout, Puzzle
from tabletop.solver.dragon.analysis.kinds import Look, look_of, named_tiles
from tabletop.solver.result import EngineError

Appearance = frozenset[tuple[int, int, int]]


class NamingStoppedError(Exception):
    """It was time to end before a picture was known to be legal or not."""


class Appearances:
    """The pictures of one puzzle. Naming tiles to suit its joins is a search of its own."""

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
        self._partners: dict[Connection, list[Connection]] = defaultdict(list)
        for join in puzzle.joins:
            self._partners[join.first].append(join.second)
            self._partners[join.second].append(join.first)
        self.has_named_tiles = bool(named := named_tiles(puzzle))
        self._named = sorted(named - given)
        self.turns = [turn for turn in ROTATIONS if self._may_turn(turn)]
        """The turns of the board that could give a legal picture again, from 0."""

    def relaxed(self) -> Puzzle:
        """The puzzle without the conditions that depend on how a picture's tiles are named.

        A search of it meets each picture once; `layout_like` then tells the legal ones.
        """
        puzzle = self.puzzle
        alike = {name for name in self._named if len(self._wearers[self.look[name, 0]]) > 1}

        def kept(joins: tuple[Join, ...]) -> tuple[Join, ...]:
            return tuple(j for j in joins if alike.isdisjoint((j.first[0], j.second[0])))

        if not alike:
            return puzzle
        rim = tuple(edge for edge in puzzle.rim if edge[0] not in alike)
        return replace(puzzle, forbidden=kept(puzzle.forbidden), joins=kept(puzzle.joins), rim=rim)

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

    def turns_of(self, placements: Sequence[Placement]) -> KeysView[Appearance]:
        """The picture, and then the others that turns of the board make of it, legal or not."""
        turned = (self.of(self.turned(at, turn) for at in placements) for turn in self.turns)
        return dict.fromkeys(turned).keys()

    def class_of(self, placements: Sequence[Placement]) -> dict[Appearance, Layout]:
        """A checked layout for each picture in the class; the picture itself first, if legal."""
        layouts = {picture: self.layout_like(picture) for picture in self.turns_of(placements)}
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
        used = set(self._named)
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
        return self.puzzle.rotate or (before & after).total() >= self.puzzle.tiles_needed

    def _lay_named(self, spots: list[tuple[int, int, int]]) -> list[Placement] | None:
        """Places for the named tiles, by backtracking among those that fit. Some may stay out."""
        if not self.has_named_tiles:
            return []
        cells_of: dict[int, list[Cell]] = defaultdict(list)
        for y, x, look in spots:
            cells_of[look].append((x, y))

        def places(name: str) -> list[Placement]:
            looks = ((turn, self.look[name, turn]) for turn in self._rotations)
            return [Placement(name, *cell, turn) for turn, look in looks for cell in cells_of[look]]

        choices = {at.tile: [at] for at in self.puzzle.given}
        choices |= {
            name: places(name) for name in sorted(self._named, key=lambda n: len(places(n)))
        }
        names = list(choices)
        laid: dict[str, Placement | None] = {}

        def options(name: str) -> Iterator[Placement | None]:
            yield from (at for at in choices[name] if self._may_lie(at, laid))
            twins = {twin for twin, _ in self._wearers[self.look[name, 0]]}
            available = sum(twin not in laid or laid[twin] is not None for twin in twins)
            wanted = len({(at.x, at.y) for at in choices[name]})
            if name not in self.puzzle.required_tiles and available > wanted:
                yield None

        trying = [options(names[0])]
        while trying:
            for at in trying[-1]:
                laid[names[len(laid)]] = at
                if len(laid) == len(names):
                    return [at for at in laid.values() if at][len(self.puzzle.given) :]
                trying.append(options(names[len(laid)]))
                break
            else:
                if self._must_end():
                    raise NamingStoppedError
                trying.pop()
                if laid:
                    laid.popitem()
        return None

    def _may_lie(self, at: Placement, laid: dict[str, Placement | None]) -> bool:
        if any((other.x, other.y) == (at.x, at.y) for other in laid.values() if other):
            return False
        for own, face in enumerate(self._faces(at)):
            edge, (x, y) = (at.tile, own), face[1]
            if (
                edge in self.puzzle.rim
                and 0 <= x < self.puzzle.width
                and 0 <= y < self.puzzle.height
            ):
                return False
            for others, must_meet in (self._banned, False), (self._partners, True):
                for name, theirs in others.get(edge, ()):
                    other = laid.get(name)
                    if other and (self._faces(other)[theirs] == face[::-1]) != must_meet:
                        return False
        return True

    def _faces(self, at: Placement) -> list[Face]:
        return self.puzzle.lay(at).faces


def checked(puzzle: Puzzle, layout: Layout) -> Layout:
    """The layout, once the referee has passed it."""
    if faults := check_layout(puzzle, layout):
        raise EngineError(f"a layout that was counted is wrong: {faults[0].reason}")
    return layout
