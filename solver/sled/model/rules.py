"""The rules of a turn as constraints: a function for each rule, named after its id.

`sled.shuffle` is in `deck.py`. After the finish no card is played and nothing changes.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tabletop.puzzles.snow_tails.components.cards import VALUES
from tabletop.puzzles.snow_tails.rules.moves import HAND_SIZE, WRECKING_DENTS
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.sled.model.rides import Damage, Gear, Ride, gear_of
from tabletop.solver.sled.model.variables import TARGETS, Counts, Flag, Turn


def sled_slot(model: cp_model.CpModel, slots: Iterable[Flag]) -> None:
    """The sled starts from one of the open slots."""
    model.add_exactly_one(slots)


def sled_card(turn: Turn) -> None:
    """The hand holds the cards that are played. Each sets the value of its dog or brake."""
    model = turn.model
    for value in VALUES:
        model.add(turn.played[value] <= turn.before.hand[value])
    for target in TARGETS:
        old, put, new = turn.before.mat[target], turn.put[target], turn.after.mat[target]
        model.add_exactly_one(new.values())
        for value in VALUES:
            model.add_implication(put[value], new[value])
            model.add_bool_or(~new[value], old[value], put[value])


def sled_value(turn: Turn) -> None:
    """At least one card is played, and all have one value."""
    for value, is_played in turn.one_of("plays", VALUES).items():
        turn.model.add_max_equality(is_played, [put[value] for put in turn.put.values()])


def sled_path(turn: Turn, rides: Mapping[int, Sequence[Ride]]) -> None:
    """The mat gives a speed and a drift, and the sled takes one of the rides that they allow."""
    model = turn.model
    _speed_and_drift(turn)
    for space, is_here in turn.before.space.items():
        outcomes = _outcomes(rides[space])
        gears = {gear for gear, _ in outcomes}
        model.add_bool_or(~is_here, *(flag for gear, flag in turn.gear.items() if gear in gears))
        for gear in sorted(gears):
            unless = [~is_here, ~turn.gear[gear]]
            if gear.allows_bonus:
                _lands(turn, [*unless, turn.bonus], outcomes.get((gear, False), {}))
                _lands(turn, [*unless, ~turn.bonus], outcomes.get((gear, True), {}))
            else:
                _lands(turn, unless, outcomes[gear, False])
    model.add_exactly_one(~turn.after.racing, *turn.after.space.values())


def sled_bonus(turn: Turn, *, first_round: bool) -> None:
    """The bonus needs equal dogs, a sled that moves, and a round after the first.

    A sled that was stopped has no ride with the bonus.
    """
    balanced = [flag for gear, flag in turn.gear.items() if gear.allows_bonus and not first_round]
    turn.model.add_bool_or(~turn.bonus, *balanced)


def sled_discard(turn: Turn, drawn: Counts) -> None:
    """Draw or discard until cards and dents are five. Past the line, the hand is left as it is."""
    model, hand, racing = turn.model, turn.after.hand, turn.after.racing
    discards, is_drawing = sum(turn.discards.values()), turn.flag("is_drawing")
    model.add(discards == 0).only_enforce_if(is_drawing)
    model.add(turn.draws >= 1).only_enforce_if(is_drawing)
    model.add(turn.draws == 0).only_enforce_if(~is_drawing)
    model.add(discards + turn.draws == 0).only_enforce_if(~racing)
    for value in VALUES:
        spent = turn.played[value] + turn.discards[value]
        model.add(hand[value] == turn.before.hand[value] - spent + drawn[value])
    model.add(sum(hand.values()) + sum(turn.after.dented) == HAND_SIZE).only_enforce_if(racing)


def dents(turn: Turn) -> None:
    """Dents add up and stop at five. A sled takes no ride that would wreck it."""
    model, before, after = turn.model, turn.before.dented, turn.after.dented
    changes = [(flag, damage.new_dents) for damage, flag in turn.damage.items()]
    for count in range(WRECKING_DENTS):
        model.add_implication(before[count], after[count])
        for applies, new_dents in [(~turn.racing, 0), *changes]:
            if count < new_dents:
                model.add_implication(applies, after[count])
            else:
                model.add_bool_or(~applies, ~before[count - new_dents], after[count])
                model.add_bool_or(~applies, before[count - new_dents], ~after[count])
    for damage, is_taken in turn.damage.items():
        model.add_implication(is_taken, ~before[damage.most_before])


def _speed_and_drift(turn: Turn) -> None:
    model, settings = turn.model, turn.setting.items()
    for index, target in enumerate(TARGETS):
        for value, is_set in turn.after.mat[target].items():
            fitting = [flag for mat, flag in settings if mat[index] == value]
            model.add_bool_or(~turn.racing, ~is_set, *fitting)
            model.add_at_most_one(~is_set, *fitting)
    for gear, is_used in turn.gear.items():
        model.add_exactly_one(~is_used, *(flag for mat, flag in settings if gear_of(mat) == gear))


def _outcomes(rides: Iterable[Ride]) -> dict[tuple[Gear, bool], dict[Damage, list[int]]]:
    """By gear and bonus, and then by damage: the spaces on which the rides end."""
    outcomes: dict[tuple[Gear, bool], dict[Damage, list[int]]] = defaultdict(dict)
    for ride in rides:
        outcomes[ride.gear, ride.bonus].setdefault(ride.damage, []).append(ride.end)
    return outcomes


def _lands(
    turn: Turn, unless: Sequence[cp_model.LiteralT], ends: Mapping[Damage, list[int]]
) -> None:
    """A table constraint on the damage and the end, as clauses that need no new variable."""
    model = turn.model
    model.add_bool_or(*unless, *(turn.damage[damage] for damage in ends))
    for damage, spaces in ends.items():
        other_damage = [~turn.damage[damage]] if len(ends) > 1 else []
        model.add_bool_or(*unless, *other_damage, *(turn.end[space] for space in spaces))
