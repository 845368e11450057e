"""Races set up in the middle, for tests of one rule at a time."""

from dataclasses import replace

from tabletop.puzzles.records import Record
from tabletop.puzzles.snow_tails import Options, Setup, load_course
from tabletop.puzzles.snow_tails.components.cards import FULL_DECK, without
from tabletop.puzzles.snow_tails.rules.moves import Mat

DECK = (1, 2, 3, 4, 5) * 4
STRAIGHTS = "start,straight,straight,straight,finish"
CORNER = "start,straight,corner-right,straight,finish"


def record_of(course=STRAIGHTS, slots=(1,), reshuffles=(), **options):
    setup = Setup(load_course(course).spec, slots, (DECK,) * len(slots), reshuffles)
    return Record("snow-tails", tuple("ABCDE"[: len(slots)]), setup, Options(**options))


def race_of(course, *sleds, **options):
    """The second round begins. Each sled is a dict of `at`, and any of its other fields."""
    race = record_of(course, tuple(range(1, len(sleds) + 1)), **options).start()
    placed = (_placed(race.course, *pair) for pair in zip(race.sleds, sleds, strict=True))
    return replace(race, sleds=tuple(placed), waiting=()).begun()


def _placed(course, sled, fields):
    fields = dict(fields)
    hand = fields.pop("hand", (1, 2, 3, 4, 5)[fields.get("dents", 0) :])
    deck = fields.pop("deck", without(DECK, hand))
    return replace(
        sled,
        space=course.space_named(fields.pop("at")),
        mat=Mat(*fields.pop("mat", ())),
        hand=hand,
        deck=deck,
        used=without(FULL_DECK, hand + deck),
        **fields,
    )


def seen(race, player=0):
    """A sled's space and dents."""
    sled = race.summary()["sleds"][player]
    return sled["space"], sled["dents"]
