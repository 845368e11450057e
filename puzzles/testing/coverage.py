"""How often a run of cases has met each corner of a game."""

from typing import Any

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.game import GAME_OVER
from tabletop.puzzles.testing.cases import Case
from tabletop.puzzles.testing.dealers import dealer_for
from tabletop.puzzles.typed_json import to_plain


class Coverage:
    """Counts the cases that are added to it."""

    def __init__(self, game: str) -> None:
        rules = game_named(game)
        self.cases = 0
        self.rules = dict.fromkeys((*rules.rules, GAME_OVER), 0)
        """Illegal moves and set-ups, by the rule that they break."""
        options = rules.options_type.__struct_encode_fields__
        self.options = {name: 0 for name in options if name not in rules.later_options}
        """Cases in which an option is not at its default."""
        self.endings = dict.fromkeys(rules.endings, 0)
        """Cases in which the game is over."""
        self.features = dict.fromkeys(dealer_for(game).features, 0)
        """Cases whose last move did something notable."""

    def add(self, case: Case) -> None:
        """Count one more case."""
        self.cases += 1
        state, fault = case.verdict.state, case.verdict.fault
        for rule in [fault.rule] if fault else [each.rule for each in case.attempts if each.rule]:
            self.rules[rule] += 1
        for option in self.options.keys() & to_plain(case.record.options):
            self.options[option] += 1
        if state and state.outcome:
            self.endings[state.outcome.ending] += 1
        for feature in case.features:
            self.features[feature] += 1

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
