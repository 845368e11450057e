"""The moves that each turn of the CP-SAT model chooses among."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.solver.runtime.arrays import Ints
from tabletop.solver.sled.tables.bounds import TURN_COST
from tabletop.solver.sled.tables.landings import Landing, Landings, landings_of


class Ride(NamedTuple):
    """A move from a space in a gear."""

    space: int
    gear: int
    landing: Landing
    most_dents: int
    """With more dents before it, the sled would be wrecked or could not finish in time."""


def rides_by_turn(
    starts: Sequence[Race], horizon: int, max_dents: int, table: Landings, bounds: Ints
) -> Iterator[list[Ride]]:
    """For each turn, the rides that a sled could reach and still finish after, with any cards."""
    by_gear = [bounds[:, :, table.gear_of == gear].min(axis=2) for gear in range(table.gears)]
    turns_to_go = np.stack(by_gear, axis=1) // TURN_COST
    fewest_dents = {race.sleds[0].space or 0: race.sleds[0].dents for race in starts}
    for turn in range(horizon):
        affordable = ((turns_to_go < horizon - turn).sum(axis=2) - 1).tolist()
        rides = []
        reached: dict[int, int] = {}
        for space, dents in fewest_dents.items():
            for gear in range(table.gears):
                for landing in landings_of(table, space, gear):
                    if landing.space < table.line:
                        most = affordable[landing.space][gear] - landing.new_dents
                    else:
                        most = _most_dents_to_finish(landing, max_dents)
                    if dents > most or (landing.bonus and starts[0].round + turn == 1):
                        continue
                    rides.append(Ride(space, gear, landing, most))
                    if landing.space < table.line:
                        total = dents + landing.new_dents
                        reached[landing.space] = min(total, reached.get(landing.space, total))
        yield rides
        fewest_dents = reached


def _most_dents_to_finish(landing: Landing, max_dents: int) -> int:
    survivable = WRECKING_DENTS - 1 - landing.fatal_dents
    if max_dents == WRECKING_DENTS:
        return survivable
    return min(survivable, max_dents - landing.new_dents)
