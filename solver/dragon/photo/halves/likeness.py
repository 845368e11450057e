"""How unlike the half-pictures at two edges are, by measures that fail in different ways."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from scipy.ndimage import maximum_filter

from tabletop.solver.dragon.photo.geometry import Array, lengths, to_lab
from tabletop.solver.dragon.photo.pieces import CELL, Piece

_DIRECTIONS = 8
_SHIFT = 0.1
"""How far, in sides, two prints of one half-picture may lie apart."""


def edge_views(pieces: Sequence[Piece]) -> Array:
    """Each piece's face four times, with each of its edges in turn at the top."""
    return np.array([np.rot90(piece.face, turn) for piece in pieces for turn in range(4)])


def unlikeness(pieces: Sequence[Piece], checkpoint: Callable[[], None]) -> Array:
    """For each measure, the squared distance between every two edges: about 1 if unrelated."""
    labs = [to_lab(view[: CELL // 2]) for view in edge_views(pieces)]
    colors = np.array([cv2.GaussianBlur(_resized(lab, 40), (0, 0), 0.6) for lab in labs])
    window = _window(40)
    tint = (colors[..., 1:] * window[..., None]).sum((1, 2)) / window.sum()
    measures = []
    for maps, floor in (
        (colors * np.array([0.7, 1, 1], np.float32), 2.0),
        (np.array([_slopes(lab) for lab in labs]), 0.02),
        (np.array([_detail(lab) for lab in labs]), 0.05),
        (np.array([_ridges(lab) for lab in labs]), 0.02),
    ):
        measure = _decorrelation(maps, floor, checkpoint)
        measure = measure / max(measure.mean(), 0.2) + lengths(tint[:, None] - tint) / 80
        np.fill_diagonal(measure, 0)
        measures.append(measure / max(float(np.quantile(measure, 0.7)), 0.5))
    return np.array(measures)


def _resized(half: Array, side: int) -> Array:
    return cv2.resize(half, (side, side // 2), interpolation=cv2.INTER_AREA)


def _window(side: int) -> Array:
    """A half-ellipse beside the edge, without the edge's own spoiled rim."""
    y, x = (np.mgrid[: side // 2, :side] + 0.5) / side
    radius = np.hypot((x - 0.5) / 0.36, y / 0.42)
    return np.asarray(np.clip(2.5 * (1 - radius), 0, 1) * np.clip((y - 0.02) / 0.04, 0, 1))


def _slopes(lab: Array) -> Array:
    """Maps of the gradient in eight directions, as in a dense SIFT or HOG descriptor."""
    smooth = cv2.GaussianBlur(lab, (0, 0), 1.0)
    dx, dy = (cv2.Sobel(smooth, -1, order, 1 - order, scale=1 / 8) for order in (1, 0))
    strength = np.hypot(lengths(dx), lengths(dy))
    strength[: CELL // 40] = 0
    # Dividing by the strength nearby keeps the pattern under glare, which takes the contrast.
    strength /= cv2.GaussianBlur(strength, (0, 0), 10) + 1.0
    heading = np.arctan2(dy[..., 0], dx[..., 0])
    maps = [
        _resized(strength * np.maximum(np.cos(heading - 2 * np.pi * k / _DIRECTIONS), 0) ** 3, 40)
        for k in range(_DIRECTIONS)
    ]
    return np.asarray(np.sqrt(cv2.GaussianBlur(np.dstack(maps), (0, 0), 0.8)))


def _detail(lab: Array) -> Array:
    """Fine lightness, which tells apart two halves of one shape, such as those of a round badge."""
    lightness = _resized(lab, 80)[..., 0]
    lightness[:2] = lightness[2]
    band = cv2.GaussianBlur(lightness, (0, 0), 0.7) - cv2.GaussianBlur(lightness, (0, 0), 2.5)
    return np.asarray(band / (np.sqrt(cv2.GaussianBlur(band * band, (0, 0), 5)) + 1.5))[..., None]


def _ridges(lab: Array) -> Array:
    """Spots and strokes, from the Hessian of lightness. They carry a line drawing."""
    lightness = _resized(lab, 64)[..., 0]
    lightness[:2] = lightness[2]
    smooth = cv2.GaussianBlur(lightness, (0, 0), 1.5)
    xx, yy, xy = (cv2.Sobel(smooth, -1, *orders) for orders in ((2, 0), (0, 2), (1, 1)))
    mean, half = (xx + yy) / 2, (xx - yy) / 2
    stroke = np.hypot(half, xy)
    usual = cv2.GaussianBlur(stroke, (0, 0), 8) + 1
    kinds = (4 * (mean - stroke), 4 * (-mean - stroke), half, xy, -half, -xy)
    maps = [cv2.GaussianBlur(np.maximum(kind, 0) / usual, (0, 0), 2) for kind in kinds]
    return np.dstack([_resized(one, 32) for one in maps])


def _decorrelation(maps: Array, floor: float, checkpoint: Callable[[], None]) -> Array:
    """One less the weighted correlation, at the best shift. Maps fainter than `floor` are alike.

    Each of six blocks may shift a pixel further, which forgives a slight turn or stretch.
    """
    count, side = len(maps), maps.shape[2]
    window, reach = _window(side), round(_SHIFT * side)
    y, x = np.nonzero(window)
    block = 3 * (y > 0.18 * side) + np.digitize(x / side, (0.41, 0.59))
    y, x = (axis[np.argsort(block, kind="stable")] for axis in (y, x))
    stops = np.cumsum(np.bincount(block)) * maps.shape[3]
    weights = (window[y, x] / window.sum()).astype(np.float32)
    padded = np.pad(maps, ((0, 0), (reach, reach), (reach, reach), (0, 0)), mode="edge")

    def blocks(dx: int, dy: int) -> list[Array]:
        checkpoint()
        part = padded[:, y + reach + dy, x + reach + dx]
        rows = ((part - (weights @ part)[:, None]) * np.sqrt(weights)[:, None]).reshape(count, -1)
        rows = np.hstack([rows, np.full((count, 1), floor, np.float32)])
        return np.split(rows / lengths(rows)[:, None], stops[:-1], axis=1)

    still, shifts = blocks(0, 0), range(-reach, reach + 1)
    products = np.array(
        [
            [[a @ b.T for a, b in zip(still, blocks(dx, dy), strict=True)] for dx in shifts]
            for dy in shifts
        ]
    )
    loose = (maximum_filter(products, (3, 3, 1, 1, 1)).sum(2) + products.sum(2)) / 2
    price = 0.04 * np.add.outer(*[np.square(np.array(shifts) / reach)] * 2)
    best = (loose - price[..., None, None]).max((0, 1))
    return np.asarray(1 - (best + best.T) / 2).clip(0)
