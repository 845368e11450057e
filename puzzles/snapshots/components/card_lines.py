"""Card lines, as decks and records hold them: `Name: card`, with copies and unique names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.limits import MAX_CARDS, MAX_LINE_LENGTH, MAX_NAME_LENGTH, check_limit
from tabletop.puzzles.snapshots.components.card_text import (
    CARD_WORDS,
    COPIES,
    parse_card_text,
    starts_like_card,
)
from tabletop.puzzles.snapshots.components.cards import Attraction, Card, Ticket
from tabletop.puzzles.text import as_typed, parse_integer

_NUMBERS = re.compile(r" #\d{1,4}")
_MOST_COLONS_IN_A_CARD = 3


def parse_card_line(line: str) -> list[Card]:
    """The copies of one card that a line such as `4x Express: train 3` stands for."""
    check_limit(len(line), MAX_LINE_LENGTH, "characters")
    copies, line = split_copies(line)
    return copies_of(*split_name(line), copies)


def split_name(line: str) -> tuple[str, str]:
    """The name, which may be empty, and the text, whose words may have colons: `plane to: HI`."""
    name, _, text = line.rpartition(":")
    for _ in range(_MOST_COLONS_IN_A_CARD):
        last_word = "".join(name.split()[-1:]).casefold()
        if last_word not in (*CARD_WORDS, "from", "to") or starts_like_card(text):
            break
        name, _, more = name.rpartition(":")
        text = f"{more}:{text}"
    return name, text


def parse_visit(line: str) -> list[Card]:
    """The same for attractions given by their states alone: `NY` or `Yellowstone: WY,MT,ID`."""
    copies, line = split_copies(as_typed(line))
    name, _, states = line.rpartition(":")
    text = states if starts_like_card(states) else f"attraction {states}"
    cards = copies_of(name.strip() or " ".join(states.split())[:MAX_NAME_LENGTH], text, copies)
    if not isinstance(cards[0], Attraction):
        raise InputError("this is not an attraction; give its states, as in 'WY,MT,ID'")
    return cards


def parse_ticket(line: str) -> list[Card]:
    """The same for tickets only."""
    cards = parse_card_line(as_typed(line))
    if not isinstance(cards[0], Ticket):
        raise InputError("this is not a ticket; give a train, plane or boat")
    return cards


def copies_of(name: str, text: str, copies: int = 1) -> list[Card]:
    """The cards for a name, which may be empty, and a text, which may give further copies."""
    more, text = split_copies(text)
    check_limit(copies * more, MAX_CARDS, "cards")
    name = name.strip()
    check_limit(len(_NUMBERS.sub("", name)), MAX_NAME_LENGTH, "characters in a name")
    own_words = " ".join(text.replace(":", " ").split())[:MAX_NAME_LENGTH].strip()
    return [parse_card_text(text, name or own_words)] * (copies * more)


def text_named(name: str) -> str | None:
    """The text of the card that a name such as `train 3 #2` would be, if it were a line."""
    try:
        return parse_card_line(_NUMBERS.sub("", name))[0].text
    except InputError:
        return None


def split_copies(text: str) -> tuple[int, str]:
    """The number in a leading `4x`, or 1, and the rest."""
    found = COPIES.fullmatch(text)
    return (parse_copies(found[1]), found[2]) if found else (1, text)


def parse_copies(word: str) -> int:
    copies = parse_integer(word, "the copies")
    if copies < 1:
        raise InputError("a card needs at least one copy; leave it out to have none")
    return copies


def named_apart(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards, with ` #2`, ` #3` after each repeated name."""
    numbers: Counter[str] = Counter()
    named: dict[str, Card] = {}
    for card in cards:
        name = card.name
        while name in named:
            numbers[card.name] += 1
            name = f"{card.name} #{numbers[card.name] + 1}"
        named[name] = card if name == card.name else replace(card, name=name)
        check_limit(len(named), MAX_CARDS, "cards")
    return tuple(named.values())


def parse_cards(lines: Iterable[str]) -> tuple[Card, ...]:
    """The cards of lines such as `Grand Canyon: attraction AZ` and `4x train 3`, in order."""

    def each_card() -> Iterator[Card]:
        for index, line in enumerate(lines):
            try:
                yield from parse_card_line(line)
            except InputError as error:
                raise error.within("", f"deck[{index}]") from None

    return named_apart(each_card())


def card_line(card: Card) -> str:
    """The line that reads back as this card."""
    line = card.text if card.name == card.text else f"{card.name}: {card.text}"
    return f"1x {line}" if COPIES.fullmatch(line) else line
