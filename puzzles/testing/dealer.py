"""What each game supplies so that tests, `game cases` and `game conform` reach its corners."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Generic, TypeVar

from tabletop.puzzles.game import MoveT, State
from tabletop.puzzles.records import Record
from tabletop.puzzles.testing.scope import Scope

T = TypeVar("T")


def some(items: Sequence[T], most: int, rng: Random) -> list[T]:
    """That many of the items at random, or all if there are fewer."""
    return rng.sample(items, min(most, len(items)))


class CaseDealer(ABC, Generic[MoveT]):
    """Deals and steers games. All chance comes from the generator that is passed in."""

    features: tuple[str, ...]
    """The notable things that can happen in a move, such as "tiger-doubles"."""
    set_ups: tuple[str, ...] = ()
    """Kinds of set-up that can be left out or asked for by name, such as "custom-courses"."""
    later: tuple[str, ...] = ()
    """The features and set-ups that the first release lacked. They come only when asked for."""
    needs: Mapping[str, tuple[str, ...]] = {}
    """For a feature, an ending or a rule: the names without any of which it cannot come up."""
    needs_one_of: Mapping[str, tuple[str, ...]] = {}
    """The same for those that can come up as long as one of the names is left."""
    move_fields: Mapping[str, str] = {}
    """For a field of a move: the rule with which it goes, when that rule is left out."""

    @abstractmethod
    def deal(self, rng: Random, scope: Scope) -> Record:
        """A legal record with no moves: varied players, set-up and options; often a short game."""

    @abstractmethod
    def steer(self, state: State[MoveT], rng: Random) -> MoveT:
        """A legal move, perhaps with a block, that leans toward the features and endings."""

    @abstractmethod
    def near_misses(self, state: State[MoveT], rng: Random) -> Sequence[MoveT]:
        """Well-formed moves close to legal ones, also once the game is over.

        Most are illegal, by every rule in turn; some are legal but not canonical.
        """

    @abstractmethod
    def features_of(self, before: State[MoveT], move: MoveT, after: State[MoveT]) -> Iterable[str]:
        """Which of `features` a legal move showed."""

    def carried(self, record: Record) -> Iterable[str]:
        """The `features` and `set_ups` that a program must know just to read this set-up."""
        return ()

    def spoil(self, record: Record, rng: Random) -> Record | None:
        """The record with a set-up that breaks a rule, in games that have such rules."""
        return None
