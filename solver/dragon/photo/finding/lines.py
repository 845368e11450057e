"""Squares by their four straight sides. This needs no visible table, so tiles may touch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from tabletop.solver.dragon.photo.geometry import (
    UNIT_SQUARE,
    Array,
    homography,
    is_convex,
    lengths,
    meeting_point,
    project,
    rescaled,
    shrunk,
    side_lengths,
    signed_area,
    to_lab,
)

_SCAN_SIZE = 400
_SMALLEST_SIDE = 26
_SIZE_STEP = 1.07
_ANGLE_STEP = 3
_KEPT_OF_A_SIZE = 14
_FRAME_EVIDENCE = 0.5
"""What the photo's own frame counts for, since tiles may fill it."""
_RUN = 9
_SPAN = 96
_MARGIN = 14


@dataclass(frozen=True, eq=False)
class Square:
    quad: Array
    score: float
    """How well its sides lie on lines, from 0 to 1."""

    @cached_property
    def size(self) -> float:
        return float(np.sqrt(abs(signed_area(self.quad))))

    @property
    def center(self) -> Array:
        return np.asarray(self.quad.mean(0))


class Lines:
    """A photo at several scales, to look for straight lines in."""

    def __init__(self, photo: Array) -> None:
        self.height, self.width = photo.shape[:2]
        self.frame = UNIT_SQUARE * (self.width, self.height) - 0.5
        self._levels: list[tuple[Array, float]] = []
        image = photo
        for longest in (1600, 1130, 800, 565, _SCAN_SIZE, 280, 200, 140):
            image, _ = shrunk(image, longest)
            factor = max(image.shape[:2]) / max(photo.shape[:2])
            # The fourth channel tells the photo from what lies outside it after a warp.
            self._levels.append((np.dstack([to_lab(image), np.ones_like(image[..., 0])]), factor))

    def scan(self, checkpoint: Callable[[], None]) -> list[Array]:
        """The likeliest quads of each size, from a search of every place, size and angle."""
        image, factor = self._levels[4]
        sizes = int(np.log(max(min(image.shape[:2]) / _SMALLEST_SIDE, 1)) / np.log(_SIZE_STEP))
        halves = sorted({round(_SMALLEST_SIDE / 2 * _SIZE_STEP**step) for step in range(sizes + 1)})
        found: dict[int, list[tuple[float, Array]]] = {half: [] for half in halves}
        for angle in range(0, 90, _ANGLE_STEP):
            checkpoint()
            turn, size = _turning(image.shape, angle)
            level, plumb = _evidence(cv2.warpAffine(image, turn[:2], size))
            level = np.maximum(level[::2], level[1::2])
            plumb = np.maximum(plumb[:, ::2], plumb[:, 1::2])
            level, plumb = (level[:, ::2] + level[:, 1::2]) / 2, (plumb[::2] + plumb[1::2]) / 2
            back = np.linalg.inv(turn)
            for half in halves:
                scores, corners = _best_squares(level, plumb, half)
                if len(scores):
                    quads = project(back, 2 * (corners[:, None] + half * UNIT_SQUARE) + 0.5)
                    found[half] += zip(scores, quads, strict=True)
        return [rescaled(quad, 1 / factor) for half in halves for quad in _apart(found[half], half)]

    def settle(self, quad: Array, reach: int = 9, *, peel: int = 0) -> Square:
        """Move each side's ends by up to `reach` 96ths of a side, onto the best line.

        With `peel`, the innermost good line within that many 96ths is taken instead: one further
        out is a shadow, the card's thickness, a neighbor's side or the edge of a mat.
        """
        size = float(np.sqrt(abs(signed_area(quad))))
        image, factor = min(self._levels, key=lambda level: abs(np.log(level[1] * size / _SPAN)))
        target = UNIT_SQUARE * _SPAN + _MARGIN
        extent = (_SPAN + 2 * _MARGIN + 1,) * 2
        warped = cv2.warpPerspective(image, homography(rescaled(quad, factor), target), extent)
        level, plumb = _evidence(warped, sharpen=True)
        depth = max(reach, peel)
        ends, paths = _paths(reach, depth)
        rows, along = slice(_MARGIN - reach, _MARGIN + depth + 1), slice(_MARGIN, _MARGIN + _SPAN)
        views = [level, np.rot90(plumb), np.rot90(level, 2), np.rot90(plumb, 3)]
        support = np.stack([view[rows, along].ravel() for view in views]) @ paths
        if peel:
            best = np.array([_innermost(own, ends) for own in support])
        else:
            best = (support - 0.004 * np.abs(ends).sum(1)).argmax(1)
        steps = np.roll(UNIT_SQUARE, -1, axis=0) - UNIT_SQUARE
        inwards = np.roll(steps, -1, axis=0)
        sides = np.stack([target, np.roll(target, -1, axis=0)], axis=1)
        sides = sides + ends[best][:, :, None] * inwards[:, None]
        moved = project(homography(target, quad), meeting_point(np.roll(sides, 1, axis=0), sides))
        evidence = support[np.arange(4), best]
        if not is_convex(moved):
            return Square(quad, 0.0)
        score = (evidence.mean() + evidence.min()) / 2 - _unsquareness(moved)
        return Square(moved, float(score))


