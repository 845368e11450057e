"""The turn that all three table games share: lay a tile that fits, or pass.

Comments name the section of the rulebook, or the ruling on docs/snap.md, that a check applies.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import msgspec

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.game import Outcome, State, View
from tabletop.puzzles.snap.components.dragons import Dragon
from tabletop.puzzles.snap.components.labels import COLOR_NAMES
from tabletop.puzzles.snap.components.tiles import LaidTile, Placement, Tile
from tabletop.puzzles.snap.rules.moves import PASS, TableMove
from tabletop.puzzles.snap.rules.table import Laying, Table
from tabletop.puzzles.text import as_typed
from tabletop.puzzles.words import counted

PLACING_RULES = ("snap.tile", "snap.overlap", "snap.touch", "snap.color", "snap.pass")
GIVE = "double-snap.give"
ALL_PLAYED = "all-played"
BLOCKED = "blocked"

Pile = tuple[Tile, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class TableView(View[TableMove]):
    """The table, the tiles that this player may play, and which others exist."""

    players: tuple[str, ...]
    seat: int
    table: Table
    hand: Pile
    """In the top-tile games: the tile that is turned up, on this player's turn."""
    unseen: Pile
    """All other tiles, sorted by name, so that their order says nothing."""
    turn: int = field(default=0, compare=False)
    """Who is to move."""

    def placements(self, tile: Tile) -> Iterator[Placement]:
        """Where the rules let a tile be laid."""
        return self.table.fits(tile)

    def legal_moves(self) -> Sequence[TableMove]:
        moves = (TableMove.laying(at) for tile in self.hand for at in self.placements(tile))
        return tuple(moves) or (PASS,)

    def laying(self, move: TableMove) -> Laying | None:
        """What follows from a legal move; None for a pass."""
        at = move.placement
        if at is None:
            return None
        tile = next(tile for tile in self.hand if tile.name == at.tile)
        return self.table.laying(LaidTile(tile, at))

    def describe(self, move: TableMove) -> str:
        at = move.placement
        if at is None:
            return "pass"
        tiles = [tile for tile in self.hand if tile.name == at.tile and at in self.table.fits(tile)]
        gains = [
            gain
            for tile in tiles
            for gain in self._gains(self.table.laying(LaidTile(tile, at)), move)
        ]
        return f"lay {placement_words(at)}" + (f": {', '.join(gains)}" if gains else "")

    @abstractmethod
    def _gains(self, laying: Laying, move: TableMove) -> Iterable[str]:
        """What a move earns, in a few words each."""

    def _in_brief(self) -> str:
        hand = " ".join(names(self.hand)) or "no tile"
        return f"{counted(len(self.table.laid), 'tile')} down, {hand} to play"


