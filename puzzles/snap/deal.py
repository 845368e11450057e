"""An ordinary shuffled game of Snap, Double Snap or Dragon Parade."""

import os
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import cast

from tabletop.puzzles.dealing import wrong_material
from tabletop.puzzles.game import Value
from tabletop.puzzles.records import Record
from tabletop.puzzles.snap.components.labels import COLOR_NAMES
from tabletop.puzzles.snap.components.tile_lines import tile_line
from tabletop.puzzles.snap.components.tiles import Tile, color_of
from tabletop.puzzles.snap.formats.table_tiles import read_tiles
from tabletop.puzzles.snap.formats.tile_set import Reading
from tabletop.puzzles.snap.rules.games import GAMES
from tabletop.puzzles.snap.rules.moves import (
    ParadeSetup,
    TableSetup,
    for_the_table,
    parse_colors,
    table_tiles_of,
    tiles_of,
)
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.puzzles.text import FilePath

Material = Puzzle | Reading | Sequence[Tile] | FilePath | None


def load_material(material: Material) -> tuple[Tile, ...]:
    """The tiles of a set, a puzzle or a file, checked for the table games."""
    if isinstance(material, str | os.PathLike | None):
        return read_tiles(material)
    if isinstance(material, Reading):
        material = material.puzzle
    if isinstance(material, Puzzle):
        return table_tiles_of(material)
    if isinstance(material, Sequence) and all(isinstance(tile, Tile) for tile in material):
        return for_the_table(cast("Sequence[Tile]", material))
    raise wrong_material(material, "a Puzzle, a list of tiles")


def deal(
    game: str,
    players: tuple[str, ...],
    rng: Random,
    *,
    material: Material = None,
    options: Value | None = None,
    start: str | None = None,
) -> Record:
    """A record with no moves, from a tile set or else the project's own tiles."""
    tiles = load_material(material)
    # Colors go by lot, so that a rich color does not pass for a good seat.
    choices = _colors_for(tiles, len(players))
    setup = setup_of(game, rng.sample(tiles, len(tiles)), rng.sample(choices, len(players)))
    return Record(game, players, setup, options or GAMES[game].options_type())


def setup_of(game: str, tiles: Sequence[Tile], colors: Sequence[str]) -> TableSetup:
    """The set-up with these tiles, top first. Only Dragon Parade has a use for the colors."""
    lines = tuple(map(tile_line, tiles))
    return ParadeSetup(lines, tuple(colors)) if game == "dragon-parade" else TableSetup(lines)


class Colors:
    """Each player of Dragon Parade chooses a color."""

    name = "color"
    is_the_seat = False

    def offered(self, record: Record) -> tuple[str, ...]:
        assert isinstance(record.setup, ParadeSetup)
        colors = _colors_for(tiles_of(record.setup, at_least=1), len(record.players))
        return tuple(COLOR_NAMES[color] for color in colors)

    def held(self, record: Record) -> tuple[str, ...]:
        assert isinstance(record.setup, ParadeSetup)
        return tuple(COLOR_NAMES[color] for color in parse_colors(record.setup.colors))

    def assigned(self, record: Record, held: Sequence[str]) -> Record:
        assert isinstance(record.setup, ParadeSetup)
        return replace(record, setup=ParadeSetup(record.setup.tiles, parse_colors(held)))


def _colors_for(tiles: Sequence[Tile], players: int) -> list[str]:
    """The colors on the tiles, and others if those are too few to go round."""
    shown = {color_of(label) for tile in tiles for label in tile.edges}
    colors = sorted(COLOR_NAMES, key=lambda color: color not in shown)
    return colors[: max(players, len(shown & set(colors)))]
