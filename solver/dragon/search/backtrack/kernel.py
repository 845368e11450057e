"""Depth-first search over all layouts, always at the open cell that has the fewest moves.

Three things cut it short: a cell beside the laid tiles that nothing can cover, a label that is
wanted more often than the unused tiles show it, and a dragon closed without a head or a tail.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.solver.dragon.search.backtrack.board import NONE, Wiring
from tabletop.solver.dragon.search.backtrack.tables import HEAD, TAIL, MatchTables
from tabletop.solver.runtime.arrays import Floats, Ints, Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, lowest_bit, popcount

# Columns of `SearchState.frames`, one row for each tile laid.
SLOT, PIECE, CELL, OPTION, TRAIL = range(5)
# Entries of `SearchState.counters`.
DEPTH, WORK, FOUND, STORED, DEEPEST, OPTIONAL_ROOM = range(6)
# Columns of `SearchState.dragons`, one row for each side of a laid tile.
PARENT, OPEN, ENDS, ABSORBED = range(4)


FINISHED = -1
ONE = np.uint64(1)
WHOLE = HEAD | TAIL


class SearchState(NamedTuple):
    """A search that can be resumed."""

    counters: NDArray[np.int64]
    frames: Ints
    forced: Ints
    """[depth, 2]: the moves that the search must begin with."""
    filled: Ints
    frontier: Words
    """[depth, word]: the empty cells to choose from."""
    domains: Words
    unused: Words
    copies: Ints
    trail: Words
    """[row, word + 1]: a domain as it was, and its slot."""
    spare: Ints
    """[label]: its edges on unused tiles, less those that laid tiles and the border ask for."""
    excess: Ints
    """[label]: its spare edges that can have no partner, and so must lie on the rim."""
    rim_room: Ints
    """[heading]: the rim that is left once every excess has its place."""
    dragons: Ints
    """A union-find forest over the laid segments."""
    waiting: Ints
    """[seam]: the row of `dragons` that a laid tile shows there."""
    deepest: Ints
    """[depth, 2]: the moves of the fullest layout so far."""
    stored: Ints
    """[row, depth, 2]: paths for the caller. A short one ends with the slot `NONE`."""


class SamplingState(NamedTuple):
    """What `sample` adds to a search. Weights, promises and totals are logarithms."""

    random: Words
    weight: Floats
    """[depth]: how many paths the one being followed stands for."""
    promise: Floats
    """[depth]: the part of its promise that depends on which tiles are laid."""
    shown: Ints
    """[depth, label]: its edges on unused tiles."""
    totals: Floats
    """[depth]: the weighted promise of all moves ever met there."""
    stored: Floats
    """[row]: the weight of each stored layout."""
    paths: Floats
    """[depth]: how many moves a tour should follow there."""
    log_factorial: Floats
    guided: bool


@lean_kernel
def search(
    wiring: Wiring, matches: MatchTables, state: SearchState, work: int, cut: int, keep: bool
) -> None:
    """Go on for that much work, or until `stored` is full or the depth is `FINISHED`.

    Layouts are counted, and stored if `keep`. A path that goes past the forced moves to a depth of
    at most `cut` is stored instead of searched.
    """
    counters, frames, forced = state.counters, state.frames, state.forced
    depth, tiles = counters[DEPTH], len(state.deepest)
    left = work
    while depth != FINISHED and left > 0 and counters[STORED] < len(state.stored):
        if _next_move(wiring, state, depth):
            left -= 1
            if not _admit(wiring, matches, state, depth):
                continue
            _lay(wiring, matches, state, depth)
            depth += 1
            if depth > counters[DEEPEST]:
                counters[DEEPEST] = depth
                _copy_path(frames, depth, state.deepest)
            if depth < tiles and not len(forced) < depth <= cut:
                left -= _choose_cell(wiring, state, depth)
                continue
            counters[FOUND] += depth == tiles
            if keep or depth < tiles:
                _copy_path(frames, depth, state.stored[counters[STORED]])
                counters[STORED] += 1
        depth -= 1
        if depth != FINISHED:
            _lift(wiring, matches, state, depth)
            _retract(wiring, matches, state, depth)
    counters[DEPTH] = depth
    counters[WORK] += work - left


@lean_kernel
def sample(
    wiring: Wiring,
    matches: MatchTables,
    state: SearchState,
    sampling: SamplingState,
    work: int,
    tours: float,
) -> None:
    """Like `search`, but follow each move only by chance, and weight it by the inverse.

    The chance is its share of the totals so far, times `paths` and `tours`. It is fixed before the
    draw, so on average the stored weights add up to the layouts, however poor the promises.
    """
    counters, frames = state.counters, state.frames
    depth, tiles = counters[DEPTH], len(state.deepest)
    left = work
    while depth != FINISHED and left > 0 and counters[STORED] < len(state.stored):
        if _next_move(wiring, state, depth):
            left -= 1
            if not _admit(wiring, matches, state, depth):
                continue
            worth = sampling.weight[depth] + (
                _promise(matches, state, sampling, depth) if sampling.guided else 0
            )
            total = sampling.totals[depth]
            total = max(total, worth) + math.log1p(math.exp(-abs(total - worth)))
            sampling.totals[depth] = total
            chance = min(0.0, worth - total + tours + sampling.paths[depth])
            sampling.random[0] = sampling.random[0] * np.uint64(6364136223846793005) + ONE
            if (sampling.random[0] >> np.uint64(11)) * 2.0**-53 >= math.exp(chance):
                _retract(wiring, matches, state, depth)
                continue
            _lay(wiring, matches, state, depth)
            depth += 1
            sampling.weight[depth] = sampling.weight[depth - 1] - chance
            if depth < tiles:
                left -= _choose_cell(wiring, state, depth)
                continue
            _copy_path(frames, depth, state.stored[counters[STORED]])
            sampling.stored[counters[STORED]] = sampling.weight[depth]
            counters[STORED] += 1
        depth -= 1
        if depth != FINISHED:
            _lift(wiring, matches, state, depth)
            _retract(wiring, matches, state, depth)
    counters[DEPTH] = depth
    counters[WORK] += work - left


@lean_helper
def _promise(
    matches: MatchTables, state: SearchState, sampling: SamplingState, depth: int
) -> float:
    """The log of the expected ways to finish, if the unused labels were shuffled over their tiles.

    Each spare edge goes to the rim or pairs up. The sum over those splits is taken by the
    saddle-point method; docs/internals.md derives it.
    """
    piece, spare, shown = state.frames[depth, PIECE], state.spare, sampling.shown[depth + 1]
    kind, factorial = matches.kind[piece], sampling.log_factorial
    turns = matches.first_piece[kind + 1] - matches.first_piece[kind]
    sampling.promise[depth + 1] = sampling.promise[depth] + math.log(state.copies[kind] / turns)
    rim, spares, meetings = np.int64(state.rim_room[0]), 0, 1
    for label in range(len(spare)):
        shown[label] = sampling.shown[depth, label]
        rim += state.excess[label]
        spares += spare[label]
        meetings += spare[label] * spare[matches.mate[label]]
    for side in range(matches.label.shape[1]):
        shown[matches.label[piece, side]] -= 1
    pairs, unused = (spares - rim) >> 1, len(state.deepest) - depth - 1
    pull = (rim + 0.5) * math.sqrt(meetings / (pairs + 0.5)) / (spares + 1)
    promise = (
        sampling.promise[depth + 1] + factorial[unused] - factorial[unused * matches.label.shape[1]]
    )
    promise += factorial[rim] + factorial[pairs] - rim * math.log(pull)
    for label in range(len(spare)):
        promise += factorial[shown[label]]
        edges = spare[label]
        if edges:
            slope = pull - 2 * (edges - spare[matches.mate[label]]) / pull
            saddle = (math.sqrt(slope * slope + 8 * edges) - slope) / 4
            promise += (pull * saddle - edges) / 2 + edges * math.log(edges / saddle)
            promise -= factorial[edges]
    return float(promise)


@lean_helper
def _copy_path(frames: Ints, depth: int, path: Ints) -> None:
    for step in range(depth):
        path[step, 0], path[step, 1] = frames[step, SLOT], frames[step, PIECE]
    if depth < len(path):
        path[depth, 0] = NONE


@lean_helper
def _is_free(cells: Ints, filled: Ints, slot: int) -> bool:
    return bool((filled[cells[slot, 0]] | filled[cells[slot, 1]]) == 0)


@lean_helper
def _choose_cell(wiring: Wiring, state: SearchState, depth: int) -> int:
    """Start the frame at `depth`. Returns the extra work that a large set makes of this."""
    covering, domains, unused = wiring.covering, state.domains, state.unused
    fewest, chosen, scanned = 1 << 30, 0, 0
    for word in range(state.frontier.shape[1] if depth >= len(state.forced) else 0):
        cells = state.frontier[depth, word]
        while cells and fewest:
            cell = 64 * word + lowest_bit(cells)
            cells &= cells - ONE
            moves = 0
            for option in range(covering.shape[1]):
                slot = covering[cell, option]
                if slot != NONE and _is_free(wiring.cells, state.filled, slot):
                    scanned += len(unused)
                    for index in range(len(unused)):
                        moves += popcount(domains[slot, index] & unused[index])
            if moves < fewest:
                fewest, chosen = moves, cell
    state.frames[depth, CELL] = chosen
    state.frames[depth, OPTION] = 0 if fewest else covering.shape[1]
    state.frames[depth, PIECE] = NONE
    return scanned >> 8


@lean_helper
def _next_move(wiring: Wiring, state: SearchState, depth: int) -> bool:
    frames, domains, unused = state.frames, state.domains, state.unused
    is_forced = depth < len(state.forced)
    start, found = frames[depth, PIECE] + 1, False
    while not found and frames[depth, OPTION] < wiring.covering.shape[1]:
        slot = wiring.covering[frames[depth, CELL], frames[depth, OPTION]]
        if is_forced:
            slot, start = state.forced[depth, 0], state.forced[depth, 1]
        if slot != NONE and _is_free(wiring.cells, state.filled, slot):
            skipped = (ONE << np.uint64(start & 63)) - ONE
            for word in range(start >> 6, len(unused)):
                pieces = domains[slot, word] & unused[word] & ~skipped
                skipped = np.uint64(0)
                if pieces:
                    frames[depth, SLOT], frames[depth, PIECE] = slot, 64 * word + lowest_bit(pieces)
                    found = not is_forced or frames[depth, PIECE] == start
                    break
        if is_forced:
            frames[depth, OPTION] = wiring.covering.shape[1]
        elif not found:
            frames[depth, OPTION] += 1
            start = 0
    return found


@lean_helper
def _admit(wiring: Wiring, matches: MatchTables, state: SearchState, depth: int) -> bool:
    """Account for the labels and dragons of a move, unless they rule it out."""
    fits = _spend_labels(wiring, matches, state, depth, 1)
    if matches.whole_dragons:
        fits &= _join_dragons(wiring, matches, state, depth)
    if not fits:
        _retract(wiring, matches, state, depth)
    return fits


@lean_helper
def _retract(wiring: Wiring, matches: MatchTables, state: SearchState, depth: int) -> None:
    _spend_labels(wiring, matches, state, depth, -1)
    if matches.whole_dragons:
        for row in range(6 * depth, 6 * depth + matches.label.shape[1]):
            absorbed = state.dragons[row, ABSORBED]
            if absorbed != NONE:
                state.dragons[absorbed, PARENT] = absorbed


@lean_helper
def _spend_labels(
    wiring: Wiring, matches: MatchTables, state: SearchState, depth: int, amount: int
) -> bool:
    """Spend (1) or refund (-1) the labels of a move. False if that overdraws one.

    It is False too if the move leaves fewer places than there are required tiles to lay.
    """
    slot, piece = state.frames[depth, SLOT], state.frames[depth, PIECE]
    spare, excess, room = state.spare, state.excess, state.rim_room
    state.counters[OPTIONAL_ROOM] -= amount * matches.optional[piece]
    signs = state.counters[OPTIONAL_ROOM]
    for side in range(matches.label.shape[1]):
        label, cell = matches.label[piece, side], wiring.beyond[slot, side]
        mate = matches.mate[label]
        if cell != NONE:
            opened = amount * (1 - state.filled[cell])
            spare[label] -= opened
            spare[mate] -= opened
            signs |= spare[label] | spare[mate]
        elif matches.open_rim:
            spare[label] -= amount
            room[matches.heading[label]] -= amount
            gained, lost = (mate, label) if amount > 0 else (label, mate)
            if excess[lost]:
                excess[lost] -= 1
                room[matches.heading[lost]] += 1
            else:
                excess[gained] += 1
                room[matches.heading[gained]] -= 1
            signs |= spare[label] | room[matches.heading[label]] | room[matches.heading[mate]]
    return bool(signs >= 0)


@lean_helper
def _root(dragons: Ints, row: int) -> int:
    while dragons[row, PARENT] != row:
        row = dragons[row, PARENT]
    return row


@lean_helper
def _join_dragons(wiring: Wiring, matches: MatchTables, state: SearchState, depth: int) -> bool:
    """False if the move closes a bad dragon. Old roots go under new rows, so undoing is easy."""
    slot, piece = state.frames[depth, SLOT], state.frames[depth, PIECE]
    dragons, base, sides = state.dragons, 6 * depth, matches.label.shape[1]
    for side in range(sides):
        row = base + side
        dragons[row, PARENT], dragons[row, ENDS] = row, matches.ends[piece, side]
        dragons[row, OPEN], dragons[row, ABSORBED] = 0, NONE
    for side in range(sides):
        if matches.segment[piece, side] == NONE:
            continue
        own = _root(dragons, base + matches.segment[piece, side])
        cell, seam = wiring.beyond[slot, side], wiring.seam[slot, side]
        if cell == NONE:
            dragons[own, ENDS] = WHOLE
        elif not state.filled[cell]:
            dragons[own, OPEN] += 1
            state.waiting[seam] = own
        else:
            other = _root(dragons, state.waiting[seam])
            dragons[own, OPEN] -= 1
            if other != own:
                dragons[other, PARENT], dragons[base + side, ABSORBED] = own, other
                dragons[own, OPEN] += dragons[other, OPEN]
                dragons[own, ENDS] |= dragons[other, ENDS]
    whole = True
    for side in range(sides):
        row = base + side
        if matches.segment[piece, side] == side and dragons[row, PARENT] == row:
            whole &= dragons[row, OPEN] > 0 or dragons[row, ENDS] == WHOLE
    return whole


@lean_helper
def _lay(wiring: Wiring, matches: MatchTables, state: SearchState, depth: int) -> None:
    """Cover the slot, and narrow the domain of each free slot that meets it."""
    frames, frontier, domains, trail = state.frames, state.frontier, state.domains, state.trail
    slot, piece, top = frames[depth, SLOT], frames[depth, PIECE], frames[depth, TRAIL]
    words = len(state.unused)
    _use_copy(matches, state, piece, 1)
    for word in range(frontier.shape[1]):
        frontier[depth + 1, word] = frontier[depth, word]
    for end in range(2):
        cell = wiring.cells[slot, end]
        state.filled[cell] = 1
        frontier[depth + 1, cell >> 6] &= ~(ONE << np.uint64(cell & 63))
    for side in range(matches.label.shape[1]):
        cell = wiring.beyond[slot, side]
        if cell == NONE or state.filled[cell]:
            continue
        frontier[depth + 1, cell >> 6] |= ONE << np.uint64(cell & 63)
        wanted = matches.mate[matches.label[piece, side]]
        for index in range(wiring.facing.shape[2]):
            contact = wiring.facing[slot, side, index]
            if contact == NONE:
                break
            other, other_side = contact >> 3, contact & 7
            for word in range(words):
                trail[top, word] = domains[other, word]
                domains[other, word] &= matches.shows[other_side, wanted, word]
            trail[top, words] = other
            top += 1
            for row in range(matches.first_ban[piece], matches.first_ban[piece + 1]):
                if matches.ban[row, 0] == side and matches.ban[row, 1] == other_side:
                    banned = matches.ban[row, 2]
                    domains[other, banned >> 6] &= ~(ONE << np.uint64(banned & 63))
    frames[depth + 1, TRAIL] = top


@lean_helper
def _lift(wiring: Wiring, matches: MatchTables, state: SearchState, depth: int) -> None:
    frames, words = state.frames, len(state.unused)
    for row in range(frames[depth + 1, TRAIL] - 1, frames[depth, TRAIL] - 1, -1):
        for word in range(words):
            state.domains[state.trail[row, words], word] = state.trail[row, word]
    for end in range(2):
        state.filled[wiring.cells[frames[depth, SLOT], end]] = 0
    _use_copy(matches, state, frames[depth, PIECE], -1)


@lean_helper
def _use_copy(matches: MatchTables, state: SearchState, piece: int, amount: int) -> None:
    kind = matches.kind[piece]
    state.copies[kind] -= amount
    if state.copies[kind] == (amount < 0):
        for other in range(matches.first_piece[kind], matches.first_piece[kind + 1]):
            state.unused[other >> 6] ^= ONE << np.uint64(other & 63)
