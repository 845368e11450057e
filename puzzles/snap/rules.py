"""Snap's three table games, by name."""

from tabletop.puzzles.game import Game
from tabletop.puzzles.snap.games.double_snap import DOUBLE_SNAP
from tabletop.puzzles.snap.games.parade import DRAGON_PARADE
from tabletop.puzzles.snap.games.snap import SNAP
from tabletop.puzzles.snap.games.values import TableMove

GAMES: dict[str, Game[TableMove]] = {game.name: game for game in (SNAP, DOUBLE_SNAP, DRAGON_PARADE)}
