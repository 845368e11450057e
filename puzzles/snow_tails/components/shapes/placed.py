"""The shape of a piece whose spaces lie on a straight's grid, or where their `x` and `y` say."""

import math

from tabletop.puzzles.snow_tails.components.pieces import LANES, Exit, Piece, PieceSpace, exit_lane
from tabletop.puzzles.snow_tails.components.shapes.shape import ROW_LENGTH, Cell, Point, Pose, Shape


def placed_shape(piece: Piece) -> Shape:
    given = piece.exit or Exit()
    top = max(_center(space)[1] for space in piece.spaces.values()) + ROW_LENGTH / 2
    end = Pose((given.x or 0, top if given.y is None else given.y), given.turn)
    return Shape({space_id: _cell(piece, space_id, end) for space_id in piece.spaces}, end)


def _center(space: PieceSpace) -> Point:
    return (
        space.lane - LANES // 2 if space.x is None else space.x,
        (space.level + 0.5) * ROW_LENGTH if space.y is None else space.y,
    )


def _cell(piece: Piece, space_id: str, end: Pose) -> Cell:
    """A stretch of its lane, from halfway to the space behind to halfway to the one ahead."""
    space = piece.spaces[space_id]
    behind = next((other for other in piece.spaces.values() if other.forward == space_id), None)
    ahead = piece.spaces.get(space.forward or "")
    x, y = center = _center(space)
    leaves = exit_lane(space.forward or "") is not None
    if space_id in piece.entry:
        middle = Pose(center, 0)
    elif leaves or not (behind or ahead):
        middle = Pose(center, end.heading)
    else:
        middle = Pose(center, _halfway(behind or space, ahead or space).heading)
    back, front = _moved(middle, -ROW_LENGTH / 2), _moved(middle, ROW_LENGTH / 2)
    if behind:
        back = _halfway(behind, space)
    elif space_id in piece.entry and 0 < y < ROW_LENGTH:
        back = _moved(middle, -y)
    if ahead:
        front = _halfway(space, ahead)
    elif leaves:
        angle, (end_x, end_y) = math.radians(end.heading), end.point
        front = _moved(middle, (end_x - x) * math.sin(angle) + (end_y - y) * math.cos(angle))
    cuts = [back, middle, front] if end.heading else [back, front]
    left, right = ([cut.place((side, 0)) for cut in cuts] for side in (-0.5, 0.5))
    return Cell(middle, (*left, *right[::-1]))


def _halfway(one: PieceSpace, other: PieceSpace) -> Pose:
    (x, y), (next_x, next_y) = _center(one), _center(other)
    heading = math.degrees(math.atan2(next_x - x, next_y - y))
    return Pose(((x + next_x) / 2, (y + next_y) / 2), heading)


def _moved(pose: Pose, distance: float) -> Pose:
    return Pose(pose.place((0, distance)), pose.heading)
