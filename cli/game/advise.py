"""`tabletop game advise`."""

import os
from collections.abc import Iterator
from typing import Any

import click

from tabletop.cli.command import INPUT_FILE, OUTPUT_FILE, Command, json_option, svg_option
from tabletop.cli.game.suggestions import say_suggestions
from tabletop.cli.game.verdicts import refuse
from tabletop.cli.output import say
from tabletop.cli.solving import deliver, effort, run_solver, solver_options
from tabletop.puzzles import (
    FollowedGame,
    IllegalMoveError,
    InputError,
    Record,
    View,
    check_record,
    next_position,
    read_game_file,
)
from tabletop.puzzles.front_end import counted
from tabletop.solver import Advice, Result, Settings, advise

top_option = click.option(
    "--top",
    type=click.IntRange(1, 9),
    default=3,
    metavar="N",
    help="How many moves to give, up to 9 (default: 3).",
)


class _AdviseCommand(Command):
    """With --take, the file of -o may replace the input."""

    def _paths(self, ctx: click.Context, role: click.Path) -> Iterator[tuple[str, str]]:
        for name, path in super()._paths(ctx, role):
            if not (name == "output" and ctx.params["take"] and _same(path, ctx.params["file"])):
                yield name, path


@click.command(
    "advise",
    cls=_AdviseCommand,
    epilog="\b\nExample:\n"
    "  tabletop game advise my.position\n"
    "  tabletop game advise game.json --top 5 --svg advice.svg\n"
    "  tabletop game advise my.position --take 1 --drew 2,5 -o my.position",
)
@click.argument("file", metavar="RECORD|POSITION", type=INPUT_FILE)
@top_option
@click.option("--take", type=click.IntRange(1, 9), metavar="N", help="Make the Nth suggestion.")
@click.option("--drew", metavar="CARDS", help="With --take: the cards that you then drew.")
@solver_options()
@click.option(
    "-o",
    "--output",
    type=OUTPUT_FILE,
    metavar="FILE",
    help="Save the position that follows --take, or a record plus that move or the best.",
)
@svg_option
@json_option
def advise_command(
    file: str,
    top: int,
    take: int | None,
    drew: str | None,
    settings: Settings,
    output: str | None,
    svg: str | None,
    as_json: bool,
) -> int:
    """Estimate the best moves now, from only what the player to move can see."""
    game = read_game_file(file)
    if isinstance(game, Record) and not (verdict := check_record(game)).legal:
        return refuse(file, verdict, as_json=as_json)
    _check_request(game, file, take, drew, output)
    view = _view_to_advise(game, file)
    most = max(top, take or 0)
    result = run_solver(lambda each: advise(view, each, top=most), settings, as_json=as_json)
    files = [(svg, result.to_svg)]
    fields: dict[str, Any] = {}
    if result.answer and (take or output):
        if (take or 1) > len(result.answer):
            raise InputError(
                f"--take {take} is past the {counted(len(result.answer), 'suggestion')}"
            )
        move = result.answer[(take or 1) - 1].move
        text, fields = _after(game, view, move, drew, is_saved=bool(output))
        fields = {"taken": take, **fields} if take else {}
        files.append((output, lambda: text))

    def say_it() -> None:
        _report(result)
        if fields:
            _report_taken(view.describe(move), fields)

    return deliver(result, settings, say_it=say_it, as_json=as_json, files=files, fields=fields)


def _check_request(
    game: object, file: str, take: int | None, drew: str | None, output: str | None
) -> None:
    if drew is not None and not take:
        raise InputError("--drew names the cards drawn after a move, so it needs --take")
    if drew is not None and isinstance(game, Record):
        raise InputError("--drew is for a position; a record knows its own cards", file)
    if output and not take and not isinstance(game, Record):
        raise InputError("-o writes the position after a move, so it needs --take", file)
    if output and isinstance(game, FollowedGame) and _same(output, file):
        raise InputError("will not be written over; `game follow` goes on with it", file)


def _view_to_advise(game: Record | View[Any] | FollowedGame, file: str) -> View[Any]:
    source = "standard input" if file == "-" else file
    if isinstance(game, View):
        return game
    if isinstance(game, Record):
        state = game.replay()
        if state.to_move is not None:
            return state.view(state.to_move)
    elif game.question:
        if game.question.kind != "move" or game.view is None:
            raise InputError(f"`game follow` waits for an answer: {game.question.text}", source)
        return game.view
    raise InputError("the game is over, so there is no move to advise on", source)


def _after(
    game: object, view: View[Any], move: Any, drew: str | None, *, is_saved: bool
) -> tuple[str, dict[str, Any]]:
    """The text of the file that follows the move, and the JSON fields that tell of it."""
    try:
        if isinstance(game, Record):
            longer = game.with_moves(move)
            return longer.to_text(), {"over": longer.replay().outcome is not None}
        after = next_position(view, move, drew)
        text = after.to_text() if is_saved else ""
    except IllegalMoveError as fault:
        raise InputError(f"the record's set-up does not fit this line of play: {fault}") from None
    except InputError as error:
        raise InputError(f"{error.cause} (after {view.describe(move)})", place="--drew") from None
    return text, {"over": bool(after.ending), "to_draw": after.to_draw}


def _report(result: Result[Advice[Any]]) -> None:
    if not result.answer:
        say(f"No advice: {result.reason}.")
        return
    say_suggestions(result.answer)
    say("", f"An estimate from what this player can see ({effort(result)}).")
    if result.reason:
        say(f"Note: {result.reason}.")


def _report_taken(move: str, fields: dict[str, Any]) -> None:
    say(f"Taken: {move}.")
    if fields["over"]:
        say("That was this player's last move.")
    if missing := fields.get("to_draw"):
        say(f"Note: the hand lacks {counted(missing, 'card')}; --drew names what you drew.")


def _same(one: str, other: str) -> bool:
    return "-" not in (one, other) and os.path.realpath(one) == os.path.realpath(other)
