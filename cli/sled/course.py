"""`tabletop sled course`."""

from typing import TYPE_CHECKING

import click

from tabletop.cli.command import INPUT_FILE, command, json_option, svg_option
from tabletop.cli.output import say, say_json, say_table, show, terminal
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import write_text

if TYPE_CHECKING:
    from tabletop.puzzles.snow_tails import Course


@command(
    "course",
    "sled course",
    "sled course nutcracker --labels --svg nutcracker.svg",
    "sled course start,corner-right,finish --links --svg links.svg",
    "sled course start,straight,u-turn-left,finish",
)
@click.argument("name", metavar="[COURSE]", type=INPUT_FILE, required=False)
@click.option("--labels", is_flag=True, help="Write each space's id, so that you can find yours.")
@click.option("--links", is_flag=True, help="Show where each drift leads, to compare with the box.")
@svg_option
@json_option
def course_command(
    name: str | None, labels: bool, links: bool, svg: str | None, as_json: bool
) -> int:
    """List the built-in courses and pieces, or draw one course.

    COURSE is a built-in name, piece names joined by commas, or a file.
    """
    from tabletop.puzzles.snow_tails import load_course

    if name is None:
        if labels or links or svg:
            raise InputError("name the course to draw, such as `tabletop sled course nutcracker`")
        _list_courses(as_json)
        return 0
    course = load_course(name)
    if svg:
        write_text(svg, course.to_svg(labels=labels, links=links))
    if as_json:
        say_json({"status": "legal"} | course.to_json())
    else:
        _say_course(course, labels=labels, links=links)
    return 0


def _list_courses(as_json: bool) -> None:
    from tabletop.puzzles.snow_tails import TRACK_NOTE, course_names, load_course, piece_names

    courses = {name: load_course(name).lines for name in course_names()}
    if as_json:
        say_json({"status": "complete", "courses": courses, "pieces": piece_names()})
        return
    rows = [(name, ", ".join(lines[1:-1])) for name, lines in courses.items()]
    say_table(("course", "between the start and the finish"), rows)
    say("", f"Pieces: {', '.join(piece_names())}.", TRACK_NOTE)


def _say_course(course: "Course", *, labels: bool, links: bool) -> None:
    from tabletop.puzzles.snow_tails import TRACK_NOTE

    slots = "" if labels or links else " The numbers on the start are its slots."
    say(f"Snow Tails: {course.name}, with the flag on the {course.flag}.{slots}", "")
    show(course.to_terminal(terminal(), labels=labels, links=links))
    if links:
        say("To correct a link, add a line to a course file: link: corner-right 4.3 right 5.4")
    say(TRACK_NOTE, *(f"Warning: {warning}" for warning in course.warnings))
