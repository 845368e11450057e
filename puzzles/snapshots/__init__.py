"""SnapShots Across America: the map, cards and decks, and the referee's values."""

from tabletop.puzzles.snapshots.components.board import board_graph
from tabletop.puzzles.snapshots.components.card_lines import parse_cards
from tabletop.puzzles.snapshots.components.cards import (
    AirportClosed,
    Attraction,
    Card,
    Ticket,
    Weather,
)
from tabletop.puzzles.snapshots.formats.decks import Deck, parse_deck, read_deck
from tabletop.puzzles.snapshots.rules.moves import Block, Move, Options, Setup

__all__ = [
    "AirportClosed",
    "Attraction",
    "Block",
    "Card",
    "Deck",
    "Move",
    "Options",
    "Setup",
    "Ticket",
    "Weather",
    "board_graph",
    "parse_cards",
    "parse_deck",
    "read_deck",
]
