"""What one driver sees, and the moves that follow from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, product
from random import Random
from typing import TYPE_CHECKING, NamedTuple, cast

from msgspec.structs import replace

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.game import View
from tabletop.puzzles.snow_tails.components.cards import FULL_DECK, Cards, holds, listed, without
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.driving import Run, full_paths
from tabletop.puzzles.snow_tails.rules.moves import Kept, Mat, Move
from tabletop.puzzles.snow_tails.rules.turn import (
    cards_to_discard,
    checked_turn,
    run_of,
    why_no_bonus,
)
from tabletop.puzzles.snow_tails.rules.wording import move_in_words
from tabletop.puzzles.words import counted

if TYPE_CHECKING:
    from tabletop.puzzles.snow_tails.rules.race import Race

GAME = "snow-tails"
LETTERS = "ABCDE"
"""Each seat's mark on the track."""


class RivalSled(NamedTuple):
    """What the whole table can see of another sled."""

    seat: int
    name: str
    space: int | None
    """None for a wreck. One that has finished keeps its space past the line."""
    mat: Mat | None = None
    """None when a position does not give it."""
    dents: int = 0
    cards: int | None = None
    """How many it holds; None when a position does not give that."""


class Round(NamedTuple):
    """How far the race has come, as in the fields of `Race`. Sleds are given by seat."""

    number: int = 2
    order: tuple[int, ...] = (0,)
    waiting: tuple[int, ...] = (0,)
    finishers: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True, repr=False)
class SledView(View[Move]):
    """One sled and the track around it. Spaces are the course's numbers; cards are sorted."""

    course: Course
    space: int | None
    """None for a wreck."""
    mat: Mat
    dents: int
    hand: Cards
    used: Cards = ()
    """Played or discarded, and not yet shuffled back."""
    kept: Kept = None
    """With `keep_dog_cards`, the top card on each dog, if it has one."""
    place: int = 1
    first_round: bool = False
    rivals: frozenset[int] = frozenset()
    """The spaces on which other sleds are in the way."""
    felled: frozenset[int] = frozenset()
    # The rest bears on no move's legality, so views that differ only there are equal.
    name: str = field(default="You", compare=False)
    seat: int = field(default=0, compare=False)
    others: tuple[RivalSled, ...] = field(default=(), compare=False)
    """Every other sled, in the order of their seats."""
    round: Round = field(default=Round(), compare=False)

    @property
    def lead_place(self) -> int:
        """The place of the first sled that is known. A time trial or a position may raise it."""
        ranking = self.round.finishers + self.round.order
        return self.place - (ranking.index(self.seat) if self.seat in ranking else 0)

    @property
    def game(self) -> str:
        return GAME

    @property
    def unseen(self) -> Cards:
        """The cards of the deck, whose order is hidden."""
        return without(FULL_DECK, self.hand + self.used)

    def sample_state(self, rng: Random) -> "Race":
        """A whole race that looks the same to this driver, with the hidden cards dealt by lot."""
        return cast("Race", super().sample_state(rng))

    def legal_moves(self) -> list[Move]:
        return [move for move, _ in self.options()]

    def describe(self, move: Move) -> str:
        return move_in_words(self.course, move, self.check(move))

    def options(self) -> Iterator[tuple[Move, Run]]:
        """Each legal move, with what would come of it."""
        if self.space is None or self.course.past_line(self.space):
            return
        for value in sorted(set(self.hand)):
            for left, right, brake in product((value, None), repeat=3):
                play = Move(left, right, brake)
                if play.cards and holds(self.hand, play.cards):
                    yield from self.options_with(play)

    def options_with(self, play: Move) -> Iterator[tuple[Move, Run]]:
        """Each legal move that plays the cards of `play`, which the hand must hold."""
        mat = self.mat.after(play)
        rest = without(self.hand, play.cards)
        runs = {}
        for path in full_paths(mat):
            run = run_of(self, path)
            runs[path[: run.steps], False] = run
            if not why_no_bonus(self, mat, run):
                runs[path, True] = run_of(self, path + "F" * self.place)
        for (path, bonus), run in runs.items():
            for discard in sorted(set(combinations(rest, cards_to_discard(len(rest), run)))):
                yield Move(play.left, play.right, play.brake, path, bonus, discard), run

    def check(self, move: Move) -> Run:
        """What comes of a move. Raises `IllegalMoveError` for the first rule that it breaks."""
        return checked_turn(self, move)

    def canonical(self, move: Move) -> Move:
        """A legal move with its path cut where the sled stopped, and its discards sorted."""
        try:
            steps = self.check(move).steps
        except IllegalMoveError:
            return move
        return replace(move, path=move.path.upper()[:steps], discard=tuple(sorted(move.discard)))

    def _in_brief(self) -> str:
        where = "wrecked" if self.space is None else f"at {self.course.spaces[self.space].label}"
        return f"{where}, {counted(self.dents, 'dent')}, hand {listed(self.hand)}"
