"""Rollouts of a whole race for a few rounds, in which every sled drives by the value table.

Sleds block each other, fell saplings, get the bonus of their place and draw from real decks.
A hand or a deck is an integer with three bits for the count of each value.
"""

from typing import NamedTuple

from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS
from tabletop.solver.runtime.arrays import Floats, Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, popcount
from tabletop.solver.sled.advice.kernel import ONE_TURN, ValueTables

# The columns of a sled. A wreck's space is -1. `VALUE` is the cost in its latest prospect.
SPACE, MAT, DENTS, HAND, DECK, TO_DRAW, DRAWN, TURNS, VALUE, PLACE = range(10)
COLUMNS = 10
# The columns of a space, after those of its three links.
LIMIT, SECTION, SAPLING, STANDING, TAKEN, FELLED_IN = range(3, 9)

FULL_DECK = 0o44444
_COLLISION = ONE_TURN // 6
"""What the policy charges for the draw that a collision loses."""


class Track(NamedTuple):
    spaces: Words
    first_path: Words
    """By gear, where its rows of `paths` begin."""
    paths: Words
    """Speed, the column of its drifts, a bit for each step that drifts, and 1 with the bonus."""
    lead_place: int


class Field(NamedTuple):
    """The race just after each candidate move."""

    starts: Words
    """By candidate, sled and column. `PLACE` is 0 for a sled that has moved in this round."""
    felled: Words
    """By candidate, the saplings that it fells; -1 fills the row."""
    lots: Floats
    """By rollout, sled and draw, a number from 0 to 1 that picks the card."""
    rounds: int
    """How many rounds follow this one."""


@lean_kernel
def race_on(
    table: ValueTables, track: Track, field: Field, sleds: Words, ends: Words, places: Words
) -> None:
    """Fill `ends` with the sleds at the end of each rollout of each candidate.

    `places` gets the first sled's place in the next round. `sleds` is scratch.
    """
    spaces, line = track.spaces, table.landings.line
    for candidate in range(len(field.starts)):
        for rollout in range(len(field.lots)):
            spaces[0, FELLED_IN] += 1  # Space 0 has no sapling, so it holds the rollout's stamp.
            for sapling in field.felled[candidate]:
                if sapling >= 0:
                    spaces[sapling, FELLED_IN] = spaces[0, FELLED_IN]
            for number in range(len(sleds)):
                for column in range(COLUMNS):
                    sleds[number, column] = field.starts[candidate, number, column]
            for lap in range(field.rounds + 1):
                if lap:
                    _give_places(track, sleds)
                if lap == 1:
                    places[candidate, rollout] = sleds[0, PLACE]
                for sled in sleds:
                    if sled[SPACE] >= 0 and (lap == 0 or sled[SPACE] < line):
                        spaces[sled[SPACE], TAKEN] = 1
                for place in range(track.lead_place, track.lead_place + len(sleds)):
                    for number in range(len(sleds)):
                        sled = sleds[number]
                        if sled[PLACE] == place and 0 <= sled[SPACE] < line:
                            spaces[sled[SPACE], TAKEN] = 0
                            _take_turn(table, track, sled, field.lots[rollout, number])
                            if sled[SPACE] >= 0:
                                spaces[sled[SPACE], TAKEN] = 1
                for sled in sleds:
                    if sled[SPACE] >= 0:
                        spaces[sled[SPACE], TAKEN] = 0
            for number in range(len(sleds)):
                for column in range(COLUMNS):
                    ends[candidate, rollout, number, column] = sleds[number, column]


@lean_helper
def _give_places(track: Track, sleds: Words) -> None:
    for sled in sleds:
        sled[PLACE] = track.lead_place
        for other in sleds:
            if sled[SPACE] >= 0 and other[SPACE] >= 0:
                ahead = track.spaces[other[SPACE], STANDING] > track.spaces[sled[SPACE], STANDING]
                sled[PLACE] += ahead


