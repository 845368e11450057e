"""`tabletop game advise`."""

from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import INPUT_FILE, OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.output import say, say_json
from tabletop.cli.solving import effort, exit_code, result_fields, run_solver, solver_options
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import write_text
from tabletop.solver import Result, Settings

if TYPE_CHECKING:
    from tabletop.puzzles.game import View
    from tabletop.solver.play.suggestion import Suggestion


@command("advise", "game advise my.position", "game advise game.json --top 5 --svg advice.svg")
@click.argument("file", metavar="RECORD|POSITION", type=INPUT_FILE)
@click.option(
    "--top",
    type=click.IntRange(1, 9),
    default=3,
    metavar="N",
    help="How many moves to give, up to 9 (default: 3).",
)
@solver_options()
@click.option(
    "-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the record plus the best move."
)
@svg_option
@json_option
def advise_command(
    file: str, top: int, settings: Settings, output: str | None, svg: str | None, as_json: bool
) -> int:
    """Estimate the best moves now, from only what the player to move can see."""
    from tabletop.cli.game.verdicts import refuse
    from tabletop.puzzles.positions import folder_of, parse_position
    from tabletop.puzzles.records import check_record, parse_record
    from tabletop.puzzles.text import read_document
    from tabletop.solver.play.advice import advise
    from tabletop.solver.play.bots import play_for_bot

    document = read_document(file)
    record = None
    if document.is_json:
        record = parse_record(document.text, document.source)
        verdict = check_record(record)
        if verdict.state is None or not verdict.legal:
            return refuse(file, verdict, as_json=as_json)
        if verdict.state.to_move is None:
            raise InputError("the game is over, so there is no move to advise on", document.source)
        view = verdict.state.view(verdict.state.to_move)
    elif output:
        raise InputError("-o writes a record, and a position lacks the hidden cards for one", file)
    else:
        view = parse_position(document.text, document.source, folder_of(file))

    result = run_solver(lambda settings: advise(view, settings), settings, as_json=as_json)
    best = (result.answer or ())[:top]
    if svg:
        write_text(svg, view.to_svg([each.move for each in best]))
    if output and record and best:
        play_for_bot(record.replay(), best[0].move)
        write_text(output, record.with_moves(best[0].move).to_text())
    if as_json:
        suggestions = [_fields(view, suggestion) for suggestion in best]
        say_json(result_fields(result) | {"game": view.game, "suggestions": suggestions})
    else:
        _report(view, best, result)
    return exit_code(result, settings)


def _fields(view: "View[Any]", suggestion: "Suggestion[Any]") -> dict[str, Any]:
    from tabletop.puzzles.typed_json import to_plain

    figures = {name: getattr(suggestion, name) for name in ("turns", "wreck_risk", "advantage")}
    known = {name: round(value, 4) for name, value in figures.items() if value is not None}
    return {"move": to_plain(suggestion.move), "text": view.describe(suggestion.move), **known}


def _report(view: "View[Any]", best: "tuple[Suggestion[Any], ...]", result: Result[Any]) -> None:
    from tabletop.cli.game.suggestions import say_suggestions

    if not best:
        say(f"No advice: {result.reason}.")
        return
    say_suggestions(view, best)
    say("", f"An estimate from what this player can see ({effort(result)}).")
    if result.reason:
        say(f"Note: {result.reason}.")
