"""The referee's verdict in words, as every `game` command gives it."""

from collections.abc import Sequence
from typing import Any

from tabletop.cli.output import EXIT_CODES, say, say_json
from tabletop.puzzles import State, Verdict, traits_of
from tabletop.puzzles.front_end import listed


def fault_line(verdict: Verdict) -> str:
    """Which move broke which rule. People count moves from 1, and JSON from 0."""
    index = verdict.move
    where = "set-up" if index is None else f"move {index + 1} (index {index})"
    return f"illegal {where}: {verdict.fault}"


def standing(game: str, state: State[Any]) -> str:
    """The scores, and whose turn it is or how the game ended."""
    scores = ", ".join(map("{} for {}".format, state.scores, state.players))
    summary = f"{traits_of(game).score_name.capitalize()}: {scores}."
    if state.to_move is not None:
        return f"{summary} {state.players[state.to_move]} to move."
    assert state.outcome is not None
    winners = listed([state.players[seat] for seat in state.outcome.winners]) or "nobody"
    return f"{summary} Won by {winners}: {state.outcome.reason.rstrip('.')}."


def event_lines(number: int, events: Sequence[str]) -> list[str]:
    """What a move did, under its number."""
    return [f"{'' if index else f'{number}.':>4} {event}" for index, event in enumerate(events)]


def refuse(file: str, verdict: Verdict, *, as_json: bool) -> int:
    """Report an illegal record to a command that needs a legal one, and give the exit code."""
    if as_json:
        say_json({**verdict.to_json(), "file": file})
    else:
        say(f"{file}: {fault_line(verdict)}")
    return EXIT_CODES["illegal"]