@lean_helper
def _take_turn(table: ValueTables, track: Track, sled: Words, lots: Floats) -> None:
    """Draw what is due, and make the move with the best prospect."""
    landings, hands = table.landings, table.hands
    _draw(sled, lots)
    space, before = sled[SPACE], sled[DENTS]
    best, choice = table.wrecks[space] - ONE_TURN, (-1, 0, 0, 0, 0, 0)
    for play in range(5 * 8 if before < WRECKING_DENTS else 0):
        value, targets = play >> 3, play & 7
        if not 0 < popcount(targets) <= sled[HAND] >> 3 * value & 7:
            continue
        rest = _trimmed(sled[HAND] - (popcount(targets) << 3 * value), HAND_SIZE - before)
        number = 0
        for other in range(5):
            number = hands.plus[other, rest >> 3 * other & 7, number]
        mat = landings.after[sled[MAT], value, targets]
        gear = landings.gear_of[mat]
        for path in range(track.first_path[gear], track.first_path[gear + 1]):
            end, dents, collided = _drive(track, sled, path, False)
            if end < 0:
                continue
            dents += collided and rest == 0 and end < landings.line
            if dents >= WRECKING_DENTS and end < landings.line:
                continue
            kept, row = min(dents, WRECKING_DENTS - 1), end - table.start
            if row < len(table.prospects):
                prospect = table.prospects[
                    row, mat, hands.offsets[kept] + hands.trimmed[kept, number]
                ]
            else:
                prospect = table.beyond[row - len(table.prospects), kept]
            prospect += _COLLISION * (collided and end < landings.line)
            if prospect < best:
                best, choice = prospect, (path, int(mat), rest, end, kept, int(collided))
    path, mat, rest, end, dents, collided = choice
    sled[TURNS] += 1
    sled[VALUE] = best
    if path < 0:
        sled[SPACE] = -1
        return
    _drive(track, sled, path, True)
    sled[SPACE], sled[MAT], sled[DENTS] = end, mat, dents
    sled[HAND] = _trimmed(rest, HAND_SIZE - dents)
    sled[TO_DRAW] = 0 if collided and rest else HAND_SIZE - dents - _size(sled[HAND])


@lean_helper
def _drive(track: Track, sled: Words, path: int, fells: bool) -> tuple[int, int, int]:
    """The end of a path, the dents there, and 1 for a collision. The end is -1 if it is barred."""
    spaces, space = track.spaces, sled[SPACE]
    plain, column, drifts = track.paths[path, 0], track.paths[path, 1], track.paths[path, 2]
    speed = plain + track.paths[path, 3] * sled[PLACE]
    saplings = dents = collided = 0
    for step in range(speed):
        ahead = spaces[space, column if drifts >> step & 1 else 0]
        if ahead < 0 or spaces[ahead, TAKEN]:
            if step < plain < speed:
                return -1, 0, 0
            dents += ahead < 0
            collided = int(ahead >= 0)
            break
        if spaces[ahead, SECTION] != spaces[space, SECTION]:
            dents += max(0, speed - spaces[ahead, LIMIT])
        if spaces[ahead, SAPLING] and spaces[ahead, FELLED_IN] != spaces[0, FELLED_IN]:
            saplings += 1
            if fells:
                spaces[ahead, FELLED_IN] = spaces[0, FELLED_IN]
        space = ahead
    if sled[DENTS] + saplings >= WRECKING_DENTS:
        return -1, 0, 0
    return space, sled[DENTS] + dents + saplings, collided


@lean_helper
def _draw(sled: Words, lots: Floats) -> None:
    for _ in range(sled[TO_DRAW]):
        if sled[DECK] == 0:
            sled[DECK] = FULL_DECK - sled[HAND]
        card = int(lots[sled[DRAWN] % len(lots)] * _size(sled[DECK]))
        shift = 0
        while card >= sled[DECK] >> shift & 7:
            card -= sled[DECK] >> shift & 7
            shift += 3
        sled[DECK] -= 1 << shift
        sled[HAND] += 1 << shift
        sled[DRAWN] += 1


@lean_helper
def _size(cards: int) -> int:
    return popcount(cards & 0o11111) + 2 * popcount(cards & 0o22222) + 4 * popcount(cards & 0o44444)


@lean_helper
def _trimmed(hand: int, size: int) -> int:
    """The discards that the table assumes: doubles first, then the cards furthest from 3."""
    for _ in range(_size(hand) - size):
        worst, most = 0, -1
        for value in range(5):
            key = 4 * (hand >> 3 * value & 7) + abs(value - 2)
            if key > most:
                worst, most = value, key
        hand -= 1 << 3 * worst
    return hand
