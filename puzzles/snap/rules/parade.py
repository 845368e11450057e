"""Dragon Parade: most complete dragons of one's own color, whoever finishes them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import Game, Outcome, Value
from tabletop.puzzles.snap.components.labels import COLOR_NAMES
from tabletop.puzzles.snap.components.tiles import Tile
from tabletop.puzzles.snap.rules.moves import ParadeSetup, TableMove, parse_colors, tiles_of
from tabletop.puzzles.snap.rules.table import Laying, table_with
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


class ParadeOptions(Value, frozen=True):
    """`heads_only`: a dragon needs no tail. `tie_to_completer`: who laid it breaks a tie."""

    heads_only: bool = False
    tie_to_completer: bool = False


@dataclass(frozen=True, kw_only=True, repr=False)
class ParadeView(TableView):
    options: ParadeOptions
    colors: tuple[str, ...]
    longest_completed: tuple[int, ...] = field(default=(), compare=False)
    """As in the state; empty when a position does not give it."""

    @property
    def game(self) -> str:
        return DRAGON_PARADE.name

    def _gains(self, laying: Laying, move: TableMove) -> Iterator[str]:
        for dragon in laying.completed(heads_only=self.options.heads_only):
            yield f"complete a {COLOR_NAMES[dragon.color]} dragon"
        if laying.tile.tiger and self.unseen:
            yield "go again"


@dataclass(frozen=True, kw_only=True, repr=False)
class ParadeState(TableState):
    options: ParadeOptions
    colors: tuple[str, ...]
    stack: Pile
    longest_completed: tuple[int, ...]
    """For each player, the length of the longest dragon of any color that they completed."""

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self._lengths()))

    def view(self, player: int) -> ParadeView:
        turned_up = int(player == self.turn)
        return ParadeView(
            players=self.players,
            seat=player,
            table=self.table,
            hand=self.stack[:turned_up],
            unseen=by_name(self.stack[turned_up:]),
            options=self.options,
            colors=self.colors,
            longest_completed=self.longest_completed,
            turn=self.turn,
        )

    def summary(self) -> dict[str, Any]:
        own = {"stack": names(self.stack), "colors": list(self.colors)}
        return self._table_summary(heads_only=self.options.heads_only) | own

    def _lengths(self) -> list[list[int]]:
        """The lengths of each player's complete dragons (rulebook, "Object" and "Note")."""
        dragons = self.table.complete_dragons(heads_only=self.options.heads_only)
        return [[d.length for d in dragons if d.color == color] for color in self.colors]

    def _waiting(self) -> Iterable[Tile]:
        return self.stack

    def _finish(self) -> Outcome | None:
        """Rulebook, "Ending the Game"."""
        return None if self.stack else self._ended(ALL_PLAYED, "every tile is played")

    def _ended(self, ending: str, reason: str) -> Outcome:
        if self._leaders() != best_seats(self.scores):
            reason += ", and the longest dragon breaks the tie"
            reason += " for the player who completed it" * self.options.tie_to_completer
        return super()._ended(ending, reason)

    def _leaders(self) -> tuple[int, ...]:
        """Rulebook, "Ending the Game". Ruling: a tie goes by the longest dragon's color."""
        if self.options.tie_to_completer:
            return best_seats(list(zip(self.scores, self.longest_completed, strict=True)))
        return best_seats([(len(own), max(own, default=0)) for own in self._lengths()])

    def _after_pass(self) -> Self:
        """Ruling: the tile that does not fit goes under the stack."""
        return self._passed(self.stack[:1], stack=self.stack[1:] + self.stack[:1])

    def _after_laying(self, laying: Laying, give_to: int | None) -> Self:
        """Rulebook, "How to Play" and "Tigers". Ruling: nobody has to help their own color."""
        refuse_gift(give_to)
        again = laying.tile.tiger and len(self.stack) > 1
        told = self._explain(laying, again=again)
        longest = list(self.longest_completed)
        for dragon in laying.completed(heads_only=self.options.heads_only):
            longest[self.turn] = max(longest[self.turn], dragon.length)
        changes = {"stack": self.stack[1:], "longest_completed": tuple(longest)}
        return self._laid(laying, told, again=again, **changes)

    def _explain(self, laying: Laying, *, again: bool) -> Iterator[str]:
        owners = dict(zip(self.colors, self.players, strict=True))
        for dragon in laying.completed(heads_only=self.options.heads_only):
            owner = owners.get(dragon.color, "nobody")
            yield f"It completes {dragon_words(dragon)}, which counts for {owner}."
        if again:
            yield f"A tiger: {self._name} goes again."


def _start(players: tuple[str, ...], setup: ParadeSetup, options: ParadeOptions) -> ParadeState:
    """Rulebook, "Setup"."""
    tiles = tiles_of(setup, at_least=1)
    try:
        if len(setup.colors) != len(players):
            raise InputError(f"{len(players)} players need a color each, not {len(setup.colors)}")
        colors = parse_colors(setup.colors)
    except InputError as error:
        raise InputError(error.cause, place="setup.colors") from None
    return ParadeState(
        players=players,
        table=table_with(tiles[0]),
        options=options,
        colors=colors,
        stack=tiles[1:],
        longest_completed=(0,) * len(players),
    )


DRAGON_PARADE = Game(
    name="dragon-parade",
    player_counts=range(2, 4),
    setup_type=ParadeSetup,
    options_type=ParadeOptions,
    move_type=TableMove,
    start=_start,
    rules=(*PLACING_RULES, GIVE),
    endings=(ALL_PLAYED, BLOCKED),
    later_options=("tie_to_completer",),
)
