"""What each connection of each piece shows: its curve, and the colors just inside it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from tabletop.solver.dragon.photo.geometry import (
    Array,
    cross,
    filled,
    lengths,
    outward_normals,
    resample,
    sample,
    to_lab,
)
from tabletop.solver.dragon.photo.pieces import CELL, Piece

POINTS = 48
_SPOILED = 0.024
"""The depth, in cells, to which the cut and the blur have spoiled the print."""
_DEPTHS = (0.032, 0.065)
_KNOB = 0.08
"""How far a curve must stand out from its chord to be a knob or a socket."""


@dataclass(frozen=True)
class Edges:
    """Connection `c` of piece `p` is row `p * sides + c`. Points run clockwise round the piece."""

    sides: int
    curves: Array
    """Each point's place along the chord and its height above it, in cells."""
    near: Array
    """The Lab color at each point, as close to the cut as it is sound."""
    far: Array
    """The same a little deeper."""
    spans: Array
    """The length of each chord in the photo."""

    @property
    def signs(self) -> Array:
        """1 for a knob, -1 for a socket, and 0 for neither."""
        heights = self.curves[..., 1]
        up, down = heights.max(1), -heights.min(1)
        lopsided = (np.maximum(up, down) > _KNOB) & (np.abs(up - down) > 0.4 * np.maximum(up, down))
        return np.asarray(np.where(lopsided, np.sign(up - down), 0), int)

    @property
    def flat(self) -> Array:
        return np.asarray(np.abs(self.curves[..., 1]).max(1) < 0.06)


def read_edges(pieces: Sequence[Piece]) -> Edges:
    kerf = _kerf(pieces)
    read = zip(*(_read(piece, kerf) for piece in pieces), strict=True)
    curves, near, far, beyond, spans = map(np.concatenate, read)
    return Edges(2 * pieces[0].cells + 2, curves, _unmixed(near, far, beyond), far, spans)


def _unmixed(near: Array, far: Array, beyond: Array) -> Array:
    """Take out the share of the table's color that blur has mixed in, found by regression."""
    change, contrast = near - far, beyond - far
    weights = 1 / (1 + (lengths(change) / (2 * np.median(lengths(change)) + 0.1)) ** 2)[..., None]
    share = (weights * change * contrast).sum((0, 1)) / (weights * contrast**2 + 1).sum((0, 1))
    return np.asarray(near - np.clip(share, 0, 0.2) * contrast)


def _ends(corners: Array, cells: int) -> Array:
    """Where each connection begins."""
    if cells == 1:
        return corners
    a, b, c, d = corners
    return np.array([a, (a + b) / 2, b, c, (c + d) / 2, d])


def _split(outline: Array, ends: Array) -> list[Array]:
    starts = lengths(outline[:, None] - ends).argmin(0)
    counts = np.maximum((np.roll(starts, -1) - starts) % len(outline), 1) + 1
    return [np.roll(outline, -s, axis=0)[:count] for s, count in zip(starts, counts, strict=True)]


def _kerf(pieces: Sequence[Piece]) -> float:
    """The width, in cells, that each side of a cut has lost.

    It makes sockets larger than knobs. With no knobs, it makes a domino more than twice as long
    as it is wide.
    """
    areas, arcs = [], []
    for piece in pieces:
        ends = _ends(piece.frame, piece.cells)
        parts = _split(piece.outline, ends)
        for part, start, end in zip(parts, ends, np.roll(ends, -1, axis=0), strict=True):
            curve = (np.vstack([resample(part, POINTS), end]) - start) / CELL
            areas.append(cross(curve[:-1], curve[1:]).sum() / 2)
            arcs.append(lengths(np.diff(curve, axis=0)).sum() - 1)
    area = np.array(areas)
    knobs, sockets = area > 0.015, area < -0.015
    if min(knobs.sum(), sockets.sum()) >= 4:
        lost = -np.median(area[sockets]) - np.median(area[knobs])
        return float(np.clip(lost / (2 * np.median(np.array(arcs)[knobs | sockets])), 0, 0.03))
    if pieces[0].cells == 1:
        return 0.005
    sides = np.array([lengths(np.roll(p.corners, -1, axis=0) - p.corners) for p in pieces])
    aspect = float(np.median(sides[:, ::2].sum(1) / sides[:, 1::2].sum(1)))
    return float(np.clip((aspect - 2) / 2, 0, 0.03))


def _read(piece: Piece, kerf: float) -> tuple[Array, ...]:
    middle, extent = piece.frame.mean(0), np.array([piece.cells, 1])
    uncut = middle + (piece.frame - middle) * extent / (extent - 2 * kerf)
    ends = _ends(uncut, piece.cells)
    outline = gaussian_filter1d(piece.outline, 1.0, axis=0, mode="wrap")
    grown = outline + kerf * CELL * outward_normals(outline)
    # Rounded corners would shift all the points between them, so each curve ends at its chord's.
    curves = []
    for part, start, end in zip(_split(grown, ends), ends, np.roll(ends, -1, axis=0), strict=True):
        clear = np.minimum(lengths(part - start), lengths(part - end)) > 0.08 * CELL
        curves.append(resample(np.vstack([start, part[clear], end]), 2 * POINTS + 1)[1::2])
    points = np.array(curves)
    along = np.gradient(gaussian_filter1d(points, 0.7, axis=1, mode="nearest"), axis=1)
    inward = along[..., ::-1] * (-1, 1) / np.maximum(lengths(along), 1e-9)[..., None]
    colors = _sound_colors(piece)
    beyond = sample(cv2.blur(to_lab(piece.image), (3, 3)), points + (kerf - 0.025) * CELL * inward)
    near, far = (sample(colors, points + (kerf + depth) * CELL * inward) for depth in _DEPTHS)

    chords = (np.roll(ends, -1, axis=0) - ends)[:, None]
    offsets = (points - ends[:, None]) / lengths(chords)[..., None] ** 2
    shapes = np.stack([(offsets * chords).sum(-1), cross(offsets, chords)], axis=-1)
    seen = _ends(piece.corners, piece.cells)
    return shapes, near, far, beyond, lengths(np.roll(seen, -1, axis=0) - seen)


def _sound_colors(piece: Piece) -> Array:
    """The piece in Lab, smoothed by normalized convolution so that no table leaks in."""
    depth = cv2.distanceTransform(filled(piece.outline, piece.image.shape), cv2.DIST_L2, 5)
    sound = (depth > _SPOILED * CELL + 0.5).astype(np.float32)[..., None]
    weighted = np.dstack([to_lab(piece.image) * sound, sound])
    smooth = cv2.GaussianBlur(weighted, (0, 0), 1.4) + 0.01 * cv2.blur(weighted, (13, 13))
    return np.asarray(smooth[..., :3] / (smooth[..., 3:] + 1e-9))
