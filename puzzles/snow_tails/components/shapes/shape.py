"""A piece's shape, in its own axes: x to the right and y ahead, from the middle of its entry."""

import math
from dataclasses import dataclass

Point = tuple[float, float]

ROW_LENGTH = 1.8


@dataclass(frozen=True)
class Pose:
    point: Point
    heading: float
    """Degrees clockwise from ahead."""

    def place(self, point: Point) -> Point:
        """A point that is given as so far to the right of this pose, and so far ahead."""
        (across, along), angle = point, math.radians(self.heading)
        return (
            self.point[0] + across * math.cos(angle) + along * math.sin(angle),
            self.point[1] - across * math.sin(angle) + along * math.cos(angle),
        )


@dataclass(frozen=True)
class Cell:
    """The shape of a space."""

    middle: Pose
    outline: tuple[Point, ...]


@dataclass(frozen=True)
class Shape:
    cells: dict[str, Cell]
    exit: Pose
    """The middle of the line where the next piece begins."""
    barriers: tuple[tuple[Point, Point], ...] = ()
    """Lines across a lane between two spaces that no step joins."""
