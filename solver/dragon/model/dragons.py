"""The rule `king.dragon`, as two spanning forests: one rooted at heads, and one at tails."""

from itertools import pairwise

from tabletop.puzzles.snap.components.tiles import Face
from tabletop.solver.dragon.model.variables import Variables, face_name, is_on_board
from tabletop.solver.runtime.cpsat import cp_model


def king_dragon(board: Variables) -> None:
    """From every segment, the dragon leads to a head or the rim, and to a tail or the rim."""
    if not board.puzzle.whole_dragons:
        return
    for end in ("head", "tail"):
        forest = _Forest(board, end)
        for option in board.options:
            for segment in option.tile.segments:
                exits = [option.faces[connection] for connection in segment.connections]
                has_end = segment.heads if end == "head" else segment.tails
                if not has_end and all(is_on_board(board.puzzle, to) for _, to in exits):
                    forest.lead_on(exits, option.chosen)


class _Forest:
    """Each edge points one way, and a segment that is no root has an edge that points out.

    That alone settles a dragon without a loop, which has more segments than edges. To rule out
    pointing round a loop, a rank falls along each edge, as in Miller, Tucker and Zemlin's tours.
    """

    def __init__(self, board: Variables, end: str) -> None:
        self._model, self._end = board.model, end
        self._highest = sum(len(tile.segments) for tile in board.puzzle.tiles) + 1
        self._ranks: dict[Face, cp_model.IntVar] = {}
        self._outward: dict[Face, cp_model.LiteralT] = {}
        self._linked: dict[tuple[Face, Face], cp_model.IntVar] = {}

    def lead_on(self, exits: list[Face], chosen: cp_model.IntVar) -> None:
        """If `chosen`, these faces are one segment with one rank, and one of them points out."""
        self._model.add_bool_or([~chosen, *map(self._points_out, exits)])
        for pair in pairwise(sorted(exits)):
            self._model.add_implication(chosen, self._link(*pair))

    def _points_out(self, face: Face) -> cp_model.LiteralT:
        if face not in self._outward:
            back = face[1], face[0]
            out = self._model.new_bool_var(f"to_{self._end}[{face_name(face)}]")
            self._outward |= {face: out, back: ~out}
            self._model.add(self._rank(face) > self._rank(back)).only_enforce_if(out)
            self._model.add(self._rank(face) < self._rank(back)).only_enforce_if(~out)
        return self._outward[face]

    def _link(self, one: Face, other: Face) -> cp_model.IntVar:
        if (one, other) not in self._linked:
            name = f"same_{self._end}_rank[{face_name(one)};{face_name(other)}]"
            linked = self._linked[one, other] = self._model.new_bool_var(name)
            self._model.add(self._rank(one) == self._rank(other)).only_enforce_if(linked)
        return self._linked[one, other]

    def _rank(self, face: Face) -> cp_model.IntVar:
        if face not in self._ranks:
            name = f"{self._end}_rank[{face_name(face)}]"
            self._ranks[face] = self._model.new_int_var(0, self._highest, name)
        return self._ranks[face]
