"""`tabletop dragon generate`."""

from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import OUTPUT_FILE, command, json_option
from tabletop.cli.dragon.options import puzzle_in_words, save_layout
from tabletop.cli.output import say, say_json, show, terminal
from tabletop.cli.solving import effort, exit_code, result_fields, run_solver, solver_options
from tabletop.puzzles.front_end import counted, write_text
from tabletop.solver import Settings

if TYPE_CHECKING:
    from tabletop.puzzles.snap.rules.puzzle import Puzzle
    from tabletop.solver.dragon.generating.generate import Design, Generated


@command(
    "generate",
    "dragon generate --size 9x8 -o my.tiles --svg sheet.svg",
    "dragon generate --size 4x4 --squares --colors 6 --unique --seed 7 -o my.tiles",
)
@click.option("--size", default="9x8", metavar="WxH", help="The rectangle in cells (default: 9x8).")
@click.option("--squares", is_flag=True, help="Square tiles instead of dominoes.")
@click.option("--colors", type=int, default=3, metavar="N", help="From 1 to 12 (default: 3).")
@click.option("--tigers", type=int, metavar="N", help="Default: one domino in twelve; no squares.")
@click.option("--knobs", is_flag=True, help="Give every edge a knob or a socket.")
@click.option("--unique", is_flag=True, help="Prove one solution; pin tiles if that is needed.")
@solver_options()
@click.option(
    "-o", "--output", type=OUTPUT_FILE, required=True, metavar="TILES", help="Save the set."
)
@click.option("--svg", type=OUTPUT_FILE, metavar="FILE", help="Draw a sheet to print and cut out.")
@click.option("--solution", type=OUTPUT_FILE, metavar="FILE", help="Save the uncut layout.")
@json_option
def generate_command(
    size: str,
    settings: Settings,
    output: str,
    svg: str | None,
    solution: str | None,
    as_json: bool,
    **choices: Any,
) -> int:
    """Make a new puzzle, cut from a picture of whole dragons."""
    from tabletop.puzzles.snap.formats.layouts import layout_fields, parse_size
    from tabletop.solver.dragon.generating.generate import Design, generate

    width, height = parse_size(size)
    design = Design(width=width, height=height, **choices)
    result = run_solver(lambda given: generate(design, given), settings, as_json=as_json)
    made = result.answer
    advice = _advice(design, made)
    if made:
        _save(made, _recipe(design, settings.seed), design.unique, output, svg, solution)

    if as_json:
        facts = {} if made is None else _facts(made.puzzle, design) | layout_fields(made.solution)
        say_json(result_fields(result) | facts | {"advice": advice})
    elif made is None:
        say(f"Unknown: {result.reason} ({effort(result)}). No file was written.", *advice)
    else:
        from tabletop.puzzles.snap.pictures.terminal import tiles_picture

        show(tiles_picture(made.puzzle.tiles, terminal=terminal()))
        proved = ", proved to have one solution" if design.unique else ""
        say(f"Wrote {output}: {puzzle_in_words(made.puzzle)}{proved} ({effort(result)}).")
        say(*_pins_in_words(made.puzzle), *advice)
    return exit_code(result, settings)


def _facts(puzzle: "Puzzle", design: "Design") -> dict[str, Any]:
    return {"tiles": len(puzzle.tiles), "given": len(puzzle.given), "unique": design.unique}


def _recipe(design: "Design", seed: int) -> str:
    """The command that makes the same puzzle again."""
    flags = [f"--{flag}" for flag in ("squares", "knobs", "unique") if getattr(design, flag)]
    tigers = [] if design.tigers is None else [f"--tigers {design.tigers}"]
    size = f"--size {design.width}x{design.height} --colors {design.colors}"
    return " ".join(["tabletop dragon generate", size, *tigers, *flags, f"--seed {seed}"])


def _pins_in_words(puzzle: "Puzzle") -> list[str]:
    ways = ("up", "right", "down", "left")
    pins = [f"{at.tile} at {at.x},{at.y} pointing {ways[at.rotation // 90]}" for at in puzzle.given]
    return [f"Given: {'; '.join(pins)}."] if pins else []


def _advice(design: "Design", made: "Generated | None") -> list[str]:
    from tabletop.puzzles.snap.components.labels import COLOR_NAMES

    changes = ["a smaller --size"] if design.knobs else ["--knobs", "a smaller --size"]
    if design.colors < len(COLOR_NAMES):
        changes.insert(0, "more --colors")
    tighter = " or ".join(changes)
    if made is None:
        return [f"Try {tighter}, or allow a longer --time-limit."]
    if not design.unique:
        return ["It may have many solutions; --unique makes a puzzle with one."]
    if made.puzzle.given:
        pinned = counted(len(made.puzzle.given), "given tile")
        return [f"It takes {pinned}. For fewer, try {tighter}."]
    return []


def _save(
    made: "Generated", recipe: str, unique: bool, output: str, svg: str | None, solution: str | None
) -> None:
    from tabletop.puzzles.snap.formats.tile_set import puzzle_text

    puzzle = made.puzzle
    write_text(output, f"# Made by: {recipe}\n{puzzle_text(puzzle)}")
    if solution:
        save_layout(solution, made.solution, "solved")
    if svg:
        from tabletop.puzzles.snap.pictures.svg import cutting_sheet

        task = (
            f"Lay the tiles {puzzle.width} cells wide and {puzzle.height} high, so that all edges "
            "that touch match. Dragons may run off the rim."
        )
        captions = [f"{task} There is one solution." if unique else task, *_pins_in_words(puzzle)]
        if puzzle.given:
            captions.append("A place is a tile's top-left cell: across, then down, counted from 0.")
        cutting_sheet(puzzle, f"Dragon King: {puzzle_in_words(puzzle)}", captions).save(svg)
