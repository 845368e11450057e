"""What is legal. Here is what all five games share; each game's own values are in its package."""

from tabletop.puzzles.catalog import GAME_NAMES, game_named
from tabletop.puzzles.dealing import deal
from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.game import Game, Outcome, State, View
from tabletop.puzzles.positions import parse_position, read_position
from tabletop.puzzles.records import Record, Verdict, check_record, parse_record, read_record
from tabletop.puzzles.tally import Tally, tally_records
from tabletop.puzzles.version import __version__

__all__ = [
    "GAME_NAMES",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Outcome",
    "Record",
    "State",
    "Tally",
    "Verdict",
    "View",
    "__version__",
    "check_record",
    "deal",
    "game_named",
    "parse_position",
    "parse_record",
    "read_position",
    "read_record",
    "tally_records",
]
