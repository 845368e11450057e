"""The list of games. A game's package loads on first use, so that a command starts fast."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.game import Game
from tabletop.puzzles.registration import Registration, Traits

if TYPE_CHECKING:
    from tabletop.puzzles.deal_types import TypedDeal

AnyRegistration = Registration[Any, Any, Any]


def _snap() -> Sequence[AnyRegistration]:
    from tabletop.puzzles.snap.registration import REGISTRATIONS

    return REGISTRATIONS


def _snapshots() -> Sequence[AnyRegistration]:
    from tabletop.puzzles.snapshots.registration import REGISTRATIONS

    return REGISTRATIONS


def _snow_tails() -> Sequence[AnyRegistration]:
    from tabletop.puzzles.snow_tails.registration import REGISTRATIONS

    return REGISTRATIONS


_BOXES: dict[str, Callable[[], Sequence[AnyRegistration]]] = {
    "snap": _snap,
    "double-snap": _snap,
    "dragon-parade": _snap,
    "snapshots": _snapshots,
    "snow-tails": _snow_tails,
}
GAME_NAMES = tuple(_BOXES)


@cache
def registered(name: str) -> AnyRegistration:
    """All the parts of one of `GAME_NAMES`."""
    if name not in _BOXES:
        raise InputError(unknown("game", name, GAME_NAMES))
    return next(each for each in _BOXES[name]() if each.referee.name == name)


def game_named(name: str) -> Game[Any]:
    """The rules of one of `GAME_NAMES`."""
    return registered(name).referee


def traits_of(name: str) -> Traits:
    """What a front end needs to know of one of `GAME_NAMES`."""
    return registered(name).traits


def typed_by_game(deal: Callable[..., Any]) -> "TypedDeal":
    """Tell type checkers which state and moves go with each name."""
    return cast("TypedDeal", deal)
