"""Makes a caller's constraint on "every turn" mean every turn that is played.

A race may end before the horizon, and the turns after it have speed 0. Taken literally,
`speed >= 5` on each of them would forbid finishing early. Free variables after the finish would
mend that but spoil sums, and a guard on every constraint would let a plan dodge a waypoint by
finishing first. So only a constraint that is repeated up to the horizon's last turn is guarded.
"""

from collections import defaultdict
from collections.abc import Hashable
from itertools import takewhile
from typing import Any

from tabletop.solver.runtime.cpsat import cp_model

RACING = "racing"


class RaceCpModel(cp_model.CpModel):
    """A `CpModel` that adds the guards whenever its `proto` is read, as every solver does."""

    def __init__(self) -> None:
        self._racing: list[int] = []
        self._meanings: dict[int, tuple[int, str]] = {}
        self._repeats: dict[Hashable, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        self._seen = 0
        super().__init__()  # Last, since it reads `proto`.

    def watch(self, racing: list[cp_model.IntVar]) -> None:
        """From now on, constraints are the caller's. `racing` has a flag for each turn."""
        self._racing = [flag.index for flag in racing]
        self._seen = len(self.model_proto.constraints)

    def declare(self, variable: cp_model.IntVar, turn: int, meaning: str) -> None:
        """Say which turn a variable is about, counted from 0, and what it stands for there."""
        self._meanings[variable.index] = turn, meaning

    @property
    def proto(self) -> Any:
        self._guard_repeats()
        return self.model_proto

    def export_to_file(self, file: str) -> bool:
        self._guard_repeats()
        return super().export_to_file(file)

    def _guard_repeats(self) -> None:
        constraints = self.model_proto.constraints
        if not self._racing or self._seen == len(constraints):
            return
        for index in range(self._seen, len(constraints)):
            if found := self._pattern(constraints[index]):
                self._repeats[found[1]][found[0]].append(index)
        self._seen = len(constraints)
        last_first = range(len(self._racing))[::-1]
        for by_turn in self._repeats.values():
            run = list(takewhile(by_turn.__contains__, last_first))
            for turn in run if len(run) > 1 else ():
                while by_turn[turn]:
                    constraints[by_turn[turn].pop()].enforcement_literal.append(self._racing[turn])

    def _pattern(self, constraint: Any) -> tuple[int, Hashable] | None:
        """The latest turn that a linear constraint is about, and its form as seen from there."""
        if not constraint.has_linear():
            return None
        linear, conditions = constraint.linear, list(constraint.enforcement_literal)
        indexes = [*linear.vars, *(max(literal, ~literal) for literal in conditions)]
        about = [self._meanings[index] for index in indexes if index in self._meanings]
        if not about or any(meaning == RACING for _, meaning in about):
            return None
        latest = max(turn for turn, _ in about)

        def relative(index: int) -> Hashable:
            if index not in self._meanings:
                return index
            turn, meaning = self._meanings[index]
            return turn - latest, meaning

        terms = frozenset(zip(map(relative, linear.vars), linear.coeffs, strict=True))
        guards = frozenset((relative(max(each, ~each)), each >= 0) for each in conditions)
        return latest, (terms, tuple(linear.domain), guards)
