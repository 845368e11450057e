"""Advice in words, for `game advise` and the hints of `game play`."""

from collections.abc import Sequence
from typing import Any

from tabletop.cli.output import say, show, terminal
from tabletop.puzzles.game import View
from tabletop.solver.play.suggestion import Suggestion


def say_suggestions(view: View[Any], suggestions: Sequence[Suggestion[Any]]) -> None:
    """The picture with the moves marked, then each move with what to expect of it."""
    show(view.to_terminal(terminal(), [each.move for each in suggestions]))
    say("")
    for number, suggestion in enumerate(suggestions, 1):
        say(f"{number}. {view.describe(suggestion.move)}", f"   {_outlook(suggestion)}")


def _outlook(suggestion: Suggestion[Any]) -> str:
    figures = []
    if suggestion.turns is not None:
        figures.append(f"about {suggestion.turns:.1f} turns to go")
    if suggestion.wreck_risk is not None:
        figures.append(f"{suggestion.wreck_risk:.1%} risk of a wreck")
    if suggestion.advantage is not None:
        figures.append(f"expected gain on the other players: {suggestion.advantage:+z.2f}")
    return ", ".join(figures) or "no estimate"
