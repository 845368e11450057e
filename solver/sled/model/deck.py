"""The deck in the CP-SAT model: a row of cards in known order, and which are still there."""

from collections.abc import Sequence
from itertools import pairwise

from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE
from tabletop.puzzles.snow_tails.rules.sled import Sled
from tabletop.solver.sled.model.variables import TARGETS, Amount, Counts, Flag, Turn


class DeckVariables:
    """The row is the deck as it stands, then the first deck's order for every reshuffle."""

    def __init__(self, starts: Sequence[tuple[Flag, Sled]]) -> None:
        """Each start's deck is an end of the longest, as it is for the slots of one deal."""
        self._first_deck = starts[0][1].first_deck
        self._row = max((sled.deck for _, sled in starts), key=len)
        self._present: Sequence[Amount] = [
            sum(chosen for chosen, sled in starts if len(self._row) - index <= len(sled.deck))
            for index in range(len(self._row))
        ]
        self._first_reshuffled = len(self._row)
        # A sled draws no more than it plays, once its hand is full. Until the deck could run
        # out, the model needs no reshuffle.
        self._sure_to_last = min(
            len(sled.deck) - max(0, HAND_SIZE - sled.dents - len(sled.hand)) for _, sled in starts
        )

    def draw(self, turn: Turn) -> Counts:
        """Take `turn.draws` cards from the top, and go on in a new deck if this one runs out."""
        model, on_dogs = turn.model, _cards_on_dogs(turn)
        self._sure_to_last -= len(TARGETS)
        taken = _take_from_top(turn, "card", self._present)
        drawn = _counts(self._row, taken)
        left: list[Amount] = [was - gone for was, gone in zip(self._present, taken, strict=True)]
        if self._sure_to_last < 0:
            held_out = {
                v: turn.before.hand[v] - turn.played[v] + drawn[v] + on_dogs[v] for v in VALUES
            }
            reshuffles = turn.flag("reshuffles")
            fresh = sled_shuffle(turn, reshuffles, self._first_deck, held_out)
            taken_fresh = _take_from_top(turn, "new_card", fresh)
            model.add(sum(left) == 0).only_enforce_if(reshuffles)
            model.add_bool_or(~reshuffles, *taken_fresh)
            drawn = _counts(self._row + self._first_deck, taken + taken_fresh)
            self._row = self._row[: self._first_reshuffled] + self._first_deck
            left += [0] * (len(self._row) - len(left))
            for index, (card, gone) in enumerate(zip(fresh, taken_fresh, strict=True)):
                left[self._first_reshuffled + index] += card - gone
            taken += taken_fresh
        model.add(sum(taken) == turn.draws)
        self._present = [turn.flag(f"card{index + 1}_stays") for index in range(len(left))]
        for stays, amount in zip(self._present, left, strict=True):
            model.add(stays == amount)
        return drawn


def sled_shuffle(
    turn: Turn, reshuffles: Flag, first_deck: Sequence[int], held_out: Counts
) -> list[Flag]:
    """A new deck is the first deck again, less the first occurrences of the cards held out."""
    model = turn.model
    fresh = [turn.flag(f"new_card{index + 1}_is_in") for index in range(len(first_deck))]
    for index, (value, is_in) in enumerate(zip(first_deck, fresh, strict=True)):
        earlier = first_deck[:index].count(value)
        model.add_implication(is_in, reshuffles)
        model.add(held_out[value] <= earlier).only_enforce_if(is_in)
        model.add(held_out[value] > earlier).only_enforce_if(~is_in, reshuffles)
    return fresh


def _cards_on_dogs(turn: Turn) -> Counts:
    """With `keep_dog_cards`, the top card on each dog stays out of a reshuffle."""
    kept: dict[int, Amount] = dict.fromkeys(VALUES, 0)
    for dog, covered in turn.after.covered.items():
        turn.model.add_max_equality(covered, [turn.before.covered[dog], *turn.put[dog].values()])
        for value, is_kept in turn.flags(f"{dog}_dog_keeps", VALUES).items():
            turn.model.add_min_equality(is_kept, [covered, turn.after.mat[dog][value]])
            kept[value] += is_kept
    return kept


def _take_from_top(turn: Turn, name: str, present: Sequence[Amount]) -> list[Flag]:
    """Which cards are taken: those present, down to the last one that is taken."""
    model = turn.model
    reached = [turn.flag(f"{name}{index + 1}_is_reached") for index in range(len(present))]
    taken = [turn.flag(f"{name}{index + 1}_is_drawn") for index in range(len(present))]
    for upper, lower in pairwise(reached):
        model.add_implication(lower, upper)
    for index, is_present in enumerate(present):
        model.add(taken[index] == is_present).only_enforce_if(reached[index])
        model.add_implication(taken[index], reached[index])
        model.add_bool_or(~reached[index], taken[index], *reached[index + 1 : index + 2])
    return taken


def _counts(row: Sequence[int], taken: Sequence[Flag]) -> Counts:
    pairs = list(zip(row, taken, strict=True))
    return {value: sum(gone for card, gone in pairs if card == value) for value in VALUES}
