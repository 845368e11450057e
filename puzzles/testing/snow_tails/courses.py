"""Random courses for tests: mostly short, with every kind of piece and obstacle."""

from random import Random
from typing import Any

from msgspec import structs

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snow_tails.components.course import Course, CourseObject
from tabletop.puzzles.snow_tails.components.course_lines import course_names, course_of
from tabletop.puzzles.snow_tails.components.pieces import LANES, built_in
from tabletop.puzzles.testing.scope import Scope

CUSTOM, LINKS = "custom-courses", "links"

_OWN_PIECE = "gate"
_CORRECTED_CHANCE = 0.4


def random_course(rng: Random, most_pieces: int = 4) -> Course:
    """A course with up to `most_pieces` between its start and its finish."""
    own = {_OWN_PIECE: _gate(rng)} if rng.random() < 0.2 else {}
    names = [name for name in built_in().pieces if name not in ("start", "finish")]
    names += ["straight"] * 4 + [*own] * 20
    lines = [_with_obstacles(rng.choice(names), rng) for _ in range(rng.randint(1, most_pieces))]
    flag = rng.choice(("left", "left", "right"))
    try:
        return course_of(CourseObject(("start", *lines, "finish"), flag, own))
    except InputError:  # The obstacles left no way through.
        return random_course(rng, most_pieces)


def course_within(scope: Scope, rng: Random) -> Course:
    is_built_in = CUSTOM in scope.left_out or rng.random() < 0.12
    course = course_of(rng.choice(course_names())) if is_built_in else random_course(rng)
    if LINKS in scope.added and rng.random() < _CORRECTED_CHANCE:
        return _corrected(course, rng)
    return course


def _corrected(course: Course, rng: Random) -> Course:
    """The course with many drifts of one piece led elsewhere, so that sleds meet some."""
    spec = course.spec if isinstance(course.spec, CourseObject) else CourseObject(course.spec)
    name = rng.choice([line.split()[0] for line in course.lines[:-1]])
    name = name if name in built_in().pieces else "start"
    spaces = built_in().pieces[name].spaces
    links: dict[str, dict[str, str | None]] = {}
    for key in rng.sample(list(spaces), len(spaces) // 2):
        ahead = [other for other in spaces if spaces[other].level > spaces[key].level]
        links[key] = {
            rng.choice(("left", "right")): rng.choice([*ahead[:: len(ahead) // 3 + 1], None])
        }
    return course_of(structs.replace(spec, links={name: links}))


def _with_obstacles(name: str, rng: Random) -> str:
    if name == _OWN_PIECE or rng.random() < 0.7:
        return name
    spaces = rng.sample(list(built_in().pieces[name].spaces), 5)
    return (
        f"{name} saplings={','.join(spaces[:3])} blocked={','.join(spaces[rng.choice((3, 4)) :])}"
    )


def _gate(rng: Random) -> dict[str, Any]:
    """A piece of two rows with a limit, so short that one move can cross several."""

    def link(lane: int, row: int) -> str | None:
        return None if lane not in range(LANES) else f"next:{lane}" if row else f"{lane}.1"

    return {
        "bend": rng.choice((None, "left", "right")),
        "limit": rng.randint(3, 5),
        "entry": [f"{lane}.0" for lane in range(LANES)],
        "spaces": {
            f"{lane}.{row}": {
                "lane": lane,
                "level": row,
                "forward": link(lane, row),
                "left": link(lane - 1, row),
                "right": link(lane + 1, row),
            }
            for row in range(2)
            for lane in range(LANES)
        },
    }
