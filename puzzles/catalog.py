"""Which package holds each game. Parts load on first use, so that a command starts fast."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.errors import InputError, unknown

if TYPE_CHECKING:
    from tabletop.puzzles.game import Game
    from tabletop.puzzles.sampling import Sampler

_PACKAGES = {
    "snap": "snap",
    "double-snap": "snap",
    "dragon-parade": "snap",
    "snapshots": "snapshots",
    "snow-tails": "snow_tails",
}
GAME_NAMES = tuple(_PACKAGES)


def game_named(name: str) -> "Game[Any]":
    """The rules of one of `GAME_NAMES`."""
    game: Game[Any] = part_of(name, "rules").GAMES[name]
    return game


def sampler_for(name: str) -> "Sampler[Any]":
    """What deals and steers test games of one of `GAME_NAMES`."""
    sampler: Sampler[Any] = part_of(name, "sampling").SAMPLERS[name]
    return sampler


def part_of(name: str, module: str) -> Any:
    """A module that every game's package has, such as `rules`."""
    if name not in _PACKAGES:
        raise InputError(unknown("game", name, GAME_NAMES))
    return import_module(f"tabletop.puzzles.{_PACKAGES[name]}.{module}")
