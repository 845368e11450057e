"""`tabletop sled plan`."""

from typing import Any

import click

from tabletop.cli.command import INPUT_FILE, OUTPUT_FILE, command, json_option, svg_option
from tabletop.cli.output import say
from tabletop.cli.solving import deliver, run_solver, solver_options
from tabletop.puzzles import InputError
from tabletop.solver import Settings


@command(
    "plan",
    "sled plan nutcracker --shuffle 7 --svg race.svg",
    "sled plan start,straight,corner-left,finish --slot 2 --max-dents 0",
    "sled plan my.course --draw-order 5,3,3,3,4,5,5,1,2,5,2,4,2,4,3,1,4,2,1,1",
)
@click.argument("name", metavar="COURSE", type=INPUT_FILE)
@click.option("--draw-order", metavar="CARDS", help="The 20 cards, top first, such as 3,1,4,...")
@click.option("--shuffle", type=int, metavar="SEED", help="Shuffle the deck instead (default: 0).")
@click.option("--slot", type=int, metavar="N", help="Start from slot 1 to 5 (default: the best).")
@click.option("--place", default=1, metavar="N", help="The size of the bonus (default: 1).")
@click.option("--max-dents", default=5, metavar="N", help="Most dents at the finish (default: 5).")
@click.option("--keep-dog-cards", is_flag=True, help="Leave the dogs' cards out of a reshuffle.")
@solver_options()
@svg_option
@click.option("-o", "--output", type=OUTPUT_FILE, metavar="FILE", help="Save it as a record.")
@json_option
def plan_command(
    name: str,
    draw_order: str | None,
    shuffle: int | None,
    settings: Settings,
    svg: str | None,
    output: str | None,
    as_json: bool,
    **terms: Any,
) -> int:
    """The best cards and paths for a lone sled whose deck is in a known order.

    Best is the fewest turns, then the furthest past the line, then the fewest dents. COURSE is a
    built-in name, piece names joined by commas, or a file.
    """
    from tabletop.cli.sled.report import say_result
    from tabletop.puzzles.snow_tails import load_course
    from tabletop.solver.sled import plan_race

    course, deck = load_course(name), _deck(draw_order, shuffle)
    result = run_solver(lambda s: plan_race(course, deck, s, **terms), settings, as_json=as_json)
    plan = result.answer

    def say_it() -> None:
        say_result(result, deck, **terms)
        if not plan and (output or svg):
            say("With no plan, no file was written.")

    files = [(output, plan.record.to_text), (svg, result.to_svg)] if plan else []
    return deliver(result, settings, say_it=say_it, as_json=as_json, files=files)


def _deck(draw_order: str | None, shuffle: int | None) -> tuple[int, ...]:
    from tabletop.puzzles.snow_tails import parse_deck, shuffled_deck

    if draw_order is None:
        return shuffled_deck(shuffle or 0)
    if shuffle is not None:
        raise InputError("give --draw-order or --shuffle, not both")
    try:
        return parse_deck(draw_order)
    except InputError as error:
        raise error.within("--draw-order") from None
