"""The dog deck: four cards each of 1 to 5."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.limits import MAX_CARDS, check_limit
from tabletop.puzzles.text import as_typed, parse_integer

Cards = tuple[int, ...]

VALUES = range(1, 6)
COPIES = 4
FULL_DECK: Cards = tuple(value for value in VALUES for _ in range(COPIES))

_LONGEST_LIST = 24
_COUNT_WORDS = {1: "one", 2: "two", 3: "three", 4: "four"}


def shuffled_deck(seed: int | Random = 0) -> Cards:
    """A deck in random order, top card first."""
    rng = seed if isinstance(seed, Random) else Random(seed)
    deck = list(FULL_DECK)
    rng.shuffle(deck)
    return tuple(deck)


def parse_cards(text: str) -> Cards:
    """Card values, apart (`3,1,4`, `3 1 and 4`) or run together (`314`)."""
    words = re.findall(r"[^\s,;\[\]()\"]+", re.sub(r"(?i)\band\b", " ", as_typed(text)))
    if all(re.fullmatch("[1-5]+", word) for word in words):
        words = list("".join(words))
    check_limit(len(words), MAX_CARDS, "cards")
    return tuple(parse_integer(word, "a card") for word in words)


def parse_deck(text: str) -> Cards:
    """A whole deck, top card first: `3,1,4,...`, with spaces instead, or run together."""
    deck = parse_cards(text)
    check_deck(deck)
    return deck


def check_deck(deck: Sequence[int]) -> None:
    """Refuse anything but a whole deck, saying what is missing and what is extra."""
    if fault := difference(deck, FULL_DECK):
        raise InputError(f"a deck has four each of 1 to 5, but this one has {fault}")


def difference(cards: Iterable[int], expected: Iterable[int]) -> str:
    """Such as "two 1s missing and one 5 extra"; empty when they are the same cards."""
    found, wanted = Counter(cards), Counter(expected)
    faults = {"missing": wanted - found, "extra": found - wanted}
    return " and ".join(f"{_tallied(some)} {fault}" for fault, some in faults.items() if some)


def _tallied(cards: Counter[int]) -> str:
    phrases = [
        f"{_COUNT_WORDS.get(count, count)} {value}{'s' * (count > 1)}"
        for value, count in sorted(cards.items())[:_LONGEST_LIST]
    ]
    return ", ".join(phrases) + ", ..." * (len(cards) > _LONGEST_LIST)


def holds(cards: Cards, wanted: Cards) -> bool:
    return all(cards.count(value) >= wanted.count(value) for value in set(wanted))


def without(cards: Cards, taken: Iterable[int]) -> Cards:
    """`cards` in their order, less the first occurrence of each of `taken`."""
    rest = list(cards)
    for value in taken:
        rest.remove(value)
    return tuple(rest)


def listed(cards: Sequence[int]) -> str:
    more = ", ..." if len(cards) > _LONGEST_LIST else ""
    return ", ".join(map(str, cards[:_LONGEST_LIST])) + more if cards else "no cards"
