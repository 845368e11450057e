"""Snow Tails on the shared protocol: its set-up, options and rule ids."""

from collections.abc import Sequence

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.game import Game, Value
from tabletop.puzzles.snow_tails.components.cards import Cards, check_deck
from tabletop.puzzles.snow_tails.components.course import Course, CourseSpec
from tabletop.puzzles.snow_tails.components.course_lines import course_of
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, PLACES, SLOTS, Move
from tabletop.puzzles.snow_tails.rules.race import ALL_WRECKED, FINISHED, Race
from tabletop.puzzles.snow_tails.rules.sled import Sled
from tabletop.puzzles.snow_tails.rules.view import GAME

_EXTRA_CARDS = {4: 1, 5: 2}


class Setup(Value, frozen=True):
    """The course, and each player's slot and deck (top first), and maybe their later decks."""

    course: CourseSpec
    slots: tuple[int, ...]
    decks: tuple[Cards, ...]
    reshuffles: tuple[tuple[Cards, ...], ...] = ()


class Options(Value, frozen=True):
    """`place` sizes a lone sled's bonus; `keep_dog_cards` keeps two cards out of a reshuffle."""

    place: int = 1
    keep_dog_cards: bool = False


def start(players: tuple[str, ...], setup: Setup, options: Options) -> Race:
    """The race before its first move (rulebook, "What You Need")."""
    course = course_of(setup.course)
    given = setup.reshuffles or ((),) * len(players)
    _check_shape(len(players), slots=setup.slots, decks=setup.decks, reshuffles=given)
    check_place(options.place, len(players))
    for index, deck in enumerate(setup.decks):
        try:
            check_deck(deck)
        except InputError as error:
            raise error.within("", f"setup.decks[{index}]") from None
    sleds = []
    for index, (slot, deck) in enumerate(zip(setup.slots, setup.decks, strict=True)):
        dealt = cards_dealt(slot)
        sled = Sled(
            space=free_space(course, slot, setup.slots[:index]),
            hand=tuple(sorted(deck[:dealt])),
            deck=deck[dealt:],
            kept=(None, None) if options.keep_dog_cards else None,
            first_deck=deck,
            given_decks=given[index],
        )
        sleds.append(sled)
    race = Race(players=players, course=course, sleds=tuple(sleds), lead_place=options.place)
    return race.begun()


def cards_dealt(slot: int) -> int:
    """Rulebook, "What You Need": the two outer slots get more cards."""
    return HAND_SIZE + _EXTRA_CARDS.get(slot, 0)


def open_slots(course: Course) -> list[int]:
    return [slot for slot in SLOTS if course.slot_space(slot) is not None]


def _check_shape(players: int, **lists: Sequence[object]) -> None:
    for name, entries in lists.items():
        if len(entries) != players:
            cause = f"needs one entry for each of {players} players, not {len(entries)}"
            raise InputError(cause, place=f"setup.{name}")


def check_place(place: int, players: int) -> None:
    if place not in PLACES:
        raise InputError(f"a place is from 1 to 5, not {place}", place="options.place")
    if place != 1 and players > 1:
        raise InputError("only a lone sled's place can be fixed", place="options.place")


def free_space(course: Course, slot: int, taken: Sequence[int]) -> int:
    """Rulebook, "What You Need": a slot holds one sled."""
    if slot not in SLOTS:
        raise IllegalMoveError("sled.slot", f"the slots are 1 to 5, so there is no slot {slot}")
    space = course.slot_space(slot)
    if space is None or slot in taken:
        raise IllegalMoveError("sled.slot", f"slot {slot} is not free")
    return space


SNOW_TAILS: Game[Move] = Game(
    name=GAME,
    player_counts=range(1, 6),
    setup_type=Setup,
    options_type=Options,
    move_type=Move,
    start=start,
    rules=(
        "sled.slot",
        "sled.card",
        "sled.value",
        "sled.path",
        "sled.bonus",
        "sled.discard",
        "sled.shuffle",
    ),
    endings=(FINISHED, ALL_WRECKED),
)
