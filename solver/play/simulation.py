"""Seeded games between bots, and who wins them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import NormalDist
from typing import Any

from tabletop.puzzles.dealing import deal
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import State, Value
from tabletop.puzzles.limits import MAX_MOVES, check_limit
from tabletop.puzzles.records import Record
from tabletop.solver.play.bots import (
    DEFAULT_MAX_MOVES,
    bot_behind,
    bot_move,
    check_bot,
    numbered,
    play_for_bot,
)
from tabletop.solver.result import Result, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings

_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class WinRate:
    """How a bot, seat or slot did. A shared win is split; an unfinished game is won by nobody."""

    name: str
    games: int
    wins: float
    mean_score: float

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the rate."""
        spread = _Z_95**2 / self.games
        middle = (self.rate + spread / 2) / (1 + spread)
        reach = math.sqrt(spread * self.rate * (1 - self.rate) + spread**2 / 4) / (1 + spread)
        return max(0.0, middle - reach), min(1.0, middle + reach)


@dataclass(frozen=True)
class Simulation:
    """The statistics of the games that were played."""

    games: int
    mean_moves: float
    endings: dict[str, int]
    """How often each ending came; "unfinished" is a game that reached the cap on moves."""
    by_bot: tuple[WinRate, ...]
    by_seat: tuple[WinRate, ...]
    """By start slot in Snow Tails, and else by place in the order of play."""


def simulate(
    game: str,
    bots: Sequence[str],
    settings: Settings | None = None,
    *,
    games: int = 100,
    max_moves: int = DEFAULT_MAX_MOVES,
    material: str | None = None,
    options: Value | None = None,
    start: str | None = None,
    on_record: Callable[[int, Record], None] | None = None,
) -> Result[Simulation]:
    """Play `games` games, with the bots moving up one seat each time.

    A game depends only on the seed and its number. `material`, `options` and `start` go to
    `deal`. `on_record` gets each game's number, from 1, and its record. When time runs out
    the status is `UNKNOWN`, with the statistics of the games before.
    """
    for bot in bots:
        check_bot(bot)
    if games < 1 or max_moves < 1:
        raise InputError("a simulation needs at least one game, of at least one move")
    check_limit(max_moves, MAX_MOVES, "moves")
    budget = Budget(settings or Settings(time_limit=None))
    players = numbered(bots)
    ledger = _Totals(players)
    seated = players
    for number in range(1, games + 1):
        rng = Random(f"{budget.settings.seed}/{number}")
        record = deal(game, seated, rng, material=material, options=options, start=start)
        played = _play_out(record, rng, max_moves, budget)
        if played is None:
            reason = f"{budget.why_unfinished} after {number - 1} of {games} games"
            so_far = ledger.simulation() if number > 1 else None
            return budget.result(Status.UNKNOWN, so_far, "search", reason=reason)
        ledger.enter(*played)
        if on_record:
            on_record(number, played[0])
        budget.report(f"{number} of {games} games")
        seated = seated[1:] + seated[:1]
    return budget.result(Status.ESTIMATE, ledger.simulation(), "search")


def _play_out(
    record: Record, rng: Random, max_moves: int, budget: Budget
) -> tuple[Record, State[Any]] | None:
    """The game and its last state; None if the budget ends first. Bots block whenever they can."""
    state = record.start()
    moves: list[Any] = []
    while state.to_move is not None and len(moves) < max_moves:
        if budget.exhausted:
            return None
        bot = bot_behind(state.players[state.to_move])
        assert bot is not None
        move = bot_move(bot, state.view(state.to_move), rng)
        moves.append(next((blocked for _, blocked in state.blocked_forms(move)), move))
        state = play_for_bot(state, moves[-1])
        budget.spend(1)
    return record.with_moves(*moves), state


class _Totals:
    """Running totals, so that memory does not grow with the number of games."""

    def __init__(self, players: Sequence[str]) -> None:
        self._players = players
        self._moves = 0
        self._endings: dict[str, int] = defaultdict(int)
        self._seats: set[str] = set()
        self._games: dict[str, int] = defaultdict(int)
        self._wins: dict[str, float] = defaultdict(float)
        self._scores: dict[str, int] = defaultdict(int)

    def enter(self, record: Record, state: State[Any]) -> None:
        self._moves += len(record.moves)
        self._endings[state.outcome.ending if state.outcome else "unfinished"] += 1
        winners = state.outcome.winners if state.outcome else ()
        slots = getattr(record.setup, "slots", None)
        for seat, player in enumerate(record.players):
            seat_name = f"slot {slots[seat]}" if slots else f"seat {seat + 1}"
            self._seats.add(seat_name)
            for name in (player, seat_name):
                self._games[name] += 1
                self._wins[name] += 1 / len(winners) if seat in winners else 0
                self._scores[name] += state.scores[seat]

    def simulation(self) -> Simulation:
        games = sum(self._endings.values())
        return Simulation(
            games,
            self._moves / games,
            dict(sorted(self._endings.items())),
            self._rates(self._players),
            self._rates(sorted(self._seats)),
        )

    def _rates(self, names: Iterable[str]) -> tuple[WinRate, ...]:
        return tuple(
            WinRate(
                name, self._games[name], self._wins[name], self._scores[name] / self._games[name]
            )
            for name in names
        )