def _evidence(image: Array, *, sharpen: bool = False) -> tuple[Array, Array]:
    """For level and for plumb lines: a steady change across the line, and little along it."""
    lab, inside = np.ascontiguousarray(image[..., :3]), np.ascontiguousarray(image[..., 3])
    well_inside = cv2.erode(inside, np.ones((3, 3), np.uint8)) > 0.99
    dx, dy = (cv2.Sobel(lab, -1, order, 1 - order, scale=1 / 8) for order in (1, 0))
    maps = []
    for across, along, order in ((dy, dx, 0), (dx, dy, 1)):
        window = (1, _RUN) if order else (_RUN, 1)
        step = _magnitude(cv2.blur(across, window))
        evidence = step / (step + 1.5 * cv2.blur(_magnitude(along), window) + 0.7)
        if sharpen:
            crest = cv2.dilate(step, np.ones((1, 3) if order else (3, 1), np.uint8))
            evidence *= 0.8 + 0.2 * (step / (crest + 1e-6)) ** 2
        frame = np.abs(cv2.Sobel(inside, -1, order, 1 - order, scale=_FRAME_EVIDENCE / 4))
        maps.append(np.where(well_inside, evidence, frame))
    return maps[0], maps[1]


def _magnitude(vectors: Array) -> Array:
    return cv2.sqrt(cv2.transform(vectors * vectors, np.ones((1, 3), np.float32)))


def _turning(shape: tuple[int, ...], angle: float) -> tuple[Array, tuple[int, int]]:
    """The rotation onto a canvas that holds the whole image, and the canvas's even size."""
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), angle, 1), [0, 0, 1]])
    corners = project(turn, UNIT_SQUARE * shape[1::-1])
    turn[:2, 2] = 4 - np.round(corners.min(0))
    width, height = (np.ptp(corners, axis=0) // 2 * 2 + 10).astype(int)
    return turn, (int(width), int(height))


def _best_squares(level: Array, plumb: Array, side: int) -> tuple[Array, Array]:
    """The scores and top left corners of the best upright squares of one size."""
    slack = 2 * round(0.03 * side) + 1
    rows = cv2.blur(level, (side, 1), anchor=(0, 0), borderType=cv2.BORDER_CONSTANT)
    columns = cv2.blur(plumb, (1, side), anchor=(0, 0), borderType=cv2.BORDER_CONSTANT)
    rows = cv2.dilate(rows, np.ones((slack, 1), np.uint8))
    columns = cv2.dilate(columns, np.ones((1, slack), np.uint8))
    top, bottom = rows[:-side, :-side], rows[side:, :-side]
    left, right = columns[:-side, :-side], columns[:-side, side:]
    if not top.size:
        return np.zeros(0), np.zeros((0, 2))
    weakest = np.minimum(np.minimum(top, bottom), np.minimum(left, right))
    score = (top + bottom + left + right) / 8 + weakest / 2
    peaks = (score >= cv2.dilate(score, np.ones((7, 7), np.uint8))) & (score > 0.22)
    y, x = np.divmod(np.flatnonzero(peaks), score.shape[1])
    best = np.argsort(-score[y, x])[: 2 * _KEPT_OF_A_SIZE]
    return score[y, x][best], np.stack([x, y], axis=1)[best]


def _apart(found: list[tuple[float, Array]], half: int) -> list[Array]:
    """Non-maximum suppression. Few large squares fit in a photo, and so few are kept."""
    if not found:
        return []
    quads = np.array([quad for _, quad in sorted(found, key=lambda entry: -entry[0])])
    kept: list[Array] = []
    while len(quads) and len(kept) < np.clip(_KEPT_OF_A_SIZE * (50 / half) ** 2, 2, 14):
        kept.append(quads[0])
        quads = quads[lengths(quads.mean(1) - quads[0].mean(0)) > 0.6 * half]
    return kept


@cache
def _paths(outward: int, inward: int) -> tuple[Array, Array]:
    """Every pair of end offsets, and the matrix that averages a strip along each such line."""
    offsets = np.arange(-outward, inward + 1)
    ends = np.stack(np.meshgrid(offsets, offsets, indexing="ij"), axis=-1).reshape(-1, 2)
    heights = np.linspace(ends[:, 0], ends[:, 1], _SPAN)
    weights = np.maximum(1 - np.abs(offsets[:, None, None] - heights), 0) / _SPAN
    return ends, weights.reshape(-1, len(ends)).astype(np.float32)


def _innermost(support: Array, ends: Array) -> int:
    """The innermost line that is a local maximum of support, and nearly as good as the best."""
    grid = support.reshape(round(len(support) ** 0.5), -1)
    is_peak = support >= cv2.dilate(grid, np.ones((3, 3), np.uint8)).ravel()
    best = int(support.argmax())
    apart = ends - ends[best]
    # A line that crosses the best one only borrows its support.
    beside = (apart.min(1) >= 1) & (np.abs(apart[:, 0] - apart[:, 1]) <= 2 + 0.6 * apart.max(1))
    good = is_peak & beside & (support > max(0.7 * support[best], 0.52))
    return int(np.where(good, ends.sum(1) + 20 * support, -99).argmax()) if good.any() else best


def _unsquareness(quad: Array) -> float:
    sides = side_lengths(quad)
    diagonals = lengths(quad[:2] - quad[2:])
    stretch = abs(np.log((sides[0] + sides[2]) / (sides[1] + sides[3])))
    taper = np.abs(np.log(sides[:2] / sides[2:])).max()
    shear = abs(np.log(diagonals[0] / diagonals[1]))
    return float(np.maximum(np.array([stretch, taper, shear]) - (0.06, 0.05, 0.05), 0).sum())
