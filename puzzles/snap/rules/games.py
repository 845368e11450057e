"""Snap's three table games, by name."""

from tabletop.puzzles.game import Game
from tabletop.puzzles.snap.rules.double_snap import DOUBLE_SNAP
from tabletop.puzzles.snap.rules.moves import TableMove
from tabletop.puzzles.snap.rules.parade import DRAGON_PARADE
from tabletop.puzzles.snap.rules.snap import SNAP

GAMES: dict[str, Game[TableMove]] = {game.name: game for game in (SNAP, DOUBLE_SNAP, DRAGON_PARADE)}
