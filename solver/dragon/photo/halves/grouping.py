"""Which edges show the same half-picture: Ward's clustering, cut where the groups stand apart."""

from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from tabletop.solver.dragon.photo.geometry import Array

_USUAL_GROUPS = 8
_MOST_GROUPS = 20


def repeats(distance: Array) -> float:
    """The share of edges that have a near twin on another tile."""
    tile = np.arange(len(distance)) // 4
    return float((np.where(tile[:, None] == tile, 9, distance).min(1) < 0.5).mean())


def groupings(measures: Array) -> list[Array]:
    """The group of each edge: first by all measures, then as other cuts and measures have it."""
    distance = measures.mean(0)
    tree = _tree(distance)
    counts = _likely_counts(tree)
    found = [_cut(tree, count) for count in counts]
    if _USUAL_GROUPS in counts:
        found += _merges(distance, _cut(tree, _USUAL_GROUPS + 1))
    for left_out in range(len(measures)):
        found.append(_cut(_tree(np.delete(measures, left_out, axis=0).mean(0)), counts[0]))
    distinct = {groups.tobytes(): groups for groups in (_polished(distance, g) for g in found)}
    return list(distinct.values())


def scatter(distance: Array, groups: Array) -> float:
    """The sum of squares within the groups, which Ward's method makes small."""
    same = groups[:, None] == groups
    return float(((distance * same).sum(1) / same.sum(1)).sum() / 2)


def distances_to_groups(distance: Array, groups: Array) -> Array:
    """From each edge to the nearest three others of each group; infinite if there is no other."""
    others = distance + np.diag(np.full(len(distance), np.inf))
    columns = []
    for group in range(groups.max() + 1):
        nearest = np.sort(others[:, groups == group], axis=1)[:, :3]
        known = np.isfinite(nearest)
        mean = np.where(known, nearest, 0).sum(1) / np.maximum(known.sum(1), 1)
        columns.append(np.where(known.any(1), mean, np.inf))
    return np.stack(columns, axis=1)


def margins(distance: Array, groups: Array) -> tuple[Array, Array]:
    """For each edge, the next best group, and the logarithm of how much further off that is.

    An edge that is alone in its group is held against the spread of the other groups.
    """
    table, rows = distances_to_groups(distance, groups), np.arange(len(groups))
    own = table[rows, groups]
    usual = np.quantile(own[np.isfinite(own)], 0.9) if np.isfinite(own).any() else 1.0
    own = np.where(np.isfinite(own), own, 1.6 * usual)
    table[rows, groups] = np.inf
    return table.argmin(1), np.log((np.minimum(table.min(1), 9) + 0.02) / (own + 0.02))


def hidden_split(distance: Array, members: Array) -> tuple[int, int] | None:
    """An edge from each part of a group that may really be two; None if it holds together."""
    if len(members) < 2:
        return None
    own = distance[np.ix_(members, members)]
    part = _cut(_tree(own), 2)
    same = (part[:, None] == part) & ~np.eye(len(part), dtype=bool)
    within = own[same].mean() if same.any() else np.median(np.sort(distance, axis=1)[:, 1])
    if own[part[:, None] != part].mean() < max(2 * within + 0.1, 0.35):
        return None
    return int(members[part.argmin()]), int(members[part.argmax()])


def renumbered(groups: Array) -> Array:
    """The groups numbered from 0 in the order of their first edges."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(group, len(numbers)) for group in groups.tolist()])


def _tree(distance: Array) -> Array:
    return np.asarray(linkage(squareform(np.sqrt(distance), checks=False), "ward"))


def _cut(tree: Array, count: int) -> Array:
    return renumbered(cut_tree(tree, [count]).ravel())


def _merges(distance: Array, groups: Array) -> list[Array]:
    """The three cheapest ways to have one group fewer. A picture beside it may split a group."""
    pairs = combinations(range(groups.max() + 1), 2)
    merged = [renumbered(np.where(groups == b, a, groups)) for a, b in pairs]
    return sorted(merged, key=lambda option: scatter(distance, option))[:3]


def _likely_counts(tree: Array) -> list[int]:
    """The numbers of groups before which merging gets much dearer. Nearly all sets have eight."""
    prices = tree[::-1, 2] ** 2 + 0.05
    worth = {
        count: np.log(prices[count - 2] / prices[count - 1])
        + 0.7 * (count == _USUAL_GROUPS)
        + 0.1 * (count % 2 == 0)
        - 0.3 * (count < 6)
        for count in range(2, min(_MOST_GROUPS, len(tree) - 2) + 1)
    }
    ranked = sorted(worth, key=lambda count: -worth[count])
    # Far fewer groups would make any set solvable, so they are never a second guess.
    first = ranked[0]
    return [
        count for count in ranked[:3] if worth[count] > worth[first] - 0.35 and count > first - 3
    ]


def _polished(distance: Array, groups: Array) -> Array:
    """Ward's method never undoes a merge, so move each edge that is nearer another group."""
    groups = groups.copy()
    for _ in range(len(groups)):
        rivals, margin = margins(distance, groups)
        margin[np.bincount(groups)[groups] == 1] = 0
        if margin.min() > -0.08:
            break
        groups[margin.argmin()] = rivals[margin.argmin()]
    return renumbered(groups)
