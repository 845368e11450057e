"""`tabletop game show`."""

from dataclasses import replace

import click

from tabletop.cli.command import INPUT_FILE, command, json_option, svg_option
from tabletop.cli.output import EXIT_CODES, say, say_json, show, terminal
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import write_text


@command("show", "game show game.json --after 12 --svg table.svg")
@click.argument("file", metavar="RECORD", type=INPUT_FILE)
@click.option(
    "--after",
    type=click.IntRange(min=0),
    metavar="N",
    help="Show it after N moves; 0 is the set-up (default: all).",
)
@svg_option
@json_option
def show_command(file: str, after: int | None, svg: str | None, as_json: bool) -> int:
    """Draw a game with every hand open; an illegal one as it was before the fault."""
    from tabletop.cli.game.verdicts import event_lines, fault_line, refuse, standing
    from tabletop.puzzles import check_record, read_record
    from tabletop.puzzles.front_end import counted

    record = read_record(file)
    if after is not None and after > len(record.moves):
        raise InputError(f"--after {after} is past its {counted(len(record.moves), 'move')}", file)
    verdict = check_record(replace(record, moves=record.moves[:after]))
    if verdict.state is None:
        return refuse(file, verdict, as_json=as_json)
    made = len(verdict.events)
    if svg:
        write_text(svg, replace(record, moves=record.moves[:made]).to_svg())
    answer = verdict.to_json()
    if as_json:
        say_json(answer)
    else:
        show(verdict.state.to_terminal(terminal()))
        say("", *(event_lines(made, verdict.state.events) if made else ()))
        say(f"After {counted(made, 'move')}. {standing(record.game, verdict.state)}")
        if not verdict.legal:
            say(f"{file}: {fault_line(verdict)}")
    return EXIT_CODES[answer["status"]]
