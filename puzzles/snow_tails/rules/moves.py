"""A move as a record holds it, and the sled's mat that its cards change."""

from typing import NamedTuple

from tabletop.puzzles.game import Value
from tabletop.puzzles.snow_tails.components.cards import Cards

HAND_SIZE = 5
"""Cards and dents together."""
WRECKING_DENTS = 5
PLACES = range(1, 6)
SLOTS = range(1, 6)


class Move(Value, frozen=True):
    """One turn: the cards put on each dog and the brake, and how the sled is steered."""

    left: int | None = None
    right: int | None = None
    brake: int | None = None
    path: str = ""
    """A letter a step (F, L or R), without the bonus steps."""
    bonus: bool = False
    discard: Cards = ()

    @property
    def cards(self) -> Cards:
        return tuple(card for card in (self.left, self.right, self.brake) if card is not None)


Kept = tuple[int | None, int | None] | None
"""With `keep_dog_cards`, the top card on each dog, if it has one. Without it, None."""


def kept_after(kept: Kept, move: Move) -> Kept:
    return kept and (move.left or kept[0], move.right or kept[1])


def kept_cards(kept: Kept) -> Cards:
    """The cards that stay out of a reshuffle, sorted."""
    return tuple(sorted(card for card in kept or () if card is not None))


class Mat(NamedTuple):
    """The values of the two dogs and the brake."""

    left: int = 3
    right: int = 3
    brake: int = 3

    @property
    def speed(self) -> int:
        return max(0, self.left + self.right - self.brake)

    @property
    def drifts(self) -> int:
        """How many of a move's steps are drifts."""
        return min(abs(self.left - self.right), self.speed)

    @property
    def drift_step(self) -> str:
        return "L" if self.left > self.right else "R"

    def after(self, move: Move) -> "Mat":
        return Mat(move.left or self.left, move.right or self.right, move.brake or self.brake)
