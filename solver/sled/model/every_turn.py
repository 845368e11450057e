"""Makes a caller's constraint on "every turn" mean every turn that is played.

A race may end before the horizon, and the turns after it have speed 0. Taken literally,
`speed >= 5` on each of them would forbid finishing early. Free variables after the finish would
mend that but spoil sums, and a guard on every constraint would let a plan dodge a waypoint by
finishing first. So only a constraint that a loop has repeated over the turns is guarded.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from tabletop.solver.runtime.cpsat import cp_model

_SHORTEST_LOOP = 3
_TURN_VARIABLE = re.compile(r"turn(\d+)\.(.+)")
_CLAUSE_KINDS = ("bool_or", "bool_and", "exactly_one")
_NO_LIMIT = (cp_model.INT_MIN, cp_model.INT_MAX)


class _Parts(NamedTuple):
    """A constraint taken apart. Two that differ only in their turns are repeats."""

    kind: str
    terms: list[tuple[int, Hashable]]
    """Each variable's index, with its role, such as a coefficient or a sign."""
    constants: tuple[int, ...] = ()


class RaceCpModel(cp_model.CpModel):
    """A `CpModel` that adds the guards whenever its `proto` is read, as every solver does."""

    def __init__(self) -> None:
        self._racing: list[int] = []
        self._own_variables: set[int] = set()
        self._repeats: dict[Hashable, dict[int, list[int]]] = defaultdict(dict)
        """The caller's constraints, by their form and their latest turn."""
        self._limits: dict[Hashable, dict[int, list[int]]] = defaultdict(dict)
        """The same for inequalities, whatever their limits."""
        self._guarded: set[int] = set()
        self._seen = 0
        super().__init__()  # Last, since it reads `proto`.

    def watch(self, racing: list[cp_model.IntVar]) -> None:
        """From now on, constraints are the caller's. `racing` has a flag for each turn."""
        self._racing = [flag.index for flag in racing]
        self._own_variables = set(range(len(self.model_proto.variables)))
        self._seen = len(self.model_proto.constraints)

    def declare(self, variable: cp_model.IntVar) -> cp_model.IntVar:
        """Count a variable that is made after `watch` among the model's own."""
        self._own_variables.add(variable.index)
        return variable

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
            if parts := _parts_of(constraints[index]):
                self._note(index, parts)
        self._seen = len(constraints)
        for turn, indexes in self._loops():
            for index in set(indexes) - self._guarded:
                constraints[index].enforcement_literal.append(self._racing[turn - 1])
            self._guarded.update(indexes)

    def _note(self, index: int, parts: _Parts) -> None:
        """File a constraint under its form as seen from its latest turn."""
        about = {each: found for each, _ in parts.terms if (found := self._meaning(each))}
        if not about or any(meaning == "racing" for _, meaning in about.values()):
            return
        latest = max(turn for turn, _ in about.values())
        relative = {each: (turn - latest, meaning) for each, (turn, meaning) in about.items()}
        form = parts.kind, frozenset((relative.get(each, each), role) for each, role in parts.terms)
        self._repeats[form, parts.constants].setdefault(latest, []).append(index)
        open_ends = tuple(end for end in parts.constants if end in _NO_LIMIT)
        # A limit of its own on the last turn's dents is about the finish, whenever that comes.
        on_dents = any(meaning == "dents" for _, meaning in about.values())
        if parts.kind == "linear" and len(open_ends) == 1 and not on_dents:
            self._limits[form, open_ends].setdefault(latest, []).append(index)

    def _meaning(self, index: int) -> tuple[int, str] | None:
        """The turn of one of the model's own variables, and what it stands for there."""
        name = self.model_proto.variables[index].name if index in self._own_variables else ""
        found = _TURN_VARIABLE.fullmatch(name)
        return (int(found[1]), found[2]) if found else None

    def _loops(self) -> Iterator[tuple[int, list[int]]]:
        """The constraints to guard, with their turns."""
        horizon = len(self._racing)
        for by_turn in self._repeats.values():
            for is_repeated, turns in groupby(range(1, horizon + 1), by_turn.__contains__):
                run = list(turns)
                shortest = 2 if run[-1] == horizon else _SHORTEST_LOOP
                if is_repeated and len(run) >= shortest:
                    yield from ((turn, by_turn[turn]) for turn in run)
        for by_turn in self._limits.values():
            if horizon >= _SHORTEST_LOOP and list(map(len, by_turn.values())) == [1] * horizon:
                yield from by_turn.items()


def _parts_of(constraint: Any) -> _Parts | None:
    """None for the kinds that define a variable, and for those that an idle turn cannot break."""
    conditions = _literals("if", constraint.enforcement_literal)
    if constraint.has_linear():
        linear = constraint.linear
        terms = zip(linear.vars, linear.coeffs, strict=True)
        return _Parts("linear", [*terms, *conditions], tuple(linear.domain))
    if constraint.has_table():
        table = constraint.table
        cells = [
            (index, (column, coefficient, expression.offset))
            for column, expression in enumerate(table.exprs)
            for index, coefficient in zip(expression.vars, expression.coeffs, strict=True)
        ]
        return _Parts("table", [*cells, *conditions], (table.negated, *table.values))
    for kind in _CLAUSE_KINDS:
        if getattr(constraint, f"has_{kind}")():
            return _Parts(kind, _literals("is", getattr(constraint, kind).literals) + conditions)
    return None


def _literals(role: str, literals: Any) -> list[tuple[int, Hashable]]:
    return [(max(literal, ~literal), (role, literal >= 0)) for literal in literals]
