"""One sled with all its cards: playing, drawing and reshuffling."""

from dataclasses import dataclass, replace

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.snow_tails.components.cards import Cards, difference, without
from tabletop.puzzles.snow_tails.rules.driving import Run
from tabletop.puzzles.snow_tails.rules.moves import (
    HAND_SIZE,
    Kept,
    Mat,
    Move,
    kept_after,
    kept_cards,
)


@dataclass(frozen=True, kw_only=True, slots=True)
class Sled:
    """`hand` and `used` are sorted; decks are top card first."""

    space: int | None
    """The course's number for it; None for a wreck."""
    mat: Mat = Mat()  # noqa: RUF009  (it is a tuple)
    dents: int = 0
    hand: Cards
    deck: Cards
    used: Cards = ()
    """Played or discarded, and not yet shuffled back."""
    kept: Kept = None
    first_deck: Cards
    given_decks: tuple[Cards, ...] = ()
    """The record's decks for the reshuffles still to come."""
    reshuffles: int = 0

    def moved(self, move: Move, run: Run) -> "Sled":
        """After a checked move, before it draws."""
        spent = move.cards + move.discard
        return replace(
            self,
            space=None if run.wrecked else run.end,
            mat=self.mat.after(move),
            dents=run.dents,
            hand=without(self.hand, spent),
            used=tuple(sorted(self.used + spent)),
            kept=kept_after(self.kept, move),
        )

    def refilled(self) -> "Sled":
        """With cards drawn until cards and dents are five."""
        wanted = HAND_SIZE - self.dents - len(self.hand)
        if wanted <= 0:
            return self
        if not self.deck:
            return self._reshuffled().refilled()
        hand = tuple(sorted(self.hand + self.deck[:wanted]))
        return replace(self, hand=hand, deck=self.deck[wanted:]).refilled()

    def _reshuffled(self) -> "Sled":
        """Rulebook, "Game Play", 3. Ruling: without a given deck, the first order comes again."""
        on_dogs = kept_cards(self.kept)
        deck = without(self.first_deck, self.hand + on_dogs)
        if self.given_decks:
            if fault := difference(self.given_decks[0], deck):
                reason = f"the deck given for reshuffle {self.reshuffles + 1} has {fault}"
                raise IllegalMoveError("sled.shuffle", reason)
            deck = self.given_decks[0]
        return replace(
            self,
            deck=deck,
            used=on_dogs,
            given_decks=self.given_decks[1:],
            reshuffles=self.reshuffles + 1,
        )
