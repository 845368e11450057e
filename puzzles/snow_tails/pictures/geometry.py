"""Where a course's pieces and spaces lie on the page, in lane widths."""

import math
from dataclasses import dataclass

from tabletop.puzzles.pictures.svg import Point
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.components.pieces import ROW_LENGTH, Piece, PieceSpace, exit_lane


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


@dataclass(frozen=True)
class _Cut:
    """A line across a lane, in its piece's axes."""

    middle: Point
    heading: float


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
    if space_id in piece.entry:
        return 0
    behind, ahead = _neighbors(piece, space_id)
    if _leaves(space) or not (behind or ahead):
        return piece.end.turn
    return _bearing((behind or space).center, (ahead or space).center)


def outline_of(piece: Piece, space_id: str) -> list[Point]:
    """A space's shape: a stretch of its lane, from halfway back to halfway on."""
    space, end = piece.spaces[space_id], piece.end
    behind, ahead = _neighbors(piece, space_id)
    middle = _Cut(space.center, heading_at(piece, space_id))
    back, front = _moved(middle, -ROW_LENGTH / 2), _moved(middle, ROW_LENGTH / 2)
    if behind:
        back = _halfway(behind.center, space.center)
    elif space_id in piece.entry and 0 < space.center[1] < ROW_LENGTH:
        back = _moved(middle, -space.center[1])
    if ahead:
        front = _halfway(space.center, ahead.center)
    elif _leaves(space):
        angle = math.radians(end.turn)
        across, along = end.x - space.center[0], end.y - space.center[1]
        front = _moved(middle, across * math.sin(angle) + along * math.cos(angle))
    cuts = [back, middle, front] if end.turn else [back, front]
    return [_beside(cut, -0.5) for cut in cuts] + [_beside(cut, 0.5) for cut in reversed(cuts)]


def _neighbors(piece: Piece, space_id: str) -> tuple[PieceSpace | None, PieceSpace | None]:
    """The spaces of the same piece straight behind and straight ahead."""
    behind = next((space for space in piece.spaces.values() if space.forward == space_id), None)
    return behind, piece.spaces.get(piece.spaces[space_id].forward or "")


def _leaves(space: PieceSpace) -> bool:
    return exit_lane(space.forward or "") is not None


def _bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def _halfway(start: Point, end: Point) -> _Cut:
    return _Cut(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), _bearing(start, end))


def _moved(cut: _Cut, distance: float) -> _Cut:
    (x, y), angle = cut.middle, math.radians(cut.heading)
    return _Cut((x + distance * math.sin(angle), y + distance * math.cos(angle)), cut.heading)


def _beside(cut: _Cut, distance: float) -> Point:
    return _moved(_Cut(cut.middle, cut.heading + 90), distance).middle
