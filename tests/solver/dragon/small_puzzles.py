"""Puzzles small enough for brute force, full of duplicates and symmetry, with every option."""

from collections import Counter
from dataclasses import replace
from math import factorial, prod
from random import Random

from hypothesis import strategies as st

from tabletop.puzzles.snap.components.tiles import (
    BLANK,
    ROTATIONS,
    Placement,
    Segment,
    Tile,
    color_of,
    faces_at,
)
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Join, Layout, Puzzle

SIZES = {
    4: [(1, 1), (2, 1), (1, 3), (4, 1), (2, 2), (2, 2), (2, 2), (3, 2), (2, 3), (3, 3)],
    6: [(2, 1), (1, 4), (2, 2), (2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (4, 3), (3, 4)],
}
# A match mode, and pairs of labels that meet under it.
PALETTES = [
    ("same", [(".", "."), ("R", "R"), ("G", "G"), ("Y", "Y")]),
    ("same", [(".", "."), ("R", "R"), ("G", "G"), ("Y", "Y")]),
    ("same", [("R+", "R-"), (".+", ".-"), ("G", "G")]),
    ("case", [("A", "a"), (".", "."), ("B", "b")]),
    ("halves", [("1a", "1b"), (".", "."), ("RH", "RT")]),
    ("negated", [("1", "-1"), ("0", "0"), ("2", "-2")]),
]
_MOST_LAYOUTS = 400

randoms = st.integers(0, 2**32).map(Random)


def planted_puzzles(**choices):
    """Pairs of a puzzle and one of its layouts. See `plant` for the choices."""
    return randoms.map(lambda rng: plant(rng, **choices))


def solvable_puzzles(**choices):
    return planted_puzzles(**choices).map(lambda planted: planted[0])


def small_puzzles(**choices):
    """About two in five of these are impossible."""
    return randoms.map(lambda rng: small_puzzle(rng, **choices))


def any_puzzles(**choices):
    """`small_puzzles`, of which half may have joins and rim edges, and a third spare tiles."""

    def puzzle(rng):
        return small_puzzle(rng, joins=rng.random() < 0.5, spare=rng.random() < 0.3, **choices)

    return randoms.map(puzzle)


def small_puzzle(rng, **choices):
    puzzle, layout = plant(rng, **choices)
    spoilers = _SPOILERS + [_with_any_join, _with_any_rim] * 2 * choices.get("joins", False)
    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        puzzle = rng.choice(spoilers)(puzzle, layout, rng)
    return puzzle


def plant(rng, *, most_tiles=9, whole_dragons=None, joins=False, spare=False):
    """Paint a board and cut it up. `whole_dragons` is left to chance unless it is given.

    With `joins`, most puzzles have joins or rim edges. With `spare`, most have spare tiles.
    """
    whole = rng.random() < 0.3 if whole_dragons is None else whole_dragons
    while True:
        puzzle, layout = _painted(rng, whole)
        if spare:
            puzzle = _with_spare_tiles(puzzle, rng)
        small = len(puzzle.tiles) <= most_tiles and _rough_count(puzzle) <= _MOST_LAYOUTS
        if small:
            puzzle = _narrowed(puzzle, layout, rng)
            if not check_layout(puzzle, layout):
                return (_with_true_edges(puzzle, layout, rng) if joins else puzzle), layout


def with_typo(puzzle, rng):
    """One edge shows another label of the set. With whole dragons, the tile is drawn anew."""
    tile = rng.choice(puzzle.tiles)
    edge = rng.randrange(puzzle.sides)
    labels = sorted({label for other in puzzle.tiles for label in other.edges} - {tile.edges[edge]})
    edges = (*tile.edges[:edge], rng.choice(labels or ["Z"]), *tile.edges[edge + 1 :])
    segments = _segments(edges, rng) if puzzle.whole_dragons else ()
    return _with_tile(puzzle, Tile(tile.name, edges, segments))


def turned_tile(tile, steps):
    """The same tile, typed from the connection that many steps clockwise."""
    sides = len(tile.edges)
    segments = [
        replace(s, connections=tuple(sorted((c - steps) % sides for c in s.connections)))
        for s in tile.segments
    ]
    return replace(tile, edges=tile.edges[steps:] + tile.edges[:steps], segments=tuple(segments))


def _painted(rng, whole):
    sides = rng.choice([4, 6])
    width, height = rng.choice(SIZES[sides])
    match, pairs = rng.choice(PALETTES)
    pairs = pairs[: rng.randint(1, len(pairs))]
    border = rng.choice(rng.choice(pairs)) if rng.random() < 0.3 else None
    rotate = rng.random() < 0.8 or (sides == 6 and width % 2 == 1)
    symmetric = rng.random() < 0.4
    paint, drawings, tiles, placements = {}, {}, [], []
    for x, y, rotation in _tiling(sides, width, height, rotate, rng):
        faces = faces_at(sides, x, y, rotation)
        for face in (face for face in faces if face not in paint):
            on_rim = not (0 <= face[1][0] < width and 0 <= face[1][1] < height)
            own, facing = (
                (border, border) if border and on_rim else rng.sample(rng.choice(pairs), 2)
            )
            paint |= {face: own, face[::-1]: facing}
            if symmetric:
                far = tuple((width - 1 - a, height - 1 - b) for a, b in face)
                paint = {far: own, far[::-1]: facing} | paint
        edges = tuple(paint[face] for face in faces)
        if whole and (edges not in drawings or rng.random() < 0.3):
            drawings[edges] = _segments(edges, rng)
        tiles.append(Tile(f"T{len(tiles) + 1}", edges, drawings.get(edges, ())))
        placements.append(Placement(tiles[-1].name, x, y, rotation))
    rng.shuffle(tiles)
    puzzle = Puzzle(tuple(tiles), width, height, (), (), border, rotate, whole, match)
    return puzzle, Layout(width, height, tuple(placements))


def _tiling(sides, width, height, rotate, rng):
    shape = Tile("", (BLANK,) * sides)
    while True:
        empty, places = [(x, y) for y in range(height) for x in range(width)], []
        while empty:
            turns = ROTATIONS if rotate else (0,)
            turns = [turn for turn in turns if set(shape.cells(*empty[0], turn)) <= set(empty)]
            if not turns:
                break
            places.append((*empty[0], rng.choice(turns)))
            empty = [cell for cell in empty if cell not in shape.cells(*places[-1])]
        else:
            return places


def _segments(edges, rng):
    groups = {}
    for connection, label in enumerate(edges):
        if color_of(label) != BLANK:
            groups.setdefault((color_of(label), rng.random() < 0.3), []).append(connection)
    ends = [(1, 0), (0, 1), (1, 1), (0, 0), (0, 0)]
    return tuple(
        Segment(tuple(group), *rng.choice(ends if len(group) > 1 else ends[:2]))
        for group in groups.values()
    )


def _rough_count(puzzle):
    """The layouts to expect if labels met by chance: what brute force would have to visit."""
    tiles = len(puzzle.tiles)
    labels = Counter(label for tile in puzzle.tiles for label in tile.edges)
    edges, rim = labels.total(), 2 * (puzzle.width + puzzle.height)
    meet = sum(n * labels[puzzle.mate(label)] for label, n in labels.items()) / edges**2
    looks = Counter((tile.edges, tile.segments) for tile in puzzle.tiles)
    orders = factorial(tiles) / prod(map(factorial, looks.values()))
    plain = sum(len(set(tile.edges)) == 1 and not tile.segments for tile in puzzle.tiles)
    turns = (4 if puzzle.sides == 4 else 3) ** (tiles - plain) if puzzle.rotate else 1
    return orders * turns * meet ** ((edges - rim) / 2)


def _narrowed(puzzle, layout, rng):
    if rng.random() < 0.25:
        given = rng.sample(layout.placements, min(rng.choice([1, 1, 2]), puzzle.tiles_needed))
        puzzle = replace(puzzle, given=tuple(given))
    while len(puzzle.tiles) > 1 and rng.random() < 0.25:
        ends = [(tile.name, rng.randrange(puzzle.sides)) for tile in rng.sample(puzzle.tiles, 2)]
        puzzle = replace(puzzle, forbidden=(*puzzle.forbidden, Join(*ends)))
    return puzzle


def _with_spare_tiles(puzzle, rng):
    """Up to two more tiles: copies of others, or others with their edges shuffled."""
    extra = []
    for number in range(rng.choice([0, 1, 1, 1, 2, 2])):
        tile = replace(rng.choice(puzzle.tiles), name=f"S{number + 1}")
        if rng.random() < 0.6:
            edges = tuple(rng.sample(tile.edges, puzzle.sides))
            tile = Tile(tile.name, edges, _segments(edges, rng) if puzzle.whole_dragons else ())
        extra.append(tile)
    tiles = rng.sample([*puzzle.tiles, *extra], len(puzzle.tiles) + len(extra))
    return replace(puzzle, tiles=tuple(tiles), spare=True)


def _ends_by_face(puzzle, layout):
    return {
        face: (at.tile, connection)
        for at in layout.placements
        for connection, face in enumerate(puzzle.lay(at).faces)
    }


def _with_true_edges(puzzle, layout, rng):
    """Some joins and rim edges of the layout become conditions."""
    ends = _ends_by_face(puzzle, layout)
    joins = [Join(end, ends[face[::-1]]) for face, end in ends.items() if face[::-1] in ends]
    rim = [end for face, end in ends.items() if face[::-1] not in ends]
    return replace(
        puzzle,
        joins=tuple(rng.sample(joins, min(len(joins), rng.choice([0, 1, 1, 2])))),
        rim=tuple(rng.sample(rim, rng.choice([0, 0, 1, 2]))),
    )


def _with_any_join(puzzle, _layout, rng):
    if len(puzzle.tiles) < 2:
        return puzzle
    ends = [(tile.name, rng.randrange(puzzle.sides)) for tile in rng.sample(puzzle.tiles, 2)]
    return replace(puzzle, joins=(*puzzle.joins, Join(*ends)))


def _with_any_rim(puzzle, _layout, rng):
    edge = rng.choice(puzzle.tiles).name, rng.randrange(puzzle.sides)
    return replace(puzzle, rim=(*puzzle.rim, edge))


def _with_tile(puzzle, new):
    return replace(puzzle, tiles=tuple(new if t.name == new.name else t for t in puzzle.tiles))


def _mistyped(puzzle, _layout, rng):
    return with_typo(puzzle, rng)


def _with_ends_lost(puzzle, _layout, rng):
    tile = rng.choice(puzzle.tiles)
    headless = [replace(s, heads=0, tails=s.heads + s.tails) for s in tile.segments]
    return _with_tile(puzzle, replace(tile, segments=tuple(headless)))


def _with_wrong_given(puzzle, layout, rng):
    """A tile in another's place, where it may clash with or cover another given tile."""
    free = [tile.name for tile in puzzle.tiles if all(at.tile != tile.name for at in puzzle.given)]
    if not free:
        return puzzle
    wrong = replace(rng.choice(layout.placements), tile=rng.choice(free))
    return replace(puzzle, given=(*puzzle.given, wrong))


def _with_true_join_forbidden(puzzle, layout, rng):
    ends = _ends_by_face(puzzle, layout)
    joins = [Join(end, ends[face[::-1]]) for face, end in ends.items() if face[::-1] in ends]
    return replace(puzzle, forbidden=(*puzzle.forbidden, rng.choice(joins))) if joins else puzzle


def _with_border(puzzle, _layout, rng):
    return replace(puzzle, border=rng.choice(rng.choice(puzzle.tiles).edges))


def _without_turning(puzzle, _layout, _rng):
    return replace(puzzle, rotate=False, given=tuple(a for a in puzzle.given if a.rotation == 0))


_SPOILERS = [
    _mistyped,
    _mistyped,
    _with_ends_lost,
    _with_wrong_given,
    _with_true_join_forbidden,
    _with_border,
    _without_turning,
]
