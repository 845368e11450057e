"""The variables of the model: the sled between two turns, and the choices of a turn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from tabletop.puzzles.snow_tails.components.cards import COPIES, VALUES
from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS, Mat
from tabletop.puzzles.snow_tails.rules.sled import Sled
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.sled.model.rides import GEARS, MATS, Ride

K = TypeVar("K")

Flag = cp_model.IntVar
Amount = cp_model.LinearExpr | int
Counts = Mapping[int, Amount]
"""How many cards there are of each value."""

TARGETS = Mat._fields
DOGS = TARGETS[:2]


@dataclass(frozen=True)
class Moment:
    """The sled between two turns. A dictionary of flags has at most one that is set."""

    racing: Flag
    """Whether it is still short of the finish line."""
    space: Mapping[int, Flag]
    """Only the spaces before the line."""
    mat: Mapping[str, Mapping[int, Flag]]
    """The value of the left dog, the right dog and the brake."""
    dented: Sequence[Flag]
    """Whether it has at least 1, 2, 3, 4 and 5 dents."""
    hand: Counts
    covered: Mapping[str, Flag]
    """Whether a card lies on each dog. Empty unless those cards stay out of a reshuffle."""


def first_moment(model: cp_model.CpModel, starts: Sequence[tuple[Flag, Sled]]) -> Moment:
    """The sled of whichever start is chosen. They differ only in their space and their cards."""
    never, always = model.new_int_var(0, 0, "false"), model.new_int_var(1, 1, "true")
    fact = {False: never, True: always}
    sled = starts[0][1]
    return Moment(
        racing=always,
        space={each.space or 0: chosen for chosen, each in starts},
        mat={
            target: {value: fact[value == setting] for value in VALUES}
            for target, setting in sled.mat._asdict().items()
        },
        dented=[fact[sled.dents > count] for count in range(WRECKING_DENTS)],
        hand={v: sum(chosen * each.hand.count(v) for chosen, each in starts) for v in VALUES},
        covered={dog: fact[bool(card)] for dog, card in zip(DOGS, sled.kept or (), strict=False)},
    )


class Turn:
    """The variables of one turn, each named like `turn3.left=4`. The rules tie them together."""

    def __init__(
        self,
        model: cp_model.CpModel,
        course: Course,
        number: int,
        before: Moment,
        rides: list[Ride],
    ) -> None:
        self.model, self.number, self.before = model, number, before
        self.racing = before.racing
        self.put = {target: self.flags(f"card_on_{target}", VALUES) for target in TARGETS}
        self.played = {value: sum(put[value] for put in self.put.values()) for value in VALUES}
        self.setting = self.one_of("mat", MATS, lambda mat: "{}+{}-{}".format(*mat))
        self.gear = self.one_of("gear", GEARS, lambda gear: gear.name)
        self.bonus = self.flag("bonus")
        ends, damages = {ride.end for ride in rides}, {ride.damage for ride in rides}
        self.end = self.one_of("ends_on", sorted(ends), lambda end: course.spaces[end].label)
        self.damage = self.one_of(
            "new_dents", sorted(damages), lambda damage: "{}_on_at_most_{}".format(*damage)
        )
        self.discarded = {value: self.tally(f"discards_of_{value}", COPIES) for value in VALUES}
        self.discards = {value: sum(flags) for value, flags in self.discarded.items()}
        self.draws = self.count("draws", HAND_SIZE)
        self.after = Moment(
            racing=model.new_bool_var(f"turn{number + 1}.racing"),
            space={end: flag for end, flag in self.end.items() if end < course.line},
            mat={target: self.flags(target, VALUES) for target in TARGETS},
            dented=self.tally("dents", WRECKING_DENTS),
            hand={value: self.count(f"keeps_of_{value}", COPIES) for value in VALUES},
            covered={dog: self.flag(f"{dog}_dog_has_a_card") for dog in before.covered},
        )

    def flag(self, name: str) -> Flag:
        return self.model.new_bool_var(f"turn{self.number}.{name}")

    def count(self, name: str, most: int) -> cp_model.IntVar:
        return self.model.new_int_var(0, most, f"turn{self.number}.{name}")

    def tally(self, name: str, most: int) -> list[Flag]:
        """A number in the order encoding: whether it is at least 1, at least 2, and so on."""
        flags = [self.flag(f"{name}>={least}") for least in range(1, most + 1)]
        for lower, higher in pairwise(flags):
            self.model.add_implication(higher, lower)
        return flags

    def flags(
        self, name: str, keys: Iterable[K], spelled: Callable[[K], str] = str
    ) -> dict[K, Flag]:
        return {key: self.flag(f"{name}={spelled(key)}") for key in keys}

    def one_of(
        self, name: str, keys: Iterable[K], spelled: Callable[[K], str] = str
    ) -> dict[K, Flag]:
        """Flags of which one is set if the turn is played, and none if it is not."""
        flags = self.flags(name, keys, spelled)
        self.model.add_exactly_one(~self.racing, *flags.values())
        return flags


def value_of(flags: Mapping[int, Flag]) -> Amount:
    return sum(value * is_set for value, is_set in flags.items())
