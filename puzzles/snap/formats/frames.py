"""The rectangles that a set of squares could fill, and the border that its labels would make."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

Size = tuple[int, int]
Edges = Sequence[Sequence[str]]
"""The four labels of each square, in any order."""

_FEWEST_FOR_A_NEAR_FRAME = 8


def rectangles(cells: int) -> Iterator[Size]:
    """Those with that many cells and the long side first, from the squarest."""
    return ((cells // side, side) for side in range(math.isqrt(cells), 0, -1) if not cells % side)


def squarest(cells: int) -> Size:
    return next(rectangles(cells))


def is_square(cells: int) -> bool:
    return math.isqrt(cells) ** 2 == cells


def fills_only_a_row(cells: int) -> bool:
    """Whether it is a prime, and more than anyone would lay in a row without saying so."""
    return cells > 3 and squarest(cells)[1] == 1


def framed_size(edges: Edges, label: str = "0") -> Size | None:
    """The rectangle whose corners and sides take just the tiles that show `label`."""
    shown = Counter(tile.count(label) for tile in edges)
    return next((size for size in rectangles(len(edges)) if shown == _frame(*size)), None)


def nearly_framed_size(edges: Edges, label: str = "0") -> Size | None:
    """The same, but for one tile that is missing, extra or mistyped."""
    if len(edges) < _FEWEST_FOR_A_NEAR_FRAME:
        return None
    shown = Counter(tile.count(label) for tile in edges)
    for cells in (len(edges) + 1, len(edges) - 1, len(edges)):
        for size in rectangles(cells):
            if (shown - _frame(*size)).total() <= 1 and (_frame(*size) - shown).total() <= 1:
                return size
    return None


def can_frame(edges: Edges, size: Size, label: str = "0") -> bool:
    """Whether the tiles hold a frame of that size, and some more of the same kinds."""
    shown = Counter(tile.count(label) for tile in edges)
    return min(size) > 1 and shown >= _frame(*size) and max(shown) == 2


def _frame(width: int, height: int) -> Counter[int]:
    """How many tiles have no edge on the rim, one, two and so on."""
    across, down = (
        Counter({2: 1} if side == 1 else {1: 2, 0: side - 2}) for side in (width, height)
    )
    frame: Counter[int] = Counter()
    for one, columns in across.items():
        for other, rows in down.items():
            frame[one + other] += columns * rows
    return +frame
