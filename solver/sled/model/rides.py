"""Every move that a lone sled can make on a course, as the referee drives it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.rules.driving import Run, drive, full_paths
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS, Mat
from tabletop.puzzles.snow_tails.rules.race import Race


class Gear(NamedTuple):
    """What the dogs and the brake ask of a sled. Several mats give the same gear."""

    speed: int
    drifts: str
    """A letter for each drift, such as "LL"."""

    @property
    def name(self) -> str:
        return f"{self.speed}{self.drifts}"

    @property
    def allows_bonus(self) -> bool:
        """Whether the dogs are equal and the sled moves."""
        return self.speed > 0 and not self.drifts


def gear_of(mat: Mat) -> Gear:
    return Gear(mat.speed, mat.drift_step * mat.drifts)


MATS = tuple(Mat(*values) for values in product(VALUES, repeat=3))
GEARS = tuple(sorted(set(map(gear_of, MATS))))

_PATHS = {gear_of(mat): full_paths(mat) for mat in MATS}


class Damage(NamedTuple):
    """What a move does to a sled."""

    new_dents: int
    most_before: int
    """A sled that had more dents than this would be wrecked."""


class Ride(NamedTuple):
    """One outcome of moving from a space in a gear. Several paths may have the same."""

    gear: Gear
    bonus: bool
    end: int
    damage: Damage


def rides_from(race: Race, space: int) -> list[Ride]:
    """The rides from a space that a sled with no dents survives."""
    rides = (
        Ride(gear, bonus, run.end, _damage(race, run))
        for gear in GEARS
        for bonus, run in _runs(race, space, gear)
        if not run.wrecked
    )
    return list(dict.fromkeys(rides))


def _runs(race: Race, space: int, gear: Gear) -> Iterator[tuple[bool, Run]]:
    def run_along(path: str) -> Run:
        return drive(race.course, space, 0, path, frozenset(), race.felled)

    for path in _PATHS[gear]:
        run = run_along(path)
        yield False, run
        if gear.allows_bonus and run.stop is None:
            yield True, run_along(path + "F" * race.lead_place)


def _damage(race: Race, run: Run) -> Damage:
    """A fifth dent wrecks a sled short of the line. Only a sapling's comes in mid-move."""
    before_the_line = len(run.felled) if run.end >= race.course.line else run.new_dents
    return Damage(run.new_dents, WRECKING_DENTS - 1 - before_the_line)
