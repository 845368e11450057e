"""The rule `king.dragon`, as two spanning forests: one rooted at heads, and one at tails.

Each edge points one way, and a segment that is no root has an edge that points out. That settles
a dragon without a loop, which has more segments than edges. Edges may still point round a loop,
which is ruled out by ranks in a model that stands alone, and by lazy cuts in the engine's.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from tabletop.puzzles.snap.components.dragons import trace_dragons
from tabletop.puzzles.snap.components.tiles import Face
from tabletop.solver.dragon.model.variables import Values, Variables, face_name, is_on_board
from tabletop.solver.runtime.cpsat import cp_model

_ENDS = ("head", "tail")


def king_dragon(board: Variables) -> None:
    """From every segment, the dragon leads to a head or the rim, and to a tail or the rim."""
    for end in _ENDS if board.puzzle.whole_dragons else ():
        _rank_along(board, end, _point_toward(board, end))


def king_dragon_but_loops(board: Variables) -> None:
    """The same without ranks, which is faster. Follow each solution with `cut_broken_dragons`."""
    for end in _ENDS if board.puzzle.whole_dragons else ():
        _point_toward(board, end)


def cut_broken_dragons(board: Variables, values: Values) -> bool:
    """Rule out each dragon of a solution that lacks an end, and say whether there was one."""
    laid = board.layout(values).placements
    chosen = {at.tile: o.chosen for at, o in zip(laid, board.chosen(values), strict=True)}
    dragons = trace_dragons(map(board.puzzle.lay, laid))
    broken = [dragon for dragon in dragons if dragon.closed and not dragon.complete()]
    for dragon in broken:
        board.model.add_bool_or([~chosen[name] for name in sorted(dragon.tiles)])
    return bool(broken)


def _point_toward(board: Variables, end: str) -> dict[Face, cp_model.LiteralT]:
    """For each face that needs it, whether its edge points out of its cell."""
    outward: dict[Face, cp_model.LiteralT] = {}
    for exits, chosen in _segments_without(board, end):
        for own, facing in (face for face in exits if face not in outward):
            out = board.model.new_bool_var(f"to_{end}[{face_name((own, facing))}]")
            outward |= {(own, facing): out, (facing, own): ~out}
        board.model.add_bool_or([~chosen, *(outward[face] for face in exits)])
    return outward


def _rank_along(board: Variables, end: str, outward: dict[Face, cp_model.LiteralT]) -> None:
    """A segment has one rank, which falls along each edge, as in Miller-Tucker-Zemlin tours."""
    model = board.model
    highest = sum(len(tile.segments) for tile in board.puzzle.tiles) + 1
    rank = {f: model.new_int_var(0, highest, f"{end}_rank[{face_name(f)}]") for f in outward}
    for (own, facing), out in outward.items():
        model.add(rank[own, facing] > rank[facing, own]).only_enforce_if(out)

    @cache
    def joined(one: Face, other: Face) -> cp_model.IntVar:
        same = model.new_bool_var(f"same_{end}_rank[{face_name(one)};{face_name(other)}]")
        model.add(rank[one] == rank[other]).only_enforce_if(same)
        return same

    for exits, chosen in _segments_without(board, end):
        for pair in pairwise(sorted(exits)):
            model.add_implication(chosen, joined(*pair))


def _segments_without(board: Variables, end: str) -> Iterator[tuple[list[Face], cp_model.IntVar]]:
    """The faces of each segment that has neither that end nor the rim, with its option."""
    for option in board.options:
        for segment in option.tile.segments:
            exits = [option.faces[connection] for connection in segment.connections]
            has_end = segment.heads if end == "head" else segment.tails
            if not has_end and all(is_on_board(board.puzzle, facing) for _, facing in exits):
                yield exits, option.chosen
