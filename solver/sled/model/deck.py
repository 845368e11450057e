"""The deck in the CP-SAT model: a row of cards in known order, and which are still there."""

from collections.abc import Sequence
from itertools import pairwise

from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE
from tabletop.puzzles.snow_tails.rules.sled import Sled
from tabletop.solver.runtime.cpsat import cp_model

Amount = cp_model.LinearExpr | int
Counts = dict[int, Amount]
"""How many cards there are of each value."""

_MOST_PLAYED_A_TURN = 3


class Deck:
    """The row is the deck as it stands, then the first deck's order for every reshuffle."""

    def __init__(
        self, model: cp_model.CpModel, starts: Sequence[tuple[cp_model.IntVar, Sled]]
    ) -> None:
        """Each start's deck is an end of the longest, as it is for the slots of one deal."""
        self._model = model
        self._first_deck = starts[0][1].first_deck
        self._row = max((sled.deck for _, sled in starts), key=len)
        self._present: list[Amount] = [
            sum(chosen for chosen, sled in starts if len(self._row) - index <= len(sled.deck))
            for index in range(len(self._row))
        ]
        self._first_reshuffled = len(self._row)
        # A sled draws no more than it plays, once its hand is full. Until the deck could run
        # out, the model needs no reshuffle.
        self._sure_to_last = min(
            len(sled.deck) - max(0, HAND_SIZE - sled.dents - len(sled.hand)) for _, sled in starts
        )

    def draw(self, wanted: cp_model.IntVar, held_out: Counts) -> Counts:
        """Draw `wanted` cards. A reshuffle leaves out `held_out` and the old deck's last cards."""
        self._sure_to_last -= _MOST_PLAYED_A_TURN
        taken = self._take_from_top(self._present)
        drawn = _counts(self._row, taken)
        left: list[Amount] = [
            present - gone for present, gone in zip(self._present, taken, strict=True)
        ]
        if self._sure_to_last >= 0:
            self._model.add(sum(taken) == wanted)
            self._present = self._named(left)
            return drawn

        reshuffles = self._model.new_bool_var("reshuffles")
        fresh = self._new_deck(reshuffles, {v: held_out[v] + drawn[v] for v in VALUES})
        taken_fresh = self._take_from_top(fresh)
        self._model.add(sum(taken) + sum(taken_fresh) == wanted)
        self._model.add(sum(left) == 0).only_enforce_if(reshuffles)
        self._model.add(sum(taken_fresh) >= 1).only_enforce_if(reshuffles)

        self._row = self._row[: self._first_reshuffled] + self._first_deck
        left += [0] * (len(self._row) - len(left))
        for index, (card, gone) in enumerate(zip(fresh, taken_fresh, strict=True)):
            left[self._first_reshuffled + index] += card - gone
        self._present = self._named(left)
        drawn_fresh = _counts(self._first_deck, taken_fresh)
        return {value: drawn[value] + drawn_fresh[value] for value in VALUES}

    def _take_from_top(self, present: Sequence[Amount]) -> list[cp_model.IntVar]:
        """Which cards are taken: those present, down to some depth."""
        model = self._model
        reached = [model.new_bool_var("reached") for _ in present]
        taken = [model.new_bool_var("taken") for _ in present]
        for upper, lower in pairwise(reached):
            model.add_implication(lower, upper)
        for is_present, is_reached, is_taken in zip(present, reached, taken, strict=True):
            model.add(is_taken == is_present).only_enforce_if(is_reached)
            model.add_implication(is_taken, is_reached)
        return taken

    def _new_deck(self, reshuffles: cp_model.IntVar, held_out: Counts) -> list[cp_model.IntVar]:
        """The first deck again, less the first occurrences of the cards held out."""
        model = self._model
        fresh = [model.new_bool_var("fresh") for _ in self._first_deck]
        for index, (value, is_in) in enumerate(zip(self._first_deck, fresh, strict=True)):
            earlier = self._first_deck[:index].count(value)
            model.add_implication(is_in, reshuffles)
            model.add(held_out[value] <= earlier).only_enforce_if(is_in)
            model.add(held_out[value] > earlier).only_enforce_if(~is_in, reshuffles)
        return fresh

    def _named(self, amounts: Sequence[Amount]) -> list[Amount]:
        present = [self._model.new_bool_var("present") for _ in amounts]
        for variable, amount in zip(present, amounts, strict=True):
            self._model.add(variable == amount)
        return list(present)


def _counts(row: Sequence[int], taken: Sequence[cp_model.IntVar]) -> Counts:
    pairs = list(zip(row, taken, strict=True))
    return {value: sum(gone for card, gone in pairs if card == value) for value in VALUES}
