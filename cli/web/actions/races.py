"""Courses and the best plan for a deck. The page keeps a course as its JSON object."""

import json
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from tabletop.cli.web.actions.files import record_in
from tabletop.cli.web.job import Job, verdict
from tabletop.cli.web.messages import Fields, Message, Upload, in_field
from tabletop.puzzles import parse_record
from tabletop.puzzles.snow_tails import (
    Course,
    course_names,
    parse_course,
    parse_deck,
    shuffled_deck,
    time_trial,
)

if TYPE_CHECKING:
    from tabletop.solver.sled import RacePlan


class Track(Message, frozen=True):
    course: dict[str, Any]

    def built(self) -> Course:
        names = [name for name, course in built_in_courses().items() if course == self.course]
        with in_field("course"):
            return parse_course(names[0] if names else json.dumps(self.course))


class Trial(Track, frozen=True):
    deck: str
    slot: int | None = None
    place: int = 1
    max_dents: int = 5
    keep_dog_cards: bool = False


class Step(Message, frozen=True):
    record: str
    turns: int


class Seed(Message, frozen=True):
    seed: int


def course_json(course: Course) -> Fields:
    """All that makes up the course, as a record holds it, but with its pieces always listed."""
    slot = next(n for n, space in enumerate(course.to_json()["slots"], 1) if space)
    stated = time_trial(course, shuffled_deck(), slot).to_json()["setup"]["course"]
    return (stated if isinstance(stated, dict) else {}) | {
        "course": list(course.lines),
        "flag": course.to_json()["flag"],
    }


@cache
def built_in_courses() -> dict[str, Fields]:
    return {name: course_json(parse_course(name)) for name in course_names()}


def course(request: Track) -> Fields:
    built = request.built()
    return {
        "svg": built.to_svg(),
        "warnings": [warning.message for warning in built.warnings],
    }


def shuffle(request: Seed) -> Fields:
    return {"deck": " ".join(map(str, shuffled_deck(request.seed)))}


def open_file(file: Upload, _job: Job) -> Fields:
    """A course, or the course and first deck of a saved race."""
    if (record := record_in(file, "snow-tails")) is None:
        return {"course": course_json(parse_course(file.content, file.name))}
    setup, options = record.setup.to_json(), record.options.to_json()
    return {
        "course": course_json(record.start().course),  # type: ignore[attr-defined]
        "deck": " ".join(map(str, setup["decks"][0])),
        "slot": setup["slots"][0],
        "place": options.get("place", 1),
        "keepDogCards": options.get("keep_dog_cards", False),
    }


def plan(request: Trial, job: Job) -> Fields:
    from tabletop.solver.sled import plan_race

    with in_field("deck"):
        deck = parse_deck(request.deck)
    result = plan_race(
        request.built(),
        deck,
        job.settings(lambda best: best.to_svg()),
        slot=request.slot,
        place=request.place,
        max_dents=request.max_dents,
        keep_dog_cards=request.keep_dog_cards,
    )
    return verdict(result) | {"plan": _plan(result.answer) if result.answer else None}


def step(request: Step) -> Fields:
    """The race after so many turns of a plan."""
    record = parse_record(request.record)
    return {"svg": replace(record, moves=record.moves[: request.turns]).to_svg()}


def _plan(found: "RacePlan") -> Fields:
    return {
        "summary": str(found),
        "rows": found.rows(),
        "svg": found.to_svg(),
        "record": found.record.to_text(),
    }
