"""Setting up an ordinary race."""

import os
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from msgspec import structs

from tabletop.puzzles.dealing import wrong_material
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import Value
from tabletop.puzzles.records import Record
from tabletop.puzzles.snow_tails.components.cards import shuffled_deck
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.components.course_lines import course_of
from tabletop.puzzles.snow_tails.formats.course_file import load_course
from tabletop.puzzles.snow_tails.rules.setup import Options, Setup, open_slots
from tabletop.puzzles.text import FilePath

DEFAULT_COURSE = "nutcracker"


Material = Course | FilePath | None


def load_material(material: Material) -> Course:
    """A course, from itself or from what `load_course` takes."""
    if isinstance(material, Course):
        return material
    if not isinstance(material, str | os.PathLike | None):
        raise wrong_material(material, "a Course")
    return load_course(DEFAULT_COURSE if material is None else material)


def deal(
    game: str,
    players: tuple[str, ...],
    rng: Random,
    *,
    material: Material = None,
    options: Value | None = None,
    start: str | None = None,
) -> Record:
    """A race with shuffled decks and random slots."""
    course = load_material(material)
    free = open_slots(course)
    if len(players) > len(free):
        raise InputError(f"the course has slots for {len(free)} players, not {len(players)}")
    slots = tuple(rng.sample(free, len(players)))
    decks = tuple(shuffled_deck(rng) for _ in players)
    return Record(game, players, Setup(course.spec, slots, decks), options or Options())


class Slots:
    """Each driver chooses a slot of the start."""

    name = "slot"
    is_the_seat = True

    def offered(self, record: Record) -> tuple[str, ...]:
        assert isinstance(record.setup, Setup)
        return tuple(map(str, open_slots(course_of(record.setup.course))))

    def held(self, record: Record) -> tuple[str, ...]:
        assert isinstance(record.setup, Setup)
        return tuple(map(str, record.setup.slots))

    def assigned(self, record: Record, held: Sequence[str]) -> Record:
        return replace(record, setup=structs.replace(record.setup, slots=tuple(map(int, held))))
