"""Choosing the set of squares that are the tiles, among all that have four straight sides."""

from collections.abc import Callable, Iterator
from itertools import takewhile

import cv2
import numpy as np

from tabletop.solver.dragon.photo.finding.judge import CHANCE, Judge
from tabletop.solver.dragon.photo.finding.lines import Lines, Square
from tabletop.solver.dragon.photo.finding.plane import made_equal
from tabletop.solver.dragon.photo.geometry import (
    UNIT_SQUARE,
    Array,
    homography,
    is_convex,
    lengths,
    overlap,
    project,
    upright,
)

_SIZE_RANGE = 1.17
_FAMILIES_TRIED = 4
_MOST_CANDIDATES = 160


def find_squares(photo: Array, hints: list[Array], checkpoint: Callable[[], None]) -> list[Square]:
    """The tiles among the squares of a photo. `hints` are quads to try as well."""
    lines, judge = Lines(photo), Judge(photo)
    settled = []
    for quad in [*lines.scan(checkpoint), *hints, lines.frame]:
        checkpoint()
        settled.append(lines.settle(quad))
    settled = sorted((s for s in settled if s.score > CHANCE - 0.06), key=lambda s: -s.score)
    candidates = [lines.settle(square.quad, 5) for square in _distinct(settled)[:_MOST_CANDIDATES]]
    candidates.sort(key=lambda square: -square.score)
    families = [judge.printed(family) for family in _families(candidates)]
    families = sorted(families, key=judge.merit, reverse=True)[:_FAMILIES_TRIED]
    # Neighboring sizes often choose the same squares.
    families = list({frozenset(family): family for family in families}.values())
    grids = [grid for family in families for grid in _completed(lines, family)]
    checkpoint()
    grids += _divided_boards(lines, candidates)
    grids = [grid for grid in grids if len(judge.printed(grid)) == len(grid)]
    best = max([*families, *grids], key=judge.merit, default=[])
    if not judge.merit(best):
        return []
    if np.median([square.score for square in best]) < CHANCE:
        return best
    inner = [lines.settle(square.quad, 2, peel=20) for square in best]
    polished = [lines.settle(square.quad, 1, peel=4) for square in made_equal(lines, inner)]
    return [Square(new.quad, old.score) for new, old in zip(polished, best, strict=True)]


def _distinct(squares: list[Square]) -> list[Square]:
    kept: list[Square] = []
    places = np.array([[*square.center, square.size] for square in squares])
    alive = np.ones(len(squares), bool)
    for index, square in enumerate(squares):
        if alive[index]:
            kept.append(square)
            alive &= np.abs(places - places[index]).max(1) > 0.03 * square.size
    return kept


def _families(candidates: list[Square]) -> Iterator[list[Square]]:
    """For each size, a greedy choice of the best squares that do not overlap."""
    sizes = np.log([square.size for square in candidates])
    for usual in np.unique(np.round(sizes / 0.08)) * 0.08:
        off = np.abs(sizes - usual)
        worth = np.array([square.score for square in candidates]) - 0.5 * off
        family: list[Square] = []
        for index in np.argsort(-worth):
            square = candidates[index]
            if off[index] < np.log(_SIZE_RANGE) and _is_free(square, family):
                family.append(square)
        if family:
            scores = sorted((square.score for square in family), reverse=True)
            least = max(CHANCE, 0.68 * float(np.median(scores[:7])))
            family = [square for square in family if square.score > least]
            yield family
            side = int(len(family) ** 0.5)
            if side > 1 and len(family) > side**2:
                ranked = sorted(family, key=lambda square: -square.score)
                if side > 2 or ranked[side**2].score < 0.85 * ranked[side**2 - 1].score:
                    yield ranked[: side**2]


def _is_free(square: Square, others: list[Square]) -> bool:
    return all(overlap(square.quad, other.quad) < 0.1 for other in others)


