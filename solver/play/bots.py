"""Players that need no person. Each gets only its own view of the game."""

import re
from collections.abc import Sequence
from random import Random

from tabletop.puzzles.errors import IllegalMoveError, InputError, unknown
from tabletop.puzzles.game import MoveT, State, View
from tabletop.solver.play.advisers import adviser_for
from tabletop.solver.result import EngineError

BOTS = ("random", "greedy", "advised")
DEFAULT_MAX_MOVES = 1000

_BOT_NAME = re.compile(rf"({'|'.join(BOTS)})(?: \d+)?")


def bot_move(bot: str, view: View[MoveT], rng: Random) -> MoveT:
    """The move that one of `BOTS` makes."""
    check_bot(bot)
    if bot == "random":
        return rng.choice(view.legal_moves())
    adviser = adviser_for(view.game)
    move: MoveT = (adviser.greedy if bot == "greedy" else adviser.advised)(view, rng)
    return move


def check_bot(bot: str) -> None:
    if bot not in BOTS:
        raise InputError(f"{unknown('bot', bot, BOTS)} (the bots are {', '.join(BOTS)})")


def bot_behind(player: str) -> str | None:
    """The bot that a player's name stands for, as in "greedy" or "greedy 2"; None for a person."""
    found = _BOT_NAME.fullmatch(player.casefold())
    return found[1] if found else None


def numbered(players: Sequence[str]) -> tuple[str, ...]:
    """The names, with a number on each bot that is there more than once."""
    return tuple(
        f"{name} {players[: seat + 1].count(name)}"
        if name.casefold() in BOTS and players.count(name) > 1
        else name
        for seat, name in enumerate(players)
    )


def play_for_bot(state: State[MoveT], move: MoveT) -> State[MoveT]:
    """The state after a bot's move, which only a set-up that it cannot see may forbid."""
    try:
        return state.play(move)
    except IllegalMoveError as fault:
        if state.to_move is not None and move in state.view(state.to_move).legal_moves():
            raise InputError(
                f"the record's set-up does not fit this line of play: {fault}"
            ) from None
        raise EngineError(f"a bot made an illegal move: {fault}") from fault
