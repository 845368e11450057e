"""`tabletop dragon generate`."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import OUTPUT_FILE, check_svg_name, command, json_option
from tabletop.cli.dragon.layout_files import Files, layout_file
from tabletop.cli.output import say, show, terminal
from tabletop.cli.solving import deliver, effort, run_solver, solver_options
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import counted, write_text
from tabletop.solver import Result, Settings

if TYPE_CHECKING:
    from tabletop.solver.dragon import Design, Generated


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
@click.option(
    "--svg",
    type=OUTPUT_FILE,
    metavar="FILE",
    callback=check_svg_name,
    help="Draw a sheet to print and cut out.",
)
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
    from tabletop.puzzles.snap import parse_size, puzzle_text
    from tabletop.solver.dragon import Design, generate

    width, height = parse_size(size)
    design = Design(width=width, height=height, **choices)
    result = run_solver(lambda given: generate(design, given), settings, as_json=as_json)
    files: Files = []
    outcome = "Made, but could not write"
    if made := result.answer:
        text = f"# Made by: {_recipe(design, settings.seed)}\n{puzzle_text(made.puzzle)}"
        files = [(output, lambda: text), (solution, lambda: layout_file(made.solution, "solved"))]
        files.append((svg, made.to_svg))
        # The words say whether the set was written. If it was not, `deliver` reports why.
        with suppress(InputError):
            write_text(output, text)
            files, outcome = files[1:], "Wrote"
    advice = _advice(design, made)
    return deliver(
        result,
        settings,
        say_it=lambda: _say_result(result, f"{outcome} {output}", advice),
        as_json=as_json,
        files=files,
        fields={"advice": advice},
    )


def _say_result(result: Result["Generated"], outcome: str, advice: list[str]) -> None:
    if (made := result.answer) is None:
        say(f"Unknown: {result.reason} ({effort(result)}). No file was written.", *advice)
        return
    show(made.puzzle.to_terminal(None, terminal(), key=False))
    proved = ", proved to have one solution" if made.unique else ""
    say(f"{outcome}: {made.puzzle.in_words()}{proved} ({effort(result)}).")
    say(*filter(None, [made.givens_in_words()]), *advice)


def _recipe(design: "Design", seed: int) -> str:
    """The command that makes the same puzzle again."""
    flags = [f"--{flag}" for flag in ("squares", "knobs", "unique") if getattr(design, flag)]
    tigers = [] if design.tigers is None else [f"--tigers {design.tigers}"]
    size = f"--size {design.width}x{design.height} --colors {design.colors}"
    return " ".join(["tabletop dragon generate", size, *tigers, *flags, f"--seed {seed}"])


def _advice(design: "Design", made: "Generated | None") -> list[str]:
    changes = ["a smaller --size"] if design.knobs else ["--knobs", "a smaller --size"]
    if design.colors < design.MOST_COLORS:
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
