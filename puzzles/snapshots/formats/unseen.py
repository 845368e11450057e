"""The cards of a deck that a player has not seen yet, struck off as a position names them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_CARDS, check_limit
from tabletop.puzzles.snapshots.components.board import WATERS, find_space, spelling
from tabletop.puzzles.snapshots.components.card_lines import parse_card_line, split_copies
from tabletop.puzzles.snapshots.components.card_text import starts_like_card
from tabletop.puzzles.snapshots.components.cards import Card
from tabletop.puzzles.steps import either

_COPY_NUMBER = re.compile(r" #\d+$")
_MOST_COMMAS_IN_A_NAME = 8
_MOST_NAMES_SHOWN = 5


class Unseen:
    """A card is named as the deck names it, or spelled out; then the deck need not have it."""

    def __init__(self, deck: Sequence[Card], *, takes_parts: bool = False) -> None:
        """`takes_parts` allows a part of a name, where the person will see what it was read as."""
        self._takes_parts = takes_parts
        self._deck = deck
        self._left = {card.name: card for card in deck}
        self._taken = 0
        self._unnamed: list[str] = []
        self._by_name: dict[str, list[Card]] = {}
        for card in deck:
            for name in {card.name, _COPY_NUMBER.sub("", card.name)}:
                self._by_name.setdefault(_key(name), []).append(card)

    def cards(self) -> list[Card]:
        """A card that was only spelled out stands for one like it that no list has named."""
        owed = Counter(self._unnamed)
        cards = []
        for card in self._left.values():
            owed[card.text] -= 1
            if owed[card.text] < 0:
                cards.append(card)
        return cards

    def take(self, listing: str) -> list[Card]:
        """Strike off the cards of a list, which commas or semicolons divide."""
        if listing in self._left:
            return [self._left.pop(listing)]
        cards = []
        for item in self._items(listing):
            copies, text = split_copies(item)
            self._taken += copies
            check_limit(self._taken, MAX_CARDS, "cards")
            cards += [self._take_one(text) for _ in range(copies)]
        return cards

    def _items(self, listing: str) -> Iterator[str]:
        """A comma may also be part of a name, or lie between the states of one card."""
        for part in listing.split(";"):
            pieces = [piece.strip() for piece in part.split(",") if piece.strip()]
            index = 0
            while index < len(pieces):
                end = self._name_end(pieces, index) or index + 1
                if _is_spelled_out(pieces[index]):
                    while end < len(pieces) and self._continues(pieces, end):
                        end += 1
                yield ",".join(pieces[index:end])
                index = end

    def _name_end(self, pieces: list[str], start: int) -> int | None:
        for end in range(min(len(pieces), start + _MOST_COMMAS_IN_A_NAME), start, -1):
            if _key(split_copies(",".join(pieces[start:end]))[1]) in self._by_name:
                return end
        return None

    def _continues(self, pieces: list[str], index: int) -> bool:
        piece = pieces[index]
        if _is_spelled_out(piece) or self._name_end(pieces, index):
            return False
        # "train 3, Alamo" is two cards, but "boat atlantic, gulf" is one.
        return piece.casefold() in WATERS or not self._by_part(piece)

    def _take_one(self, text: str) -> Card:
        named = self._by_name.get(_key(text)) or self._by_part(text)
        if card := self._strike(named):
            return card
        if _is_spelled_out(text):
            card = self._spelled_out(text)
            namesakes = self._by_name.get(_key(card.name), [])
            if not self._strike([other for other in namesakes if other.text == card.text]):
                self._unnamed.append(card.text)
            return card
        if named:
            raise InputError(f"{quoted(text)} is listed more often than the deck has it")
        if find_space(text):
            raise InputError(f"a card starts with its kind, as in {quoted('attraction ' + text)}")
        cause = self._unknown(text)
        if self._takes_parts:
            self._check_part(text)
            cause += "" if cause.endswith("?") else " among those not seen yet"
        raise InputError(f"{cause} (spell out one that the deck lacks, as in 'attraction AZ')")

    def _spelled_out(self, text: str) -> Card:
        """A misspelled name after a card such as `plane` was taken for more of that card."""
        try:
            return parse_card_line(text)[0]
        except InputError as error:
            for piece in text.split(",")[1:]:
                is_blamed = piece.split()[0] in error.cause and not error.cause.endswith("?")
                if is_blamed and (cause := self._unknown(piece)).endswith("?"):
                    raise InputError(cause) from None
            raise

    def _unknown(self, text: str) -> str:
        return unknown("card", text, [cards[0].name for cards in self._by_name.values()])

    def _by_part(self, text: str) -> list[Card]:
        """The copies of the one card whose name has these words, or words that begin so."""
        if not self._takes_parts or _is_spelled_out(text) or find_space(text):
            return []
        found = named_in_part(text, self._left.values())
        return found if len({card.text for card in found}) == 1 else []

    def _check_part(self, text: str) -> None:
        """Say why a part of a name was not enough."""
        alike = named_in_part(text, self._deck)
        names = list(dict.fromkeys(_COPY_NUMBER.sub("", card.name) for card in alike))
        if len(names) > 1:
            more = ["others"] * (len(names) > _MOST_NAMES_SHOWN)
            raise InputError(f"{quoted(text)} could be {either(names[:_MOST_NAMES_SHOWN] + more)}")
        if names:
            raise InputError(f"{quoted(text)} is listed more often than the deck has it")

    def _strike(self, cards: Sequence[Card]) -> Card | None:
        return next((self._left.pop(card.name) for card in cards if card.name in self._left), None)


def named_in_part(text: str, cards: Iterable[Card]) -> list[Card]:
    """The cards with exactly this name, or else those in whose name a word begins with it."""
    cards = list(cards)
    start = re.compile(rf"\b{re.escape(text)}", re.IGNORECASE)
    exact = [card for card in cards if _key(card.name) == _key(text)]
    return exact or [card for card in cards if len(text) > 2 and start.search(card.name)]


def _key(name: str) -> str:
    return spelling(name).replace("'", "")


def _is_spelled_out(text: str) -> bool:
    return ":" in text or starts_like_card(text)
