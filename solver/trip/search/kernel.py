"""One turn of the beam search: expanding entries, and bounding what is left to do."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop.solver.runtime.arrays import Flags, Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, lowest_bit, popcount

UNIT = 16
"""Bounds and prices are in sixteenths of a turn."""
TIES = 4096
"""A score is a bound times this, plus a tie-break."""
FAR = 500

SETS, ENTRIES, LAYER, GOAL, GOAL_TICKETS, WORK = range(6)
"""The counters: rows in use, the new turn's first entry, and its best finished entry."""
SEEN, NEWEST, KEY = range(3)
"""A set's columns: every space reached with it, its newest entry, and its words of cards."""
OWNER, SPOTS, SCORE = range(3)
"""An entry's columns: its set, its spaces, and its rank in a beam."""
_STATES, _KIND, _TWIN, _EARLIEST = range(4)
_MIXER = -0x61C8864680B583EB


class TripTables(NamedTuple):
    need: int
    hand_size: int
    cards: Words
    """For each card: an attraction's states, a ticket's kind, the last card like it, and how many
    attractions must be played before it."""
    ends: int
    """The spaces in which the trip may end."""
    ordered: int
    """How many of the first cards are attractions that must be played in order."""
    longest_drive: int
    round_trip: Flags
    forth: Words
    """For each kind of ticket and origin, the destinations."""
    back: Words
    """For each kind of ticket and destination, the origins."""
    roads: Words
    """For each byte of a word of spaces and each of its values, the spaces that they touch."""
    gaps: Words
    """In a route, whose attractions come first: the turns by car between them. May be empty."""
    table: NDArray[np.int16]
    """For each set of attractions and space, the cost to go with priced tickets. May be empty."""
    prices: Words


class Store(NamedTuple):
    counters: Words
    sets: Words
    slots: NDArray[np.int32]
    entries: Words
    scratch: Words


@lean_kernel
def expand(
    problem: TripTables, store: Store, first: int, last: int, turns: int, tickets: int, work: int
) -> int:
    """Offer the moves of entries from `first` on, and return where to go on from.

    After this turn, the best itinerary so far has `turns` more; in all it uses `tickets`.
    """
    counters, key, hand = store.counters, store.scratch[0], store.scratch[1]
    stop = counters[WORK] + work
    while first < last and counters[WORK] < stop:
        held, spent, left = _unpack(problem, store, first)
        most = (held + 1) * (held + 1)
        if counters[SETS] + most > len(store.sets) or counters[ENTRIES] + most > len(store.entries):
            break
        here = store.entries[first, SPOTS]
        draws = problem.hand_size + spent + problem.need - left < len(problem.cards)
        for choice in range(-1, held):
            card, kind, there = -1, -1, _spread(problem, here)
            if choice >= 0:
                card = hand[choice]
                kind = problem.cards[card, _KIND]
                if kind < 0:
                    continue
                there = _union(problem.forth[kind], here)
                _flip(key, card)
            spare = tickets - 1 - spent - (choice >= 0)
            loose, tight = _refunds(problem, key, spare)
            comes_back = kind >= 0 and problem.round_trip[kind]
            for visit in range(-1, held):
                goal = problem.cards[hand[visit], _STATES] if visit >= 0 else -1
                if comes_back:
                    useful = visit >= 0 or draws
                    spots = here & _union(problem.back[kind], there & goal) if useful else 0
                else:
                    spots = (there | here if choice < 0 else there) & goal
                to_play = left - (visit >= 0)
                if spots == 0 or to_play > turns - (spare < 0):
                    continue
                if visit >= 0:
                    _flip(key, hand[visit])
                limit = max((turns - 1) * UNIT + loose, turns * UNIT + tight)
                spots, cost = _within_table(problem, key, spots, limit)
                if spots:
                    used = tickets - 1 - spare
                    ends = problem.ends if to_play == 0 else 0
                    _offer(store, spots, (cost - loose) * TIES + used, ends, used)
                if visit >= 0:
                    _flip(key, hand[visit])
                counters[WORK] += 1
            if choice >= 0:
                _flip(key, card)
        counters[WORK] += 1 + len(problem.cards) // 64
        first += 1
    return first


