"""A position: one player's space and cards, typed as `key: value` lines."""

import re
from collections.abc import Sequence

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_CARDS, MAX_NAME_LENGTH, check_limit
from tabletop.puzzles.position_text import Entries, PositionText, number_in, writable_name
from tabletop.puzzles.snapshots.components.board import find_space, parse_space
from tabletop.puzzles.snapshots.components.card_lines import card_line, named_apart, parse_card_line
from tabletop.puzzles.snapshots.components.cards import Attraction, Card
from tabletop.puzzles.snapshots.formats.decks import STARTER, parse_deck, read_deck
from tabletop.puzzles.snapshots.formats.unseen import Unseen
from tabletop.puzzles.snapshots.rules.moves import Options
from tabletop.puzzles.snapshots.rules.state import SNAPSHOTS
from tabletop.puzzles.snapshots.rules.view import Rival, TripView, sorted_cards
from tabletop.puzzles.text import parse_integer
from tabletop.puzzles.words import counted

_LISTS = ("hand", "played", "seen", "rivals")
_OPTIONS = ("need", "hand-size", "four-corners")
_KEYS = (
    *_LISTS,
    "space",
    "deck",
    "card",
    "cards-left",
    *_OPTIONS,
    "rival",
    "you",
    "seat",
    "blocks",
)
_COUNT = re.compile(
    r"[ ,;]+(?:(\d+)(?: (played|attraction|card|block)s?)?|(played|card|block)s?:? (\d+))$", re.I
)
_NUMBERS = range(MAX_CARDS + 1)


def parse_position(text: PositionText) -> TripView:
    """The view that these lines describe."""
    entries = text.entries(_KEYS, repeated=("card", "rival"), lists=_LISTS)
    entries.need("space", "CA")
    entries.need("hand", "Grand Canyon, train 3")
    space = entries.read("space", parse_space)
    options = _options(entries)
    unseen = Unseen(_deck(text, entries))
    hand = _hand(entries, unseen, options)
    played = _played(entries, unseen, options)
    entries.each("seen", unseen.take)
    rest = sorted_cards(unseen.cards())
    given = _given_rivals(entries, options)
    held = sum(options.hand_size if rival.cards < 0 else rival.cards for rival in given)
    known = sum(max(0, rival.cards) for rival in given)
    if known > len(rest):
        raise InputError(f"the rivals hold {known} cards, but only {len(rest)} are unseen")
    draws = entries.number("cards-left", range(len(rest) - known + 1), max(0, len(rest) - held))
    seat = entries.number("seat", range(1, len(given) + 2), 1) - 1
    return TripView(
        space,
        hand,
        played,
        rest,
        draws,
        options,
        _seated(given, seat, len(rest) - known - draws, options),
        name=entries.read("you", str) or "You",
        seat=seat,
        turn=seat,
        blocks=entries.number("blocks", _NUMBERS),
    )


def position_lines(view: TripView) -> list[tuple[str, object]]:
    """The starter deck is named, with the cards that are gone. Another is listed card by card."""
    usual, starter = Options(), read_deck(STARTER).cards
    in_play = {*view.hand, *view.unseen}
    names = [card.name for card in view.hand]
    lines: list[tuple[str, object]] = [("space", view.space)]
    if in_play <= set(starter):
        gone = [card.name for card in starter if card not in in_play]
        lines += [("hand", ", ".join(names) or "none"), ("seen", ", ".join(gone) or "none")]
        deck: list[tuple[str, object]] = [("deck", STARTER)]
    else:
        lines += [("hand", name) for name in _listed_names(view) or ["none"]]
        deck = [("card", card_line(card)) for card in (*view.hand, *view.unseen)]
    optional: dict[str, object] = {
        "need": view.options.need != usual.need and view.options.need,
        "hand-size": view.options.hand_size != usual.hand_size and view.options.hand_size,
        "four-corners": view.options.four_corners and "yes",
        "you": view.name != "You" and writable_name(view.name),
        "seat": view.seat and view.seat + 1,
        "blocks": view.blocks,
    }
    lines += [("played", view.played), ("cards-left", view.draws)]
    lines += [(key, value) for key, value in optional.items() if value]
    return lines + [("rival", _rival_text(rival)) for rival in view.rivals] + deck


def _listed_names(view: TripView) -> list[str]:
    """A name that would read as no card at all is spelled out."""
    return [card_line(c) if c.name.casefold() in ("none", "-") else c.name for c in view.hand]


