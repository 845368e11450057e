"""`tabletop game simulate`."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from threading import Event

import click

from tabletop.cli.command import check_output, command, json_option, svg_option
from tabletop.cli.game.new_games import (
    GAME,
    NewGame,
    max_moves_option,
    names_in,
    new_game_options,
    unused_path,
)
from tabletop.cli.output import EXIT_CODES, say, say_error, say_json, say_table
from tabletop.cli.solving import deliver, run_solver
from tabletop.puzzles import InputError, Record, traits_of
from tabletop.puzzles.front_end import counted, write_text
from tabletop.solver import BotError, Result, Settings, Simulation, is_bot_path, simulate


@command(
    "simulate",
    "game simulate snap --tiles my.tiles --bots advised,greedy --games 50",
    "game simulate snow-tails --bots greedy,greedy,greedy --records races",
    "game simulate double-snap --bots my_bots:careful,greedy",
)
@click.argument("game", type=GAME, metavar="GAME")
@click.option(
    "--bots",
    default="greedy,greedy",
    metavar="BOT,BOT...",
    help="One a player: random, greedy, advised or your module:function (default: greedy,greedy).",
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
@svg_option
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
    svg: str | None,
    as_json: bool,
) -> int:
    """Play seeded games between bots, and give win rates by bot and by seat or slot.

    GAME is snap, double-snap, dragon-parade, snapshots or snow-tails.
    """
    settings = Settings(time_limit=time_limit, seed=seed, stop=Event())
    inputs = dict.fromkeys(new_game.materials.values(), "an input")
    save = None if records is None else _saver(Path(records), len(str(games)), inputs)
    plan = {"games": games, "max_moves": max_moves, "on_record": save, **new_game.for_deal(game)}
    players = [name if is_bot_path(name) else name.casefold() for name in names_in(bots)]

    def run(settings: Settings) -> Result[Simulation]:
        return simulate(game, players, settings, **plan)

    try:
        # What a user's bot prints must not spoil the JSON.
        with redirect_stdout(
            sys.stderr if as_json and any(map(is_bot_path, players)) else sys.stdout
        ):
            result = run_solver(run, settings, as_json=as_json)
    except BotError as fault:
        return _report_fault(fault, Path(records or ""), as_json=as_json)

    def say_it() -> None:
        if result.answer:
            _report(game, result.answer, seed, max_moves)
        if result.reason:
            say(f"Cut short: {result.reason}.")

    files = [(svg if result.answer else None, result.to_svg)]
    return deliver(result, settings, say_it=say_it, as_json=as_json, files=files)


def _report_fault(fault: BotError, folder: Path, *, as_json: bool) -> int:
    path = unused_path(str(folder / f"{fault.record.game}-fault"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_text(path, fault.record.to_text())
    except (InputError, OSError) as error:
        say_error(f"{fault}; its game could not be saved: {error}", as_json=False)
        saved = {}
    else:
        say_error(f"{fault}; the game up to there is in {path}", as_json=False)
        saved = {"file": path}
    if as_json:
        say_json(fault.to_json() | saved)
    return EXIT_CODES["error"]


def _saver(folder: Path, digits: int, inputs: dict[str, str]) -> Callable[[int, Record], None]:
    def save(number: int, record: Record) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path = str(folder / f"{record.game}-{number:0{digits}}.json")
        check_output(path, inputs)
        write_text(path, record.to_text())

    return save


def _report(game: str, simulation: Simulation, seed: int, max_moves: int) -> None:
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
    say_table(("", "games", "wins", "95% interval", f"mean {traits_of(game).score_name}"), rows)
