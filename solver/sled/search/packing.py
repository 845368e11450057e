"""Between the referee's values and the search's packed states."""

import numpy as np

from tabletop.puzzles.snow_tails.components.cards import COPIES, FULL_DECK, VALUES, Cards
from tabletop.puzzles.snow_tails.rules.sled import Sled
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.sled.search import kernel as bits
from tabletop.solver.sled.tables.landings import MAT_NUMBERS, Landings, play_of
from tabletop.solver.sled.trial import BareTurn, TimeTrial


def tables_of(trial: TimeTrial, table: Landings, bounds: Ints) -> bits.SearchTables:
    """The starts differ only in their slot, so each one's deck is an end of the longest."""
    sled = max((race.sleds[0] for race in trial.starts), key=lambda sled: len(sled.deck))
    padding = (1,) * (len(FULL_DECK) - len(sled.deck))
    orders = np.array([padding + sled.deck, sled.first_deck], np.int32) - np.int32(1)
    firsts = np.zeros((len(VALUES), COPIES + 1), np.int32)
    for value in range(len(VALUES)):
        firsts[value, 1:] = np.cumsum(1 << np.flatnonzero(orders[1] == value))
    return bits.SearchTables(table, bounds, orders, firsts, sled.kept is not None, trial.max_dents)


def packed_state(sled: Sled) -> int:
    assert sled.space is not None
    drawn = len(FULL_DECK) - len(sled.deck)
    return (
        bits.CARDS_MASK >> drawn << drawn
        | sum(1 << 3 * (card - 1) for card in sled.hand) << bits.HAND_AT
        | sum(1 << dog for dog, card in enumerate(sled.kept or ()) if card) << bits.KEPT_AT
        | MAT_NUMBERS[sled.mat] << bits.MAT_AT
        | sled.dents << bits.DENTS_AT
        | sled.space << bits.SPACE_AT
    )


def unpacked_step(action: int, space: int, dents: int) -> BareTurn:
    discard: Cards = ()
    for value in VALUES:
        discard += (value,) * (action >> 3 * (value - 1) & 7)
    value, targets = (action >> bits.VALUE_AT) + 1, action >> bits.TARGETS_AT & 7
    return BareTurn(play_of(value, targets, discard), space, dents)
