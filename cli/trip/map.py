"""`tabletop trip map`."""

from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import command, json_option, svg_option
from tabletop.cli.output import say, say_json, say_table, show
from tabletop.cli.trip.itineraries import four_corners_option
from tabletop.puzzles.snapshots.components.board import (
    NAMES,
    SPACES,
    neighbors,
    parse_space,
    waters_of,
)

if TYPE_CHECKING:
    from tabletop.puzzles.pictures.svg import Svg


@command("map", "trip map --svg board.svg", "trip map Colorado --four-corners")
@click.argument("state", nargs=-1, metavar="[STATE]")
@four_corners_option
@svg_option
@json_option
def map_command(state: tuple[str, ...], four_corners: bool, svg: str | None, as_json: bool) -> int:
    """Show the board, or one state's neighbors and waters."""
    space = parse_space(" ".join(state)) if state else None
    if svg:
        _drawing(space, four_corners).save(svg)
    if as_json:
        board = {"spaces": [_fields(each, four_corners) for each in SPACES]}
        say_json({"status": "complete"} | (_fields(space, four_corners) if space else board))
    elif space:
        _report_space(space, four_corners)
    else:
        _report_board(four_corners)
    return 0


def _fields(space: str, four_corners: bool) -> dict[str, Any]:
    touching, waters = neighbors(space, four_corners), waters_of(space)
    return {"space": space, "name": NAMES[space], "neighbors": touching, "waters": waters}


def _facts(space: str, four_corners: bool) -> list[str]:
    touching = ", ".join(NAMES[other] for other in neighbors(space, four_corners))
    waters = ", ".join(waters_of(space))
    return [f"Touches: {touching or 'nothing'}", f"Waters: {waters or 'none'}"]


def _title(space: str) -> str:
    return f"{NAMES[space]} ({space})" if NAMES[space] != space else f"{space}, the road to Alaska"


def _report_space(space: str, four_corners: bool) -> None:
    from tabletop.puzzles.snapshots.pictures.terminal import grid_picture

    say(_title(space), *_facts(space, four_corners), "")
    show(grid_picture(dict.fromkeys(neighbors(space, four_corners), "") | {space: "*"}))


def _report_board(four_corners: bool) -> None:
    from tabletop.puzzles.snapshots.pictures.terminal import grid_picture

    show(grid_picture({}))
    say("")
    rows = [
        (space, NAMES[space], " ".join(neighbors(space, four_corners)), " ".join(waters_of(space)))
        for space in SPACES
    ]
    say_table(("space", "name", "touches", "waters"), rows)


def _drawing(space: str | None, four_corners: bool) -> "Svg":
    from tabletop.puzzles.snapshots.pictures.svg import GOLD, GREEN, MapDrawing

    if space is None:
        drawing = MapDrawing("The board: lines join the spaces that touch", {})
    else:
        fills = dict.fromkeys(neighbors(space, four_corners), GOLD) | {space: GREEN}
        drawing = MapDrawing(_title(space), fills, _facts(space, four_corners))
        drawing.explain(GOLD, "one drive away")
    drawing.borders(SPACES if space is None else [space], four_corners)
    drawing.waters(SPACES if space is None else [space])
    return drawing.svg
