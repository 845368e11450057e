"""An ordinary shuffled game of Snap, Double Snap or Dragon Parade."""

from collections.abc import Sequence
from random import Random

from tabletop.puzzles.game import Value
from tabletop.puzzles.records import Record
from tabletop.puzzles.snap.components.labels import COLOR_NAMES
from tabletop.puzzles.snap.components.tile_lines import tile_line
from tabletop.puzzles.snap.components.tiles import Tile, color_of
from tabletop.puzzles.snap.formats.table_tiles import read_tiles
from tabletop.puzzles.snap.rules.games import GAMES
from tabletop.puzzles.snap.rules.moves import ParadeSetup, TableSetup


def deal(
    game: str,
    players: tuple[str, ...],
    rng: Random,
    *,
    material: str | None = None,
    options: Value | None = None,
    start: str | None = None,
) -> Record:
    """A record with no moves, from a tile-set file or else the project's own tiles."""
    tiles = read_tiles(material)
    shown = {color_of(label) for tile in tiles for label in tile.edges}
    colors = sorted(COLOR_NAMES, key=lambda color: color not in shown)
    # Colors go by lot, so that a rich color does not pass for a good seat.
    choices = colors[: max(len(players), len(shown & set(colors)))]
    setup = setup_of(game, rng.sample(tiles, len(tiles)), rng.sample(choices, len(players)))
    return Record(game, players, setup, options or GAMES[game].options_type())


def setup_of(game: str, tiles: Sequence[Tile], colors: Sequence[str]) -> TableSetup:
    """The set-up with these tiles, top first. Only Dragon Parade has a use for the colors."""
    lines = tuple(map(tile_line, tiles))
    return ParadeSetup(lines, tuple(colors)) if game == "dragon-parade" else TableSetup(lines)
