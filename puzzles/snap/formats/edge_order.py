"""Which of a square's four values is which side."""

from dataclasses import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.components.tiles import Tile

CLOCKWISE = "TRBL"

_COMPASS = "NESW"
_SIDE_WORDS = {"T": "top", "R": "right", "B": "bottom", "L": "left"}


def parse_edge_order(text: str) -> str:
    """Four sides in some order, by the initials of top, right, bottom and left, or the compass."""
    if (order := named_edge_order(text)) is None:
        raise InputError(f"an edge order is T, R, B and L, once each, not {quoted(text)}")
    return order


def named_edge_order(text: str) -> str | None:
    """The same, or None when the text is no edge order."""
    initials = "".join(text.upper().replace(",", " ").split())
    if sorted(initials) == sorted(_COMPASS):
        return initials.translate(str.maketrans(_COMPASS, CLOCKWISE))
    return initials if sorted(initials) == sorted(CLOCKWISE) else None


def reordered(tile: Tile, was: str, now: str) -> Tile:
    """A square that was read in one edge order, as it would be read in another."""
    typed = [tile.edges[CLOCKWISE.index(side)] for side in was]
    return replace(tile, edges=tuple(typed[now.index(side)] for side in CLOCKWISE))


def side_words(order: str) -> str:
    return ", ".join(_SIDE_WORDS[side] for side in order)
