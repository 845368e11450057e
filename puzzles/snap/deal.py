"""An ordinary shuffled game of Snap, Double Snap or Dragon Parade."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import Value
from tabletop.puzzles.records import Record
from tabletop.puzzles.snap.games.values import ParadeSetup, TableSetup, for_the_table
from tabletop.puzzles.snap.labels import COLOR_NAMES
from tabletop.puzzles.snap.rules import GAMES
from tabletop.puzzles.snap.tile_lines import tile_line
from tabletop.puzzles.snap.tiles import Tile, color_of
from tabletop.puzzles.snap.tileset import built_in_set, parse_puzzle
from tabletop.puzzles.text import Document, FilePath, read_document


def deal(
    game: str,
    players: tuple[str, ...],
    rng: Random,
    *,
    material: str | None = None,
    options: Value | None = None,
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


def read_tiles(path: FilePath | None) -> tuple[Tile, ...]:
    """The tiles of a tile-set file, fit for the table games; for None, the project's own."""
    return _built_in_tiles() if path is None else _tiles_in(read_document(path))


@cache
def _built_in_tiles() -> tuple[Tile, ...]:
    return built_in_set().tiles


@lru_cache(maxsize=1)
def _tiles_in(document: Document) -> tuple[Tile, ...]:
    puzzle = parse_puzzle(document).puzzle
    try:
        tiles = for_the_table(puzzle.tiles)
        if puzzle.match != "same":
            raise InputError(
                f"the table games match like with like, not by 'match: {puzzle.match}'"
            )
    except InputError as error:
        raise error.within(document.source) from None
    return tiles
