"""The four corners of an outline that may have knobs, sockets and curved sides."""

from functools import cache
from itertools import combinations

import cv2
import numpy as np

from tabletop.solver.dragon.photo.geometry import (
    Array,
    cross,
    lengths,
    meeting_point,
    resample,
    signed_area,
)

_POINTS = 200
_MOST_CANDIDATES = 14


def rough_corners(outline: Array) -> tuple[Array, float] | None:
    """The four convex points that best form a rectangle, and how badly they do: 0 is perfect.

    At a true corner the outline leaves along the rectangle's sides; at a knob's tip it does not.
    """
    curve = resample(outline, _POINTS, closed=True)
    ahead = _unit(np.roll(curve, -6, axis=0) - np.roll(curve, -1, axis=0))
    behind = _unit(np.roll(curve, 1, axis=0) - np.roll(curve, 6, axis=0))
    turn = _angle(curve - np.roll(curve, 4, axis=0), np.roll(curve, -4, axis=0) - curve)
    nearby = np.max([np.roll(turn, step) for step in range(-3, 4)], axis=0)
    peaks = np.flatnonzero((turn >= nearby) & (turn > 0.55))
    peaks = np.sort(peaks[np.argsort(-turn[peaks])[:_MOST_CANDIDATES]])
    if len(peaks) < 4:
        return None
    chosen = peaks[_choices(len(peaks))]
    quads = curve[chosen]
    leaving = np.roll(quads, -1, axis=1) - quads
    arriving = np.roll(leaving, 1, axis=1)
    skew = np.abs(_angle(arriving, leaving) - np.pi / 2).mean(1)
    astray = np.abs(_angle(leaving, ahead[chosen])) + np.abs(_angle(arriving, behind[chosen]))
    share = np.maximum(signed_area(quads), 1e-9) / signed_area(curve)
    misfit = skew + astray.mean(1) / 2 + np.maximum(np.abs(np.log(share)) - 0.15, 0)
    best = int(misfit.argmin())
    return quads[best], float(misfit[best])


def exact_corners(outline: Array, quad: Array, cell: float) -> Array:
    """Corners where the sides' lines meet, since the corners themselves are rounded or blurred."""
    leaving, arriving = [], []
    for start, end in zip(quad, np.roll(quad, -1, axis=0), strict=True):
        length = float(lengths(end - start))
        along = (outline - start) @ (end - start) / length
        across = cross((end - start) / length, outline - start)
        near = (np.abs(across) < 0.09 * cell) & (along > 0.06 * cell)
        near &= along < length - 0.06 * cell
        whole = _line(outline[near], np.array([start, end]))
        off_line = np.abs(cross(_unit(whole[1] - whole[0]), outline[near] - whole[0]))
        is_straight = near.sum() > 8 and np.quantile(off_line, 0.7) < 0.012 * cell
        first, last = near & (along < 0.24 * cell), near & (along > length - 0.24 * cell)
        leaving.append(whole if is_straight else _line(outline[first], whole))
        arriving.append(whole if is_straight else _line(outline[last], whole))
    corners = meeting_point(np.roll(arriving, 1, axis=0), np.array(leaving))
    return np.where(lengths(corners - quad)[:, None] < 0.14 * cell, corners, quad)


def _line(points: Array, otherwise: Array) -> Array:
    """Two points of the line through most of `points`."""
    if len(points) < 4:
        return otherwise
    fit = cv2.fitLine(points.astype(np.float32), cv2.DIST_L1, 0, 0.01, 0.01).ravel().astype(float)
    return np.array([fit[2:], fit[2:] + fit[:2]])


@cache
def _choices(count: int) -> Array:
    return np.array(list(combinations(range(count), 4)))


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(lengths(vectors), 1e-9)[..., None])


def _angle(first: Array, second: Array) -> Array:
    return np.asarray(np.arctan2(cross(first, second), (first * second).sum(-1)))
