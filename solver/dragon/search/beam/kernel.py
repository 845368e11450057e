"""One level of the beam: score every child, keep the best, and build those.

States are stored a field to a row, so that each inner loop is a short run over one or two rows.
Indices are unsigned where it counts, since numba tests signed ones for a count from the end.
"""

from typing import Any

import numpy as np

from tabletop.solver.dragon.search.beam.arrays import BINS, Children, Graph, Plan, Scratch, States
from tabletop.solver.dragon.search.beam.odds import HOPELESS, Fields
from tabletop.solver.dragon.search.beam.shapes import (
    MATCHES,
    OPENS,
    RIM,
    ROLES,
    SLOTS,
    SOURCE,
    TARGET,
)
from tabletop.solver.dragon.search.beam.tables import WHOLE
from tabletop.solver.runtime.arrays import Floats, Ints
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, lowest_bit

U: Any = np.uint64
VIABLE = HOPELESS / 10
"""Any score below this has a hopeless term."""

_BINS_PER_NAT = 48
_MIX = U(0x9E3779B97F4A7C15)


@lean_kernel
def advance(
    graph: Graph,
    plan: Plan,
    spans: Ints,
    states: States,
    new: States,
    children: Children,
    scratch: Scratch,
    level: int,
) -> int:
    """Make `new` the best children of that level's states. Gives how many.

    `spans` has each shape's columns.
    """
    moves, first_move, _, _, shape_scores, fits, _, _, costs, cost_of, table, fields, _ = graph
    first, last = first_move[level], first_move[level + 1]
    gains, width = plan.gains[min(level, len(plan.gains) - 1)], plan.widths[level]
    oldest = moves[first_move[level - 1], TARGET] if level else 0
    shapes = oldest, moves[first - 1, TARGET] + 1 if level else 1
    _drop_repeats(graph, shapes, spans, states, scratch)
    offers, frontier, _, counters, sums = states
    scores, child_moves, parents, pieces = children
    weight, rim = plan.fades[level], fits.shape[2] - 1
    holders, fitting, touching, heights, _, _, stocked = scratch
    count, room = U(0), U(len(scores))
    for move in range(first, last):
        begin, end = U(spans[moves[move, SOURCE], 0]), U(spans[moves[move, SOURCE], 1])
        if begin == end:
            continue
        # Three sides are always looked at; spare ones read the row that lets everything fit.
        touching[0, 0] = touching[1, 0] = touching[2, 0] = 6
        touched = 0
        for side in range(6):
            if moves[move, ROLES + side] == MATCHES:
                touching[touched, 0], touching[touched, 1] = side, moves[move, SLOTS + side]
                touched += 1
        shape_score, cost = shape_scores[moves[move, TARGET]], U(cost_of[move])
        for word in range(U(len(offers))):
            mask = graph.allowed[min(level, len(graph.allowed) - 1), word]
            for side in range(6):
                if moves[move, ROLES + side] == RIM:
                    mask &= fits[word, side, rim]
            if not mask & stocked[moves[move, SOURCE] - oldest, word]:
                continue
            a, b, c = touching[0, 0], touching[1, 0], touching[2, 0]
            at_a, at_b, at_c = touching[0, 1], touching[1, 1], touching[2, 1]
            found = U(0)
            for state in range(begin, end):
                offer = offers[word, state] & mask & fits[word, a, frontier[at_a, state]]
                offer &= fits[word, b, frontier[at_b, state]] & fits[word, c, frontier[at_c, state]]
                holders[found], fitting[found] = state, offer
                found += U(offer != 0)
            for extra in range(3, touched):
                a, at_a, kept = touching[extra, 0], touching[extra, 1], U(0)
                for at in range(found):
                    offer = fitting[at] & fits[word, a, frontier[at_a, holders[at]]]
                    holders[kept], fitting[kept] = holders[at], offer
                    kept += U(offer != 0)
                found = kept
            # Each round takes one piece from every offer, so that no branch depends on an offer.
            while found:
                if count + found > room:
                    count = _keep_best(children, count, width, heights)
                kept = U(0)
                for at in range(found):
                    state, offer = holders[at], fitting[at]
                    piece = U(64) * word + U(lowest_bit(offer))
                    offer &= offer - U(1)
                    holders[kept], fitting[kept] = state, offer
                    kept += U(offer != 0)
                    lasting = sums[0, state] + gains[0, piece]
                    fading = sums[1, state] + gains[1, piece]
                    odds = _odds(table, counters[0, state] - costs[cost, 0, piece], fields)
                    child = count + at
                    scores[child] = shape_score + lasting + weight * fading + odds
                    child_moves[child], parents[child], pieces[child] = move, state, piece
                for k in range(U(1), U(len(counters))):
                    for child in range(count, count + found):
                        packed = counters[k, parents[child]] - costs[cost, k, pieces[child]]
                        scores[child] += _odds(table, packed, fields)
                count, found = count + found, kept
    count = _keep_best(children, count, width, heights)
    _build(graph, children, count, spans, states, new, gains)
    return int(count)


