"""The assembled picture, the marked photos, and small images of tiles and edges."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import cv2
import numpy as np

from tabletop.solver.dragon.photo.geometry import (
    UNIT_SQUARE,
    Array,
    filled,
    homography,
    project,
    rescaled,
    side_lengths,
    straightened,
)
from tabletop.solver.dragon.photo.pieces import CELL, MARGIN, Piece
from tabletop.solver.dragon.photo.pixels import decode

if TYPE_CHECKING:
    from tabletop.solver.dragon.photo.answer import Assembly
    from tabletop.solver.dragon.photo.sighting import Sighting

_PICTURE_SIZE = 1300
_MARKED_SIZE = 1800
_PAPER, _INK, _WHITE = (245, 245, 242), (25, 25, 25), (255, 255, 255)
_FOUND, _DOUBTED, _UNREAD = (0, 230, 120), (255, 0, 200), (255, 40, 30)
_FONT = cv2.FONT_HERSHEY_DUPLEX


def assembled(assembly: "Assembly", sighting: "Sighting") -> Array:
    """Each tile's own image at its place, with its number, and a ring at each doubted edge."""
    layout, puzzle = assembly.layout, assembly.puzzle
    assert layout is not None
    assert puzzle is not None
    cell = int(np.clip(_PICTURE_SIZE / max(layout.width, layout.height), 90, 320))
    margin = cell // 3 if any(piece.is_curved for piece in sighting.pieces) else cell // 16
    shape = (layout.height * cell + 2 * margin, layout.width * cell + 2 * margin, 3)
    canvas = np.full(shape, _PAPER, np.uint8)
    outlines = []
    for index, photo in enumerate(sighting.photos):
        image = decode(photo)
        factor = max(image.shape[:2]) / max(photo.size)
        for piece, at in zip(sighting.pieces, layout.placements, strict=True):
            if piece.photo == index:
                extent = (1, piece.cells) if at.rotation % 180 else (piece.cells, 1)
                box = (UNIT_SQUARE * extent + (at.x, at.y)) * cell + margin - 0.5
                target = np.roll(box, -at.rotation // 90, axis=0)
                outlines.append(_paste(canvas, image, factor, piece, target, cell))
    for outline in outlines:
        _line(canvas, outline, _INK, 1)
    faces = {at.tile: puzzle.lay(at).faces for at in layout.placements}
    for name, connection in _doubted(assembly):
        middle = (np.mean(faces[name][connection], axis=0) + 0.5) * cell + margin
        cv2.circle(canvas, _pixel(middle), cell // 7, _DOUBTED, 2, cv2.LINE_AA)
    for at in layout.placements:
        corner = (np.array([at.x, at.y]) + 0.17) * cell + margin
        _badge(canvas, at.tile, corner, max(0.11 * cell, 14))
    return canvas


def marked(assembly: "Assembly", sighting: "Sighting", photos: Iterable[int]) -> Array:
    sheets = [_marked_photo(assembly, sighting, index) for index in photos]
    if len(sheets) == 1:
        return sheets[0]
    across = int(np.ceil(len(sheets) ** 0.5))
    height, width = np.max([sheet.shape[:2] for sheet in sheets], axis=0) + 12
    canvas = np.full((-(-len(sheets) // across) * height, across * width, 3), _PAPER, np.uint8)
    for index, sheet in enumerate(sheets):
        y, x = index // across * height + 6, index % across * width + 6
        canvas[y : y + sheet.shape[0], x : x + sheet.shape[1]] = sheet
    return canvas


def portrait(piece: Piece) -> Array:
    if not piece.is_curved:
        return piece.face
    inside = filled(piece.outline, piece.image.shape)[..., None] > 0
    return np.where(inside, piece.image, np.array(_PAPER, np.uint8))


def beside_edge(piece: Piece, connection: int) -> Array:
    cell, turns = (0, connection)
    if piece.cells == 2:
        cell, turns = ((0, 0), (1, 0), (1, 1), (1, 2), (0, 2), (0, 3))[connection]
    square = piece.image[MARGIN:-MARGIN, MARGIN + cell * CELL : MARGIN + (cell + 1) * CELL]
    return np.ascontiguousarray(np.rot90(square, turns)[: CELL // 2])


def _paste(canvas: Array, image: Array, factor: float, piece: Piece, to: Array, cell: int) -> Array:
    low = np.maximum(to.min(0) - cell / 2, 0).astype(int)
    high = np.minimum(to.max(0) + cell / 2, canvas.shape[1::-1]).astype(int)
    region = canvas[low[1] : high[1], low[0] : high[0]]
    size = (region.shape[1], region.shape[0])
    face = straightened(image, rescaled(piece.corners, factor), to - low, size) / piece.light
    outline = project(homography(piece.frame, to), piece.outline)
    inside = filled(outline - low, region.shape) > 0
    region[inside] = np.clip(face[inside], 0, 255)
    return outline


def _marked_photo(assembly: "Assembly", sighting: "Sighting", index: int) -> Array:
    """The pointer on each number shows which way is up when the tile is laid."""
    photo = sighting.photos[index]
    image = decode(photo, _MARKED_SIZE).copy()
    if (zoom := _MARKED_SIZE / 2 / max(image.shape[:2])) > 1:
        image = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    factor = max(image.shape[:2]) / max(photo.size)
    for outline in (outline for own, outline in sighting.leftovers if own == index):
        _line(image, rescaled(outline, factor), _UNREAD, 5)
    doubted = {name for name, _ in _doubted(assembly)}
    shown = [(n, piece) for n, piece in enumerate(sighting.pieces) if piece.photo == index]
    for number, piece in shown:
        color = _DOUBTED if assembly.tiles[number].name in doubted else _FOUND
        _line(image, rescaled(piece.outline_in_photo, factor), color, 2)
    for number, piece in shown:
        tile, corners = assembly.tiles[number], rescaled(piece.corners, factor)
        radius = float(np.clip(0.26 * side_lengths(corners).min(), 13, 34))
        center = rescaled(piece.center, factor)
        if assembly.layout:
            top = np.roll(corners, assembly.layout.placements[number].rotation // 90, axis=0)[:2]
            up = (top.mean(0) - center) / np.linalg.norm(top.mean(0) - center)
            across = np.array([-up[1], up[0]])
            pointer = center + radius * np.array([1.75 * up, 0.75 * across, -0.75 * across])
            cv2.fillPoly(image, [np.round(pointer).astype(np.int32)], _WHITE, cv2.LINE_AA)
            _line(image, pointer, _INK, 1)
        _badge(image, tile.name, center, radius)
        if assembly.kind == "halves":
            # Each label sits off the middle of its edge, so as not to hide the half-picture.
            spots = 0.73 * corners + 0.27 * np.roll(corners, -1, axis=0)
            for label, spot in zip(tile.edges, spots, strict=True):
                _badge(image, label, spot + 0.14 * (center - spot), 0.55 * radius, _INK, _WHITE)
    return image


def _doubted(assembly: "Assembly") -> set[tuple[str, int]]:
    return {edge for doubt in assembly.doubts for edge in doubt.edges}


def _pixel(point: Array) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def _line(image: Array, outline: Array, color: tuple[int, ...], width: int) -> None:
    points = np.round(outline * 16).astype(np.int32)
    cv2.polylines(image, [points], True, color, width, cv2.LINE_AA, 4)


def _badge(
    image: Array,
    text: str,
    center: Array,
    radius: float,
    paper: tuple[int, ...] = _WHITE,
    ink: tuple[int, ...] = _INK,
) -> None:
    cv2.circle(image, _pixel(center), round(radius), paper, cv2.FILLED, cv2.LINE_AA)
    cv2.circle(image, _pixel(center), round(radius), ink, 1, cv2.LINE_AA)
    weight = 2 if radius > 20 else 1
    (width, _), _ = cv2.getTextSize(text.ljust(2, "0"), _FONT, 1, weight)
    scale = 1.45 * radius / width
    (width, height), _ = cv2.getTextSize(text, _FONT, scale, weight)
    start = _pixel(center + np.array([-width, 0.85 * height]) / 2)
    cv2.putText(image, text, start, _FONT, scale, ink, weight, cv2.LINE_AA)
