"""Setting up an ordinary race."""

from random import Random

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import Value
from tabletop.puzzles.records import Record
from tabletop.puzzles.snow_tails.components.cards import shuffled_deck
from tabletop.puzzles.snow_tails.components.course_lines import load_course
from tabletop.puzzles.snow_tails.rules.setup import Options, Setup, open_slots

DEFAULT_COURSE = "nutcracker"


def deal(
    game: str,
    players: tuple[str, ...],
    rng: Random,
    *,
    material: str | None = None,
    options: Value | None = None,
    start: str | None = None,
) -> Record:
    """A race with shuffled decks and random slots. `material` is what `load_course` takes."""
    course = load_course(DEFAULT_COURSE if material is None else material)
    free = open_slots(course)
    if len(players) > len(free):
        raise InputError(f"the course has slots for {len(free)} players, not {len(players)}")
    slots = tuple(rng.sample(free, len(players)))
    decks = tuple(shuffled_deck(rng) for _ in players)
    return Record(game, players, Setup(course.spec, slots, decks), options or Options())