@lean_kernel
def rate(
    problem: TripTables, store: Store, first: int, last: int, turns: int, tickets: int, work: int
) -> int:
    """Bound and score entries without the table, and drop their spaces that are too far off."""
    hand, edges = store.scratch[1], store.scratch[2]
    while first < last and work > 0:
        held, spent, left = _unpack(problem, store, first)
        wanted, in_hand = 0, 0
        for index in range(held):
            wanted |= problem.cards[hand[index], _STATES]
            in_hand += problem.cards[hand[index], _KIND] >= 0
        spots = store.entries[first, SPOTS]
        loose_ends, floor = 0, 0
        if left == 0:
            # All that is left is the way to the end, which is bounded like a last attraction.
            wanted, left, edges[0] = problem.ends, 1, 0
        elif len(problem.gaps):
            in_hand = len(problem.cards) - len(problem.gaps) - spent
            loose_ends, floor = _spanning_tree(problem, store, spots, left)
        else:
            for legs in range(left):
                edges[legs] = legs
        # The first leg is driven, or it takes a ticket from the later ones.
        spare = min(in_hand, tickets - 1 - spent)
        reach = _first_leg(edges, left, in_hand, turns - 1, floor)
        if spare >= 0:
            reach = max(reach, _first_leg(edges, left, spare, turns, floor))
        ring, nearest = wanted | _spread(problem, wanted), FAR
        for drives in range(1, problem.longest_drive + 1):
            if ring & spots:
                nearest = min(nearest, drives)
            if drives == reach:
                spots &= ring
            ring |= _spread(problem, ring)
        bound = nearest + _later_legs(edges, left, in_hand)
        bound = min(bound, 1 + _later_legs(edges, left, in_hand - 1)) if in_hand else bound
        bound = bound if in_hand else max(bound, floor)
        store.entries[first, SPOTS] = spots if reach > 0 and (in_hand or nearest < FAR) else 0
        tie = min(TIES - 1, 4 * loose_ends + 8 * spent + (64 - popcount(spots)) // 8)
        store.entries[first, SCORE] = bound * UNIT * TIES + tie
        work -= 4 + len(problem.gaps) * left // 16 + len(problem.cards) // 64
        first += 1
    return first


@lean_kernel
def index_sets(store: Store, first: int, last: int) -> None:
    """Enter these sets in a fresh `slots`."""
    for row in range(first, last):
        store.slots[_slot(store, store.sets[row, KEY:])] = row


@lean_helper
def _unpack(problem: TripTables, store: Store, entry: int) -> tuple[int, int, int]:
    """Put an entry's set, and the cards that it may play next, in the scratch rows.

    Of cards that are alike only the first is listed, which breaks their symmetry. Returns the
    number listed, the tickets spent and the attractions left to play.
    """
    key, hand = store.scratch[0], store.scratch[1]
    row, used = store.entries[entry, OWNER], 0
    for word in range(store.sets.shape[1] - KEY):
        key[word] = store.sets[row, KEY + word]
        used += popcount(key[word])
    unused, spent = 0, 0
    for card in range(min(len(problem.cards), problem.hand_size + used)):
        twin = problem.cards[card, _TWIN]
        if _has(key, card):
            spent += problem.cards[card, _KIND] >= 0
            # In order, the attractions that were passed over are lost.
            unused = 0 if card < problem.ordered else unused
        elif twin < 0 or _has(key, twin):
            hand[unused] = card
            unused += 1
    held, left = 0, problem.need - (used - spent)
    for index in range(unused):
        card = hand[index]
        too_soon = problem.cards[card, _EARLIEST] > used - spent
        skips_too_many = card < problem.ordered < card + left
        if problem.cards[card, _KIND] >= 0 or not (left == 0 or too_soon or skips_too_many):
            hand[held] = card
            held += 1
    return held, spent, left


@lean_helper
def _offer(store: Store, spots: int, score: int, ends: int, tickets: int) -> None:
    """Add the spaces that are new for the set in the scratch row to this turn's entry for it."""
    counters, sets, entries, key = store.counters, store.sets, store.entries, store.scratch[0]
    slot = _slot(store, key)
    row = np.int64(store.slots[slot])
    if row < 0:
        row = counters[SETS]
        store.slots[slot] = row
        counters[SETS] += 1
        sets[row, SEEN], sets[row, NEWEST] = 0, -1
        for word in range(sets.shape[1] - KEY):
            sets[row, KEY + word] = key[word]
    spots &= ~sets[row, SEEN]
    if spots == 0:
        return
    sets[row, SEEN] |= spots
    entry = sets[row, NEWEST]
    if not (counters[LAYER] <= entry < counters[ENTRIES] and entries[entry, OWNER] == row):
        entry = sets[row, NEWEST] = counters[ENTRIES]
        counters[ENTRIES] += 1
        entries[entry, OWNER], entries[entry, SPOTS], entries[entry, SCORE] = row, 0, score
    entries[entry, SPOTS] |= spots
    entries[entry, SCORE] = min(entries[entry, SCORE], score)
    if spots & ends and (counters[GOAL] < 0 or tickets < counters[GOAL_TICKETS]):
        counters[GOAL], counters[GOAL_TICKETS] = entry, tickets


@lean_helper
def _slot(store: Store, key: Words) -> int:
    """Where this set is in the hash table, or where it would go."""
    words, mask, mixed = store.sets.shape[1] - KEY, len(store.slots) - 1, 0
    for word in range(words):
        mixed = (mixed ^ key[word] ^ (key[word] >> 32)) * _MIXER
    slot = (mixed >> 36) & mask
    while store.slots[slot] >= 0:
        word = 0
        while word < words and store.sets[store.slots[slot], KEY + word] == key[word]:
            word += 1
        if word == words:
            break
        slot = (slot + 1) & mask
    return slot


@lean_helper
def _refunds(problem: TripTables, key: Words, spare: int) -> tuple[int, int]:
    """The prices of all unused tickets, and of the `spare` dearest, which come first."""
    loose, tight = 0, 0 if spare >= 0 else -FAR * UNIT
    if len(problem.table):
        for other in range(len(problem.cards)):
            if problem.cards[other, _KIND] >= 0 and not _has(key, other):
                loose += problem.prices[problem.cards[other, _KIND]]
                tight = loose if spare > 0 else tight
                spare -= 1
    return loose, tight


@lean_helper
def _within_table(problem: TripTables, key: Words, spots: int, limit: int) -> tuple[int, int]:
    """The spaces whose cost to go is within `limit`, and the least such cost."""
    if len(problem.table) == 0:
        return spots, 0
    costs = problem.table[key[0] & (len(problem.table) - 1)]
    kept, least = 0, limit
    while spots:
        space = lowest_bit(spots)
        spots &= spots - 1
        if costs[space] <= limit:
            kept |= 1 << space
            least = min(least, costs[space])
    return kept, least


@lean_helper
def _spanning_tree(problem: TripTables, store: Store, spots: int, left: int) -> tuple[int, int]:
    """Prim's minimum spanning tree of the unplayed attractions, as prefix sums in scratch row 2.

    The legs between any k of them form a forest, so they cost at least its k - 1 shortest edges.
    Returns a tie-break that grows as attractions are left isolated, and the degree bound for
    playing them all by car: each but the last has two legs, no shorter than its two nearest.
    """
    key, edges, nodes, link = store.scratch[0], store.scratch[2], store.scratch[3], store.scratch[4]
    count = 0
    for card in range(len(problem.gaps)):
        if not _has(key, card):
            nodes[count], link[count] = card, FAR
            count += 1
    ragged, ends, dearest, around = 0, 1, 0, spots | _spread(problem, spots)
    for one in range(count):
        best, second, touching = 1 if around & problem.cards[nodes[one], _STATES] else 2, FAR, 0
        for other in range(count):
            gap = problem.gaps[nodes[one], nodes[other]]
            second = min(second, max(best, gap))
            best = min(best, gap)
            touching += gap == 1
        ragged += max(0, 4 - touching) ** 2
        ends += best + second
        dearest = max(dearest, second)
    floor = (ends - dearest + 1) // 2 if count == left else 0
    edges[0], newest = 0, nodes[count - 1]
    for outside in range(count - 1, 0, -1):
        nearest = 0
        for one in range(outside):
            link[one] = min(link[one], problem.gaps[newest, nodes[one]])
            nearest = one if link[one] < link[nearest] else nearest
        place, gap, newest = count - outside, link[nearest], nodes[nearest]
        nodes[nearest], link[nearest] = nodes[outside - 1], link[outside - 1]
        while edges[place - 1] > gap:
            edges[place] = edges[place - 1]
            place -= 1
        edges[place] = gap
    for place in range(1, count):
        edges[place] += edges[place - 1]
    return ragged, floor


@lean_helper
def _later_legs(edges: Words, left: int, tickets: int) -> int:
    """The fewest turns for the legs after the first, if each ticket cuts one to a single turn."""
    cut = min(tickets, left - 1)
    return int(edges[left - 1 - cut]) + cut


@lean_helper
def _first_leg(edges: Words, left: int, tickets: int, turns: int, floor: int) -> int:
    """The most drives that the first attraction may be away, to finish within `turns`."""
    if tickets > 0 and 1 + _later_legs(edges, left, tickets - 1) <= turns:
        return FAR
    return 0 if tickets == 0 and floor > turns else turns - _later_legs(edges, left, tickets)


@lean_helper
def _spread(problem: TripTables, spots: int) -> int:
    touched = 0
    for byte in range(7):
        touched |= problem.roads[byte, (spots >> 8 * byte) & 255]
    return touched


@lean_helper
def _union(words: Words, spots: int) -> int:
    union = 0
    while spots:
        union |= words[lowest_bit(spots)]
        spots &= spots - 1
    return union


@lean_helper
def _has(key: Words, card: int) -> bool:
    return bool((key[card >> 6] >> (card & 63)) & 1)


@lean_helper
def _flip(key: Words, card: int) -> None:
    key[card >> 6] ^= 1 << (card & 63)
