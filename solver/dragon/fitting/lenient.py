"""The rules in CP-SAT with labels that may fail to match: the model under `fit` and `repair`."""

from collections.abc import Sequence

from tabletop.puzzles.snap.components.tiles import Face
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.model import rules
from tabletop.solver.dragon.model.groups import Group
from tabletop.solver.dragon.model.runs import OutOfTimeError, build_within
from tabletop.solver.dragon.model.variables import (
    INSIDE,
    Showing,
    check_model_size,
    face_name,
    is_on_board,
)
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model

_FILTERS = (rules.king_given, rules.king_outside, rules.king_rotation, rules.king_rim)
_RULES = (rules.king_tiles, rules.king_overlap_and_hole, rules.king_forbid, rules.king_join)

Pairs = Sequence[tuple[cp_model.LiteralT, cp_model.LiteralT]]


class LenientModel:
    """`misses` has a Boolean for each place that is true just when its labels do not match.

    Unless `border_holds`, the edges on the rim are such places too.
    """

    def __init__(
        self, puzzle: Puzzle, groups: Sequence[Group], budget: Budget, *, border_holds: bool
    ) -> None:
        check_model_size(puzzle, groups)
        filters = (*_FILTERS, *[rules.king_border] * border_holds)
        self.board = build_within(budget, puzzle, groups, filters=filters, rules=_RULES)
        self.model = self.board.model
        self.misses: dict[Face, cp_model.IntVar] = {}
        self.shows: dict[Face, dict[str, cp_model.IntVar]] = {}
        """For each face that can miss, a Boolean for each label that it may show."""
        border = None if border_holds else puzzle.border
        for face, options in self.board.showing.items():
            if budget.exhausted:
                raise OutOfTimeError
            if is_on_board(puzzle, face[1]):
                self.shows[face] = self._label_literals(face, options)
                if (across := face[::-1]) in self.shows:
                    self._count_miss(across, self._mates(across, face), self._mates(face, across))
            elif border is not None:
                self._count_miss(
                    face, [(True, self._label_literals(face, options).get(border, False))]
                )
        self.mismatches = cp_model.LinearExpr.sum([*self.misses.values(), 0])

    def _label_literals(self, face: Face, options: Showing) -> dict[str, cp_model.IntVar]:
        shows = {}
        for label, chosen in options.items():
            what = ".inside" if label == INSIDE else f"={label}"
            shows[label] = self.model.new_bool_var(f"shows[{face_name(face)}]{what}")
            self.model.add_exactly_one([~shows[label], *chosen])
        self.model.add_exactly_one(shows.values())
        return shows

    def _mates(self, face: Face, across: Face) -> Pairs:
        """Each label on one side, with its mate on the other."""
        there, mate = self.shows[across], self.board.mate
        return [(own, there.get(mate(label), False)) for label, own in self.shows[face].items()]

    def _count_miss(self, face: Face, *sides: Pairs) -> None:
        miss = self.misses[face] = self.model.new_bool_var(f"miss[{face_name(face)}]")
        for label, mate in (pair for pairs in sides for pair in pairs):
            self.model.add_bool_or([mate, miss]).only_enforce_if(label)
            self.model.add_bool_or([~miss]).only_enforce_if([label, mate])
