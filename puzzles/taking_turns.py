"""The position that follows a move and a draw, with the other players left where they are."""

from dataclasses import dataclass
from typing import Any

from tabletop.puzzles.catalog import game_named, registered
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import View, as_move
from tabletop.puzzles.positions import parse_position
from tabletop.puzzles.steps import Step
from tabletop.puzzles.words import counted

_NO_CARDS = ("", "none", "nothing", "-")


@dataclass(frozen=True)
class NextPosition:
    """The same player's next turn."""

    view: View[Any]
    to_draw: int = 0
    """The cards that the hand lacks, because they were not named."""
    ending: str = ""
    """How the move ended the game for this player, if it did."""

    def to_text(self) -> str:
        """The position as a file. Raises `InputError` if it would have no hand to play from."""
        text = self.view.to_text()
        if not self.to_draw:
            return text
        cards = counted(self.to_draw, "card")
        try:
            parse_position(text, files={})
        except InputError:
            raise InputError(f"this move empties the hand, so name the {cards} drawn") from None
        return f"# The hand lacks the {cards} drawn after the last move.\n{text}"


def next_position(view: View[Any], move: Any, drew: str | None = None) -> NextPosition:
    """Make a move and draw the cards that `drew` names. Without `drew` the hand stays short."""
    registration = registered(view.game)
    move = as_move(move, game_named(view.game).move_type)
    if drew is not None and drew.strip().casefold() in _NO_CARDS:
        drew = None
    if registration.after_turn is not None:
        return registration.after_turn()(view, move, drew or "")
    assert registration.follower is not None
    step = _entered(registration.follower().from_view(view), move)
    to_draw = 0
    while (question := step.question) and question.kind != "move":
        if question.kind == "draw" and drew is not None:
            step, drew = _entered(step, drew), None
        else:
            to_draw += question.count
            step = _entered(step, step.unchanged)
    if drew is not None and not step.ending:
        raise InputError("no card is drawn after this move")
    assert step.view is not None
    return NextPosition(step.view, 0 if step.ending else to_draw, step.ending)


def _entered(step: Step, entry: object) -> Step:
    assert step.then is not None
    if entry is None:
        assert step.question is not None
        cards = counted(step.question.count, "card")
        raise InputError(f"this move empties the hand, so name the {cards} drawn")
    return step.then(entry)
