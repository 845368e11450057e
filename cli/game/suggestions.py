"""Advice in words, for `game advise`, `game follow` and the hints of `game play`."""

from typing import Any

from tabletop.cli.output import say, show, terminal
from tabletop.solver import Advice


def say_suggestions(advice: Advice[Any]) -> None:
    """The picture with the moves marked, then each move with what to expect of it, and why."""
    show(advice.view.to_terminal(terminal(), [each.move for each in advice]))
    say("")
    for number, each in enumerate(advice, 1):
        say(f"{number}. {advice.view.describe(each.move)}")
        say(f"   {'the safer choice: ' * each.safer}{each.outlook}")
        if each.why:
            say(f"   {each.why}")