def _options(entries: Entries) -> Options:
    usual, allowed = Options(), range(1, MAX_CARDS + 1)
    need = entries.number("need", allowed, usual.need)
    size = entries.number("hand-size", allowed, usual.hand_size)
    return Options(need, size, entries.yes_no("four-corners"))


def _deck(text: PositionText, entries: Entries) -> Sequence[Card]:
    def named(name: str) -> Sequence[Card]:
        if name.casefold() == STARTER:
            return read_deck(STARTER).cards
        return text.file(name, read_deck, lambda file: parse_deck(file.text, file.source)).cards

    own: list[Card] = []

    def add(line: str) -> None:
        own.extend(parse_card_line(line))
        check_limit(len(own), MAX_CARDS, "cards")

    entries.each("card", add)
    decks = entries.each("deck", named) or [() if own else named(STARTER)]
    return named_apart([*decks[0], *own])


def _hand(entries: Entries, unseen: Unseen, options: Options) -> tuple[Card, ...]:
    hand: list[Card] = []

    def add(listing: str) -> None:
        hand.extend(unseen.take(listing))
        if len(hand) > options.hand_size:
            raise InputError(f"{len(hand)} cards are more than a hand of {options.hand_size}")

    entries.each("hand", add)
    return named_apart(hand)


def _played(entries: Entries, unseen: Unseen, options: Options) -> int:
    played = 0

    def add(listing: str) -> None:
        nonlocal played
        if re.fullmatch(r"[+-]?[\d.]+", listing):
            count = parse_integer(listing, "played")
        else:
            count = len(cards := unseen.take(listing))
            for card in cards:
                if not isinstance(card, Attraction):
                    raise InputError(f"{quoted(card.name)} is no attraction; list it as seen")
        if count < 0:
            raise InputError(f"played cannot be {count}")
        played += count
        if played >= options.need:
            raise InputError(f"with {played} played and {options.need} needed, the hand is won")

    entries.each("played", add)
    return played


def _given_rivals(entries: Entries, options: Options) -> list[Rival]:
    """As typed: a name may be empty, and `cards` is -1 where it is not given."""
    rivals: list[Rival] = []

    def add(text: str) -> None:
        rivals.append(_rival(text, options))
        check_limit(len(rivals), SNAPSHOTS.player_counts[-1] - 1, "rivals")

    entries.each("rival", add)
    apart = r"[,;](?! ?(?:\d|played|cards?\b|blocks?\b))"
    entries.each("rivals", lambda text: [*map(add, filter(str.strip, re.split(apart, text)))])
    return rivals


def _rival(text: str, options: Options) -> Rival:
    """Such as `Ben in TX, 3 played, 6 cards`, or only `TX 3`."""
    check_limit(len(text), 2 * MAX_NAME_LENGTH, "characters")
    counts: dict[str, int] = {}
    rest = text.strip()
    while found := _COUNT.search(rest):
        what = (found[2] or found[3] or "played").casefold().replace("attraction", "played")
        if what in counts:
            raise InputError(f"expected such as 'Ben in TX, 3 played, 6 cards', not {quoted(text)}")
        allowed = {"played": range(options.need), "card": range(options.hand_size + 1)}
        counts[what] = number_in(found[1] or found[4], what, allowed.get(what, _NUMBERS))
        rest = rest[: found.start()]
    words = re.sub("[,:] ?", lambda mark: f"{mark[0][0]} ", rest).split() or [""]
    size = 2 if find_space(" ".join(words[-2:])) else 1
    name = re.sub(r"(?i)(?:^| )(?:is )?(?:in|at)$|[,:]$", "", " ".join(words[:-size]))
    space = parse_space(" ".join(words[-size:]))
    return Rival(
        name, space, counts.get("played", 0), counts.get("card", -1), counts.get("block", 0)
    )


def _seated(given: list[Rival], own: int, spare: int, options: Options) -> tuple[Rival, ...]:
    """With every name filled in, and hands as full as the `spare` unseen cards allow."""
    rivals = []
    for index, rival in enumerate(given):
        cards = rival.cards
        if cards < 0:
            cards = min(options.hand_size, spare // sum(r.cards < 0 for r in given[index:]))
            spare -= cards
        name = rival.name or f"Player {index + 1 + (index >= own)}"
        rivals.append(Rival(name, rival.space, rival.played, cards, rival.blocks))
    return tuple(rivals)


def _rival_text(rival: Rival) -> str:
    parts = [f"{writable_name(rival.name)} in {rival.space}", f"{rival.played} played"]
    parts += [f"{rival.cards} cards", *[counted(rival.blocks, "block")] * bool(rival.blocks)]
    return ", ".join(parts)
