"""Quadrilaterals and curves. A quad is four corners, clockwise on the screen, as a 4x2 array."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(matrix: Array, points: Array) -> Array:
    flat = np.asarray(points, float).reshape(-1, 1, 2)
    return cv2.perspectiveTransform(flat, matrix).reshape(np.shape(points))


def rescaled(points: Array, factor: float) -> Array:
    """Pixel centers, after the image is resized by `factor`."""
    return (points + 0.5) * factor - 0.5


def lengths(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)))


def cross(first: Array, second: Array) -> Array:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])


def side_lengths(quads: Array) -> Array:
    return lengths(np.roll(quads, -1, axis=-2) - quads)


def signed_area(polygons: Array) -> Array:
    """Positive for a polygon that runs clockwise on the screen."""
    return np.asarray(cross(polygons, np.roll(polygons, -1, axis=-2)).sum(-1) / 2)


def clockwise(polygon: Array) -> Array:
    return polygon if signed_area(polygon) > 0 else polygon[::-1]


def is_convex(quad: Array) -> bool:
    sides = np.roll(quad, -1, axis=0) - quad
    return bool((cross(sides, np.roll(sides, -1, axis=0)) > 0).all())


def overlap(first: Array, second: Array) -> float:
    """The area that two convex quads share, as a part of the smaller."""
    a, b = first.astype(np.float32), second.astype(np.float32)
    shared, _ = cv2.intersectConvexConvex(a, b)
    return float(shared / max(min(cv2.contourArea(a), cv2.contourArea(b)), 1e-9))


def upright(quad: Array, cells: int) -> Array:
    """The quad from the corner whose side points most nearly right; for a domino, a long side."""
    sides = np.roll(quad, -1, axis=0) - quad
    size = lengths(sides)
    first_long = int(size[1] + size[3] > size[0] + size[2])
    starts = range(4) if cells == 1 else (first_long, first_long + 2)
    return np.roll(quad, -max(starts, key=lambda start: sides[start, 0] / size[start]), axis=0)


def resample(curve: Array, count: int, *, closed: bool = False) -> Array:
    """Points at equal steps along a curve."""
    path = np.vstack([curve, curve[:1]]) if closed else curve
    walked = np.concatenate([[0], np.cumsum(lengths(np.diff(path, axis=0)))])
    stops = np.linspace(0, walked[-1], count, endpoint=not closed)
    return np.stack([np.interp(stops, walked, path[:, axis]) for axis in (0, 1)], axis=1)


def outward_normals(curve: Array, reach: int = 2) -> Array:
    """Unit normals of a closed clockwise curve."""
    along = np.roll(curve, -reach, axis=0) - np.roll(curve, reach, axis=0)
    along = along / np.maximum(lengths(along), 1e-9)[:, None]
    return np.stack([along[:, 1], -along[:, 0]], axis=1)


def meeting_point(first: Array, second: Array) -> Array:
    """Where two lines cross. Each is given by two of its points."""
    one, other = first[..., 1, :] - first[..., 0, :], second[..., 1, :] - second[..., 0, :]
    turn = cross(one, other)
    reach = cross(second[..., 0, :] - first[..., 0, :], other) / np.where(turn == 0, 1e-9, turn)
    return np.asarray(first[..., 0, :] + reach[..., None] * one)


def sample(image: Array, points: Array) -> Array:
    """The image's values at a two-dimensional array of points."""
    at = points.astype(np.float32)
    return cv2.remap(image, at[..., 0], at[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)


def shrunk(image: Array, longest: int) -> tuple[Array, float]:
    """The image with no side longer than `longest`, and the factor that it was resized by."""
    factor = longest / max(image.shape[:2])
    if factor >= 1:
        return image, 1.0
    size = [max(1, round(side * factor)) for side in image.shape[1::-1]]
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA), factor


def to_lab(rgb: Array) -> Array:
    """CIELAB in its own units, from RGB of 0 to 255."""
    return cv2.cvtColor(rgb.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)


def straightened(image: Array, quad: Array, target: Array, size: tuple[int, int]) -> Array:
    """The image warped so that `quad` lands on `target`, without aliasing where it shrinks."""
    matrix = homography(quad, target)
    shrink = float(np.sqrt(abs(signed_area(quad) / signed_area(target))))
    times = int(np.clip(np.ceil(shrink - 0.3), 1, 4))
    zoom = np.array([[times, 0, (times - 1) / 2], [0, times, (times - 1) / 2], [0, 0, 1]])
    large = (size[0] * times, size[1] * times)
    warped = cv2.warpPerspective(image, zoom @ matrix, large, borderMode=cv2.BORDER_REPLICATE)
    return warped if times == 1 else cv2.resize(warped, size, interpolation=cv2.INTER_AREA)


def filled(outline: Array, shape: tuple[int, ...]) -> Array:
    """The mask, 0 to 255, of a polygon with sub-pixel corners."""
    mask = np.zeros(shape[:2], np.uint8)
    cv2.fillPoly(mask, [np.round(outline * 16).astype(np.int32)], (255,), cv2.LINE_8, 4)
    return mask
