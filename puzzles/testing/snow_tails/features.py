"""The notable things that a move can show, for measuring what sampled races cover."""

from collections.abc import Callable
from dataclasses import dataclass

from tabletop.puzzles.snow_tails.components.course import CourseObject
from tabletop.puzzles.snow_tails.rules.driving import Run, Stop
from tabletop.puzzles.snow_tails.rules.moves import WRECKING_DENTS, Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.sled import Sled

_LINK_OF_STEP = {"F": "forward", "L": "left", "R": "right"}


@dataclass(frozen=True)
class Turn:
    """A legal move, with the race before it and how the sled ran."""

    race: Race
    move: Move
    run: Run

    @property
    def sled(self) -> Sled:
        return self.race.sleds[self.race.waiting[0]]

    @property
    def is_home(self) -> bool:
        return self.race.course.past_line(self.run.end) > 0

    @property
    def limits(self) -> list[int]:
        steps = zip(self.run.trail, self.run.trail[1:], strict=False)
        crossed = (self.race.course.limit_between(*step) for step in steps)
        return [limit for limit in crossed if limit is not None]

    @property
    def has_excess_drift(self) -> bool:
        mat = self.sled.mat.after(self.move)
        return 0 < mat.speed < abs(mat.left - mat.right)

    @property
    def takes_a_corrected_link(self) -> bool:
        course = self.race.course
        if not isinstance(course.spec, CourseObject) or not course.spec.links:
            return False
        for number, step in zip(self.run.trail, self.move.path.upper(), strict=False):
            space = course.spaces[number]
            if space.section < len(course.lines):
                of_piece = course.spec.links.get(course.lines[space.section].split()[0], {})
                if _LINK_OF_STEP[step] in of_piece.get(space.id, {}):
                    return True
        return False

    def follows_a_wreck(self, players: tuple[int, ...]) -> bool:
        return any(self.race.sleds[player].space is None for player in players)


OF_A_TURN: dict[str, Callable[[Turn], object]] = {
    "three-cards": lambda turn: len(turn.move.cards) == 3,
    "stands-still": lambda turn: turn.run.speed == 0,
    "excess-drift": lambda turn: turn.has_excess_drift,
    "discard": lambda turn: turn.move.discard,
    "side-crash": lambda turn: turn.run.stop is Stop.SIDE,
    "collision": lambda turn: turn.run.stop is Stop.SLED,
    "collision-and-discard": lambda turn: turn.run.stop is Stop.SLED and turn.move.discard,
    "collision-past-the-line": lambda turn: turn.run.stop is Stop.SLED and turn.is_home,
    "sapling": lambda turn: turn.run.felled,
    "sapling-wrecks": lambda turn: turn.run.stop is Stop.LAST_DENT,
    "sapling-already-felled": lambda turn: turn.race.felled.intersection(turn.run.trail[1:]),
    "speeding": lambda turn: turn.run.speeding,
    "speeding-and-crash": lambda turn: turn.run.speeding and turn.run.stop and not turn.run.wrecked,
    "speeding-over-two-lines": lambda turn: (
        sum(turn.run.speed > limit for limit in turn.limits) > 1 and not turn.run.wrecked
    ),
    "bonus": lambda turn: turn.move.bonus,
    "bonus-crashes": lambda turn: turn.move.bonus and turn.run.stop,
    "bonus-speeding": lambda turn: turn.move.bonus and turn.run.speeding and not turn.run.wrecked,
    "bonus-after-a-sapling": lambda turn: turn.move.bonus and turn.run.felled,
    "bonus-behind-a-finisher": lambda turn: turn.move.bonus and turn.race.finishers,
    "bonus-after-a-wreck-this-round": lambda turn: (
        turn.move.bonus and turn.follows_a_wreck(turn.race.order)
    ),
    "bonus-after-an-earlier-wreck": lambda turn: (
        turn.move.bonus
        and turn.follows_a_wreck(tuple(set(range(len(turn.race.sleds))) - set(turn.race.order)))
    ),
    "wreck": lambda turn: turn.run.wrecked,
    "fifth-dent-past-the-line": lambda turn: turn.is_home and turn.run.dents == WRECKING_DENTS,
    "corrected-link": lambda turn: turn.takes_a_corrected_link,
}


def _reshuffled(before: Race, after: Race) -> list[Sled]:
    pairs = zip(before.sleds, after.sleds, strict=True)
    return [old for old, new in pairs if new.reshuffles > old.reshuffles]


def _empty_handed(before: Race, after: Race) -> list[Sled]:
    """The sleds that took a dent without moving."""
    assert after.last_run is not None
    dents = [sled.dents for sled in before.sleds]
    dents[before.waiting[0]] = after.last_run.dents
    return [sled for sled, old in zip(after.sleds, dents, strict=True) if sled.dents > old]


def _are_level(race: Race, players: tuple[int, ...]) -> bool:
    spaces = (race.sleds[player].space for player in players)
    rows = [race.course.standing(space)[:2] for space in spaces if space is not None]
    return len(set(rows)) < len(rows)


OF_THE_RACE: dict[str, Callable[[Race, Race], object]] = {
    "reshuffle": lambda *races: any(not sled.given_decks for sled in _reshuffled(*races)),
    "reshuffle-given": lambda *races: any(sled.given_decks for sled in _reshuffled(*races)),
    "reshuffle-keeps-dog-cards": lambda *races: any(sled.kept for sled in _reshuffled(*races)),
    "empty-hand": lambda *races: any(sled.hand for sled in _empty_handed(*races)),
    "empty-hand-wrecks": lambda *races: any(not sled.hand for sled in _empty_handed(*races)),
    "level-sleds": lambda old, new: new.round > old.round and _are_level(new, new.order),
    "level-at-the-finish": lambda old, new: _are_level(new, new.finishers[len(old.finishers) :]),
    "five-finishers": lambda old, new: len(old.finishers) < len(new.finishers) == 5,
}

NEEDS = {
    **{name: ("bonus",) for name in OF_A_TURN if name.startswith("bonus-")},
    "bonus-speeding": ("bonus", "speeding"),
    "bonus-after-a-sapling": ("bonus", "sapling"),
    "bonus-after-a-wreck-this-round": ("bonus", "wreck"),
    "bonus-after-an-earlier-wreck": ("bonus", "wreck"),
    "collision-and-discard": ("collision", "discard"),
    "collision-past-the-line": ("collision",),
    "sapling-wrecks": ("sapling", "wreck"),
    "sapling-already-felled": ("sapling",),
    "speeding-and-crash": ("speeding",),
    "speeding-over-two-lines": ("speeding", "custom-courses"),
    "reshuffle-keeps-dog-cards": ("keep_dog_cards",),
    "empty-hand": ("collision",),
    "empty-hand-wrecks": ("empty-hand",),
    "all-wrecked": ("wreck",),
    "corrected-link": ("links",),
    "sled.shuffle": ("reshuffle-given",),
    "sled.bonus": ("bonus",),
    "sled.discard": ("discard",),
}
_CRASHES = ("side-crash", "collision")
NEEDS_ONE_OF = {
    "speeding-and-crash": _CRASHES,
    "bonus-crashes": (*_CRASHES, "sapling-wrecks"),
    "reshuffle-keeps-dog-cards": ("reshuffle", "reshuffle-given"),
}
MOVE_FIELDS = {"bonus": "sled.bonus", "discard": "sled.discard"}
