"""A tile set as the table games need it."""

from functools import cache, lru_cache

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.formats.tile_set import built_in_set, parse_puzzle
from tabletop.puzzles.snap.rules.moves import for_the_table
from tabletop.puzzles.text import Document, FilePath, read_document


def read_tiles(path: FilePath | None) -> tuple[Tile, ...]:
    """The tiles of a tile-set file, fit for the table games; for None, the project's own."""
    return _built_in_tiles() if path is None else tiles_in(read_document(path))


@cache
def _built_in_tiles() -> tuple[Tile, ...]:
    return built_in_set().tiles


@lru_cache(maxsize=1)
def tiles_in(document: Document) -> tuple[Tile, ...]:
    """The same, from a file's content."""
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
