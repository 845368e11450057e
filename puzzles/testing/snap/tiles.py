"""Small random tile sets for test games. Each is drawn in a style that makes some rule matter."""

from dataclasses import dataclass
from random import Random

from tabletop.puzzles.snap.components.tiles import BLANK, Segment, Tile
from tabletop.puzzles.snap.rules.snap import HAND_SIZE


@dataclass(frozen=True)
class _Style:
    colors: str
    tiger_chance: float
    painted: tuple[int, ...]
    """The choices for how many connections of a tile are colored."""
    ends: tuple[tuple[int, int], ...] = ((1, 0), (1, 0), (1, 0), (0, 1), (0, 1), (0, 1), (1, 1))
    """The choices of heads and tails for a segment that stops."""
    knob_chance: float = 0.15
    sizes: tuple[int, ...] = (1, 1, 1, 2, 2, 2, 3, 4)
    """The choices for how many connections a segment joins."""
    in_pairs: bool = False
    """Whether to paint both connections of a long side before any other."""
    misfit_chance: float = 0
    """How often a tile is blue all round, so that it fits only its like."""
    slow_start: bool = False
    """Whether the first hand is all misfits, in a game with no tile to spare."""


_STYLES = (
    _Style("RYG", 0.1, (1, 2, 3, 4)),  # Like the box.
    _Style("R", 0.25, (1, 1, 2, 2, 3)),  # Many dragons, among tigers.
    _Style("RG", 0.2, (1, 2, 2, 3)),
    _Style("RYG", 0.05, (1, 1, 2), knob_chance=0),  # Dragons of every color, and ties.
    _Style("G", 0.05, (2, 3, 4, 5, 6)),  # Doubles, triples, branches and loops.
    _Style("Y", 0.1, (1, 2, 3), ends=((1, 0), (1, 0), (2, 0), (0, 1))),  # Dragons with no tail.
    _Style("RYG", 0.15, (5, 6, 6, 6, 6), knob_chance=0.6),  # Knobs that matter.
    _Style("R", 0.15, (2, 2, 4), sizes=(1, 1, 2), in_pairs=True),  # Two dragons at once.
    _Style("RG", 0.1, (1, 2), misfit_chance=0.3),  # Passes, and games blocked near the end.
    _Style("R", 0, (1, 2), knob_chance=0, misfit_chance=0.4),
    _Style("RRRRB", 0.05, (1, 2), knob_chance=0, slow_start=True),  # Hands that run out early.
    _Style("R", 0.25, (1,), knob_chance=0),  # Short dragons, closed beside tigers.
    _Style("RG", 0, (1, 1, 2), knob_chance=0, sizes=(1, 2)),  # Ties, and dragons to break them.
)
_LONG_SIDES = (0, 1, 3, 4), (3, 4, 0, 1)
_EXTRA_TILES = (0, 1, 2, 3, 5, 8, 8, 12, 12, 16, 24)
_SPARE_END_CHANCE = 0.15


def sample_tiles(at_least: int, rng: Random) -> list[Tile]:
    style = rng.choice(_STYLES)
    count = at_least + (0 if style.slow_start else rng.choice(_EXTRA_TILES))
    signs = ("+", "-") if rng.random() < style.knob_chance else ("",)
    return [_tile(number, style, signs, rng) for number in range(1, count + 1)]


def tiles_for_a_tie(rng: Random) -> list[Tile]:
    """The ends of two red and two green dragons, and a few pieces to lengthen them."""
    pieces = [(color, size) for color in "RG" for size in (1, 1, 1, 1, *[2] * rng.randint(1, 3))]
    rng.shuffle(pieces)
    styles = (_Style(color, 0, (size,), ((1, 1),), sizes=(size,)) for color, size in pieces)
    return [_tile(number, style, ("",), rng) for number, style in enumerate(styles, 1)]


def _tile(number: int, style: _Style, signs: tuple[str, ...], rng: Random) -> Tile:
    if rng.random() < style.misfit_chance or (style.slow_start and number <= HAND_SIZE):
        return Tile(f"M{number}", ("B" + signs[0],) * 6, (Segment(tuple(range(6))),))
    tiger = rng.random() < style.tiger_chance
    order = rng.choice(_LONG_SIDES) if style.in_pairs else rng.sample(range(6), 6)
    free = [] if tiger else order[: rng.choice(style.painted)]
    colors = [BLANK] * 6
    segments = []
    while free:
        size = rng.choice(style.sizes)
        joined, free = tuple(sorted(free[:size])), free[size:]
        stops = len(joined) == 1 or rng.random() < _SPARE_END_CHANCE
        segments.append(Segment(joined, *(rng.choice(style.ends) if stops else (0, 0))))
        color = rng.choice(style.colors)
        for connection in joined:
            colors[connection] = color
    edges = tuple(color + rng.choice(signs) for color in colors)
    return Tile(f"{'T' if tiger else 'D'}{number}", edges, tuple(segments), tiger)
