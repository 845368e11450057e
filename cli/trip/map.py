"""`tabletop trip map`."""

import click

from tabletop.cli.command import command, json_option, svg_option
from tabletop.cli.output import say, say_json, say_table, show
from tabletop.cli.trip.itineraries import four_corners_option
from tabletop.puzzles.front_end import write_text


@command("map", "trip map --svg board.svg", "trip map Colorado --four-corners")
@click.argument("state", nargs=-1, metavar="[STATE]")
@four_corners_option
@svg_option
@json_option
def map_command(state: tuple[str, ...], four_corners: bool, svg: str | None, as_json: bool) -> int:
    """Show the board, or one state's neighbors and waters."""
    from tabletop.puzzles.snapshots import Board

    board, space = Board(four_corners), " ".join(state) if state else None
    fields = board.to_json(space)
    if svg:
        write_text(svg, board.to_svg(space))
    if as_json:
        say_json({"status": "complete"} | fields)
    elif space:
        say(*board.in_words(space), "")
        show(board.to_terminal(space))
    else:
        show(board.to_terminal())
        say("")
        rows = [
            (each["space"], each["name"], " ".join(each["neighbors"]), " ".join(each["waters"]))
            for each in fields["spaces"]
        ]
        say_table(("space", "name", "touches", "waters"), rows)
    return 0
