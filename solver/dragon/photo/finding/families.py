"""Blobs, and choosing the family of them that are the tiles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from tabletop.solver.dragon.photo.finding.corners import rough_corners
from tabletop.solver.dragon.photo.geometry import (
    UNIT_SQUARE,
    Array,
    clockwise,
    homography,
    lengths,
    overlap,
    project,
    side_lengths,
    signed_area,
    to_lab,
)

_SMALLEST_AREA = 350
_WORST_MISFIT = 0.42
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
        """Whether two sides or more leave their chords, and one of them outward.

        Sockets alone may be half-pictures that have the table's color.
        """
        own = project(homography(self.quad, UNIT_SQUARE - 0.5), self.outline)
        starts = lengths(own[:, None] - (UNIT_SQUARE - 0.5)).argmin(0)
        sides = np.split(
            np.roll(own, -starts[0], axis=0), np.sort((starts - starts[0]) % len(own))[1:]
        )
        bulges = [np.abs(side[:, 1 - n % 2]) - 0.5 for n, side in enumerate(sides) if len(side)]
        has_knob = any(np.mean(bulge > 0.05) > 0.15 for bulge in bulges)
        return has_knob and sum(float(np.mean(abs(bulge) > 0.05)) > 0.25 for bulge in bulges) >= 2


def outer_contours(mask: Array) -> list[Array]:
    """The outer outlines of patches, also of those inside a ring such as a tray's rim."""
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return [c for c in contours if len(c) > 50 and -cv2.contourArea(c, True) > _SMALLEST_AREA]


def promise(mask: Array) -> float:
    """A quick guess at a mask's merit: the size of its largest family of compact patches."""
    shapes = [(cv2.contourArea(c), cv2.arcLength(c, True)) for c in outer_contours(mask)]
    areas = np.array([area for area, around in shapes if around**2 < 70 * area])
    if not len(areas):
        return 0.0
    alike = np.exp(-((np.log(areas[:, None] / areas) / 0.25) ** 2))
    return float((alike.sum(1) * np.sqrt(areas)).max())


def blobs_of(contours: Iterable[Array], shape: tuple[int, ...]) -> Iterator[Blob]:
    for contour in contours:
        outline = clockwise(contour[:, 0].astype(float))
        on_frame = ((outline < 1) | (outline > np.array(shape[1::-1]) - 2)).any(1)
        if on_frame.mean() < 0.03 and (fit := rough_corners(outline)) and fit[1] < _WORST_MISFIT:
            blob = Blob(outline, *fit)
            if blob.aspect < 2.6:
                yield blob


def ranked_families(masks: Iterable[Array]) -> list[tuple[Array, list[Blob]]]:
    families = [(mask, _family(list(blobs_of(outer_contours(mask), mask.shape)))) for mask in masks]
    return sorted(families, key=lambda entry: -merit(entry[1]))


def merit(family: list[Blob]) -> float:
    worth = sum((_WORST_MISFIT + 0.15 - blob.misfit) * blob.area**0.5 for blob in family)
    return float(worth * min(1, len(family) / 3))


def are_alike(one: Blob, other: Blob) -> bool:
    same_shape = abs(np.log(one.aspect / other.aspect)) < 0.3
    return bool(same_shape and 1 / _SIZE_RANGE < one.area / other.area < _SIZE_RANGE)


def _family(blobs: list[Blob]) -> list[Blob]:
    if not blobs:
        return []
    areas = np.log([blob.area for blob in blobs])
    aspects = np.log([blob.aspect for blob in blobs])
    unlike = ((areas[:, None] - areas) / 0.3) ** 2 + ((aspects[:, None] - aspects) / 0.2) ** 2
    typical = blobs[int((np.exp(-unlike) @ np.exp(areas / 2)).argmax())]
    return [blob for blob in blobs if are_alike(blob, typical)]


def typical_of(family: list[Blob]) -> Blob:
    return sorted(family, key=lambda blob: blob.area)[len(family) // 2]


def pooled(ranked: list[tuple[Array, list[Blob]]]) -> list[Blob]:
    """The best mask's family, with the tiles that another mask alone has, or has much better."""
    tiles = list(ranked[0][1])
    typical = typical_of(tiles)
    for _, family in ranked[1:]:
        for blob in filter(lambda blob: are_alike(blob, typical), family):
            rivals = overlapped(blob, tiles)
            if not rivals:
                tiles.append(blob)
            elif len(rivals) == 1 and blob.misfit < tiles[rivals[0]].misfit - 0.06:
                tiles[rivals[0]] = blob
    return tiles


def sharpest(image: Array, tiles: list[Blob], others: list[Blob]) -> list[Blob]:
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


def ordinary(tiles: list[Blob]) -> list[Blob]:
    """Without those much larger than their neighbors: two that overlap can pass for one."""
    centers = np.array([tile.quad.mean(0) for tile in tiles])
    areas = np.array([signed_area(tile.outline) for tile in tiles])
    nearest = np.argsort(lengths(centers[:, None] - centers), axis=1)[:, :7]
    most = np.median(areas[nearest], axis=1) * (1.25 if typical_of(tiles).cells == 2 else 1.5)
    return [tile for tile, fits in zip(tiles, areas <= most, strict=True) if fits]


def overlapped(blob: Blob, tiles: list[Blob]) -> list[int]:
    apart = lengths(np.array([tile.quad[0] for tile in tiles]) - blob.quad[0])
    near = np.flatnonzero(apart < 4 * blob.area**0.5)
    return [int(index) for index in near if overlap(blob.quad, tiles[index].quad) > 0.1]
