"""Snap: its tiles, the referee of Dragon King, and the values of the three table games."""

from importlib import import_module
from typing import TYPE_CHECKING

from tabletop.puzzles.snap.components.dragons import Dragon, trace_dragons
from tabletop.puzzles.snap.components.tile_lines import parse_tile, tile_line
from tabletop.puzzles.snap.components.tiles import Placement, Segment, Tile
from tabletop.puzzles.snap.rules.double_snap import DoubleSnapOptions
from tabletop.puzzles.snap.rules.dragon_king import Fault, Score, check_layout, score_layout
from tabletop.puzzles.snap.rules.moves import ParadeSetup, TableMove, TableSetup
from tabletop.puzzles.snap.rules.parade import ParadeOptions
from tabletop.puzzles.snap.rules.puzzle import Join, Layout, Puzzle
from tabletop.puzzles.snap.rules.snap import SnapOptions

# The readers take a tenth of a short command's time to import, and the referee needs none of them.
_READERS = ("places", "reading", "layouts", "tile_set", "bucas", "draft")

if TYPE_CHECKING:
    from tabletop.puzzles.snap.formats.bucas import board_url
    from tabletop.puzzles.snap.formats.draft import DraftSet
    from tabletop.puzzles.snap.formats.layouts import (
        layout_text,
        parse_layout,
        parse_layouts,
        read_layout,
    )
    from tabletop.puzzles.snap.formats.places import parse_size
    from tabletop.puzzles.snap.formats.reading import Remark
    from tabletop.puzzles.snap.formats.tile_set import (
        Overrides,
        Reading,
        parse_puzzle,
        puzzle_text,
        read_puzzle,
        read_puzzle_and_layouts,
    )
else:

    def __getattr__(name: str) -> object:
        for reader in _READERS if name in __all__ else ():
            module = import_module(f"{__name__}.formats.{reader}")
            if hasattr(module, name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "DoubleSnapOptions",
    "DraftSet",
    "Dragon",
    "Fault",
    "Join",
    "Layout",
    "Overrides",
    "ParadeOptions",
    "ParadeSetup",
    "Placement",
    "Puzzle",
    "Reading",
    "Remark",
    "Score",
    "Segment",
    "SnapOptions",
    "TableMove",
    "TableSetup",
    "Tile",
    "board_url",
    "check_layout",
    "layout_text",
    "parse_layout",
    "parse_layouts",
    "parse_puzzle",
    "parse_size",
    "parse_tile",
    "puzzle_text",
    "read_layout",
    "read_puzzle",
    "read_puzzle_and_layouts",
    "score_layout",
    "tile_line",
    "trace_dragons",
]
