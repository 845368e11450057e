"""Players that need no person: ours, and the user's own. Each gets only its view of the game."""

import re
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.errors import IllegalMoveError, InputError, unknown
from tabletop.puzzles.game import MoveT, State, View, as_move
from tabletop.puzzles.records import Record
from tabletop.solver.play.advisers import adviser_for
from tabletop.solver.play.own_bots import Bot, BotError, is_bot_path, load_bot, what_went_wrong
from tabletop.solver.result import EngineError

BOTS = ("random", "greedy", "advised")
DEFAULT_MAX_MOVES = 1000

_NUMBER = re.compile(r" \d+$")


def bot_move(bot: str | Bot, view: View[MoveT], rng: Random) -> MoveT:
    """The move that a bot makes: one of `BOTS`, a function, or `module:function`."""
    move: MoveT
    if not isinstance(bot, str) or bot not in BOTS:
        move = as_move(resolved(bot)(view, rng), game_named(view.game).move_type)
        return move
    if bot == "random":
        return rng.choice(view.legal_moves())
    adviser = adviser_for(view.game)
    move = (adviser.greedy if bot == "greedy" else adviser.advised)(view, rng)
    return move


def resolved(bot: str | Bot) -> Bot:
    """The function of a bot that is not ours."""
    if callable(bot):
        return bot
    if not isinstance(bot, str):
        raise InputError(f"a bot is a name or a function, not this {type(bot).__name__}")
    if is_bot_path(bot):
        return load_bot(bot)
    raise InputError(
        f"{unknown('bot', bot, BOTS)} (the bots are {', '.join(BOTS)}, or your own as "
        "module:function)"
    )


def name_of(bot: str | Bot) -> str:
    """What a bot is called in records and statistics."""
    if isinstance(bot, str):
        return bot
    name = getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__).strip("<>")
    # A player with the name of one of our bots is taken for it when a game is resumed.
    return f"own {name}" if bot_behind(name, {}) else name


def bot_behind(player: str, own: Mapping[str, Bot] | None = None) -> str | Bot | None:
    """The bot that a player's name stands for, as in "greedy" or "greedy 2"; None for a person."""
    name = _NUMBER.sub("", player)
    if found := (own or {}).get(player) or (own or {}).get(name):
        return found
    return name.casefold() if name.casefold() in BOTS else None


def numbered(
    players: Sequence[str], is_bot: Callable[[str], object] = lambda name: name.casefold() in BOTS
) -> tuple[str, ...]:
    """The names, with a number on each bot that is there more than once."""
    return tuple(
        f"{name} {players[: seat + 1].count(name)}"
        if is_bot(name) and players.count(name) > 1
        else name
        for seat, name in enumerate(players)
    )


def checked_move(
    bot: str | Bot, state: State[Any], rng: Random, so_far: Callable[[], Record]
) -> Any:
    """The move of the bot whose turn it is. A fault of a user's bot raises `BotError`."""
    assert state.to_move is not None
    view, name = state.view(state.to_move), state.players[state.to_move]
    if isinstance(bot, str):
        return bot_move(bot, view, rng)
    try:
        answer = bot(view, rng)
    except (Exception, SystemExit) as error:
        raise BotError(name, what_went_wrong(error), so_far()) from error
    try:
        move = state.canonical(as_move(answer, game_named(view.game).move_type))
        if move not in view.legal_moves():
            state.play(move)
    except InputError as error:
        raise BotError(name, f"gave no move: {error}", so_far()) from None
    except IllegalMoveError as fault:
        cause = f"made an illegal move: {fault}"
        raise BotError(name, cause, so_far(), move.to_json(), fault.rule) from None
    return move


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
