"""`tabletop dragon photo`."""

from collections.abc import Callable
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal

import click

from tabletop.cli.command import INPUT_FILE, OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.dragon.layout_files import layout_file
from tabletop.cli.output import EXIT_CODES, say, say_error
from tabletop.cli.solving import deliver, run_solver, solver_options
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import counted
from tabletop.solver import Result, Settings

if TYPE_CHECKING:
    from tabletop.solver.dragon.photo import Assembly

_IMAGE_FORMATS = ("png", "jpg", "jpeg", "tif", "tiff")
_MOST_DOUBTS_SHOWN = 10


@command(
    "photo",
    "dragon photo tiles.jpg --picture answer.png --marked order.png",
    "dragon photo left.heic right.heic --size 9x8 --tiles my.tiles -o answer.json",
)
@click.argument("paths", metavar="PHOTO...", nargs=-1, required=True, type=INPUT_FILE)
@click.option("--size", metavar="WxH", help="The rectangle, in cells (default: worked out).")
@click.option(
    "--kind",
    type=click.Choice(["picture", "halves"], case_sensitive=False),
    help="Squares cut from one picture, or head-and-tail squares (default: worked out).",
)
@click.option("--tiles", type=OUTPUT_FILE, metavar="FILE", help="Save the tile set that was read.")
@click.option("--picture", type=OUTPUT_FILE, metavar="FILE", help="Save the tiles put together.")
@click.option("--marked", type=OUTPUT_FILE, metavar="FILE", help="Save the photo, tiles numbered.")
@solver_options()
@svg_option
@click.option("-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save the layout.")
@json_option
def photo_command(
    paths: tuple[str, ...],
    size: str | None,
    kind: Literal["picture", "halves"] | None,
    tiles: str | None,
    picture: str | None,
    marked: str | None,
    settings: Settings,
    svg: str | None,
    output: str | None,
    as_json: bool,
) -> int:
    """Put the picture together from photos of the loose tiles."""
    from tabletop.puzzles.snap import parse_size
    from tabletop.solver.dragon.photo import assemble, load_photo

    if paths.count("-") > 1:
        raise InputError("only one file can come from standard input")
    picture_format, marked_format = _image_format(picture), _image_format(marked)
    rectangle = parse_size(size) if size is not None else None
    photos = [load_photo(path) for path in paths]
    result = run_solver(
        lambda given: assemble(photos, given, size=rectangle, kind=kind), settings, as_json=as_json
    )
    assembly = result.answer
    assert assembly is not None
    files: list[tuple[str | None, Callable[[], str | bytes]]] = [
        (marked, lambda: assembly.marked(marked_format)),
        (svg, result.to_svg),
    ]
    if assembly.puzzle:
        files.append((tiles, assembly.tiles_text))
    if layout := assembly.layout:
        files.append((output, lambda: layout_file(layout, result.status.value)))
        files.append((picture, lambda: assembly.picture(picture_format)))

    if assembly.problem:
        seen = f"{marked} shows what was seen" if marked else "--marked FILE shows what was seen"
        reason = f"{', '.join(paths)}: {assembly.problem} ({seen})"
        failure = {"status": "error", "reason": reason}
        deliver(result, settings, say_it=lambda: None, as_json=as_json, files=files, fields=failure)
        say_error(reason, as_json=False)
        return EXIT_CODES["error"]
    return deliver(
        result,
        settings,
        say_it=lambda: _say_result(result, assembly, has_pictures=bool(picture or marked)),
        as_json=as_json,
        files=files,
    )


def _image_format(path: str | None) -> str:
    suffix = PurePath(path or "").suffix.lower().removeprefix(".") or "png"
    if suffix not in _IMAGE_FORMATS:
        raise InputError("a picture's file must end in .png, .jpg or .tiff", path or "")
    return suffix


def _say_result(result: Result["Assembly"], assembly: "Assembly", *, has_pictures: bool) -> None:
    seen = counted(len(assembly.tiles), "tile")
    if assembly.groups:
        seen += f" with {counted(len(assembly.groups), 'half-picture')}"
    if layout := assembly.layout:
        say(f"Estimate: {seen} on {layout.width}x{layout.height} ({result.seconds:.2f} s).")
        if assembly.confident:
            say("Confident: the evidence singles out this picture.")
        else:
            say(f"Not confident: {result.reason}.")
        say("The tiles are numbered in the order of laying, row by row from the top left.")
    else:
        say(f"Unknown: {result.reason} ({seen} found, {result.seconds:.2f} s).")
    doubts = [doubt.reason for doubt in assembly.doubts if doubt.reason != result.reason]
    if doubts:
        say("Look at these by eye:", *(f"- {reason}" for reason in doubts[:_MOST_DOUBTS_SHOWN]))
    if len(doubts) > _MOST_DOUBTS_SHOWN:
        say(f"- and {len(doubts) - _MOST_DOUBTS_SHOWN} more, which --json lists")
    if layout and not has_pictures:
        say("To follow it, add --picture answer.png --marked order.png.")
    if not layout:
        say("There is no layout or picture to save.")
    if assembly.puzzle and not layout:
        say(
            "--marked FILE shows each label on the photo. Correct them in `tabletop ui`, or save",
            "them with --tiles FILE for `tabletop dragon repair` and `tabletop dragon solve`.",
        )
