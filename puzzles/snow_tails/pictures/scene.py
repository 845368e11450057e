"""What a picture of a course shows, for the terminal and for SVG alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tabletop.puzzles.snow_tails.components.course import Course
from tabletop.puzzles.snow_tails.components.layout import ROWS_PAST_THE_LINE
from tabletop.puzzles.snow_tails.rules.moves import SLOTS, Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.view import LETTERS, SledView

RIVAL_COLOR = len(LETTERS)
_STEPS_IN_VIEW = 18


@dataclass(frozen=True)
class Marker:
    space: int
    text: str
    color: int
    is_sled: bool = False
    dented: bool = False


@dataclass(frozen=True)
class Trail:
    spaces: tuple[int, ...]
    color: int


@dataclass(frozen=True)
class Scene:
    """Later markers cover earlier ones. Colors are numbers: a player's seat, or `RIVAL_COLOR`."""

    course: Course
    sections: range
    markers: tuple[Marker, ...] = ()
    trails: tuple[Trail, ...] = ()
    felled: frozenset[int] = frozenset()
    labels: bool = False
    links: bool = False
    least_finish_rows: int = ROWS_PAST_THE_LINE

    @property
    def finish_rows(self) -> int:
        """How many rows past the line are worth drawing."""
        reached = (self.course.past_line(marker.space) for marker in self.markers)
        return max(self.least_finish_rows, *reached, 0)

    def shown_spaces(self) -> list[int]:
        rows = self.finish_rows
        return [
            number
            for number, space in enumerate(self.course.spaces)
            if space.section in self.sections and self.course.past_line(number) <= rows
        ]

    def has_sapling(self, space: int) -> bool:
        return self.course.spaces[space].sapling and space not in self.felled


def course_scene(course: Course, *, labels: bool = False, links: bool = False) -> Scene:
    """The empty track, with its slots numbered unless labels take their place."""
    slots = {} if labels else {slot: course.slot_space(slot) for slot in SLOTS}
    markers = (Marker(at, str(slot), RIVAL_COLOR) for slot, at in slots.items() if at is not None)
    return Scene(course, range(len(course.sections)), tuple(markers), labels=labels, links=links)


def race_scene(states: Sequence[Race]) -> Scene:
    """Each sled's way so far, with the end of each turn numbered."""
    last = states[-1]
    trails, markers = [], []
    for before, after in pairwise(states):
        player, run = before.waiting[0], after.last_run
        assert run is not None
        trails.append(Trail(run.trail, player))
        text = "x" if run.wrecked else str(before.round)
        markers.append(Marker(run.end, text, player, dented=run.new_dents > 0))
    if len(last.sleds) > 1 or not markers:
        markers += [
            Marker(sled.space, LETTERS[player], player, is_sled=True)
            for player, sled in enumerate(last.sleds)
            if sled.space is not None
        ]
    whole = range(len(last.course.sections))
    return Scene(last.course, whole, tuple(markers), tuple(trails), last.felled)


def view_scene(view: SledView, moves: Sequence[Move], *, every_sled: bool = False) -> Scene:
    """The stretch ahead of one sled, or of every sled, with the end of each of `moves` numbered."""
    course = view.course
    runs = list(enumerate(map(view.check, moves)))[::-1]
    colors = len(LETTERS) - 1
    trails = tuple(Trail(run.trail, 1 + rank % colors) for rank, run in runs)
    markers = [
        Marker(space, letter, RIVAL_COLOR, is_sled=True)
        for letter, space in rival_letters(view).items()
    ]
    if view.space is None:
        return Scene(course, range(len(course.sections)), tuple(markers), felled=view.felled)
    markers += [
        Marker(run.end, str(rank + 1), 1 + rank % colors, dented=run.new_dents > 0)
        for rank, run in runs
    ]
    markers.append(Marker(view.space, "@", 0, is_sled=True))
    stretches = [_stretch(course, at) for at in (view.space, *(view.rivals if every_sled else ()))]
    shown = range(min(each.start for each in stretches), max(each.stop for each in stretches))
    return Scene(course, shown, tuple(markers), trails, view.felled)


def rival_letters(view: SledView) -> dict[str, int]:
    """The space of each rival on the track, by its seat's letter, or else by a spare one."""
    seated = {LETTERS[each.seat]: each.space for each in view.others if each.space in view.rivals}
    spare = [letter for letter in LETTERS if letter not in (*seated, LETTERS[view.seat])]
    unknown = sorted(view.rivals.difference(seated.values()), reverse=True)
    every = seated | dict(zip(spare, unknown, strict=False))
    return {letter: space for letter, space in sorted(every.items()) if space is not None}


def _stretch(course: Course, space: int) -> range:
    seen = latest = {space}
    for _ in range(_STEPS_IN_VIEW):
        latest = {to for at in latest for to in course.spaces[at].ahead if to is not None}
        seen = seen | latest
    return range(course.spaces[space].section, course.spaces[max(seen)].section + 1)
