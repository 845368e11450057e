"""What is legal. Here is what all five games share; each game's own values are in its package."""

from tabletop.puzzles.catalog import GAME_NAMES, game_named, traits_of
from tabletop.puzzles.dealing import deal, load_material, parse_options
from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.following import FollowedGame
from tabletop.puzzles.game import Game, Outcome, State, View
from tabletop.puzzles.limits import MAX_MOVES
from tabletop.puzzles.positions import parse_position, read_position
from tabletop.puzzles.questions import Choice, Question
from tabletop.puzzles.records import Record, Verdict, check_record, parse_record, read_record
from tabletop.puzzles.registration import Traits
from tabletop.puzzles.saved_games import read_game_file
from tabletop.puzzles.taking_turns import NextPosition, next_position
from tabletop.puzzles.tally import Tally, tally_records
from tabletop.puzzles.version import __version__

__all__ = [
    "GAME_NAMES",
    "MAX_MOVES",
    "Choice",
    "FollowedGame",
    "Game",
    "IllegalMoveError",
    "InputError",
    "NextPosition",
    "Outcome",
    "Question",
    "Record",
    "State",
    "Tally",
    "Traits",
    "Verdict",
    "View",
    "__version__",
    "check_record",
    "deal",
    "game_named",
    "load_material",
    "next_position",
    "parse_options",
    "parse_position",
    "parse_record",
    "read_game_file",
    "read_position",
    "read_record",
    "tally_records",
    "traits_of",
]