@dataclass(frozen=True, kw_only=True, repr=False)
class TableState(State[TableMove]):
    _move_type = TableMove
    players: tuple[str, ...]
    table: Table
    turn: int = 0
    """Who is to move, or would be if the game went on."""
    events: tuple[str, ...] = field(default=(), compare=False)

    @abstractmethod
    def view(self, player: int) -> TableView: ...

    @abstractmethod
    def _waiting(self) -> Iterable[Tile]:
        """The tiles that passing can bring up. When none of them fits, the game is blocked."""

    @abstractmethod
    def _finish(self) -> Outcome | None:
        """The outcome, if the game has come to its ordinary end."""

    @abstractmethod
    def _leaders(self) -> tuple[int, ...]:
        """Who would win if the game ended now."""

    @abstractmethod
    def _after_pass(self) -> Self: ...

    @abstractmethod
    def _after_laying(self, laying: Laying, give_to: int | None) -> Self:
        """Check the game's own rules, and give the state with that tile down."""

    @cached_property
    def mover(self) -> TableView:
        """The view of the player whose turn it is."""
        return self.view(self.turn)

    @property
    def to_move(self) -> int | None:
        return None if self.outcome else self.turn

    @cached_property
    def outcome(self) -> Outcome | None:
        if finish := self._finish():
            return finish
        # Ruling: the game is blocked when passing can bring up no tile that fits.
        if any(map(self._can_lay, self.mover.hand)) or any(map(self._can_lay, self._waiting())):
            return None
        return self._ended(BLOCKED, "no tile that could be played fits anywhere")

    def _ended(self, ending: str, reason: str) -> Outcome:
        return Outcome(ending, self._leaders(), reason)

    def legal_moves(self) -> Sequence[TableMove]:
        return () if self.outcome else self.mover.legal_moves()

    def canonical(self, move: TableMove) -> TableMove:
        """A tile's name is read as it is in a tile line, where `é` has one spelling."""
        return msgspec.structs.replace(move, tile=as_typed(move.tile)) if move.tile else move

    def _after(self, move: TableMove) -> Self:
        at = self.canonical(move).placement
        if at is None:
            self._check_pass()
            return self._after_pass()
        tile = self._playable(at.tile)
        laid = LaidTile(tile, at)
        self.table.check_empty(laid)
        self.table.check_touch(laid)
        self.table.check_colors(laid)
        return self._after_laying(self.table.laying(laid), move.give_to)

    def _playable(self, name: str) -> Tile:
        """Rulebook, "Game Play Overview" and "How to Play": from the hand, or off the stack."""
        for tile in self.mover.hand:
            if tile.name == name:
                return tile
        choices = " or ".join(tile.name for tile in self.mover.hand)
        instead = f"only {choices}" if choices else "having no tile"
        raise IllegalMoveError("snap.tile", f"{self._name} cannot play {name} now, {instead}")

    def _check_pass(self) -> None:
        """Ruling: a player passes when, and only when, no tile of theirs fits."""
        for tile in self.mover.hand:
            for at in self.mover.placements(tile):
                reason = f"{self._name} may not pass, since {placement_words(at)} fits"
                raise IllegalMoveError("snap.pass", reason)

    def _can_lay(self, tile: Tile) -> bool:
        return any(self.mover.placements(tile))

    @property
    def _name(self) -> str:
        return self.players[self.turn]

    def _passed(self, top: Pile = (), **changes: Any) -> Self:
        """The next player's state after a pass; `top` holds the tile that goes under its stack."""
        under = "".join(f"; {tile.name} goes under the stack" for tile in top)
        events = (f"{self._name} has nothing that fits and passes{under}.",)
        return replace(self, turn=(self.turn + 1) % len(self.players), events=events, **changes)

    def _laid(self, laying: Laying, told: Iterable[str], *, again: bool, **changes: Any) -> Self:
        """The state with the tile down, and `told` as the events that follow from it."""
        return replace(
            self,
            table=self.table.after(laying),
            turn=self.turn if again else (self.turn + 1) % len(self.players),
            events=(f"{self._name} lays {placement_words(laying.at)}.", *told),
            **changes,
        )

    def _table_summary(self, *, heads_only: bool = False) -> dict[str, Any]:
        dragons = [
            {"color": dragon.color, "length": dragon.length, "tiles": sorted(dragon.tiles)}
            for dragon in self.table.complete_dragons(heads_only=heads_only)
        ]
        return {
            "table": [dict(vars(at)) for _, at in self.table.laid],
            "dragons": sorted(dragons, key=lambda dragon: tuple(dragon.values())),
        }


def refuse_gift(give_to: int | None) -> None:
    """Rulebook, "Triple Snaps": that section is Double Snap's alone."""
    if give_to is not None:
        raise IllegalMoveError(GIVE, "tiles are given away only in Double Snap")


def best_seats(results: Sequence[Any]) -> tuple[int, ...]:
    """Those with the highest result. Ruling: equals share the win."""
    return tuple(seat for seat, result in enumerate(results) if result == max(results))


def by_name(*piles: Iterable[Tile]) -> Pile:
    return tuple(sorted((tile for pile in piles for tile in pile), key=lambda tile: tile.name))


def names(pile: Iterable[Tile]) -> list[str]:
    return [tile.name for tile in pile]


def placement_words(at: Placement) -> str:
    return f"{at.tile} at {at.x},{at.y} with rotation {at.rotation}"


def dragon_words(dragon: Dragon) -> str:
    tiles = ", ".join(sorted(dragon.tiles))
    return f"the {COLOR_NAMES[dragon.color]} dragon of length {dragon.length} ({tiles})"
