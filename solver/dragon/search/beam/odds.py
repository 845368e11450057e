"""What the labels that are left say about a state's chances.

A state's score is about the log of its expected number of completions if those labels were
shuffled over the unlaid tiles. With `n` connections showing a label, `m` of them not yet spoken for
by an open edge, that label adds `ln n! + ln g(m)`. Here `g(m)` sums, over the ways to split `m`
into `p` joins and `r` rim edges, `z^r / (r! p!)`, and `z` weighs a rim edge against half a join.
A knob and its socket share one `g` of both spare counts. A spare tile that is left out counts as
six more rim edges. docs/internals.md derives the score.

Each term is kept as a *counter*: an index into one table, which laying a piece lowers.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tabletop.solver.dragon.search.beam.shapes import MATCHES, OPENS, RIM
from tabletop.solver.dragon.search.beam.tables import BeamTables
from tabletop.solver.runtime.arrays import Floats, Ints

HOPELESS = -1e6
_RIM_WEIGHT = 1.95
_PER_RIM_EDGE, _PER_OPEN_EDGE = 0.17, 0.14
"""Tuned bonuses for shapes that keep their freedom for later, when the beam has fewer choices."""

# One piece lowers a spare count by at most this much, so the pairs' table has this much around it.
_MARGIN = 12
_SMALL_TABLE = 1 << 16


class Fields(NamedTuple):
    """A word has a counter in each half, or in each quarter if the table is small enough."""

    even: np.uint64
    """The mask for the first counter of a half."""
    odd: np.uint64
    """The mask for its second, which is 0 if it has none."""


@dataclass(frozen=True)
class Odds:
    table: Floats
    fields: Fields
    counters: Ints
    """At the start."""
    costs: Ints
    """By role and label, how a connection lowers each word of counters."""
    piece_costs: Ints
    """By word and piece, how laying it lowers that besides."""


def label_odds(tables: BeamTables, rim: int, slots: int) -> Odds | None:
    """The terms for a board with so many rim edges; None if the counts already rule it out."""
    mates, labels = tables.mates, len(tables.mates)
    counts = np.bincount(tables.labels[::2].ravel(), minlength=labels)
    promised = np.zeros(labels, np.int64)
    if tables.border is not None:
        promised[tables.border] = rim
    spare, free_rim = counts - promised, rim - promised.sum() + 6 * tables.left_out
    if spare.min() < 0 or np.abs(spare - spare[mates]).max() > free_rim:
        return None
    if tables.optional.sum() < 2 * tables.left_out:
        return None
    weight = math.log(_RIM_WEIGHT) if free_rim else HOPELESS
    plain = mates == np.arange(labels)

    # A label's own counter has a row for each n, and a column for each n - m. Knobs and sockets
    # keep to the last column, which holds ln n! alone.
    rows, pitch = int(counts.max()) + 1, slots + int(promised.sum()) + 2
    singles = np.full(pitch + rows, HOPELESS)
    _fill_singles(singles, pitch, weight)
    own = singles[pitch + np.arange(rows)[:, None] - np.arange(pitch)]
    own[:, -1] = 0.0
    own += _log_factorials(rows)[:, None]
    counters = (counts * pitch + np.where(plain, promised, pitch - 1)).tolist()
    lay = np.eye(labels, 2 * labels + 4, dtype=np.int64) * pitch
    promise = -np.eye(*lay.shape, dtype=np.int64) * plain[:, None]

    # A pair's counter has a row for the knob's m, and a column for the socket's less that.
    skew = free_rim + _MARGIN
    pairs = np.full((_MARGIN + rows, 0 if plain.all() else 2 * skew + 1), HOPELESS)
    if pairs.size:
        _fill_pairs(pairs, weight)
    spend = np.zeros_like(lay)
    for label in np.flatnonzero(np.arange(labels) < mates):
        mate = mates[label]
        spend[label, len(counters)], spend[mate, len(counters)] = pairs.shape[1] - 1, 1
        row, column = _MARGIN + spare[label], skew + spare[mate] - spare[label]
        counters.append(own.size + row * pairs.shape[1] + column)

    # Only so many tiles may be laid beside the required ones.
    room = np.array([HOPELESS] + [0] * (tables.optional.sum() // 2 - tables.left_out + 1))
    piece_costs = np.zeros((lay.shape[1], len(tables.optional)), np.int32)
    if tables.left_out:
        piece_costs[len(counters)] = tables.optional
        counters.append(own.size + pairs.size + len(room) - 1)

    costs = np.empty((3, *lay.shape), np.int32)
    costs[MATCHES] = lay - promise
    costs[OPENS] = lay + promise + spend + spend[mates]
    costs[RIM] = lay + spend if tables.border is None else costs[MATCHES]
    table = np.concatenate((own.ravel(), pairs.ravel(), room)).astype(np.float32)
    per_word = 4 if len(table) <= _SMALL_TABLE else 2
    word, field = np.divmod(np.arange(len(counters)), per_word)
    units = np.zeros((len(piece_costs), word[-1] + 1), np.int64)
    units[np.arange(len(counters)), word] = 1 << field * (64 // per_word)
    # A field with no counter stays at ln 0! + ln g(0), which is 0.
    mask = np.uint64((1 << 64 // per_word) - 1)
    return Odds(
        table,
        Fields(mask, mask if per_word == 4 else np.uint64(0)),
        (counters @ units[: len(counters)]).view(np.uint64),
        (costs @ units).view(np.uint64),
        (units.T @ piece_costs).view(np.uint64),
    )


def shape_odds(tilings: Floats, ahead: Ints, *, bordered: bool) -> Floats:
    """The part of the score that depends on the shape alone."""
    rim, joins = ahead[:, RIM] * (not bordered), ahead[:, OPENS]
    factorials = _log_factorials(ahead.max() + 1)
    score: Floats = tilings + factorials[rim] + factorials[joins] - rim * math.log(_RIM_WEIGHT)
    score += _PER_RIM_EDGE * rim + _PER_OPEN_EDGE * (ahead[:, MATCHES] - joins)
    return score.astype(np.float32)


def _log_factorials(count: int) -> Floats:
    return np.cumsum(np.log(np.maximum(np.arange(count), 1)))


def _fill_singles(g: Floats, zero: int, weight: float) -> None:
    """m g(m) = z g(m - 1) + 2 g(m - 2), in logs."""
    g[zero] = 0.0
    for m in range(zero + 1, len(g)):
        g[m] = np.logaddexp(weight + g[m - 1], math.log(2) + g[m - 2]) - math.log(m - zero)


def _fill_pairs(g: Floats, weight: float) -> None:
    """u g(u, v) = z g(u - 1, v) + 2 g(u - 1, v - 1), in logs."""
    skew = g.shape[1] // 2
    sockets = skew + 1 - _MARGIN
    g[_MARGIN, skew:-_MARGIN] = np.arange(sockets) * weight - _log_factorials(sockets)
    for u in range(_MARGIN + 1, len(g)):
        on_rim, joined = g[u - 1, _MARGIN + 1 : 1 - _MARGIN], g[u - 1, _MARGIN:-_MARGIN]
        both = np.logaddexp(weight + on_rim, math.log(2) + joined)
        g[u, _MARGIN:-_MARGIN] = both - math.log(u - _MARGIN)
