"""How often a run of cases has met each corner of a game."""

from collections.abc import Iterable
from typing import Any

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.game import GAME_OVER
from tabletop.puzzles.testing.cases import Case
from tabletop.puzzles.testing.dealers import dealer_for
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.scoping import Names, scope_of
from tabletop.puzzles.typed_json import to_plain


class Coverage:
    """Counts the cases that are added to it. It asks for nothing that is left out or waived."""

    def __init__(
        self, game: str, *, with_: Names = (), without: Names = (), waive: Names = ()
    ) -> None:
        rules, scope = game_named(game), scope_of(game, with_=with_, without=without, waive=waive)

        def counts(names: Iterable[str]) -> dict[str, int]:
            return {name: 0 for name in names if name not in scope.left_out | scope.waived}

        self.cases = 0
        self.rules = counts((*rules.rules, GAME_OVER))
        """Illegal moves and set-ups, by the rule that they break."""
        self.options = counts(rules.options_type.__struct_encode_fields__)
        """Cases in which an option is not at its default."""
        self.endings = counts(rules.endings)
        """Cases in which the game is over."""
        self.features = counts(dealer_for(game).features)
        """Cases whose last move did something notable."""

    def add(self, case: Case) -> None:
        """Count one more case."""
        self.cases += 1
        state, fault = case.verdict.state, case.verdict.fault
        _count(self.rules, [fault.rule] if fault else [each.rule for each in case.attempts])
        _count(self.options, to_plain(case.record.options))
        _count(self.endings, [state.outcome.ending] if state and state.outcome else [])
        _count(self.features, case.features)

    @property
    def missing(self) -> list[str]:
        """The rules, options, endings and features that no case has met."""
        groups = (self.rules, self.options, self.endings, self.features)
        return [name for counts in groups for name, count in counts.items() if not count]

    def to_json(self) -> dict[str, Any]:
        """The `coverage` field of `game cases` and `game conform`."""
        return {
            "cases": self.cases,
            "rules": dict(self.rules),
            "options": dict(self.options),
            "endings": dict(self.endings),
            "features": dict(self.features),
            "missing": self.missing,
        }


def coverage_of(scope: Scope) -> Coverage:
    """A coverage with no cases yet, which asks for everything in the scope."""
    named = scope.left_out.difference(game_named(scope.game).rules)
    return Coverage(scope.game, with_=scope.added, without=named, waive=scope.waived)


def _count(counts: dict[str, int], names: Iterable[str | None]) -> None:
    for name in names:
        if name is not None and name in counts:
            counts[name] += 1
