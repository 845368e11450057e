"""Double Snap: be the first with no tiles, by going again and by giving tiles away."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.game import Game, Outcome, Value
from tabletop.puzzles.snap.components.dragons import Dragon
from tabletop.puzzles.snap.components.tiles import LaidTile, Placement, Tile
from tabletop.puzzles.snap.rules.moves import PASS, TableMove, TableSetup, tiles_of
from tabletop.puzzles.snap.rules.table import Laying, Table
from tabletop.puzzles.snap.rules.turns import (
    BLOCKED,
    GIVE,
    PLACING_RULES,
    Pile,
    TableState,
    TableView,
    best_seats,
    by_name,
    dragon_words,
    names,
)

HEADLESS = "double-snap.headless"
OUT_OF_TILES = "out-of-tiles"


class DoubleSnapOptions(Value, frozen=True):
    """`heads_only`: a dragon needs no tail. `count_blank_snaps`: toward doubles and triples."""

    heads_only: bool = False
    count_blank_snaps: bool = False


def counted_snaps(laying: Laying, options: DoubleSnapOptions) -> int:
    """Ruling: only colored Snaps count toward a double or a triple."""
    return len(laying.neighbors) if options.count_blank_snaps else laying.colored_snaps


def goes_again(laying: Laying, options: DoubleSnapOptions) -> bool:
    """Rulebook, "Double Snaps" and "Tigers". Ruling: a triple is not also a double."""
    return laying.tile.tiger or counted_snaps(laying, options) == 2


def earns_gift(laying: Laying, options: DoubleSnapOptions) -> bool:
    """Rulebook, "Triple Snaps"."""
    return counted_snaps(laying, options) >= 3 or bool(long_dragons(laying, options))


def long_dragons(laying: Laying, options: DoubleSnapOptions) -> list[Dragon]:
    """The dragons on three or more tiles that a laying completes."""
    return [d for d in laying.completed(heads_only=options.heads_only) if len(d.tiles) >= 3]


def spoiled_dragons(dragons: Iterable[Dragon], options: DoubleSnapOptions) -> list[Dragon]:
    """Those that are closed but not complete, which this game forbids."""
    return [d for d in dragons if d.closed and not d.complete(heads_only=options.heads_only)]


@dataclass(frozen=True, kw_only=True, repr=False)
class DoubleSnapView(TableView):
    options: DoubleSnapOptions
    tiles_left: tuple[int, ...]
    """For each player, with the tile that is turned up."""

    @property
    def game(self) -> str:
        return DOUBLE_SNAP.name

    def placements(self, tile: Tile) -> Iterator[Placement]:
        return (laying.at for laying in self._layings(tile))

    def legal_moves(self) -> Sequence[TableMove]:
        layings = (laying for tile in self.hand for laying in self._layings(tile))
        moves = (TableMove.laying(each.at, to) for each in layings for to in self._receivers(each))
        return tuple(moves) or (PASS,)

    def _layings(self, tile: Tile) -> Iterator[Laying]:
        layings = (self.table.laying(LaidTile(tile, at)) for at in self.table.fits(tile))
        return (laying for laying in layings if not spoiled_dragons(laying.dragons, self.options))

    def _receivers(self, laying: Laying) -> Iterator[int | None]:
        yield None
        if self.tiles_left[self.seat] > 1 and earns_gift(laying, self.options):
            yield from (seat for seat in range(len(self.players)) if seat != self.seat)

    def _gains(self, laying: Laying, move: TableMove) -> Iterator[str]:
        if move.give_to is not None:
            yield f"give a tile to {self.players[move.give_to]}"
        if self.tiles_left[self.seat] == 1 + (move.give_to is not None):
            yield "win"
        elif goes_again(laying, self.options):
            yield "go again"


@dataclass(frozen=True, kw_only=True, repr=False)
class DoubleSnapState(TableState):
    options: DoubleSnapOptions
    stacks: tuple[Pile, ...]
    out: Pile
    """The tiles that the deal left over."""

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.stacks))

    def view(self, player: int) -> DoubleSnapView:
        hand = self.stacks[player][:1] if player == self.turn else ()
        others = self.stacks[:player] + self.stacks[player + 1 :]
        return DoubleSnapView(
            players=self.players,
            seat=player,
            table=self.table,
            hand=hand,
            unseen=by_name(self.stacks[player][len(hand) :], self.out, *others),
            options=self.options,
            tiles_left=self.scores,
            turn=self.turn,
        )

    def summary(self) -> dict[str, Any]:
        piles = {"stacks": [names(stack) for stack in self.stacks], "out": names(self.out)}
        return self._table_summary(heads_only=self.options.heads_only) | piles

    def _waiting(self) -> Iterable[Tile]:
        return chain(*self.stacks)

    def _finish(self) -> Outcome | None:
        """Rulebook, "Ending the Game". Ruling: the last tile may leave as a gift."""
        if all(self.stacks):
            return None
        return self._ended(OUT_OF_TILES, "the winner has no tiles left")

    def _leaders(self) -> tuple[int, ...]:
        """Ruling: in a blocked game the smallest stack wins."""
        return best_seats([-left for left in self.scores])

    def _after_pass(self) -> Self:
        """Ruling: the tile that does not fit goes under its stack."""
        stacks = list(self.stacks)
        top, rest = stacks[self.turn][:1], stacks[self.turn][1:]
        stacks[self.turn] = rest + top
        return self._passed(top, stacks=tuple(stacks))

    def _after_laying(self, laying: Laying, give_to: int | None) -> Self:
        self._check_dragons(laying)
        stacks = list(self.stacks)
        stacks[self.turn] = stacks[self.turn][1:]
        if give_to is not None:
            self._check_gift(laying, give_to)
            # Ruling: a gift goes under the receiver's stack.
            stacks[give_to] += stacks[self.turn][:1]
            stacks[self.turn] = stacks[self.turn][1:]
        again = goes_again(laying, self.options) and bool(stacks[self.turn])
        told = self._explain(laying, give_to, again=again)
        return self._laid(laying, told, again=again, stacks=tuple(stacks))

    def _check_dragons(self, laying: Laying) -> None:
        """Rulebook, "How to Play"; `heads_only` is its "Variation"."""
        for dragon in spoiled_dragons(laying.dragons, self.options):
            lacks = "tail" if dragon.heads else "head"
            reason = f"{laying.tile.name} would close {dragon_words(dragon)}, which has no {lacks}"
            raise IllegalMoveError(HEADLESS, reason)

    def _check_gift(self, laying: Laying, give_to: int) -> None:
        """Rulebook, "Triple Snaps"."""
        if not earns_gift(laying, self.options):
            snaps = "Snaps" if self.options.count_blank_snaps else "colored Snaps"
            reason = f"a gift takes three {snaps}, or a dragon completed on three tiles"
        elif len(self.stacks[self.turn]) == 1:
            reason = f"{self._name} has no tile left to give"
        elif give_to == self.turn:
            reason = f"{self._name} can give a tile only to another player"
        elif give_to not in range(len(self.players)):
            reason = f"there is no player {give_to}; they run from 0 to {len(self.players) - 1}"
        else:
            return
        raise IllegalMoveError(GIVE, reason)

    def _explain(self, laying: Laying, give_to: int | None, *, again: bool) -> Iterator[str]:
        for dragon in laying.completed(heads_only=self.options.heads_only):
            yield f"It completes {dragon_words(dragon)}."
        if give_to is not None:
            snaps = counted_snaps(laying, self.options)
            why = f"{snaps} Snaps at once" if snaps >= 3 else "A dragon on three or more tiles"
            yield f"{why}: {self._name} gives a tile to {self.players[give_to]}."
        if again:
            yield f"{'A tiger' if laying.tile.tiger else 'A double Snap'}: {self._name} goes again."


def _start(
    players: tuple[str, ...], setup: TableSetup, options: DoubleSnapOptions
) -> DoubleSnapState:
    """Rulebook, "Setup". Ruling: tiles that do not go round evenly stay out."""
    tiles = tiles_of(setup, at_least=len(players))
    size = len(tiles) // len(players)
    return DoubleSnapState(
        players=players,
        table=Table(),
        options=options,
        stacks=tuple(tiles[seat * size : (seat + 1) * size] for seat in range(len(players))),
        out=tiles[size * len(players) :],
    )


DOUBLE_SNAP = Game(
    name="double-snap",
    player_counts=range(2, 5),
    setup_type=TableSetup,
    options_type=DoubleSnapOptions,
    move_type=TableMove,
    start=_start,
    rules=(*PLACING_RULES, HEADLESS, GIVE),
    endings=(OUT_OF_TILES, BLOCKED),
)
