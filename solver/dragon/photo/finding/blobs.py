"""Tiles of any outline, as patches of one size that differ from the table."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from tabletop.solver.dragon.photo.finding.families import (
    Blob,
    are_alike,
    blobs_of,
    merit,
    ordinary,
    outer_contours,
    overlapped,
    pooled,
    promise,
    ranked_families,
    sharpest,
    typical_of,
)
from tabletop.solver.dragon.photo.finding.table import (
    Backdrop,
    color_histogram,
    learned_masks,
    tile_masks,
)
from tabletop.solver.dragon.photo.geometry import (
    Array,
    filled,
    rescaled,
    shrunk,
)

_WORKING_SIZE = 1200
_MASKS_TRIED = 8


@dataclass(frozen=True)
class Blobs:
    tiles: list[Blob]
    leftovers: list[Array]
    """Outlines of patches that have the tiles' colors but not their shape."""


def find_blobs(photo: Array, table: Backdrop, checkpoint: Callable[[], None]) -> Blobs:
    """The largest family of like patches over all masks, in the photo's pixels."""
    image, factor = shrunk(photo, _WORKING_SIZE)
    masks = sorted(map(_cleaned, tile_masks(image, table)), key=promise, reverse=True)
    checkpoint()
    ranked = ranked_families(masks[:_MASKS_TRIED])
    if not ranked[0][1]:
        return Blobs([], [])
    on_tiles = _painted(pooled(ranked), image.shape)
    on_table = (cv2.dilate(on_tiles, _disc(3)) == 0) & (ranked[0][0] == 0)
    learned = ranked_families(map(_cleaned, learned_masks(image, on_tiles > 0, on_table)))
    ranked = sorted(ranked + learned, key=lambda entry: -merit(entry[1]))
    checkpoint()
    tiles = sharpest(image, pooled(ranked), [blob for _, family in ranked for blob in family])
    tiles = ordinary(_parted(ranked[0][0], ordinary(tiles)))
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
    on_tiles, side = _painted(tiles, image.shape), typical_of(tiles).area ** 0.5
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


def _painted(tiles: list[Blob], shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for tile in tiles:
        cv2.fillPoly(mask, [tile.outline.astype(np.int32)], (1,))
    return mask


def _unexplained(mask: Array, tiles: list[Blob]) -> list[Array]:
    rest = mask & (1 - cv2.dilate(_painted(tiles, mask.shape), _disc(2)))
    least = 0.2 * typical_of(tiles).area
    return [contour for contour in outer_contours(rest) if cv2.contourArea(contour) > least]


def _parted(mask: Array, tiles: list[Blob]) -> list[Blob]:
    """The tiles, and those that touch at a corner or a knob, parted where the patch is narrow."""
    typical, tiles = typical_of(tiles), list(tiles)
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
                for blob in blobs_of(
                    outer_contours((nearest == core).astype(np.uint8)), mask.shape
                ):
                    if are_alike(blob, typical) and not overlapped(blob, tiles):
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
