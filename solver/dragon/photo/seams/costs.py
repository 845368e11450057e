"""The cost of every seam: about the negative logarithm of its probability."""

from collections.abc import Callable

import numpy as np
from scipy.ndimage import gaussian_filter1d

from tabletop.puzzles.snap.components.tiles import color_of
from tabletop.solver.dragon.photo.geometry import Array, lengths
from tabletop.solver.dragon.photo.seams.edges import Edges
from tabletop.solver.dragon.photo.seams.labels import Labels

_WRONG_COLOR = 9.0
_WRONG_SHAPE = 25.0
_DEAREST = 30.0
_BATCH = 1500


def mismatches(edges: Edges, labels: Labels, checkpoint: Callable[[], None]) -> Array:
    """How badly each two connections would meet. A label only adds to it, and forbids nothing."""
    signs, count = edges.signs, len(edges.signs)
    piece = np.arange(count) // edges.sides
    possible = (piece[:, None] != piece) & (np.abs(signs[:, None] + signs) < 2)
    first, second = np.nonzero(np.triu(possible))
    roughness = lengths(np.gradient(edges.near, axis=1)) ** 2
    roughness += lengths(edges.near - edges.far) ** 2 / 4
    grain = float(np.quantile(np.sqrt(roughness), 0.3)) + 0.05
    colors = (edges.near + 0.1 * (edges.near - edges.far)).astype(np.float32)
    distrust = (roughness / (2 * grain) ** 2).astype(np.float32)
    costs = np.zeros((count, count))
    for start in range(0, len(first), _BATCH):
        checkpoint()
        a, b = first[start : start + _BATCH], second[start : start + _BATCH]
        trust = 1 / (1 + distrust[a] + distrust[b, ::-1])
        print_cost = _print_costs(colors[a] - colors[b, ::-1], trust, grain)
        costs[a, b] = costs[b, a] = print_cost + _outline_costs(edges.curves[a], edges.curves[b])
    inks = np.array([color_of(name) for name in labels.names])
    sure = np.minimum.outer(labels.sureness, labels.sureness)
    costs += _WRONG_COLOR * sure * (inks[:, None] != inks)
    return np.where(possible, costs, costs.max() + _WRONG_SHAPE)


def has_flat_rim(edges: Edges, rim: int) -> bool:
    """Whether this is an ordinary jigsaw, whose straight sides are just enough for the rim."""
    return bool(abs(edges.flat.sum() - rim) <= 2 and (edges.signs != 0).sum() > rim / 2)


def balanced(mismatch: Array, edges: Edges, rim: int) -> Array:
    """Sinkhorn scaling: each connection has one partner, except that `rim` of them have none.

    The result has a last row and column for the rim.
    """
    on_rim = np.ones(len(mismatch))
    if has_flat_rim(edges, rim):
        mismatch = mismatch + _WRONG_SHAPE / 2 * np.add.outer(edges.flat * 1, edges.flat * 1)
        on_rim = np.where(edges.flat, 1, np.exp(-_WRONG_SHAPE))
    odds = np.exp(-np.minimum(mismatch - mismatch.min(), 200))
    scale = 1 / np.sqrt(odds.sum(1))
    for _ in range(300):
        rim_scale = rim / (scale @ on_rim)
        scale = np.sqrt(scale / (odds @ scale + rim_scale * on_rim))
    chances = np.ones((len(odds) + 1,) * 2)
    chances[:-1, :-1] = odds * np.outer(scale, scale)
    chances[-1, :-1] = chances[:-1, -1] = scale * on_rim * rim_scale
    # One spoiled edge must not outweigh all the other seams of its tile.
    return np.asarray(_DEAREST * np.tanh(-np.log(np.clip(chances, 1e-99, 1)) / _DEAREST))


def _print_costs(difference: Array, trust: Array, grain: float) -> Array:
    """Robust errors at three scales, with weights fitted by logistic regression on made photos.

    The mean difference is partly lighting, so it is taken out and charged for separately.
    """
    weights = trust[..., None]
    mean = (difference * weights).sum(1, keepdims=True) / weights.sum(1, keepdims=True)
    weights = weights / (1 + (lengths(difference - mean) / (4 * grain)) ** 2)[..., None]
    mean = (difference * weights).sum(1, keepdims=True) / weights.sum(1, keepdims=True)
    rest = (difference - mean) / grain
    broad = gaussian_filter1d(rest * weights, 2, axis=1) / gaussian_filter1d(weights, 2, axis=1)

    def error(values: Array, scale: float) -> Array:
        return np.asarray(np.log1p(trust * (values / scale) ** 2).mean(1))

    return np.asarray(
        6.3 * error(rest[..., 0], 2)
        + 7.9 * error(broad[..., 0], 1.5)
        + 11.5 * error(lengths(broad[..., 1:]), 1.5)
        + 2.3 * error((rest - broad)[..., 0], 1)
        + 4.8 * error(np.gradient(broad[..., 0], axis=1), 0.3)
        + 1.6 * np.log1p((mean[:, 0, 0] / 2) ** 2)
        + 2.0 * np.log1p((lengths(mean[:, 0, 1:]) / 1.5) ** 2)
    )


def _outline_costs(first: Array, second: Array) -> Array:
    """Nothing for curves that agree to within what tracing them can tell."""
    gaps = first + second[:, ::-1] - (1, 0)
    gap = lengths(gaps - gaps.mean(1, keepdims=True) / 2).mean(1)
    return np.asarray(6 * np.log1p((np.maximum(gap - 0.014, 0) / 0.015) ** 2))
