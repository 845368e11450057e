"""Every layout of a small puzzle, by trying everything and asking the referee.

It shares nothing with the engines. A *picture* is all that can be seen of laid tiles: their
outlines, their labels and, with whole dragons, their segments. Equal pictures are one layout.
"""

from collections import namedtuple
from functools import lru_cache
from itertools import product

from tabletop.puzzles.snap.components.tiles import ROTATIONS, Placement
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Layout

Counts = namedtuple("Counts", "layouts distinct")


def counts(puzzle):
    """`layouts` counts pictures; `distinct` counts once those that differ by a board turn."""
    pictures = all_layouts(puzzle)
    return Counts(len(pictures), len({frozenset(_board_turns(p)) for p in pictures}))


def is_solvable(puzzle):
    return any(_legal_layouts(puzzle))


@lru_cache(maxsize=256)
def all_layouts(puzzle):
    """One legal layout for each picture, keyed by the picture."""
    return {picture_of(puzzle, layout.placements): layout for layout in _legal_layouts(puzzle)}


def picture_of(puzzle, placements):
    """For each laid tile, its faces with their labels, and its segments if they count."""
    picture = set()
    for at in placements:
        tile = puzzle.tile_named[at.tile]
        faces = tile.faces(at.x, at.y, at.rotation)
        segments = tile.segments if puzzle.whole_dragons else ()
        drawn = [(frozenset(faces[c] for c in s.connections), s.heads, s.tails) for s in segments]
        picture.add((frozenset(zip(faces, tile.edges, strict=True)), frozenset(drawn)))
    return frozenset(picture)


def _legal_layouts(puzzle):
    cells = [(x, y) for y in range(puzzle.height) for x in range(puzzle.width)]
    # The rules can tell these tiles from their look-alikes; any other is known by its look alone.
    singled_out = {at.tile for at in puzzle.given}
    pairs = (*puzzle.forbidden, *puzzle.joins)
    singled_out |= {name for join in pairs for name, _ in (join.first, join.second)}
    singled_out |= {name for name, _ in puzzle.rim}
    kept = {part for at in puzzle.given for part in (at.tile, *_cells(puzzle, at))}
    seen = set()

    def extend(laid, shown):
        covered = {cell for cell, _ in shown}
        empty = [cell for cell in cells if cell not in covered]
        if not empty:
            layout = Layout(puzzle.width, puzzle.height, laid)
            if not check_layout(puzzle, layout):
                yield layout
            return
        state = picture_of(puzzle, laid), frozenset(a for a in laid if a.tile in singled_out)
        if state in seen:
            return
        seen.add(state)
        used = {at.tile for at in laid}
        for tile, rotation in product(puzzle.tiles, ROTATIONS if puzzle.rotate else (0,)):
            if tile.name in used or not set(tile.cells(*empty[0], rotation)) <= set(empty):
                continue
            at = Placement(tile.name, *empty[0], rotation)
            if at not in puzzle.given and not kept.isdisjoint([at.tile, *_cells(puzzle, at)]):
                continue
            own = dict(zip(tile.faces(*empty[0], rotation), tile.edges, strict=True))
            if all(_may_show(puzzle, face, label, shown) for face, label in own.items()):
                yield from extend((*laid, at), shown | own)

    givens = Layout(puzzle.width, puzzle.height, puzzle.given)
    return () if check_layout(puzzle, givens, partial=True) else extend((), {})


def _cells(puzzle, at):
    return puzzle.lay(at).cells


def _may_show(puzzle, face, label, shown):
    cell, (x, y) = face
    if not (0 <= x < puzzle.width and 0 <= y < puzzle.height):
        return puzzle.border in (None, label)
    return ((x, y), cell) not in shown or puzzle.mate(label) == shown[(x, y), cell]


def _board_turns(picture):
    """The picture after one to four quarter turns. On an oblong, two of them lie the other way."""
    for _ in range(4):
        picture = _quarter_turn(picture)
        yield picture


def _quarter_turn(picture):
    bottom = max(y for labels, _ in picture for ((_, y), _), _ in labels)

    def turned(face):
        return tuple((bottom - y, x) for x, y in face)

    return frozenset(
        (
            frozenset((turned(face), label) for face, label in labels),
            frozenset((frozenset(map(turned, faces)), *ends) for faces, *ends in segments),
        )
        for labels, segments in picture
    )
