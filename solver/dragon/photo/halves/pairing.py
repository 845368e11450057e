"""Which half-picture completes which: those whose prints continue across the cut."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations_with_replacement

import cv2
import networkx as nx
import numpy as np
from scipy.ndimage import gaussian_filter1d

from tabletop.solver.dragon.photo.geometry import Array, lengths, to_lab
from tabletop.solver.dragon.photo.halves.likeness import edge_views
from tabletop.solver.dragon.photo.pieces import CELL, Piece

Pairing = tuple[tuple[int, int], ...]
"""Pairs of groups. A group that is paired with itself meets its own kind."""

_POINTS = 64
_SHIFT = 3
_CHANNELS = np.array([0.7, 1, 1], np.float32)
_ALONE = 0.55
"""The price of pairing a group with itself: a centered picture always fits its own mirror image."""


def misfits(pieces: Sequence[Piece]) -> Array:
    """For every two edges, the logarithm of how badly their prints would meet."""
    views = edge_views(pieces)
    labs = np.array([to_lab(view[: CELL // 3]) for view in views]) * _CHANNELS
    seams = [
        np.log(np.minimum(_seam_errors(strips[:, 1:3]), _seam_errors(strips[:, 3:6])))
        for strips in (labs[:, :6], gaussian_filter1d(labs[:, :6], 4, axis=2))
    ]
    return np.asarray(np.mean(seams, axis=0) + 0.8 * _palette_distances(labs))


def group_misfits(misfit: Array, groups: Array) -> Array:
    """The same for groups. The better seams count, since a tile's outline may be off."""
    members = [np.flatnonzero(groups == group) for group in range(groups.max() + 1)]
    costs = np.array([[np.quantile(misfit[np.ix_(a, b)], 0.35) for b in members] for a in members])
    return np.asarray(costs + 2 * _ALONE * np.eye(len(members)))


def pairing_cost(costs: Array, pairing: Pairing) -> float:
    return float(sum(costs[a, b] / (2 if a == b else 1) for a, b in pairing))


def best_pairings(costs: Array, fixed: Pairing, within: float, most: int) -> list[Pairing]:
    """The pairings that hold `fixed` and cost at most `within` more than the best, best first.

    The others are reached from the best by exchanging partners, which a best-first search orders.
    """
    free = [group for group in range(len(costs)) if all(group not in pair for pair in fixed)]
    best = _matching(costs, free)
    least = pairing_cost(costs, best)
    queue, seen = [(least, best)], {best}
    found: list[Pairing] = []
    while queue and len(found) < most:
        cost, pairing = heappop(queue)
        if cost <= least + within:
            found.append(fixed + pairing)
        for other in set(_exchanges(pairing)) - seen if len(seen) < 5000 else ():
            seen.add(other)
            if (price := pairing_cost(costs, other)) <= least + within + 0.3:
                heappush(queue, (price, other))
    return sorted(found, key=lambda pairing: pairing_cost(costs, pairing))


def _exchanges(pairing: Pairing) -> Iterator[Pairing]:
    """Each pairing in which two groups are newly joined and their old partners are left to meet."""
    mate = dict(pairing) | {b: a for a, b in pairing}
    for a, b in combinations_with_replacement(mate, 2):
        left = sorted({mate[a], mate[b]} - {a, b})
        kept = [pair for pair in pairing if a not in pair and b not in pair]
        yield tuple(
            sorted([*kept, (min(a, b), max(a, b)), *([(left[0], left[-1])] if left else [])])
        )


def _matching(costs: Array, groups: list[int]) -> Pairing:
    """Edmonds' maximum-weight matching, on what each pair saves over leaving both groups alone."""
    graph: nx.Graph[int] = nx.Graph()
    for a, b in ((a, b) for a in groups for b in groups if a < b):
        graph.add_edge(a, b, weight=round(1e4 * ((costs[a, a] + costs[b, b]) / 2 - costs[a, b])))
    pairs = [(min(pair), max(pair)) for pair in nx.max_weight_matching(graph)]
    alone = [(group, group) for group in groups if all(group not in pair for pair in pairs)]
    return tuple(sorted(pairs + alone))


def _seam_errors(strips: Array) -> Array:
    """The difference across a seam at its best shift, as a share of the two sides' contrast."""
    lines = np.array([cv2.resize(s, (_POINTS, 1), interpolation=cv2.INTER_AREA)[0] for s in strips])
    inner = np.arange(2 * _SHIFT, _POINTS - 2 * _SHIFT)
    weights = np.hanning(len(inner) + 16)[8:-8] ** 0.5
    weights /= weights.sum()
    errors = []
    for shift in range(-_SHIFT, _SHIFT + 1):
        mine = lines[:, None, inner]
        gaps = [lengths(mine - lines[None, :, ::-1][:, :, inner + shift + s]) for s in (-1, 0, 1)]
        # A stroke that crosses the cut aslant is a little out of line on the other side.
        errors.append((np.min(gaps, axis=0) + gaps[1]) / 2 @ weights * (1 + 0.02 * abs(shift)))
    error = np.min(errors, axis=0)
    spread = lengths(lines[:, inner] - np.median(lines[:, inner], axis=1, keepdims=True)) @ weights
    return np.asarray(((error + error.T) / 2 + 1) / np.sqrt(spread[:, None] + spread + 4))


def _palette_distances(labs: Array) -> Array:
    """The Hellinger distance between the colors near the middles of two edges."""
    middles = labs[:, 3 : CELL // 5, CELL // 4 : -CELL // 4].reshape(len(labs), -1, 3)[:, ::3]
    every = middles.reshape(-1, 3)
    palette = every[:: max(1, len(every) // 150)]
    closeness = np.exp(-((lengths(middles[:, :, None] - palette) / 10) ** 2)) + 1e-12
    shares = np.sqrt((closeness / closeness.sum(2, keepdims=True)).mean(1))
    return np.asarray(np.sqrt(np.maximum(1 - shares @ shares.T, 0)))
