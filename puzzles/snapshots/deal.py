"""Setting up an ordinary game: who starts, where, and the shuffle."""

import os
from collections.abc import Iterator, Sequence
from random import Random
from typing import cast

from tabletop.puzzles.dealing import wrong_material
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import Value
from tabletop.puzzles.records import Record
from tabletop.puzzles.snapshots.components.board import HAWAII, NAMES, STATES, parse_space
from tabletop.puzzles.snapshots.components.card_lines import card_line, named_apart
from tabletop.puzzles.snapshots.components.cards import AirportClosed, Card, Ticket
from tabletop.puzzles.snapshots.formats.decks import STARTER, Deck, read_deck
from tabletop.puzzles.snapshots.rules.moves import GAME, Options, Setup
from tabletop.puzzles.text import FilePath

Material = Deck | Sequence[Card] | FilePath | None


def load_material(material: Material) -> Deck:
    """A deck, from itself, its cards or its file."""
    if isinstance(material, str | os.PathLike | None):
        return read_deck(material or STARTER)
    if isinstance(material, Deck):
        return material
    if isinstance(material, Sequence) and all(isinstance(card, Card) for card in material):
        return Deck(named_apart(cast("Sequence[Card]", material)))
    raise wrong_material(material, "a Deck, a list of cards")


def deal(
    game: str,
    players: tuple[str, ...],
    rng: Random,
    *,
    material: Material = None,
    options: Value | None = None,
    start: str | None = None,
) -> Record:
    """A shuffled game from a deck, with `players` in the order given.

    Without `start`, a drawn card chooses the state. `drawn_first` holds the draw for first player.
    """
    cards = list(load_material(material).cards)
    space = parse_space(start) if start else _drawn_start(cards, rng)
    if len(players) > 1 and (space == HAWAII or space not in STATES):
        raise InputError(f"only a solo game may start in {NAMES[space]}")
    rng.shuffle(cards)
    return Record(GAME, players, Setup(space, tuple(map(card_line, cards))), options or Options())


def drawn_first(players: int, rng: Random, material: Material = None) -> int:
    """The seat that wins the draw for the first turn."""
    cards = load_material(material).cards
    return first_player(players, rng.sample(cards, len(cards)))


def first_player(players: int, draws: Sequence[Card]) -> int:
    """Who starts, when the players draw these cards in turn.

    Rulebook, "Starting Play": the state that is first by name wins. Ruling: a card without a
    state, or a tie, draws again; if the cards run out, the first player still in the draw starts.
    """
    states: Iterator[str] = filter(None, map(_first_state, draws))
    tied = list(range(players))
    while len(tied) > 1:
        drawn = {player: NAMES[state] for player, state in zip(tied, states, strict=False)}
        if len(drawn) < len(tied):
            break
        tied = [player for player in tied if drawn[player] == min(drawn.values())]
    return tied[0]


def _first_state(card: Card) -> str | None:
    if isinstance(card, AirportClosed):
        return None
    states = card.only_from | card.only_to if isinstance(card, Ticket) else card.states
    return min(states, key=NAMES.__getitem__, default=None)


def _drawn_start(cards: Sequence[Card], rng: Random) -> str:
    states = [state for state in map(_first_state, cards) if state and state != HAWAII]
    return rng.choice(states or sorted(STATES - {HAWAII}))
