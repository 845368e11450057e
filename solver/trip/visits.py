"""An attraction as a traveler asks for it: by its states, or by its name in the starter deck."""

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.snapshots.components.board import NAMES, in_order, spelling
from tabletop.puzzles.snapshots.components.card_lines import parse_visit
from tabletop.puzzles.snapshots.components.cards import Attraction, label
from tabletop.puzzles.snapshots.formats.decks import Deck, read_deck
from tabletop.puzzles.words import listed

_LETTERS_OF_A_CODE = 2


def read_visit(text: str) -> Deck:
    """The cards for `NY`, `Park: WY,MT` or `Yellowstone`, with a note of what was assumed."""
    try:
        cards = parse_visit(text)
    except InputError as error:
        card = _from_the_starter_deck(text, error)
        return Deck((card,), (f"{quoted(text)} is taken as the starter deck's {label(card)}",))
    first = cards[0]
    if ":" in text or not isinstance(first, Attraction) or len(first.states) == 1:
        return Deck(tuple(cards))
    states = listed([NAMES[state] for state in in_order(first.states)])
    note = f"{quoted(text)} is one attraction, played in any one of {states}"
    return Deck(tuple(cards), (f"{note}; to visit them all, give each on its own",))


def _from_the_starter_deck(text: str, error: InputError) -> Attraction:
    def key(name: str) -> str:
        return spelling(name.strip().casefold().removeprefix("the "))

    sights = [card for card in read_deck().cards if isinstance(card, Attraction)]
    for card in sights:
        if key(card.name) == key(text):
            return card
    if error.cause.startswith("unknown state") and len(text) > _LETTERS_OF_A_CODE:
        cause = unknown("state", text, [*NAMES.values(), *(card.name for card in sights)])
        if any(cause.endswith(f"{quoted(card.name)}?") for card in sights) and not set(text) & {
            *":,"
        }:
            raise InputError(cause.replace("state", "state or attraction", 1)) from None
    raise error
