"""Tiles of any outline, as patches of one size that differ from the table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from tabletop.solver.dragon.photo.finding.corners import rough_corners
from tabletop.solver.dragon.photo.finding.table import (
    Table,
    color_histogram,
    learned_masks,
    tile_masks,
)
from tabletop.solver.dragon.photo.geometry import (
    UNIT_SQUARE,
    Array,
    clockwise,
    filled,
    homography,
    lengths,
    overlap,
    project,
    rescaled,
    shrunk,
    side_lengths,
    signed_area,
    to_lab,
)

_WORKING_SIZE = 1200
_SMALLEST_AREA = 350
_WORST_MISFIT = 0.42
_MASKS_TRIED = 8
_SIZE_RANGE = 1.5
"""The most that a tile's area differs from the usual, by perspective or by its cut."""


@dataclass(frozen=True)
class Blob:
    outline: Array
    quad: Array
    misfit: float

    @property
    def area(self) -> float:
        return float(signed_area(self.quad))

    @property
    def aspect(self) -> float:
        sides = side_lengths(self.quad)
        return float(np.exp(abs(np.log((sides[0] + sides[2]) / (sides[1] + sides[3])))))

    @property
    def cells(self) -> int:
        return 2 if self.aspect > 1.55 else 1

    @property
    def is_curved(self) -> bool:
        """Whether two sides or more leave their chords, as they do with knobs."""
        own = project(homography(self.quad, UNIT_SQUARE - 0.5), self.outline)
        starts = lengths(own[:, None] - (UNIT_SQUARE - 0.5)).argmin(0)
        sides = np.split(
            np.roll(own, -starts[0], axis=0), np.sort((starts - starts[0]) % len(own))[1:]
        )
        bulges = [np.abs(np.abs(side[:, 1 - n % 2]) - 0.5) for n, side in enumerate(sides)]
        return sum(float(np.mean(bulge > 0.05)) > 0.25 for bulge in bulges if len(bulge)) >= 2


@dataclass(frozen=True)
class Blobs:
    tiles: list[Blob]
    leftovers: list[Array]
    """Outlines of patches that have the tiles' colors but not their shape."""


def find_blobs(photo: Array, table: Table, checkpoint: Callable[[], None]) -> Blobs:
    """The largest family of like patches over all masks, in the photo's pixels."""
    image, factor = shrunk(photo, _WORKING_SIZE)
    masks = sorted(map(_cleaned, tile_masks(image, table)), key=_promise, reverse=True)
    checkpoint()
    ranked = _ranked(masks[:_MASKS_TRIED])
    if not ranked[0][1]:
        return Blobs([], [])
    on_tiles = _painted(_pooled(ranked), image.shape)
    on_table = (cv2.dilate(on_tiles, _disc(3)) == 0) & (ranked[0][0] == 0)
    learned = _ranked(map(_cleaned, learned_masks(image, on_tiles > 0, on_table)))
    ranked = sorted(ranked + learned, key=lambda entry: -_merit(entry[1]))
    checkpoint()
    tiles = _sharpest(image, _pooled(ranked), [blob for _, family in ranked for blob in family])
    tiles = _parted(ranked[0][0], tiles)
    leftovers = _leftovers(image, ranked[0][0], tiles)
    return Blobs(
        [
            Blob(rescaled(blob.outline, 1 / factor), rescaled(blob.quad, 1 / factor), blob.misfit)
            for blob in tiles
        ],
        [rescaled(outline, 1 / factor) for outline in leftovers],
    )


def leftovers_beside(photo: Array, quads: list[Array]) -> list[Array]:
    """Outlines of patches that have the colors of these squares, but are none of them."""
    image, factor = shrunk(photo, _WORKING_SIZE // 2)
    tiles = [Blob(quad, quad, 0) for quad in (rescaled(quad, factor) for quad in quads)]
    on_tiles, side = _painted(tiles, image.shape), _typical(tiles).area ** 0.5
    on_table = cv2.dilate(on_tiles, _disc(0.04 * side)) == 0
    if not on_table.any():
        return []
    mask = _cleaned(list(learned_masks(image, on_tiles > 0, on_table))[1] & on_table)
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _disc(0.1 * side))
    return [rescaled(outline, 1 / factor) for outline in _leftovers(image, mask, tiles)]


def _disc(radius: float) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * max(1, round(radius)) + 1,) * 2)


def _cleaned(mask: Array) -> Array:
    """Closing keeps a dark printed line from cutting a tile in two; opening drops the grain."""
    solid = cv2.medianBlur(mask.astype(np.uint8), 3)
    solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, _disc(2))
    return cv2.morphologyEx(solid, cv2.MORPH_OPEN, _disc(1))


def _contours(mask: Array) -> list[Array]:
    """The outer outlines of patches, also of those inside a ring such as a tray's rim."""
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return [c for c in contours if len(c) > 50 and -cv2.contourArea(c, True) > _SMALLEST_AREA]


def _promise(mask: Array) -> float:
    """A quick guess at a mask's merit: the size of its largest family of compact patches."""
    shapes = [(cv2.contourArea(c), cv2.arcLength(c, True)) for c in _contours(mask)]
    areas = np.array([area for area, around in shapes if around**2 < 70 * area])
    if not len(areas):
        return 0.0
    alike = np.exp(-((np.log(areas[:, None] / areas) / 0.25) ** 2))
    return float((alike.sum(1) * np.sqrt(areas)).max())


def _blobs(contours: Iterable[Array], shape: tuple[int, ...]) -> Iterator[Blob]:
    for contour in contours:
        outline = clockwise(contour[:, 0].astype(float))
        on_frame = ((outline < 1) | (outline > np.array(shape[1::-1]) - 2)).any(1)
        if on_frame.mean() < 0.03 and (fit := rough_corners(outline)) and fit[1] < _WORST_MISFIT:
            blob = Blob(outline, *fit)
            if blob.aspect < 2.6:
                yield blob


