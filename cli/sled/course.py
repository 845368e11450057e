"""`tabletop sled course`."""

from typing import TYPE_CHECKING, Any

import click

from tabletop.cli.command import INPUT_FILE, command, json_option, svg_option
from tabletop.cli.output import say, say_json, say_table, show
from tabletop.cli.sled import TRACK_NOTE
from tabletop.puzzles import InputError

if TYPE_CHECKING:
    from tabletop.puzzles.snow_tails import Course


@command(
    "course",
    "sled course",
    "sled course nutcracker --labels --svg nutcracker.svg",
    "sled course start,straight,u-turn-left,finish",
)
@click.argument("name", metavar="[COURSE]", type=INPUT_FILE, required=False)
@click.option("--labels", is_flag=True, help="Write each space's id, so that you can find yours.")
@svg_option
@json_option
def course_command(name: str | None, labels: bool, svg: str | None, as_json: bool) -> int:
    """List the built-in courses and pieces, or draw one course.

    COURSE is a built-in name, piece names joined by commas, or a file.
    """
    from tabletop.puzzles.snow_tails import load_course

    if name is not None:
        _show_course(load_course(name), labels, svg, as_json)
    elif labels or svg:
        raise InputError("name the course to draw, such as `tabletop sled course nutcracker`")
    else:
        _list_courses(as_json)
    return 0


def _list_courses(as_json: bool) -> None:
    from tabletop.puzzles.snow_tails.components.pieces import built_in

    courses, pieces = built_in().courses, sorted(built_in().pieces)
    if as_json:
        say_json({"status": "complete", "courses": courses, "pieces": pieces})
        return
    rows = [(name, ", ".join(parts[1:-1])) for name, parts in courses.items()]
    say_table(("course", "between the start and the finish"), rows)
    say("", f"Pieces: {', '.join(pieces)}.", TRACK_NOTE)


def _show_course(course: "Course", labels: bool, svg: str | None, as_json: bool) -> None:
    from tabletop.puzzles.snow_tails.pictures.scene import course_scene
    from tabletop.puzzles.snow_tails.pictures.svg import scene_drawing
    from tabletop.puzzles.snow_tails.pictures.terminal import scene_picture

    scene = course_scene(course, labels=labels)
    title = f"Snow Tails: {course.name}"
    if svg:
        scene_drawing(scene, title, [(TRACK_NOTE, None)]).save(svg)
    if as_json:
        say_json(_course_fields(course))
        return
    slots = "" if labels else " The numbers on the start are its slots."
    say(f"{title}, with the flag on the {course.flag}.{slots}", "")
    show(scene_picture(scene))
    say(TRACK_NOTE)


def _course_fields(course: "Course") -> dict[str, Any]:
    def label(space: int | None) -> str | None:
        return None if space is None else course.spaces[space].label

    spaces = {
        space.label: dict(zip(("forward", "left", "right"), map(label, space.ahead), strict=True))
        | ({"sapling": True} if space.sapling else {})
        for space in course.spaces[: course.line]
    }
    return {
        "status": "legal",
        "course": [str(section) for section in course.sections],
        "flag": course.flag,
        "slots": [label(course.slot_space(slot)) for slot in range(1, 6)],
        "spaces": spaces,
    }
