"""What the table looks like, and maps of how much each pixel differs from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter

from tabletop.solver.dragon.photo.geometry import Array, lengths, shrunk, to_lab

_BLACK_LEVEL = 10
"""Added before taking logarithms, so that the noise of a black table stays small."""
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _BLACK_LEVEL)
_DEEPEST_SHADOW = 0.8
_DARKEST_LIT_TABLE = 45
_DEGREE = 4
_BINS = (20, 48, 48)


@dataclass(frozen=True)
class Backdrop:
    """A polynomial surface through the logarithm of the table's color, and the spread about it."""

    surface: Array
    """A small image that covers the photo."""
    covariance: Array

    @property
    def color(self) -> Array:
        return np.asarray(np.exp(np.median(self.surface, axis=(0, 1))))

    @property
    def tells_light(self) -> bool:
        """A black table looks the same in any light, and a mottled one hides it."""
        return bool(self.color.max() > _DARKEST_LIT_TABLE and np.trace(self.covariance) < 0.06)

    @property
    def light(self) -> Array:
        """The light on each part of the photo, as a factor."""
        if not self.tells_light:
            return np.ones_like(self.surface)
        return np.asarray(np.clip(np.exp(self.surface) / self.color, 0.4, 1.8), np.float32)


def fit_table(image: Array) -> Backdrop:
    """Iteratively trimmed least squares, starting from the colors along the frame."""
    small, _ = shrunk(image, 128)
    height, width = small.shape[:2]
    colors = _LOGARITHMS[small].reshape(-1, 3).astype(float)
    y, x = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing="ij")
    powers = [(i, total - i) for total in range(_DEGREE + 1) for i in range(total + 1)]
    basis = np.stack([(x**i * y**j).ravel() for i, j in powers], axis=1)
    away = colors - np.median(colors[_frame_band(small.shape).ravel()], axis=0)
    brighter = away.mean(1, keepdims=True)
    distance = lengths(away - 0.8 * brighter)
    table = distance <= np.quantile(distance, 0.3)
    for terms in (1, 3, 6, 6, 6, 15, 15, 15, 15, 15):
        known = basis[table, :terms]
        ridge = 1e-3 * np.diag(np.arange(terms) > 0)
        weights = np.linalg.solve(known.T @ known + ridge, known.T @ colors[table])
        surface = basis[:, :terms] @ weights
        residual = colors - surface
        covariance = residual[table].T @ residual[table] / table.sum() + 0.006**2 * np.eye(3)
        distance = lengths(residual @ _whitener(covariance))
        table = distance <= max(3.0, np.quantile(distance, 0.1))
    return Backdrop(surface.reshape(height, width, 3).astype(np.float32), covariance)


def tile_masks(image: Array, table: Backdrop) -> Iterator[Array]:
    """Guesses at which pixels are tile. No one rule suits every table, so there are several."""
    smooth = cv2.GaussianBlur(image, (0, 0), 0.8)
    residual = _LOGARITHMS[np.asarray(smooth, np.uint8)] - cv2.resize(
        table.surface, image.shape[1::-1]
    )
    whitener = _whitener(table.covariance + 0.008**2 * np.eye(3)).astype(np.float32)
    white = cv2.transform(residual, whitener.T)
    # A shadow lowers all three logarithms alike, so that much of a difference is forgiven.
    darker = -whitener.sum(0)
    shadow = np.clip(white @ darker / (darker @ darker), 0, _DEEPEST_SHADOW)
    for distance in (lengths(white - shadow[..., None] * darker), lengths(white)):
        for threshold in (3, 4.5, 7, 10, 15, 24):
            yield distance > threshold

    lab = to_lab(smooth)
    bins = _color_bins(lab)
    rarity = cv2.blur(-np.log(_density(bins[_frame_band(image.shape)]))[bins], (3, 3))
    for threshold in (8, 10, 12):
        yield rarity > threshold

    slope = np.hypot(*(lengths(cv2.Sobel(lab, -1, dx, 1 - dx)) / 8 for dx in (0, 1)))
    usual = max(float(np.median(slope[::4, ::4])), 0.12)
    for threshold in (3, 5, 9):
        yield cv2.erode(_holes_filled(slope > threshold * usual), np.ones((3, 3), np.uint8)) > 0


def learned_masks(image: Array, on_tiles: Array, on_table: Array) -> Iterator[Array]:
    """Guesses by the likelihood ratio of two color histograms, once some tiles are known."""
    bins = _color_bins(to_lab(cv2.GaussianBlur(image, (0, 0), 0.8)))
    ratio = np.log(_density(bins[on_tiles]) / _density(bins[on_table]))
    odds = cv2.GaussianBlur(np.clip(ratio, -4, 4)[bins], (0, 0), 1.2)
    for threshold in (-0.7, 0.4, 1.5):
        yield odds > threshold


def frame_colors(image: Array) -> Callable[[Array], float]:
    """A function that gives the share of a Lab image whose colors are common along the frame."""
    is_common = _density(_color_bins(to_lab(image))[_frame_band(image.shape)], 1.0) > 5e-5
    return lambda lab: float(is_common[_color_bins(lab)].mean())


def color_histogram(pixels: Array) -> Array:
    """The smoothed distribution of some RGB pixels."""
    return _density(_color_bins(to_lab(pixels.reshape(-1, 1, 3))), 1.5)


def _whitener(covariance: Array) -> Array:
    return np.asarray(np.linalg.cholesky(np.linalg.inv(covariance)))


def _frame_band(shape: tuple[int, ...]) -> Array:
    band = np.ones(shape[:2], bool)
    depth = max(1, min(shape[:2]) // 30)
    band[depth:-depth, depth:-depth] = False
    return band


def _color_bins(lab: Array) -> Array:
    places = (lab + np.array([0, 84, 84], np.float32)) / np.array([5.01, 3.5, 3.5], np.float32)
    index = np.clip(places, 0, np.array(_BINS, np.float32) - 1).astype(np.int32)
    return np.asarray((index[..., 0] * _BINS[1] + index[..., 1]) * _BINS[2] + index[..., 2])


def _density(bins: Array, blur: float = 0.7) -> Array:
    counts = np.bincount(bins.ravel(), minlength=int(np.prod(_BINS))).astype(np.float32)
    smooth = gaussian_filter(counts.reshape(_BINS), blur).ravel()
    return np.asarray(smooth / max(bins.size, 1) + 1e-6, np.float32)


def _holes_filled(mask: Array) -> Array:
    closed = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    contours, _ = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.drawContours(closed, contours, -1, (1,), cv2.FILLED)