def _ranked(masks: Iterable[Array]) -> list[tuple[Array, list[Blob]]]:
    families = [(mask, _family(list(_blobs(_contours(mask), mask.shape)))) for mask in masks]
    return sorted(families, key=lambda entry: -_merit(entry[1]))


def _merit(family: list[Blob]) -> float:
    worth = sum((_WORST_MISFIT + 0.15 - blob.misfit) * blob.area**0.5 for blob in family)
    return float(worth * min(1, len(family) / 3))


def _alike(one: Blob, other: Blob) -> bool:
    same_shape = abs(np.log(one.aspect / other.aspect)) < 0.3
    return bool(same_shape and 1 / _SIZE_RANGE < one.area / other.area < _SIZE_RANGE)


def _family(blobs: list[Blob]) -> list[Blob]:
    if not blobs:
        return []
    areas = np.log([blob.area for blob in blobs])
    aspects = np.log([blob.aspect for blob in blobs])
    unlike = ((areas[:, None] - areas) / 0.3) ** 2 + ((aspects[:, None] - aspects) / 0.2) ** 2
    typical = blobs[int((np.exp(-unlike) @ np.exp(areas / 2)).argmax())]
    return [blob for blob in blobs if _alike(blob, typical)]


def _typical(family: list[Blob]) -> Blob:
    return sorted(family, key=lambda blob: blob.area)[len(family) // 2]


def _pooled(ranked: list[tuple[Array, list[Blob]]]) -> list[Blob]:
    """The best mask's family, with the tiles that another mask alone has, or has much better."""
    tiles = list(ranked[0][1])
    typical = _typical(tiles)
    for _, family in ranked[1:]:
        for blob in filter(lambda blob: _alike(blob, typical), family):
            rivals = _overlapped(blob, tiles)
            if not rivals:
                tiles.append(blob)
            elif len(rivals) == 1 and blob.misfit < tiles[rivals[0]].misfit - 0.06:
                tiles[rivals[0]] = blob
    return tiles


def _sharpest(image: Array, tiles: list[Blob], others: list[Blob]) -> list[Blob]:
    """Of each tile's outlines, the one where color changes most, and so not that of its shadow."""
    lab = cv2.GaussianBlur(to_lab(image), (0, 0), 0.8) * np.array([0.3, 1, 1], np.float32)
    slope = np.hypot(*(lengths(cv2.Sobel(lab, -1, dx, 1 - dx)) for dx in (0, 1)))
    quads = np.array([blob.quad for blob in others])

    def sharpness(blob: Blob) -> float:
        x, y = blob.outline.astype(int).T
        return float(np.log(slope[y, x] + 1).mean()) - blob.misfit

    best = []
    for tile in tiles:
        apart = lengths(quads[:, :, None] - tile.quad).min(2).max(1)
        same = [others[index] for index in np.flatnonzero(apart < 0.1 * tile.area**0.5)]
        best.append(max([tile, *same], key=sharpness))
    return best


def _overlapped(blob: Blob, tiles: list[Blob]) -> list[int]:
    apart = lengths(np.array([tile.quad[0] for tile in tiles]) - blob.quad[0])
    near = np.flatnonzero(apart < 4 * blob.area**0.5)
    return [int(index) for index in near if overlap(blob.quad, tiles[index].quad) > 0.1]


def _painted(tiles: list[Blob], shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for tile in tiles:
        cv2.fillPoly(mask, [tile.outline.astype(np.int32)], (1,))
    return mask


def _unexplained(mask: Array, tiles: list[Blob]) -> list[Array]:
    rest = mask & (1 - cv2.dilate(_painted(tiles, mask.shape), _disc(2)))
    least = 0.2 * _typical(tiles).area
    return [contour for contour in _contours(rest) if cv2.contourArea(contour) > least]


def _parted(mask: Array, tiles: list[Blob]) -> list[Blob]:
    """The tiles, and those that touch at a corner or a knob, parted where the patch is narrow."""
    typical, tiles = _typical(tiles), list(tiles)
    cell = (typical.area / typical.cells) ** 0.5
    for contour in _unexplained(mask, tiles):
        patch = np.zeros_like(mask)
        cv2.drawContours(patch, [contour], -1, (1,), cv2.FILLED)
        patch &= cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _disc(0.04 * cell))
        depth = cv2.distanceTransform(patch, cv2.DIST_L2, 3)
        for neck in (0.12, 0.22, 0.33):
            distance, nearest = cv2.distanceTransformWithLabels(
                (depth <= neck * cell).astype(np.uint8), cv2.DIST_L2, 3
            )
            nearest = np.where((patch > 0) & (distance < (neck + 0.4) * cell), nearest, 0)
            for core in range(1, min(int(nearest.max()), 40) + 1):
                for blob in _blobs(_contours((nearest == core).astype(np.uint8)), mask.shape):
                    if _alike(blob, typical) and not _overlapped(blob, tiles):
                        tiles.append(blob)
    return tiles


def _leftovers(image: Array, mask: Array, tiles: list[Blob]) -> list[Array]:
    """Clutter is told from tiles that overlap or are cut off by its colors."""
    usual = color_histogram(image[_painted(tiles, mask.shape) > 0])
    outlines = [contour[:, 0].astype(float) for contour in _unexplained(mask, tiles)]
    return [
        outline
        for outline in outlines
        if (inside := (filled(outline, mask.shape) > 0) & (mask > 0)).any()
        and np.sqrt(usual * color_histogram(image[inside])).sum() > 0.62
    ]
