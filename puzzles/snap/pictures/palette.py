"""A color for each label, the same in the terminal and in SVG."""

import colorsys
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tabletop.puzzles.snap.components.labels import COLOR_NAMES
from tabletop.puzzles.snap.components.tiles import BLANK, Tile, color_of, opposite
from tabletop.puzzles.snap.rules.puzzle import Puzzle

_INKS = {
    "red": "#d93a32",
    "yellow": "#f4c20d",
    "green": "#2e9e5b",
    "blue": "#3576d8",
    "orange": "#f58a1f",
    "purple": "#8548b5",
    "cyan": "#35c4d7",
    "magenta": "#e04fb0",
    "brown": "#96613a",
    "lime": "#a9d837",
    "violet": "#b9a2f2",
    "silver": "#aab2ba",
}
_UNTYPED = "?"
_GOLDEN_TURN = 0.381966


@dataclass(frozen=True)
class Paint:
    fill: str
    number: int
    """Its place in the palette, which picks a pattern for those who cannot tell it by hue."""

    @property
    def text(self) -> str:
        """Black or white, whichever reads on it."""
        red, green, blue = bytes.fromhex(self.fill[1:])
        return "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else "#ffffff"


_BORDER = Paint("#5b616b", 0)


class Palette:
    """Labels that meet share a color. One that names a color, or is its letter, has that color."""

    def __init__(
        self,
        tiles: Iterable[Tile],
        mate: Callable[[str], str] = opposite,
        border: str | None = None,
    ) -> None:
        labels = {label for tile in tiles for label in tile.edges if color_of(label) != BLANK}
        labels.discard(_UNTYPED)
        pair = {label: color_of(min(label, mate(label))) for label in labels}
        names = list(_INKS)
        paints: dict[str, Paint] = {}
        unnamed = []
        for key in sorted(set(pair.values()), key=lambda key: (len(key), key)):
            name = _color_name(key)
            if name in names:
                names.remove(name)
                paints[key] = Paint(_INKS[name], list(_INKS).index(name))
            elif key == border:
                paints[key] = _BORDER
            else:
                unnamed.append(key)
        for number, key in enumerate(unnamed):
            paints[key] = Paint(_INKS[names[number]] if names[number:] else _hue(number), number)
        self._paints = {label: paints[key] for label, key in pair.items()}

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Palette":
        return cls(puzzle.tiles, puzzle.mate, puzzle.border)

    def __getitem__(self, label: str) -> Paint | None:
        """None for a blank, and for an edge that is not typed yet."""
        return self._paints.get(label)


def _color_name(key: str) -> str:
    """The color that `red`, `R`, or a half such as `RH` or `R/T` may stand for."""
    if key.casefold() in _INKS:
        return key.casefold()
    return COLOR_NAMES.get(key[0].upper(), "") if len(key.replace("/", "")) <= 2 else ""


def _hue(number: int) -> str:
    channels = colorsys.hls_to_rgb(number * _GOLDEN_TURN % 1, (0.82, 0.34, 0.68)[number % 3], 0.55)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
