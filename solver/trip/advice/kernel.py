"""Playing out a solo game by rule of thumb, without looking at the cards still to come."""

from typing import NamedTuple

import numpy as np

from tabletop.solver.runtime.arrays import Flags, Floats, Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, lowest_bit
from tabletop.solver.trip.tables import INDEX

WINDOW = 10
"""The most cards of a hand that the rule of thumb considers at once."""
TURNS_FOR_A_MISSED_ATTRACTION = 5
"""What a playout that gets stuck is charged for each attraction that it lacks."""

_SPACES = len(INDEX)
_HAWAII = INDEX["HI"]
_FAR = 90.0


class PolicyWeights(NamedTuple):
    """The weights of the rule of thumb, in turns; tuned on the starter deck."""

    visit: float = 3.2
    draw: float = 0.25
    thrift: float = 0.5
    second: float = 0.3
    third: float = 0.1
    new_card: float = 3.7
    no_card: float = 7.4


class Kinds(NamedTuple):
    """The different cards. Ticket 0 is the car."""

    states: Words
    ticket: Words
    """For each kind of card, its ticket, or 0."""
    round_trip: Flags
    forth: Words
    """For each ticket and origin, the destinations."""
    turns: Floats
    """For each ticket and state, the turns to play a card there from each space."""
    to_origin: Floats
    """For each ticket, the drives from each space to one where it can be used."""
    strength: Floats
    """For each ticket, the drives that it saves on average."""


@lean_kernel
def play_out(
    kinds: Kinds,
    habits: PolicyWeights,
    piles: Words,
    firsts: Words,
    hand_size: int,
    need: int,
    hand: Words,
    costs: Floats,
    totals: Floats,
) -> None:
    """Add to each first move's total the turns that it takes with each pile.

    A pile is the hand and then the draws. A first move is its end, and the places in the pile of
    its ticket and attraction, or -1. `hand` and `costs` are scratch.
    """
    for pile in piles:
        for first in range(len(firsts)):
            space, ticket, visit = firsts[first, 0], firsts[first, 1], firsts[first, 2]
            turns, left, held, top = 1, need - (visit >= 0), 0, 0
            while left:
                while held < hand_size and top < len(pile):
                    if top != ticket and top != visit:
                        hand[held] = pile[top]
                        held += 1
                    top += 1
                _price_hand(kinds, habits, hand, held, left, costs)
                draws = top < len(pile)
                space, rides, plays = _choose(kinds, habits, hand, held, left, draws, space, costs)
                if space < 0:
                    turns += TURNS_FOR_A_MISSED_ATTRACTION * left
                    break
                for slot in (max(rides, plays), min(rides, plays)):
                    if slot >= 0:
                        held -= 1
                        hand[slot] = hand[held]
                turns += 1
                left -= plays >= 0
            totals[first] += turns


@lean_helper
def _fare(kinds: Kinds, habits: PolicyWeights, ticket: int, left: int) -> float:
    """What spending a ticket now costs later."""
    return float(habits.thrift * kinds.strength[ticket] * min(left - 1, 3) / 3)


@lean_helper
def _price_hand(
    kinds: Kinds, habits: PolicyWeights, hand: Words, held: int, left: int, costs: Floats
) -> None:
    """For each attraction and space: the cheapest way there, its ticket's slot, and the next."""
    for slot in range(held):
        states = kinds.states[hand[slot]]
        if states == 0:
            continue
        best, best_slot, second = costs[slot, 0], costs[slot, 1], costs[slot, 2]
        for space in range(_SPACES):
            best[space], best_slot[space], second[space] = _FAR, -1, _FAR
        for other in range(-1, held):
            ticket = kinds.ticket[hand[other]] if other >= 0 else 0
            if other >= 0 and ticket == 0:
                continue
            fare, goals = _fare(kinds, habits, ticket, left), states
            if ticket and left > 1 and not kinds.round_trip[ticket]:
                goals &= ~(1 << _HAWAII)
            while goals:
                turns = kinds.turns[ticket, lowest_bit(goals)]
                goals &= goals - 1
                for space in range(_SPACES):
                    cost = turns[space] + fare
                    if best_slot[space] != other:
                        second[space] = min(second[space], max(best[space], cost))
                    if cost < best[space]:
                        best[space], best_slot[space] = cost, other


@lean_helper
def _choose(
    kinds: Kinds,
    habits: PolicyWeights,
    hand: Words,
    held: int,
    left: int,
    draws: bool,
    here: int,
    costs: Floats,
) -> tuple[int, int, int]:
    """The end of the best-looking move, and its ticket's and attraction's slots; -1 for none."""
    best, choice = np.inf, (-1, -1, -1)
    urge = _next_play(kinds, hand, held, here, costs)
    for rides in range(-1, held):
        ticket = kinds.ticket[hand[rides]] if rides >= 0 else 0
        if rides >= 0 and ticket == 0:
            continue
        fare = _fare(kinds, habits, ticket, left) - habits.draw * (draws and left > 1)
        reached = kinds.forth[ticket, here] | (0 if ticket else 1 << here)
        for plays in range(-1, held):
            spots = reached & kinds.states[hand[plays]] if plays >= 0 else reached
            while spots:
                end = here if kinds.round_trip[ticket] else lowest_bit(spots)
                spots = 0 if kinds.round_trip[ticket] else spots & (spots - 1)
                # A drive that plays nothing must make progress, or the game could go in circles.
                if rides < 0 and plays < 0 and _next_play(kinds, hand, held, end, costs) >= urge:
                    continue
                to_play = left - (plays >= 0)
                value = _outlook(
                    kinds, habits, hand, held, to_play, draws, end, rides, plays, costs
                )
                value += (fare if ticket else 0.0) - habits.visit * (plays >= 0)
                if value < best:
                    best, choice = value, (end, rides, plays)
    return choice


@lean_helper
def _next_play(kinds: Kinds, hand: Words, held: int, space: int, costs: Floats) -> float:
    """The cost of the cheapest attraction; failing that, how far off a ticket can be spent."""
    least = 2 * _FAR
    for slot in range(held):
        if kinds.states[hand[slot]] and costs[slot, 0, space] < _FAR:
            least = min(least, costs[slot, 0, space])
        elif kinds.ticket[hand[slot]]:
            least = min(least, _FAR + kinds.to_origin[kinds.ticket[hand[slot]], space])
    return least


@lean_helper
def _outlook(
    kinds: Kinds,
    habits: PolicyWeights,
    hand: Words,
    held: int,
    left: int,
    draws: bool,
    end: int,
    rides: int,
    plays: int,
    costs: Floats,
) -> float:
    """How far off the next three attractions are after a move."""
    if left == 0:
        return -_FAR
    fresh = (rides >= 0) + (plays >= 0) if draws else 0
    first = habits.new_card if fresh > 0 else _FAR
    second = habits.new_card if fresh > 1 else habits.no_card
    third, stranded = habits.no_card, end == _HAWAII
    for slot in range(held):
        ticket = kinds.ticket[hand[slot]]
        if slot != rides and kinds.forth[ticket, _HAWAII] and not kinds.round_trip[ticket]:
            stranded = False
        if slot != plays and kinds.states[hand[slot]]:
            spent = rides >= 0 and costs[slot, 1, end] == rides
            cost = costs[slot, 2 if spent else 0, end]
            third = min(third, max(second, cost))
            second = min(second, max(first, cost))
            first = min(first, cost)
    later = habits.second * second * (left > 1) + habits.third * third * (left > 2)
    return float(first + later + 2 * _FAR * stranded)
