"""The catalog as type checkers see it: the record that `deal` gives for each game's name."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Literal, Protocol, overload

if TYPE_CHECKING:
    from tabletop.puzzles import snap, snapshots, snow_tails
    from tabletop.puzzles.game import Value
    from tabletop.puzzles.records import Record
    from tabletop.puzzles.snap.deal import Material as Tiles
    from tabletop.puzzles.snap.rules.turns import TableState
    from tabletop.puzzles.snapshots.deal import Material as Cards
    from tabletop.puzzles.snapshots.rules.state import TripState
    from tabletop.puzzles.snow_tails.deal import Material as Track


class TypedDeal(Protocol):
    """A shuffled record with no moves."""

    @overload
    def __call__(
        self,
        game: Literal["snap", "double-snap", "dragon-parade"],
        players: Sequence[str],
        rng: Random,
        *,
        material: "Tiles" = None,
        options: "Value | None" = None,
        start: str | None = None,
    ) -> "Record[TableState, snap.TableMove]": ...

    @overload
    def __call__(
        self,
        game: Literal["snapshots"],
        players: Sequence[str],
        rng: Random,
        *,
        material: "Cards" = None,
        options: "Value | None" = None,
        start: str | None = None,
    ) -> "Record[TripState, snapshots.Move]": ...

    @overload
    def __call__(
        self,
        game: Literal["snow-tails"],
        players: Sequence[str],
        rng: Random,
        *,
        material: "Track" = None,
        options: "Value | None" = None,
        start: str | None = None,
    ) -> "Record[snow_tails.Race, snow_tails.Move]": ...

    @overload
    def __call__(
        self,
        game: str,
        players: Sequence[str],
        rng: Random,
        *,
        material: object = None,
        options: "Value | None" = None,
        start: str | None = None,
    ) -> "Record": ...
