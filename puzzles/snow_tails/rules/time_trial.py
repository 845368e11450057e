"""A race of one sled against the clock."""

from collections.abc import Sequence

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.records import Record
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.setup import Options, Setup
from tabletop.puzzles.snow_tails.rules.view import GAME


def time_trial(
    course: Course, deck: Sequence[int], slot: int, *, place: int = 1, keep_dog_cards: bool = False
) -> Record:
    """The record of a lone sled before its first move. Its `start()` is a `Race`."""
    setup = Setup(course.spec, (slot,), (tuple(deck),))
    record = Record(GAME, ("Sled",), setup, Options(place, keep_dog_cards))
    try:
        record.start()
    except IllegalMoveError as error:
        raise InputError(error.reason) from None
    except InputError as error:
        raise InputError(error.cause) from None
    return record


def start_of(record: Record) -> Race:
    race = record.start()
    assert isinstance(race, Race)
    return race
