"""A tile cut out of its photo and straightened."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from tabletop.solver.dragon.photo.finding.corners import exact_corners
from tabletop.solver.dragon.photo.geometry import (
    UNIT_SQUARE,
    Array,
    clockwise,
    filled,
    homography,
    lengths,
    outward_normals,
    project,
    resample,
    rescaled,
    sample,
    straightened,
    to_lab,
)

CELL = 128
"""Pixels on a side of a cell, in a straightened image."""
MARGIN = 64
"""Room around the cells, for knobs."""


@dataclass(frozen=True, eq=False)
class Piece:
    photo: int
    corners: Array
    """In the photo's pixels, clockwise from the tile's own top left."""
    cells: int
    image: Array
    """Straightened, with the unevenness of the light taken out."""
    outline: Array
    """Clockwise, in the pixels of `image`."""
    light: Array
    """The factor that the light was divided by at the tile's middle, for each color."""

    @property
    def frame(self) -> Array:
        return frame_of(self.cells)

    @property
    def face(self) -> Array:
        """The image of the cells alone."""
        return self.image[MARGIN:-MARGIN, MARGIN:-MARGIN]

    @property
    def center(self) -> Array:
        return project(homography(self.frame, self.corners), self.frame.mean(0))

    @property
    def angle(self) -> float:
        step = self.frame.mean(0) + np.array([[0, 0], [1, 0]])
        dx, dy = np.diff(project(homography(self.frame, self.corners), step), axis=0)[0]
        return float(np.degrees(np.arctan2(dy, dx)) % 360)

    @property
    def outline_in_photo(self) -> Array:
        return project(homography(self.frame, self.corners), self.outline)

    @cached_property
    def is_curved(self) -> bool:
        inside = [cv2.pointPolygonTest(_as_contour(self.frame), p, True) for p in self.outline[::4]]
        return bool(np.quantile(np.abs(inside), 0.95) > 0.06 * CELL)


@dataclass(frozen=True)
class Scene:
    """A decoded photo, which may be smaller than the file's by `factor`, and the light on it."""

    index: int
    image: Array
    factor: float
    light: Array

    def evenly_lit(self) -> "Scene":
        return replace(self, light=np.ones_like(self.light))

    def cut(self, quad: Array, cells: int, outline: Array | None = None) -> Piece:
        """The piece at `quad`, in this image's pixels. With no outline its sides are straight."""
        frame = frame_of(cells)
        image = self._straightened(quad, cells)
        if outline is None:
            outline = resample(frame, 120 * (cells + 1), closed=True)
        else:
            outline = project(homography(quad, frame), outline)
        steps = np.linspace(-0.5, np.array(image.shape[1::-1]) - 0.5, 13)[1::2]
        spots = project(homography(frame, quad), np.stack(np.meshgrid(*steps.T), axis=-1))
        light = sample(self.light, rescaled(spots, self.light.shape[1] / self.image.shape[1]))
        even = image / cv2.resize(light, image.shape[1::-1])
        even = np.clip(even + 0.5, 0, 255).astype(np.uint8)
        return Piece(self.index, rescaled(quad, 1 / self.factor), cells, even, outline, light[3, 3])

    def cut_closely(self, quad: Array, cells: int, outline: Array) -> Piece:
        """The same from a rough quad and outline, which are first fitted to the full image."""
        frame = frame_of(cells)
        back = homography(frame, quad)
        lab = to_lab(self._straightened(quad, cells))
        close = _without_spurs(project(homography(quad, frame), outline), lab.shape)
        for reach in (0.05, 0.025):
            close = _snapped(lab, close, reach * CELL)
        corners = exact_corners(close, frame, CELL)
        return self.cut(project(back, corners), cells, project(back, close))

    def trace(self, quad: Array, cells: int) -> Piece:
        """The piece at corners that a person gave, with its knobs found by GrabCut."""
        frame, image = frame_of(cells), self._straightened(quad, cells)
        body = filled(frame, image.shape)
        inside, outside = (cv2.distanceTransform(m, cv2.DIST_L2, 3) for m in (body, 255 - body))
        kinds = np.array([cv2.GC_BGD, cv2.GC_PR_BGD, cv2.GC_PR_FGD, cv2.GC_FGD], np.uint8)
        mask = kinds[np.digitize((inside - outside) / CELL, (-0.45, 0, 0.4))]
        cv2.setRNGSeed(0)
        models = np.zeros((1, 65)), np.zeros((1, 65))
        cv2.grabCut(image, mask, (0, 0, 0, 0), *models, 3, cv2.GC_INIT_WITH_MASK)
        outline = _snapped(to_lab(image), _outline_of(mask & 1), 0.04 * CELL)
        return self.cut(quad, cells, project(homography(frame, quad), outline))

    def _straightened(self, quad: Array, cells: int) -> Array:
        size = (cells * CELL + 2 * MARGIN, CELL + 2 * MARGIN)
        return straightened(self.image, quad, frame_of(cells), size)


def frame_of(cells: int) -> Array:
    """The corners of a tile in its straightened image."""
    return np.asarray(UNIT_SQUARE * (cells * CELL, CELL) + MARGIN - 0.5)


def _as_contour(points: Array) -> Array:
    return points.astype(np.float32).reshape(-1, 1, 2)


def _without_spurs(outline: Array, shape: tuple[int, ...]) -> Array:
    """A streak of the table's grain may have joined the tile. It is thinner than any knob."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (CELL // 14,) * 2)
    return _outline_of(cv2.morphologyEx(filled(outline, shape), cv2.MORPH_OPEN, disc))


def _outline_of(mask: Array) -> Array:
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return clockwise(max(contours, key=cv2.contourArea)[:, 0].astype(float))


def _snapped(lab: Array, outline: Array, reach: float) -> Array:
    """The outline moved along its normals to the steepest change of color.

    Lightness counts for little, since a shadow's edge is a change of lightness alone.
    """
    count = max(40, int(lengths(np.diff(outline, axis=0)).sum() / 1.5))
    curve = gaussian_filter1d(resample(outline, count, closed=True), 1.2, axis=0, mode="wrap")
    normals = outward_normals(curve)
    offsets = np.arange(-reach, reach + 0.25, 0.5)
    profiles = sample(lab, curve[:, None] + offsets[:, None] * normals[:, None])
    slopes = gaussian_filter1d(profiles, 2.0, axis=1, order=1, mode="nearest")
    steepness = lengths(slopes * np.array([0.3, 1, 1], np.float32))
    steepness /= steepness.max(1, keepdims=True) + 0.2
    steepness = gaussian_filter1d(steepness, 2.5, axis=0, mode="wrap")
    moves = offsets[(steepness * np.exp(-0.4 * (offsets / reach) ** 2)).argmax(1)]
    return np.asarray(curve + gaussian_filter1d(moves, 1.5, mode="wrap")[:, None] * normals)
