"""One turn of the CP-SAT model, in the order of the rules: play, move, refill the hand."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tabletop.puzzles.snow_tails.components.cards import COPIES, VALUES
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS, Move
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.sled.model.deck import Amount, Counts, Deck
from tabletop.solver.sled.model.rides import Ride
from tabletop.solver.sled.plan import Step
from tabletop.solver.sled.tables.landings import GEAR_OF, GEARS, MATS

Flag = cp_model.IntVar
OneOf = dict[int, Flag]
"""A flag for each thing that might be, of which at most one is set."""


@dataclass(frozen=True)
class Moment:
    """The sled between two turns."""

    racing: Flag
    space: OneOf
    mat: Sequence[OneOf]
    """The value of the left dog, the right dog and the brake."""
    dents: cp_model.IntVar
    hand: Counts
    dogs_hold_cards: Sequence[Flag]
    """Empty unless the dogs keep their cards in a reshuffle."""


class Turn:
    """The variables and constraints of a turn. Once `racing` is 0, nothing changes."""

    def __init__(
        self,
        model: cp_model.CpModel,
        course: Course,
        before: Moment,
        rides: Sequence[Ride],
        deck: Deck,
    ) -> None:
        self._model, self._course = model, course
        self.racing = before.racing
        self._rides = {ride: model.new_bool_var("ride") for ride in rides}
        self._play_cards(before.hand)
        mat = self._set_mat(before.mat)
        space, racing = self._move(before.space, mat)
        self._take_dents(before.dents)
        holding = self._cover_dogs(before.dogs_hold_cards)
        hand = self._refill(before.hand, racing, self._cards_on_dogs(holding, mat), deck)
        self.after = Moment(racing, space, mat, self.dents, hand, holding)

    def _play_cards(self, hand: Counts) -> None:
        """One to three cards from the hand, of one value, at most one on each target."""
        model = self._model
        chosen = self._one_of(VALUES, self.racing)
        self._put = [{value: model.new_bool_var("put") for value in VALUES} for _ in range(3)]
        self._played: Counts = {}
        for value in VALUES:
            cards = [target[value] for target in self._put]
            model.add_max_equality(chosen[value], cards)
            self._played[value] = sum(cards)
            model.add(sum(cards) <= hand[value])
        self.cards = sum(self._played.values())

    def _set_mat(self, before: Sequence[OneOf]) -> list[OneOf]:
        mat = [self._one_of(VALUES) for _ in before]
        for old, put, new in zip(before, self._put, mat, strict=True):
            for value in VALUES:
                self._model.add_implication(put[value], new[value])
                self._model.add_bool_or(new[value], ~old[value], *put.values())
                self._model.add_bool_or(~new[value], old[value], put[value])
        self.left, self.right, self.brake = map(value_of, mat)
        return mat

    def _move(self, origin: OneOf, mat: Sequence[OneOf]) -> tuple[OneOf, Flag]:
        """One ride from the sled's space, in the gear that the mat gives."""
        model = self._model
        settings = self._one_of(range(len(MATS)))
        for target, values in enumerate(mat):
            for value, is_set in values.items():
                fitting = [settings[n] for n, each in enumerate(MATS) if each[target] == value]
                model.add_exactly_one(~is_set, *fitting)
        gears = self._rides_by(lambda ride: ride.gear)
        for gear, is_used in gears.items():
            model.add_bool_or(~is_used, *(settings[n] for n in settings if GEAR_OF[n] == gear))
        self.speed = sum(GEARS[gear][0] * is_used for gear, is_used in gears.items())

        leaving = self._rides_by(lambda ride: ride.space)
        for space, is_here in origin.items():
            model.add(is_here == leaving.get(space, 0))
        self.bonus = self._rides_by(lambda ride: ride.landing.bonus).get(1, model.new_constant(0))
        self.ends = self._rides_by(lambda ride: ride.landing.space)
        on_course = {space: ends for space, ends in self.ends.items() if space < self._course.line}
        return on_course, self._any_of(on_course.values())

    def _take_dents(self, before: cp_model.IntVar) -> None:
        """Dents stop at five, and a ride is open only to a sled that survives it."""
        model = self._model
        taken = value_of(self._rides_by(lambda ride: ride.landing.new_dents))
        self.dents = model.new_int_var(0, WRECKING_DENTS, "dents")
        model.add_min_equality(self.dents, [before + taken, WRECKING_DENTS])
        for most, applies in self._rides_by(lambda ride: ride.most_dents).items():
            model.add(before <= most).only_enforce_if(applies)

    def _cover_dogs(self, holding: Sequence[Flag]) -> list[Flag]:
        now = [self._model.new_bool_var("holds a card") for _ in holding]
        for held, put, holds in zip(holding, self._put, now, strict=False):
            self._model.add_max_equality(holds, [held, *put.values()])
        return now

    def _cards_on_dogs(self, holding: Sequence[Flag], mat: Sequence[OneOf]) -> Counts:
        kept: Counts = dict.fromkeys(VALUES, 0)
        for holds, dog in zip(holding, mat, strict=False):
            for value in VALUES:
                card = self._model.new_bool_var("kept")
                self._model.add_min_equality(card, [holds, dog[value]])
                kept[value] += card
        return kept

    def _refill(self, before: Counts, racing: Flag, on_dogs: Counts, deck: Deck) -> Counts:
        """Draw or discard until cards and dents are five. Past the line it no longer matters."""
        model = self._model
        self._discards = {value: model.new_int_var(0, COPIES, "discards") for value in VALUES}
        draws, wanted = model.new_bool_var("draws"), model.new_int_var(0, HAND_SIZE, "wanted")
        model.add(sum(self._discards.values()) == 0).only_enforce_if(draws)
        model.add(wanted == 0).only_enforce_if(~draws)
        model.add(sum(self._discards.values()) + wanted == 0).only_enforce_if(~racing)

        rest = {value: before[value] - self._played[value] for value in VALUES}
        drawn = deck.draw(wanted, {value: rest[value] + on_dogs[value] for value in VALUES})
        hand = {value: model.new_int_var(0, COPIES, "hand") for value in VALUES}
        for value in VALUES:
            model.add(hand[value] == rest[value] - self._discards[value] + drawn[value])
        model.add(sum(hand.values()) + self.dents == HAND_SIZE).only_enforce_if(racing)
        return dict(hand)

    def step(self, solver: cp_model.CpSolver) -> Step:
        left, right, brake = (solver.value(value_of(put)) or None for put in self._put)
        discard = tuple(v for v in VALUES for _ in range(solver.value(self._discards[v])))
        space = next(space for space, ends in self.ends.items() if solver.value(ends))
        return Step(Move(left, right, brake, discard=discard), space, solver.value(self.dents))

    def _one_of(self, choices: Iterable[int], if_set: Flag | None = None) -> OneOf:
        flags = {choice: self._model.new_bool_var("") for choice in choices}
        self._model.add_exactly_one(*flags.values(), *([] if if_set is None else [~if_set]))
        return flags

    def _any_of(self, exclusive: Iterable[Flag]) -> Flag:
        is_any = self._model.new_bool_var("")
        self._model.add_exactly_one(~is_any, *exclusive)
        return is_any

    def _rides_by(self, trait: Callable[[Ride], int]) -> OneOf:
        """For each value of a trait, whether the ride taken has it."""
        groups = defaultdict(list)
        for ride, is_taken in self._rides.items():
            groups[trait(ride)].append(is_taken)
        return {value: self._any_of(group) for value, group in groups.items()}


def value_of(flags: OneOf) -> Amount:
    return sum(value * is_set for value, is_set in flags.items())
