"""Moving a sled along a path, and every hazard on the way. `turn.py` has the rest of a turn."""

from collections.abc import Set
from dataclasses import dataclass
from enum import Enum
from functools import cache
from itertools import combinations

from tabletop.puzzles.snow_tails.components.course import STEPS, Course
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS, Mat


class Stop(Enum):
    """Why a sled went no further than it did."""

    SIDE = "side"
    SLED = "sled"
    LAST_DENT = "last dent"


@dataclass(frozen=True, slots=True)
class Run:
    """What happened to a sled that moved."""

    trail: tuple[int, ...]
    """The spaces that it stood on, from where it began."""
    steps: int
    """How many steps it tried, the one that crashed included."""
    speed: int
    """With any bonus."""
    stop: Stop | None
    felled: tuple[int, ...]
    speeding: int
    """Points of speed over the limits that it crossed."""
    new_dents: int
    dents: int
    wrecked: bool

    @property
    def end(self) -> int:
        return self.trail[-1]


@cache
def full_paths(mat: Mat) -> tuple[str, ...]:
    """Every order of the steps that a mat calls for."""
    return tuple(
        "".join(mat.drift_step if step in drifts else "F" for step in range(mat.speed))
        for drifts in combinations(range(mat.speed), mat.drifts)
    )


def drive(
    course: Course, space: int, dents: int, steps: str, rivals: Set[int], felled: Set[int]
) -> Run:
    """Take all the steps of a move, bonus included, as far as the sled gets."""
    trail = [space]
    saplings: list[int] = []
    speeding = 0
    stop = None
    for step in steps:
        ahead = course.spaces[trail[-1]].ahead[STEPS.index(step)]
        # Rulebook, "Colliding with another sled" and "Colliding with the side of the track".
        if ahead is None or ahead in rivals:
            stop = Stop.SIDE if ahead is None else Stop.SLED
            break
        # Rulebook, the danger of a corner's safe speed. Ruling: it applies at the corner's line.
        if (limit := course.limit_between(trail[-1], ahead)) is not None:
            speeding += max(0, len(steps) - limit)
        trail.append(ahead)
        # Ruling: a sapling dents the sled and falls, and the sled goes on.
        if course.spaces[ahead].sapling and ahead not in felled:
            saplings.append(ahead)
            if dents + len(saplings) == WRECKING_DENTS:
                stop = Stop.LAST_DENT
                break
    # Rulebook, "You Only Get 4 Dent Cards": the fifth is a wreck, except past the line.
    total = min(WRECKING_DENTS, dents + len(saplings) + (stop is Stop.SIDE) + speeding)
    return Run(
        trail=tuple(trail),
        steps=len(trail) - 1 + (stop in (Stop.SIDE, Stop.SLED)),
        speed=len(steps),
        stop=stop,
        felled=tuple(saplings),
        speeding=speeding,
        new_dents=total - dents,
        dents=total,
        wrecked=total == WRECKING_DENTS and not course.past_line(trail[-1]),
    )
