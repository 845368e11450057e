"""The list of advisers. Each loads on first use, since most need compiled kernels."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol, TypeVar

from tabletop.puzzles.game import MoveT, View
from tabletop.solver.play.suggestion import Suggestion
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up

ViewT = TypeVar("ViewT", bound=View[Any], contravariant=True)


class Adviser(Protocol[ViewT, MoveT]):
    """The functions of a game's `adviser` module."""

    def suggest(self, view: ViewT, budget: Budget) -> Sequence[Suggestion[MoveT]]:
        """Legal moves, best first."""

    def greedy(self, view: ViewT, rng: Random) -> MoveT:
        """The move that gains most at once."""

    def advised(self, view: ViewT, rng: Random) -> MoveT:
        """The move that advice would give, or nearly."""


def _snap() -> Adviser[Any, Any]:
    from tabletop.solver.snap_advice import adviser

    return adviser


def _snapshots() -> Adviser[Any, Any]:
    from tabletop.solver.trip.advice import adviser

    return adviser


def _snow_tails() -> Adviser[Any, Any]:
    from tabletop.solver.sled.advice import adviser

    return adviser


_ADVISERS: dict[str, Callable[[], Adviser[Any, Any]]] = {
    "snap": _snap,
    "double-snap": _snap,
    "dragon-parade": _snap,
    "snapshots": _snapshots,
    "snow-tails": _snow_tails,
}


def adviser_for(game: str) -> Adviser[Any, Any]:
    with start_up:
        return _ADVISERS[game]()
