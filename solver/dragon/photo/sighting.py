"""The pieces that the photos show, with what a person has said about them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from tabletop.solver.dragon.photo.answer import Kind
from tabletop.solver.dragon.photo.finding.blobs import Blobs, find_blobs, leftovers_beside
from tabletop.solver.dragon.photo.finding.squares import find_squares
from tabletop.solver.dragon.photo.finding.table import Backdrop, fit_table
from tabletop.solver.dragon.photo.geometry import Array, rescaled, signed_area, upright
from tabletop.solver.dragon.photo.photos import Photo
from tabletop.solver.dragon.photo.pieces import Piece, Scene
from tabletop.solver.dragon.photo.pixels import decode
from tabletop.solver.dragon.photo.verdict import Size

MAX_TILES = 150
_SURELY_A_SET = 14
"""So many well-shaped dominoes or jigsaw pieces are no accident of some other picture."""


@dataclass(frozen=True)
class Sighting:
    photos: tuple[Photo, ...]
    pieces: tuple[Piece, ...] = ()
    leftovers: tuple[tuple[int, Array], ...] = ()
    """A photo and an outline in it, for each patch that may be tiles but was not read as one."""
    size: Size | None = None
    kind: Kind | None = None
    labels: Mapping[tuple[Piece, int], str] = field(default_factory=dict)
    """The labels that a person has set or reviewed."""
    pairs: tuple[tuple[str, str], ...] = ()
    first_table: Array | None = None
    """The table's color in the first photo, to match the exposure of the others to."""

    def scene(self, index: int) -> tuple[Scene, Backdrop]:
        image = decode(self.photos[index])
        table = fit_table(image)
        light = table.light
        if self.first_table is not None and table.tells_light:
            exposure = table.color / self.first_table
            if np.ptp(np.log(exposure)) < 0.15 and abs(np.log(exposure).mean()) < 0.4:
                light = light * exposure.astype(np.float32)
        factor = max(image.shape[:2]) / max(self.photos[index].size)
        return Scene(index, image, factor, light), table


def find_pieces(
    scene: Scene, table: Backdrop, checkpoint: Callable[[], None]
) -> tuple[list[Piece], list[Array]]:
    """The pieces of one photo in reading order, and its leftovers."""
    blobs = find_blobs(scene.image, table, checkpoint)
    tiles = blobs.tiles
    is_shaped = bool(tiles) and np.mean([t.cells == 2 or t.is_curved for t in tiles]) > 0.5
    is_sure = len(tiles) >= _SURELY_A_SET and np.median([tile.misfit for tile in tiles]) < 0.2
    if not (is_shaped and is_sure):
        hints = [tile.quad for tile in tiles if tile.cells == 1]
        quads = [upright(found.quad, 1) for found in find_squares(scene.image, hints, checkpoint)]
        if quads and (not is_shaped or _outweigh(quads, blobs)):
            # The few glimpses of table among squares say too little about the light.
            plain = scene if len(tiles) >= len(quads) else scene.evenly_lit()
            pieces = [plain.cut(quad, 1) for quad in quads]
            return _finished(scene, pieces, leftovers_beside(scene.image, quads))
        if len(tiles) < 3 and any(tile.misfit > 0.25 for tile in tiles):
            return [], []
    cells = 2 if tiles and np.mean([tile.cells for tile in tiles]) > 1.5 else 1
    pieces = []
    for tile in tiles:
        checkpoint()
        pieces.append(scene.cut_closely(upright(tile.quad, cells), cells, tile.outline))
    return _finished(scene, pieces, blobs.leftovers)


def _outweigh(quads: list[Array], blobs: Blobs) -> bool:
    """Whether the squares are the tiles, and the blobs only pictures on them or pairs of them."""
    squares, others = float(signed_area(np.array(quads)).sum()), sum(t.area for t in blobs.tiles)
    return len(quads) >= 4 and squares > 1.2 * others


def _finished(
    scene: Scene, pieces: Sequence[Piece], leftovers: list[Array]
) -> tuple[list[Piece], list[Array]]:
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.center[1]):
        if (
            not rows
            or piece.center[1] - rows[-1][0].center[1] > signed_area(piece.corners) ** 0.5 / 2
        ):
            rows.append([])
        rows[-1].append(piece)
    ordered = [piece for row in rows for piece in sorted(row, key=lambda piece: piece.center[0])]
    return ordered, [rescaled(outline, 1 / scene.factor) for outline in leftovers]