@lean_helper
def _odds(table: Floats, packed: Any, fields: Fields) -> Any:
    """The sum of the terms of one word's counters."""
    even = table[packed & fields.even] + table[packed >> U(32) & fields.even]
    return even + (table[packed >> U(16) & fields.odd] + table[packed >> U(48) & fields.odd])


@lean_kernel
def _keep_best(children: Children, count: Any, width: int, heights: Ints) -> Any:
    """Keep the best viable children in their order, by a histogram rather than a sort."""
    scores, moves, parents, pieces = children
    top = np.int32(VIABLE)
    for child in range(count):
        top = max(top, np.int32(scores[child]) + np.int32(1))
    ceiling, scale, lowest = np.float32(top), np.float32(_BINS_PER_NAT), np.float32(BINS - 1)
    edge, spare = BINS, 0
    if count > width:
        for index in range(BINS):
            heights[index] = 0
        for child in range(count):
            heights[np.uint32(min((ceiling - scores[child]) * scale, lowest))] += 1
        edge, spare = 0, width
        while heights[edge] < spare:
            spare -= heights[edge]
            edge += 1
    kept = U(0)
    for child in range(count):
        score = scores[child]
        depth = np.int32(min((ceiling - score) * scale, lowest))
        scores[kept], moves[kept] = score, moves[child]
        parents[kept], pieces[kept] = parents[child], pieces[child]
        if depth == edge and spare and score > VIABLE:
            spare, depth = spare - 1, np.int32(-1)
        kept += U((depth < edge) & (score > VIABLE))
    return kept


@lean_helper
def _build(
    graph: Graph,
    children: Children,
    count: Any,
    spans: Ints,
    states: States,
    new: States,
    gains: Floats,
) -> None:
    """Make the states of the first `count` children, and note where each shape's lie."""
    moves, _, carries, _, _, _, toggles, codes, costs, cost_of, _, _, _ = graph
    offers, frontier, _, counters, sums = states
    new_offers, new_frontier, _, new_counters, new_sums = new
    _, child_moves, parents, pieces = children
    for word in range(U(len(offers))):
        for child in range(count):
            new_offers[word, child] = offers[word, parents[child]] ^ toggles[word, pieces[child]]
    for child in range(count):
        new_sums[0, child] = sums[0, parents[child]] + gains[0, pieces[child]]
        new_sums[1, child] = sums[1, parents[child]] + gains[1, pieces[child]]
    begin, target = U(0), -1
    while begin < count:
        move, end = child_moves[begin], begin + U(1)
        while end < count and child_moves[end] == move:
            end += U(1)
        if moves[move, TARGET] != target:
            target = moves[move, TARGET]
            spans[target, 0] = begin
        spans[target, 1], cost = end, U(cost_of[move])
        for k in range(U(len(counters))):
            for child in range(begin, end):
                new_counters[k, child] = counters[k, parents[child]] - costs[cost, k, pieces[child]]
        for slot in range(U(carries.shape[1])):
            if carries[move, slot] >= 0:
                source = U(carries[move, slot])
                for child in range(begin, end):
                    new_frontier[slot, child] = frontier[source, parents[child]]
        for side in range(6):
            if moves[move, ROLES + side] == OPENS:
                slot = U(moves[move, SLOTS + side])
                for child in range(begin, end):
                    new_frontier[slot, child] = codes[side, pieces[child]]
        begin = end


@lean_helper
def _drop_repeats(
    graph: Graph, shapes: tuple[int, int], spans: Ints, states: States, scratch: Scratch
) -> None:
    """Leave no offers to a state that repeats another of its shape, and fill `stocked`.

    A few repeats may be missed.
    """
    offers, frontier, marks, _, _ = states
    keys, seen, open_edges = scratch.keys, scratch.seen, graph.open_edges
    for shape in range(shapes[0], shapes[1]):
        begin, end = U(spans[shape, 0]), U(spans[shape, 1])
        for state in range(begin, end):
            keys[state] = shape
        for slot in range(U(open_edges[shape])):
            for state in range(begin, end):
                keys[state] = keys[state] * np.uint32(1_000_003) + frontier[slot, state]
            for state in range(begin, end if len(marks) else begin):
                keys[state] += (marks[slot, state] & np.uint32(WHOLE)) << np.uint32(16)
        # Repeats lie within one shape, so a few states need only a few buckets, which stay cached.
        buckets = U(64)
        while buckets < min(U(4) * (end - begin), U(len(seen))):
            buckets *= U(2)
        for state in range(begin, end):
            key = U(keys[state]) * _MIX
            for word in range(U(len(offers))):
                key = (key ^ (key >> U(32)) ^ offers[word, state]) * _MIX
            bucket = key >> U(40) & buckets - U(1)
            keys[state], seen[bucket] = seen[bucket] != key, key
        for word in range(U(len(offers))):
            stocked = U(0)
            for state in range(begin, end):
                offers[word, state] *= keys[state]
                stocked |= offers[word, state]
            scratch.stocked[shape - shapes[0], word] = stocked
