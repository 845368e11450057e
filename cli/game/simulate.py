"""`tabletop game simulate`."""

from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import check_output, command, json_option
from tabletop.cli.game.new_games import GAME, NewGame, max_moves_option, names_in, new_game_options
from tabletop.cli.output import say, say_json, say_table
from tabletop.cli.solving import exit_code, result_fields, run_solver
from tabletop.puzzles.front_end import write_text
from tabletop.solver import Settings

if TYPE_CHECKING:
    from tabletop.puzzles.records import Record
    from tabletop.solver.play.simulation import Simulation, WinRate


@command(
    "simulate",
    "game simulate snap --tiles my.tiles --bots advised,greedy --games 50",
    "game simulate snow-tails --bots greedy,greedy,greedy --records races",
)
@click.argument("game", type=GAME, metavar="GAME")
@click.option(
    "--bots",
    default="greedy,greedy",
    metavar="BOT,BOT...",
    help="One for each player: random, greedy or advised (default: greedy,greedy).",
)
@click.option(
    "--games", type=click.IntRange(min=1), default=100, metavar="N", help="How many (default: 100)."
)
@new_game_options
@max_moves_option
@click.option("--seed", type=int, default=0, metavar="N", help="Seed (default: 0).")
@click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Then stop with the games played so far."
)
@click.option(
    "--records",
    type=click.Path(file_okay=False),
    metavar="FOLDER",
    help="Save each game there as a record.",
)
@json_option
def simulate_command(
    game: str,
    bots: str,
    games: int,
    new_game: NewGame,
    max_moves: int,
    seed: int,
    time_limit: float | None,
    records: str | None,
    as_json: bool,
) -> int:
    """Play seeded games between bots, and give win rates by bot and by seat or slot.

    GAME is snap, double-snap, dragon-parade, snapshots or snow-tails.
    """
    from tabletop.solver.play.simulation import simulate

    settings = Settings(time_limit=time_limit, seed=seed, stop=Event())
    inputs = dict.fromkeys(new_game.materials.values(), "an input")
    save = None if records is None else _saver(Path(records), len(str(games)), inputs)
    with new_game.for_deal(game) as dealing:
        plan = {"games": games, "max_moves": max_moves, "on_record": save, **dealing}
        players = names_in(bots.casefold())
        result = run_solver(
            lambda settings: simulate(game, players, settings, **plan), settings, as_json=as_json
        )
    if as_json:
        figures = _fields(result.answer) if result.answer else {"games": 0}
        say_json(result_fields(result) | {"game": game, "seed": seed} | figures)
    else:
        if result.answer:
            _report(game, result.answer, seed, max_moves)
        if result.reason:
            say(f"Cut short: {result.reason}.")
    return exit_code(result, settings)


def _saver(folder: Path, digits: int, inputs: dict[str, str]) -> Callable[[int, "Record"], None]:
    def save(number: int, record: "Record") -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path = str(folder / f"{record.game}-{number:0{digits}}.json")
        check_output(path, inputs)
        write_text(path, record.to_text())

    return save


def _fields(simulation: "Simulation") -> dict[str, Any]:
    return {
        "games": simulation.games,
        "unfinished": simulation.endings.get("unfinished", 0),
        "mean_moves": round(simulation.mean_moves, 4),
        "endings": simulation.endings,
        "bots": [_rate_fields(rate) for rate in simulation.by_bot],
        "seats": [_rate_fields(rate) for rate in simulation.by_seat],
    }


def _rate_fields(rate: "WinRate") -> dict[str, Any]:
    low, high = rate.interval
    figures = {"wins": rate.wins, "rate": rate.rate, "low": low, "high": high}
    rounded = {key: round(value, 4) for key, value in figures.items()}
    return {"name": rate.name, "games": rate.games, **rounded, "score": round(rate.mean_score, 4)}


def _report(game: str, simulation: "Simulation", seed: int, max_moves: int) -> None:
    from tabletop.cli.game.verdicts import score_name
    from tabletop.puzzles.front_end import counted

    endings = ", ".join(f"{count} {ending}" for ending, count in simulation.endings.items())
    games = counted(simulation.games, "game")
    say(f"{games} of {game}, seed {seed}, {simulation.mean_moves:.1f} moves on average.")
    say(f"Endings: {endings}.")
    if "unfinished" in simulation.endings:
        say(f"An unfinished game was stopped at {counted(max_moves, 'move')}; nobody won it.")
    rows = [
        (
            rate.name,
            rate.games,
            f"{rate.rate:.1%}",
            "{:.1%} to {:.1%}".format(*rate.interval),
            f"{rate.mean_score:.1f}",
        )
        for rate in (*simulation.by_bot, *simulation.by_seat)
    ]
    say("")
    say_table(("", "games", "wins", "95% interval", f"mean {score_name(game)}"), rows)
