"""Seeded games between bots, and who wins them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from tabletop.puzzles.catalog import registered
from tabletop.puzzles.dealing import deal, load_material
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import State, Value
from tabletop.puzzles.limits import MAX_MOVES, check_limit
from tabletop.puzzles.records import Record
from tabletop.solver.play.bots import (
    BOTS,
    DEFAULT_MAX_MOVES,
    checked_move,
    name_of,
    numbered,
    play_for_bot,
    resolved,
)
from tabletop.solver.play.own_bots import Bot
from tabletop.solver.play.win_rates import Simulation, WinRate
from tabletop.solver.result import Result, Status, Subject
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings


def simulate(
    game: str,
    bots: Sequence[str | Bot],
    settings: Settings | None = None,
    *,
    games: int = 100,
    max_moves: int = DEFAULT_MAX_MOVES,
    material: object = None,
    options: Value | None = None,
    start: str | None = None,
    on_record: Callable[[int, Record], None] | None = None,
) -> Result[Simulation]:
    """Play `games` games, with the bots moving up one seat each time.

    A bot is one of `BOTS`, a function `(view, rng) -> move`, or `module:function`. When one of the
    last two raises or plays an illegal move, `BotError` gives the game's record.

    A game depends only on the seed and its number. `material`, `options` and `start` go to
    `deal`. `on_record` gets each game's number, from 1, and its record. When time runs out
    the status is `UNKNOWN`, with the statistics of the games before.
    """
    ready = [bot if bot in BOTS else resolved(bot) for bot in bots]
    if games < 1 or max_moves < 1:
        raise InputError("a simulation needs at least one game, of at least one move")
    check_limit(max_moves, MAX_MOVES, "moves")
    material = load_material(game, material)
    budget = Budget(settings or Settings(time_limit=None))
    seated = numbered([name_of(bot) for bot in bots], lambda _name: True)
    players = dict(zip(seated, ready, strict=True))
    totals = _Totals(seated)
    status, reason = Status.ESTIMATE, ""
    for number in range(1, games + 1):
        rng = Random(f"{budget.settings.seed}/{number}")
        record = deal(game, seated, rng, material=material, options=options, start=start)
        played = _play_out(record, players, rng, max_moves, budget)
        if played is None:
            status = Status.UNKNOWN
            reason = f"{budget.why_unfinished} after {number - 1} of {games} games"
            break
        totals.enter(*played)
        if on_record:
            on_record(number, played[0])
        budget.report(f"{number} of {games} games", best=totals.simulation)
        seated = seated[1:] + seated[:1]
    result = budget.result(status, totals.simulation(), "search", reason=reason)
    return replace(result, _subject=_Games(game, budget.settings.seed))


@dataclass(frozen=True)
class _Games(Subject):
    game: str
    seed: int

    def fields(self, result: Result[Any]) -> dict[str, Any]:
        figures = result.answer.to_json() if result.answer else {"games": 0}
        return {"game": self.game, "seed": self.seed, **figures}

    def drawing(self, result: Result[Any]) -> str | None:
        return str(result.answer.to_svg()) if result.answer else None


def _play_out(
    record: Record, bots: Mapping[str, str | Bot], rng: Random, max_moves: int, budget: Budget
) -> tuple[Record, State[Any]] | None:
    """The game and its last state; None if the budget ends first. Bots block whenever they can."""
    state = record.start()
    moves: list[Any] = []
    while state.to_move is not None and len(moves) < max_moves:
        if budget.exhausted:
            return None
        bot = bots[state.players[state.to_move]]
        move = checked_move(bot, state, rng, lambda: record.with_moves(*moves))
        moves.append(next((blocked for _, blocked in state.blocked_forms(move)), move))
        state = play_for_bot(state, moves[-1])
        budget.spend(1)
    return record.with_moves(*moves), state


def _seat_names(record: Record) -> list[str]:
    load = registered(record.game).seating
    if load and (seating := load()).is_the_seat:
        return [f"{seating.name} {held}" for held in seating.held(record)]
    return [f"seat {seat + 1}" for seat in range(len(record.players))]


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
        for seat, names in enumerate(zip(record.players, _seat_names(record), strict=True)):
            self._seats.add(names[1])
            for name in names:
                self._games[name] += 1
                self._wins[name] += 1 / len(winners) if seat in winners else 0
                self._scores[name] += state.scores[seat]

    def simulation(self) -> Simulation | None:
        games = sum(self._endings.values())
        if not games:
            return None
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
