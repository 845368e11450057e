"""How much a set of squares looks like a set of tiles."""

from functools import cache

import numpy as np

from tabletop.solver.dragon.photo.finding.lines import Square
from tabletop.solver.dragon.photo.finding.table import frame_colors
from tabletop.solver.dragon.photo.geometry import (
    UNIT_SQUARE,
    Array,
    lengths,
    rescaled,
    shrunk,
    straightened,
    to_lab,
)

CHANCE = 0.36
"""The score that squares reach by accident, in a busy picture."""
_OUTLINED = 0.54
"""The usual score from which a set is taken for tiles on its lines alone."""
_THUMBNAIL = 32


class Judge:
    """Scores a set of squares by its lines, and by whether what is inside looks like tiles."""

    def __init__(self, photo: Array) -> None:
        self._image, self._factor = shrunk(photo, 640)
        self._thumbnail = cache(self._straightened)
        like_frame = frame_colors(self._image)
        self._like_table = cache(lambda square: like_frame(self._thumbnail(square)))

    def thumbnails(self, squares: list[Square]) -> Array:
        return np.array([self._thumbnail(square) for square in squares])

    def _straightened(self, square: Square) -> Array:
        quad, target = rescaled(square.quad, self._factor), UNIT_SQUARE * (_THUMBNAIL + 3) - 2
        return to_lab(straightened(self._image, quad, target, (_THUMBNAIL, _THUMBNAIL)))

    def printed(self, squares: list[Square]) -> list[Square]:
        """Without squares of bare table, such as the gaps between tiles or a cloth's checks."""
        if len(squares) < 3:
            return squares
        if sum(self._like_table(square) < 0.6 for square in squares) >= 4:
            squares = [square for square in squares if self._like_table(square) < 0.88]
        inner = self.thumbnails(squares)[:, 3:-3, 3:-3]
        contrast = lengths(inner.std(axis=(1, 2)))
        least = 0.25 * np.quantile(contrast, 0.7)
        return [square for square, own in zip(squares, contrast, strict=True) if own > least]

    def merit(self, squares: list[Square]) -> float:
        if not squares:
            return 0.0
        lines = sum(max(s.score - CHANCE + 0.08, 0.04) ** 1.5 * s.size for s in squares)
        score = float(np.median([square.score for square in squares]))
        thumbnails = self.thumbnails(squares)
        contrast = float(np.median(lengths(thumbnails[:, 3:-3, 3:-3].std(axis=(1, 2)))))
        count = len(squares)
        if count < 4:
            # A scan of a single tile has nothing but the frame for its sides.
            fills = squares[0].size * self._factor > 0.9 * max(self._image.shape[:2])
            return 0.1 * float(lines) if contrast > 5 and (score > 0.65 or fills) else 0.0
        is_square = round(count**0.5) ** 2 == count
        tidy = 1.0 if is_square else 0.9 if count in (5, 6, 12, 20) else 0.8
        lines *= 1 - 0.7 * float(np.mean([self._like_table(s) > 0.88 for s in squares]))
        repetition = _repetition(thumbnails)
        # The cuts of a finished puzzle may hardly show, but its half-pictures still repeat.
        if score < _OUTLINED and repetition < 0.7 - 1.2 * max(score - CHANCE, 0):
            return 0.0
        return lines * tidy * min(1, contrast / 10) * (0.25 + repetition)


def _repetition(thumbnails: Array) -> float:
    """How well each edge is matched on another tile, unless it is as like most other edges.

    Half-pictures repeat only if the squares are the tiles, and a checked cloth is all alike.
    """
    edges = np.stack([np.rot90(thumbnails, turn, (1, 2)) for turn in range(4)], axis=1)
    patches = edges[:, :, 1:11, 7:-7].reshape(4 * len(thumbnails), -1, 3)
    patches = (patches - patches.mean(1, keepdims=True)).reshape(len(patches), -1)
    patches /= lengths(patches)[:, None] + 20
    tile = np.arange(len(patches)) // 4
    alike = np.sort((patches @ patches.T)[tile[:, None] != tile].reshape(len(tile), -1), axis=1)
    best, usual = alike[:, -1].clip(0), alike[:, int(0.4 * alike.shape[1])]
    return float(np.mean(best**2) * min(1, np.mean(best - usual) / 0.15))
