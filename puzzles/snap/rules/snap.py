"""Snap: points for the dragons that a tile completes, and more beside a tiger."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple, Self

from tabletop.puzzles.game import Game, Outcome, Value
from tabletop.puzzles.snap.components.dragons import Dragon
from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.rules.moves import TableMove, TableSetup, tiles_of
from tabletop.puzzles.snap.rules.table import Laying, Table, table_with
from tabletop.puzzles.snap.rules.turns import (
    ALL_PLAYED,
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
    refuse_gift,
)

HAND_SIZE = 3


class SnapOptions(Value, frozen=True):
    """`draw_one`: there are no hands, and a turn plays the top tile."""

    draw_one: bool = False


class Award(NamedTuple):
    """A dragon that scores, and the tiger that doubles it, if one does."""

    dragon: Dragon
    tiger: str | None = None

    @property
    def points(self) -> int:
        return dragon_value(self.dragon) * (1 if self.tiger is None else 2)


def dragon_value(dragon: Dragon) -> int:
    """Rulebook, "Scoring Points"."""
    return 1 if dragon.length == 1 else 2 * dragon.length


def awards(table: Table, laying: Laying) -> list[Award]:
    """What a laying scores, on the table as it was before.

    Rulebook, "Completing Dragons" and "Tigers". Rulings: a tiger scores each dragon beside it
    once and at its plain value, and a second tiger does not double again.
    """
    if laying.tile.tiger:
        touched = names(laying.neighbors)
        return [Award(d) for d in table.complete_dragons() if not d.tiles.isdisjoint(touched)]
    return [Award(d, min(_tigers_by(d, table, laying), default=None)) for d in laying.completed()]


def points_for(table: Table, laying: Laying) -> int:
    return sum(award.points for award in awards(table, laying))


def _tigers_by(dragon: Dragon, table: Table, laying: Laying) -> Iterator[str]:
    yield from (tile.name for tile in laying.neighbors if tile.tiger)
    yield from (table.tiger_beside[name] for name in dragon.tiles if name in table.tiger_beside)


@dataclass(frozen=True, kw_only=True, repr=False)
class SnapView(TableView):
    options: SnapOptions
    hand_sizes: tuple[int, ...]
    stack_size: int
    """The tiles that are still face down in the stack."""
    points: tuple[int, ...] = field(default=(), compare=False)
    """Each player's score; empty when a position does not give it."""

    @property
    def game(self) -> str:
        return SNAP.name

    def _gains(self, laying: Laying, move: TableMove) -> Iterable[str]:
        points = points_for(self.table, laying)
        return [_points_words(points)] if points else []


@dataclass(frozen=True, kw_only=True, repr=False)
class SnapState(TableState):
    options: SnapOptions
    hands: tuple[Pile, ...]
    stack: Pile
    points: tuple[int, ...]

    @property
    def scores(self) -> tuple[int, ...]:
        return self.points

    def view(self, player: int) -> SnapView:
        turned_up = int(self.options.draw_one and player == self.turn)
        face_down = self.stack[turned_up:]
        return SnapView(
            players=self.players,
            seat=player,
            table=self.table,
            hand=self.hands[player] + self.stack[:turned_up],
            unseen=by_name(face_down, *self.hands[:player], *self.hands[player + 1 :]),
            options=self.options,
            hand_sizes=tuple(map(len, self.hands)),
            stack_size=len(face_down),
            points=self.points,
            turn=self.turn,
        )

    def summary(self) -> dict[str, Any]:
        piles = {"hands": [names(hand) for hand in self.hands], "stack": names(self.stack)}
        return self._table_summary() | piles

    def _waiting(self) -> Iterable[Tile]:
        return self.stack if self.options.draw_one else chain(*self.hands)

    def _finish(self) -> Outcome | None:
        """Rulebook, "Ending the Game"."""
        if self.stack or any(self.hands):
            return None
        return self._ended(ALL_PLAYED, "every tile is played")

    def _leaders(self) -> tuple[int, ...]:
        return best_seats(self.points)

    def _after_pass(self) -> Self:
        """Ruling: a pass draws nothing, and a tile that was turned up goes under the stack."""
        top = self.stack[:1] if self.options.draw_one else ()
        return self._passed(top, stack=self.stack[len(top) :] + top)

    def _after_laying(self, laying: Laying, give_to: int | None) -> Self:
        refuse_gift(give_to)
        hands, points = list(self.hands), list(self.points)
        if not self.options.draw_one:
            kept = tuple(tile for tile in hands[self.turn] if tile is not laying.tile)
            hands[self.turn] = kept + self.stack[:1]
        points[self.turn] += points_for(self.table, laying)
        changes = {"hands": tuple(hands), "stack": self.stack[1:], "points": tuple(points)}
        return self._laid(laying, self._explain(laying), again=False, **changes)

    def _explain(self, laying: Laying) -> Iterator[str]:
        how = "The tiger scores again" if laying.tile.tiger else "It completes"
        for award in awards(self.table, laying):
            value = _points_words(dragon_value(award.dragon))
            doubled = (
                f", doubled to {award.points} by the tiger {award.tiger}" if award.tiger else ""
            )
            yield f"{how} {dragon_words(award.dragon)}: {value}{doubled}."
        for dragon in laying.dragons:
            if dragon.closed and not dragon.complete():
                lacks = "tail" if dragon.heads else "head"
                yield f"It closes {dragon_words(dragon)}, which has no {lacks}: no points."


def _points_words(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"


def _start(players: tuple[str, ...], setup: TableSetup, options: SnapOptions) -> SnapState:
    """Rulebook, "Setup"; `draw_one` is its "Variations". Ruling: those piles are one stack."""
    size = 0 if options.draw_one else HAND_SIZE
    dealt = size * len(players)
    tiles = tiles_of(setup, at_least=dealt + 1)
    return SnapState(
        players=players,
        table=table_with(tiles[dealt]),
        options=options,
        hands=tuple(tiles[seat * size : (seat + 1) * size] for seat in range(len(players))),
        stack=tiles[dealt + 1 :],
        points=(0,) * len(players),
    )


SNAP = Game(
    name="snap",
    player_counts=range(2, 5),
    setup_type=TableSetup,
    options_type=SnapOptions,
    move_type=TableMove,
    start=_start,
    rules=(*PLACING_RULES, GIVE),
    endings=(ALL_PLAYED, BLOCKED),
)
