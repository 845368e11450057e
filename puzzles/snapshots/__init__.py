"""SnapShots Across America: the map, cards and decks, and the referee's values."""

from tabletop.puzzles.snapshots.components.board import board_graph
from tabletop.puzzles.snapshots.components.card_lines import parse_cards, parse_ticket, parse_visit
from tabletop.puzzles.snapshots.components.cards import (
    AirportClosed,
    Attraction,
    Card,
    Ticket,
    Weather,
)
from tabletop.puzzles.snapshots.formats.decks import Deck, parse_deck, read_deck
from tabletop.puzzles.snapshots.pictures.board import Board
from tabletop.puzzles.snapshots.rules.conditions import Conditions
from tabletop.puzzles.snapshots.rules.moves import Block, Move, Options, Setup
from tabletop.puzzles.snapshots.rules.state import TripState
from tabletop.puzzles.snapshots.rules.view import TripView

__all__ = [
    "AirportClosed",
    "Attraction",
    "Block",
    "Board",
    "Card",
    "Conditions",
    "Deck",
    "Move",
    "Options",
    "Setup",
    "Ticket",
    "TripState",
    "TripView",
    "Weather",
    "board_graph",
    "parse_cards",
    "parse_deck",
    "parse_ticket",
    "parse_visit",
    "read_deck",
]
