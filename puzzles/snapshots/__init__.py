"""SnapShots Across America: the map, cards and decks, and the referee's values."""

from tabletop.puzzles.snapshots.board import board_graph
from tabletop.puzzles.snapshots.card_lines import parse_cards
from tabletop.puzzles.snapshots.cards import AirportClosed, Attraction, Card, Ticket, Weather
from tabletop.puzzles.snapshots.decks import Deck, parse_deck, read_deck
from tabletop.puzzles.snapshots.moves import Block, Move, Options, Setup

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
