"""A position: one player's space and cards, typed as `key: value` lines."""

import re
from collections.abc import Sequence
from pathlib import Path

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_CARDS
from tabletop.puzzles.snapshots.components.board import parse_space
from tabletop.puzzles.snapshots.components.card_lines import named_apart
from tabletop.puzzles.snapshots.components.cards import Attraction, Card
from tabletop.puzzles.snapshots.formats.decks import STARTER, read_deck
from tabletop.puzzles.snapshots.formats.unseen import Unseen
from tabletop.puzzles.snapshots.rules.moves import Options
from tabletop.puzzles.snapshots.rules.view import TripView, sorted_cards
from tabletop.puzzles.text import Line, parse_integer, parse_yes_no, setting_key

_LISTS = ("hand", "played", "seen")
_KEYS = (*_LISTS, "space", "deck", "cards-left", "need", "hand-size", "four-corners")
_ENTRY = re.compile(
    rf"({'|'.join(key.replace('-', '[ _-]') for key in _KEYS)})(?: ?[:=][ ,]*|[ ,]+|$)(.*)", re.I
)

Entries = dict[str, list[tuple[Line, str]]]


def parse_position(game: str, lines: Sequence[Line], folder: Path) -> TripView:
    """The view that these lines describe."""
    entries = _entries(lines)
    for key, example in (("space", "CA"), ("hand", "Grand Canyon, train 3")):
        if not entries[key]:
            raise InputError(f"a position needs a line such as '{key}: {example}'")
    line, value = entries["space"][0]
    with line.blamed():
        space = parse_space(value)
    options = _options(entries)
    unseen = Unseen(_deck(entries, folder))
    hand = _hand(entries, unseen, options)
    played = _played(entries, unseen, options)
    for line, value in entries["seen"]:
        with line.blamed():
            unseen.take(value)
    rest = sorted_cards(unseen.cards())
    draws = _number(entries, "cards-left", len(rest), range(len(rest) + 1))
    return TripView(space, hand, played, rest, draws, options)


def _entries(lines: Sequence[Line]) -> Entries:
    entries: Entries = {key: [] for key in _KEYS}
    for line in lines:
        # In a spreadsheet, each card of a list may have a cell of its own.
        found = _ENTRY.fullmatch(",".join(cell for cell in line.cells if cell))
        if found is None:
            setting = line.setting()
            raise line.error(
                unknown("key", setting[0], _KEYS)
                if setting
                else f"expected 'key: value', not {quoted(line.text)}; start a comment with #"
            )
        key = setting_key(found[1])
        if key not in _KEYS:
            raise line.error(unknown("key", found[1], _KEYS))
        if entries[key] and key not in _LISTS:
            raise line.error(f"{key} is already given in {entries[key][0][0].place}")
        entries[key].append((line, found[2].strip('"')))
    return entries


def _number(entries: Entries, key: str, default: int, allowed: range) -> int:
    for line, value in entries[key]:
        with line.blamed():
            number = parse_integer(value, key)
        if number not in allowed:
            raise line.error(f"{key} must be from {allowed[0]} to {allowed[-1]}, not {number}")
        return number
    return default


def _options(entries: Entries) -> Options:
    usual, allowed = Options(), range(1, MAX_CARDS + 1)
    four_corners = False
    for line, value in entries["four-corners"]:
        with line.blamed():
            four_corners = parse_yes_no(value, "four-corners")
    need = _number(entries, "need", usual.need, allowed)
    return Options(need, _number(entries, "hand-size", usual.hand_size, allowed), four_corners)


def _deck(entries: Entries, folder: Path) -> tuple[Card, ...]:
    for line, value in entries["deck"]:
        if value.casefold() != STARTER:
            try:
                return read_deck(folder / value).cards
            except InputError as error:
                raise line.error(str(error)) from None
    return read_deck(STARTER).cards


def _hand(entries: Entries, unseen: Unseen, options: Options) -> tuple[Card, ...]:
    hand: list[Card] = []
    for line, value in entries["hand"]:
        with line.blamed():
            hand += unseen.take(value)
        if len(hand) > options.hand_size:
            raise line.error(f"{len(hand)} cards are more than a hand of {options.hand_size}")
    return named_apart(hand)


def _played(entries: Entries, unseen: Unseen, options: Options) -> int:
    played = 0
    for line, value in entries["played"]:
        with line.blamed():
            if re.fullmatch(r"[+-]?[\d.]+", value):
                count = parse_integer(value, "played")
            else:
                count = len(cards := unseen.take(value))
                for card in cards:
                    if not isinstance(card, Attraction):
                        raise InputError(f"{quoted(card.name)} is no attraction; list it as seen")
        if count < 0:
            raise line.error(f"played cannot be {count}")
        played += count
        if played >= options.need:
            raise line.error(f"with {played} played and {options.need} needed, the hand is won")
    return played
