"""The tiles are equal squares on one plane, which corrects a side that took the wrong line."""

import numpy as np
from scipy.optimize import least_squares

from tabletop.solver.dragon.photo.finding.lines import Lines, Square
from tabletop.solver.dragon.photo.geometry import (
    UNIT_SQUARE,
    Array,
    cross,
    lengths,
    project,
    side_lengths,
)

_TOLERANCE = 0.025


def made_equal(lines: Lines, squares: list[Square]) -> list[Square]:
    """The squares, with each that is out of true replaced by a true one on good enough lines."""
    if len(squares) < 4:
        return squares
    to_plane = _rectification(np.array([square.quad for square in squares]))
    return [_trued(lines, square, to_plane) for square in squares]


def _errors(quads: Array) -> Array:
    diagonals = lengths(quads[..., :2, :] - quads[..., 2:, :]) / np.sqrt(2)
    return np.asarray(np.concatenate([side_lengths(quads), diagonals], axis=-1) - 1)


def _rectification(quads: Array) -> Array:
    """The homography that makes most quads unit squares, by robust least squares."""
    size, (x, y) = np.median(side_lengths(quads)), quads.mean((0, 1))
    centered = np.array([[1, 0, -x], [0, 1, -y], [0, 0, size]]) / size

    def matrix(p: Array) -> Array:
        return np.asarray(np.array([[p[0], p[1], 0], [0, p[2], 0], [p[3], p[4], 1]]) @ centered)

    def errors(p: Array) -> Array:
        return _errors(project(matrix(p), quads)).ravel()

    fit = least_squares(errors, np.array([1.0, 0, 1, 0, 0]), loss="cauchy", f_scale=0.01)
    return matrix(fit.x)


def _trued(lines: Lines, square: Square, to_plane: Array) -> Square:
    flat = project(to_plane, square.quad)
    if np.abs(_errors(flat)).max() < _TOLERANCE:
        return square
    back, tries = np.linalg.inv(to_plane), []
    for first in range(4):
        start, end = flat[first], flat[(first + 1) % 4]
        along = (end - start) / lengths(end - start)
        frame = np.array([along, [-along[1], along[0]]])
        for anchor in (start, end - along):
            quad = project(back, np.roll(anchor + UNIT_SQUARE @ frame, first, axis=0))
            if cross(quad[1] - quad[0], quad[2] - quad[1]) > 0:
                tries.append(lines.settle(quad, 2))
    best = max(tries, key=lambda tried: tried.score, default=square)
    return best if best.score > 0.72 * square.score else square
