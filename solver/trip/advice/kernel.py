"""Rollouts of one player's hand under a greedy policy that never sees the cards still to come."""

from typing import NamedTuple

import numpy as np

from tabletop.solver.runtime.arrays import Flags, Floats, Words
from tabletop.solver.runtime.jit import lean_helper, lean_kernel, lowest_bit
from tabletop.solver.trip.tables import INDEX

WINDOW = 10
"""The most cards of a hand that the rollout policy considers at once."""
TURNS_FOR_A_MISSED_ATTRACTION = 5
"""What a playout that gets stuck is charged for each attraction that it lacks."""
NEVER = 1 << 30

_SPACES = len(INDEX)
_HAWAII = INDEX["HI"]
_FAR = 90.0


class PolicyWeights(NamedTuple):
    """The weights of the rollout policy, in turns; tuned on the starter deck."""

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
    flies: Flags
    """For each ticket, whether it is a plane."""


class Threats(NamedTuple):
    """The weather and airport cards that the player has not seen."""

    cancels: Words
    """For each card, the states in which it cancels an attraction; 0 for an airport card."""
    arrivals: Words
    """For each pile and card, the first turn on which a rival holds it."""
    left: Words
    """Scratch: a row of `arrivals`, in which a card that has been played never arrives."""


class Tallies(NamedTuple):
    """Counts of rollouts, for each first move."""

    turns: Words
    """By the turns taken. The last column also counts the longer ones."""
    total_turns: Words
    stuck: Words
    stops: Words
    """By the first two kinds of card in hand that later moves play; `WINDOW` for none."""


@lean_kernel
def play_out(
    kinds: Kinds,
    weights: PolicyWeights,
    threats: Threats,
    piles: Words,
    firsts: Words,
    origin: int,
    hand_size: int,
    need: int,
    hand: Words,
    costs: Floats,
    own_kinds: int,
    tallies: Tallies,
) -> None:
    """Play each first move with each pile, and count the results in `tallies`.

    A pile is the hand and then the draws. A first move is its destination, and the places in the
    pile of its ticket and attraction, or -1. `hand` and `costs` are scratch. The kinds of
    card below `own_kinds` are those in hand now, and only they count as stops.
    """
    for number in range(len(piles)):
        pile = piles[number]
        for first in range(len(firsts)):
            for card in range(len(threats.left)):
                threats.left[card] = threats.arrivals[number, card]
            goal, rode, played = firsts[first, 0], firsts[first, 1], firsts[first, 2]
            ticket = kinds.ticket[pile[rode]] if rode >= 0 else 0
            space, played, stands = _resolve(kinds, threats, 1, origin, goal, ticket, played)
            turns, left, held, top = 1, need - stands, 0, 0
            next_stop = later_stop = WINDOW
            while left:
                while held < hand_size and top < len(pile):
                    if top != rode and top != played:
                        hand[held] = pile[top]
                        held += 1
                    top += 1
                _price_hand(kinds, weights, hand, held, left, costs)
                draws = top < len(pile)
                goal, rides, plays = _choose(kinds, weights, hand, held, left, draws, space, costs)
                if goal < 0:
                    turns += TURNS_FOR_A_MISSED_ATTRACTION * left
                    tallies.stuck[first] += 1
                    break
                turns += 1
                ticket = kinds.ticket[hand[rides]] if rides >= 0 else 0
                space, plays, stands = _resolve(kinds, threats, turns, space, goal, ticket, plays)
                if plays >= 0 and hand[plays] < own_kinds:
                    if next_stop == WINDOW:
                        next_stop = hand[plays]
                    elif later_stop == WINDOW:
                        later_stop = hand[plays]
                for slot in (max(rides, plays), min(rides, plays)):
                    if slot >= 0:
                        held -= 1
                        hand[slot] = hand[held]
                left -= stands
            tallies.turns[first, min(turns, tallies.turns.shape[1] - 1)] += 1
            tallies.total_turns[first] += turns
            tallies.stops[first, next_stop, later_stop] += 1


@lean_helper
def _resolve(
    kinds: Kinds, threats: Threats, turn: int, origin: int, goal: int, ticket: int, plays: int
) -> tuple[int, int, int]:
    """Where a move ends, `plays` or -1 if the attraction stays in hand, and 1 if it stands."""
    if kinds.flies[ticket]:
        for card in range(len(threats.left)):
            if threats.left[card] <= turn and threats.cancels[card] == 0:
                threats.left[card] = NEVER
                return origin, -1, 0
    end = origin if kinds.round_trip[ticket] else goal
    if plays < 0:
        return end, -1, 0
    for card in range(len(threats.left)):
        if threats.left[card] <= turn and threats.cancels[card] >> goal & 1:
            threats.left[card] = NEVER
            return end, plays, 0
    return end, plays, 1


@lean_helper
def _fare(kinds: Kinds, weights: PolicyWeights, ticket: int, left: int) -> float:
    """What spending a ticket now costs later."""
    return float(weights.thrift * kinds.strength[ticket] * min(left - 1, 3) / 3)


@lean_helper
def _price_hand(
    kinds: Kinds, weights: PolicyWeights, hand: Words, held: int, left: int, costs: Floats
) -> None:
    """Fill `costs`: from each space, each attraction's cheapest way, that way's ticket, and the
    cheapest way without that ticket.
    """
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
            fare, goals = _fare(kinds, weights, ticket, left), states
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
    weights: PolicyWeights,
    hand: Words,
    held: int,
    left: int,
    draws: bool,
    here: int,
    costs: Floats,
) -> tuple[int, int, int]:
    """The destination of the best-looking move and its two cards' slots, with -1 for none."""
    best, choice = np.inf, (-1, -1, -1)
    urge = _next_play(kinds, hand, held, here, costs)
    for rides in range(-1, held):
        ticket = kinds.ticket[hand[rides]] if rides >= 0 else 0
        if rides >= 0 and ticket == 0:
            continue
        fare = _fare(kinds, weights, ticket, left) - weights.draw * (draws and left > 1)
        reached = kinds.forth[ticket, here] | (0 if ticket else 1 << here)
        for plays in range(-1, held):
            spots = reached & kinds.states[hand[plays]] if plays >= 0 else reached
            while spots:
                goal = lowest_bit(spots)
                end = here if kinds.round_trip[ticket] else goal
                spots = 0 if kinds.round_trip[ticket] else spots & (spots - 1)
                # A drive that plays nothing must make progress, or the game could go in circles.
                if rides < 0 and plays < 0 and _next_play(kinds, hand, held, end, costs) >= urge:
                    continue
                to_play = left - (plays >= 0)
                value = _outlook(
                    kinds, weights, hand, held, to_play, draws, end, rides, plays, costs
                )
                value += (fare if ticket else 0.0) - weights.visit * (plays >= 0)
                if value < best:
                    best, choice = value, (goal, rides, plays)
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
    weights: PolicyWeights,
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
    first = weights.new_card if fresh > 0 else _FAR
    second = weights.new_card if fresh > 1 else weights.no_card
    third, stranded = weights.no_card, end == _HAWAII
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
    later = weights.second * second * (left > 1) + weights.third * third * (left > 2)
    return float(first + later + 2 * _FAR * stranded)