def _lattice_places(family: list[Square]) -> dict[tuple[int, int], Array]:
    """The largest group of squares that lie in rows and columns: each one's quad, by its place."""
    best: dict[tuple[int, int], Array] = {}
    for seed in family[:4]:
        places = {(0, 0): upright(seed.quad, 1)}
        waiting, queue = [square for square in family if square is not seed], [(0, 0)]
        for x, y in queue:
            to_own = homography(places[x, y], UNIT_SQUARE - 0.5)
            for square in list(waiting):
                seen = project(to_own, square.quad)
                offset = seen.mean(0)
                step = np.where(np.abs(offset) > 0.5, np.sign(offset), 0).astype(int)
                first = int((seen - offset).sum(1).argmin())
                turned = np.abs(np.roll(seen - offset, -first, axis=0) - UNIT_SQUARE + 0.5).max()
                place = (x + int(step[0]), y + int(step[1]))
                in_line = (np.abs(offset - 1.17 * step) < 0.3).all() and turned < 0.2
                if in_line and place not in places:
                    places[place] = np.roll(square.quad, -first, axis=0)
                    waiting = [other for other in waiting if other is not square]
                    queue.append(place)
        best = max(best, places, key=len)
    return best


def _completed(lines: Lines, family: list[Square]) -> Iterator[list[Square]]:
    """Full grids through the family's lattice, with faint tiles looked for where they must be."""
    places = _lattice_places(family)
    if len(places) < 3:
        return
    spots, seen = np.array(list(places)), np.concatenate(list(places.values()))
    fits = []
    for share in np.arange(0.66, 1.01, 0.02):
        ideal = (spots[:, None] + share * (UNIT_SQUARE - 0.5)).reshape(-1, 2)
        matrix, _ = cv2.findHomography(ideal, seen)
        if matrix is not None:
            fits.append((float(lengths(project(matrix, ideal) - seen).mean()), share, matrix))
    if not fits:
        return
    _, share, matrix = min(fits, key=lambda fit: fit[0])
    low, high = spots.min(0) - 1, spots.max(0) + 2
    cells: dict[tuple[int, int], Square] = {}
    for place in ((x, y) for x in range(low[0], high[0]) for y in range(low[1], high[1])):
        quad = project(matrix, np.array(place) + share * (UNIT_SQUARE - 0.5))
        if is_convex(quad) and _is_in_frame(lines, quad):
            cells[place] = lines.settle(quad, 6)
            if place in places:
                own = lines.settle(places[place], 2)
                cells[place] = max(own, cells[place], key=lambda square: square.score)
    least = max(0.9 * CHANCE, 0.62 * float(np.median([square.score for square in family])))
    windows = [
        [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
        for left, top in cells
        for right, bottom in cells
        if right > left and bottom > top
    ]
    grids = [[cells[p] for p in window] for window in windows if all(p in cells for p in window)]
    grids = [grid for grid in grids if min(square.score for square in grid) > 0.45 * least]
    grids.sort(key=lambda grid: -sum(square.score - least for square in grid))
    yield from grids[:1]
    yield from [grid for grid in grids if len(grid) in (4, 9, 16, 25)][:1]


def _is_in_frame(lines: Lines, quad: Array) -> bool:
    slack = 0.08 * float(lengths(quad[1] - quad[0]))
    return bool((quad > -slack).all() and (quad < np.add((lines.width, lines.height), slack)).all())


def _divided_boards(lines: Lines, candidates: list[Square]) -> list[list[Square]]:
    """Large squares and the frame itself, cut evenly, for tiles with only faint lines between."""
    short = min(lines.width, lines.height)
    boards = [square.quad for square in candidates if square.size > 0.3 * short]
    large = [square.quad for square in candidates if square.size > 0.6 * short]
    boards = boards[:3] + large[:2]
    if max(lines.width, lines.height) < 1.4 * short:
        boards.append(lines.frame)
    grids = []
    for board in boards:
        for count in (2, 3, 4):
            matrix = homography(UNIT_SQUARE * count, board)
            places = [(x, y) for y in range(count) for x in range(count)]
            cells = (lines.settle(project(matrix, UNIT_SQUARE + at), 5) for at in places)
            grid = list(takewhile(lambda square: square.score > 0.5 * CHANCE, cells))
            if len(grid) == len(places):
                grids.append(grid)
            grids.append([Square(project(matrix, UNIT_SQUARE + at), 0.0) for at in places])
    return grids
