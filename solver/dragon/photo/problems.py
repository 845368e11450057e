"""What can be wrong with the photos, each with what to do about it, and the sizes to try."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from tabletop.puzzles.words import counted
from tabletop.solver.dragon.photo.geometry import Array, lengths, overlap, to_lab
from tabletop.solver.dragon.photo.pieces import Piece
from tabletop.solver.dragon.photo.sighting import MAX_TILES, Sighting
from tabletop.solver.dragon.photo.verdict import Size

BOXED_DOMINOES = 36
MAX_HALVES_TILES = 64
_LONGEST_SHAPE = 3
_RETAKE = "lay all the tiles face up and apart on a plain table, and photograph them from above"


def sizes_to_try(sighting: Sighting) -> list[Size]:
    """The squarest first. A strip is tried only when it is asked for."""
    cells = sum(piece.cells for piece in sighting.pieces)
    if sighting.size:
        return [sighting.size] if sighting.size[0] * sighting.size[1] == cells else []
    heights = [height for height in range(int(cells**0.5), 1, -1) if cells % height == 0]
    return [(cells // h, h) for h in heights if cells // h <= _LONGEST_SHAPE * h]


def obstacle(sighting: Sighting) -> str:
    """Why these pieces cannot be put together at all; empty if they can."""
    pieces = sighting.pieces
    if not pieces:
        return f"no tiles were found; {_RETAKE}"
    if len(pieces) > MAX_TILES:
        return f"{len(pieces)} tiles were found, and the limit is {MAX_TILES}"
    if len({piece.cells for piece in pieces}) > 1:
        return "both dominoes and squares were found; give photos of one set only"
    if sighting.kind == "halves" and (pieces[0].cells == 2 or len(pieces) > MAX_HALVES_TILES):
        return f"only up to {MAX_HALVES_TILES} squares can be read as head-and-tail tiles"
    if _twins(pieces) >= 0.5 * len(pieces):
        return "the same tiles were seen twice; each tile must be in just one photo, once"
    if any(a.photo == b.photo and overlap(a.corners, b.corners) > 0.2 for a, b in _pairs(pieces)):
        return f"some tiles overlap; {_RETAKE}"
    if len(pieces) > 1 and sizes_to_try(sighting):
        return ""
    shape = "{}x{}".format(*sighting.size) if sighting.size else "a rectangle"
    cause = f"{found(pieces)}, which cannot fill {shape}"
    if twins := _twins(pieces):
        return f"{cause}, and {twins} of them look alike; each tile must be in just one photo"
    return f"{cause}; {unread(sighting) or 'see that none is missing, and retake the photo'}"


def unread(sighting: Sighting) -> str:
    """What to do about patches that look like tiles but were not read; empty if there are none."""
    cut_off = [
        (outline < 0.012 * max(size)).any() or (outline > np.array(size) - 0.012 * max(size)).any()
        for size, outline in ((sighting.photos[i].size, o) for i, o in sighting.leftovers)
    ]
    advice = []
    if any(cut_off):
        advice.append("some tiles seem to run off the frame: step back until table shows all round")
    if not all(cut_off):
        advice.append("some tiles seem to overlap or touch: move them apart")
    return "; ".join(advice)


def is_whole_set(sighting: Sighting) -> bool:
    """Whether the tiles are as many as the size that was given takes, or as a usual set has."""
    return bool(sighting.size) or len(sighting.pieces) == _usual_count(sighting.pieces)


def shortfall(sighting: Sighting) -> str:
    """A count that fills a rectangle, but is just off that of a usual set; empty otherwise."""
    usual = _usual_count(sighting.pieces)
    if is_whole_set(sighting) or abs(usual - len(sighting.pieces)) > 0.35 * usual:
        return ""
    return f"{found(sighting.pieces)}, where a set usually has {usual}"


def found(pieces: Sequence[Piece]) -> str:
    return f"{counted(len(pieces), 'tile')} {'was' if len(pieces) == 1 else 'were'} found"


def _usual_count(pieces: Sequence[Piece]) -> int:
    return BOXED_DOMINOES if pieces[0].cells == 2 else round(math.sqrt(len(pieces)) + 0.2) ** 2


def _pairs(pieces: Sequence[Piece]) -> list[tuple[Piece, Piece]]:
    return [(a, b) for index, a in enumerate(pieces) for b in pieces[:index]]


def _twins(pieces: Sequence[Piece]) -> int:
    """How many tiles have a double in another photo; in any photo, if nearly all have one."""
    if len(pieces) < 4:
        return 0
    turns = (0, 1, 2, 3) if pieces[0].cells == 1 else (0, 2)
    prints = np.array([[_print(np.rot90(piece.face, t)) for t in turns] for piece in pieces])
    unlike = 1 - np.einsum("ad,btd->abt", prints[:, 0], prints).max(2)
    np.fill_diagonal(unlike, 9)
    nearest, next_nearest = np.sort(unlike, axis=1)[:, :2].T
    double = unlike.argmin(1)
    is_twin = (nearest < 0.12) & (nearest < 0.4 * next_nearest + 1e-4)
    photo = np.array([piece.photo for piece in pieces])
    if is_twin.mean() > 0.75:
        return int(is_twin.sum())
    return int((is_twin & (photo != photo[double])).sum())


def _print(face: Array) -> Array:
    size = (face.shape[1] // 6, face.shape[0] // 6)
    small = to_lab(cv2.resize(face, size, interpolation=cv2.INTER_AREA))[2:-2, 2:-2]
    pattern = (small - small.mean((0, 1))).ravel()
    return np.asarray(pattern / (lengths(pattern) + 1))
