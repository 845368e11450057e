"""Where a course's pieces and spaces lie on the page, in lane widths."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tabletop.cli.svg import Point
from tabletop.puzzles.snow_tails.course import Course
from tabletop.puzzles.snow_tails.pieces import ROW_LENGTH, Piece

_NEAR = 3.5


@dataclass(frozen=True)
class Frame:
    """A piece's own axes (x to the right, y ahead) on the page, where y points down."""

    origin: Point
    heading: float
    """Degrees clockwise from the page's right."""

    def place(self, point: Point) -> Point:
        (across, along), angle = point, math.radians(self.heading)
        return (
            self.origin[0] + along * math.cos(angle) - across * math.sin(angle),
            self.origin[1] + along * math.sin(angle) + across * math.cos(angle),
        )


def frames_of(course: Course) -> list[Frame]:
    """Each piece begins where the last one ends. The start points to the right."""
    frames = [Frame((0, 0), 0)]
    for section in course.sections[:-1]:
        end = section.piece.end
        frames.append(Frame(frames[-1].place((end.x, end.y)), frames[-1].heading + end.turn))
    return frames


def heading_at(piece: Piece, space_id: str) -> float:
    """The way that a space's lane runs, in degrees clockwise from its piece's ahead."""
    space = piece.spaces[space_id]
    behind = next((each for each in piece.spaces.values() if each.forward == space_id), space)
    ahead = piece.spaces.get(space.forward or "", space)
    if behind is ahead:
        return piece.end.turn * space.level / max(1, *(s.level for s in piece.spaces.values()))
    (x0, y0), (x1, y1) = behind.center, ahead.center
    return math.degrees(math.atan2(x1 - x0, y1 - y0))


def outline_of(piece: Piece, space_id: str) -> list[Point]:
    """A space's shape: a box along its lane, less all that is nearer to another space."""
    x, y = piece.spaces[space_id].center
    half_width, half_length = (0.58, 1.35) if piece.end.turn else (0.5, ROW_LENGTH / 2)
    angle = math.radians(heading_at(piece, space_id))
    sin, cos = math.sin(angle), math.cos(angle)
    box = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    sides = [(half_width * across, half_length * along) for across, along in box]
    corners = [(x + a * cos + b * sin, y - a * sin + b * cos) for a, b in sides]
    for point, outward in _borders(piece, (x, y)):
        corners = _clipped(corners, point, outward)
    return corners


def _borders(piece: Piece, center: Point) -> Iterator[tuple[Point, Point]]:
    """Lines that a space may not cross: a point on each, and the direction that is out."""
    x, y = center
    for other_x, other_y in (space.center for space in piece.spaces.values()):
        if 0 < math.dist(center, (other_x, other_y)) < _NEAR:
            yield ((x + other_x) / 2, (y + other_y) / 2), (other_x - x, other_y - y)
    if math.dist(center, (0, 0)) < _NEAR and y > 0:
        yield (0, 0), (0, -1)
    end = piece.end
    if math.dist(center, (end.x, end.y)) < _NEAR:
        angle = math.radians(end.turn)
        yield (end.x, end.y), (math.sin(angle), math.cos(angle))


def _clipped(corners: Sequence[Point], on_line: Point, outward: Point) -> list[Point]:
    def beyond(point: Point) -> float:
        return (point[0] - on_line[0]) * outward[0] + (point[1] - on_line[1]) * outward[1] - 1e-9

    kept = []
    for here, there in zip(corners, [*corners[1:], *corners[:1]], strict=True):
        if beyond(here) <= 0:
            kept.append(here)
        if beyond(here) * beyond(there) < 0:
            share = beyond(here) / (beyond(here) - beyond(there))
            kept.append(
                (here[0] + share * (there[0] - here[0]), here[1] + share * (there[1] - here[1]))
            )
    return kept
