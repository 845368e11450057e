"""A course: pieces joined into one graph of numbered spaces."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.game import Value
from tabletop.puzzles.limits import check_limit
from tabletop.puzzles.pictures.drawable import Drawable
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal
from tabletop.puzzles.snow_tails.components.corrections import Corrections
from tabletop.puzzles.snow_tails.components.layout import CourseWarning, layout_warnings
from tabletop.puzzles.snow_tails.components.pieces import LANES, LINK_NAMES, Side, exit_lane
from tabletop.puzzles.snow_tails.components.sections import IDS_HINT, Section

if TYPE_CHECKING:
    import networkx as nx
    from rich.text import Text

    from tabletop.puzzles.snow_tails.rules.moves import Move
    from tabletop.puzzles.snow_tails.rules.view import SledView

TRACK_NOTE = "The built-in pieces and courses are a reconstruction, not checked against the box."
MAX_SPACES = 30_000
STEPS = "FLR"


class CourseObject(Value, frozen=True):
    """A course as JSON: its piece lines or a built-in name, its own pieces, corrected links."""

    course: str | tuple[str, ...]
    flag: str | None = None
    pieces: dict[str, Any] = {}  # noqa: RUF012  (msgspec copies an empty default)
    links: Corrections = {}  # noqa: RUF012


CourseSpec = str | tuple[str, ...] | CourseObject


@dataclass(frozen=True, slots=True)
class Space:
    section: int
    id: str
    lane: int
    level: int
    sapling: bool
    ahead: tuple[int | None, ...]
    """The number of the space that each of `STEPS` leads to; None for a crash."""

    @property
    def label(self) -> str:
        """Such as "3/4.2": the piece's index, then the space's id."""
        return f"{self.section}/{self.id}"


class Course(Drawable):
    """A track from start to finish. Make one with `load_course` or `parse_course`.

    Spaces are numbered in race order, so every step leads to a higher number.
    """

    def __init__(self, sections: Sequence[Section], flag: Side, spec: CourseSpec) -> None:
        _check_ends(sections)
        check_limit(sum(len(section.piece.spaces) for section in sections), MAX_SPACES, "spaces")
        self.sections = tuple(sections)
        self.flag = flag
        self.spec = spec
        """How a record names it."""
        self._numbers = {place: number for number, place in enumerate(self._open_spaces())}
        self.spaces = tuple(self._joined(*place) for place in self._numbers)
        self.line = sum(space.section < len(sections) - 1 for space in self.spaces)
        """The number of the first space past the finish line."""
        self._check_way_through()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Course) and self.spec == other.spec

    def __hash__(self) -> int:
        return hash((len(self.spaces), self.flag))

    def __repr__(self) -> str:
        return f"<Course {self.name}>"

    @property
    def name(self) -> str:
        """A built-in course's name, or "a course of 5 pieces"."""
        if isinstance(self.spec, str):
            return self.spec
        return f"a course of {len(self.sections)} pieces"

    @property
    def lines(self) -> tuple[str, ...]:
        """Each piece with its obstacles, as a course file has it."""
        return tuple(map(str, self.sections))

    @property
    def corrections(self) -> Corrections:
        """The corrected links: by piece, space and `forward`, `left` or `right`, where it leads."""
        return deepcopy(self.spec.links) if isinstance(self.spec, CourseObject) else {}

    @cached_property
    def warnings(self) -> tuple[CourseWarning, ...]:
        """Why it could not be laid on a table from one box. It can be raced all the same."""
        return tuple(layout_warnings(self.sections))

    def to_json(self) -> dict[str, Any]:
        """Its lines, flag, slots and warnings, and where each step leads before the finish line."""

        def label(space: int | None) -> str | None:
            return None if space is None else self.spaces[space].label

        return {
            "course": list(self.lines),
            "flag": self.flag,
            **({"links": self.corrections} if self.corrections else {}),
            "slots": [label(self.slot_space(slot + 1)) for slot in range(LANES)],
            "spaces": {
                space.label: dict(zip(LINK_NAMES, map(label, space.ahead), strict=True))
                | ({"sapling": True} if space.sapling else {})
                for space in self.spaces[: self.line]
            },
            "warnings": [str(warning) for warning in self.warnings],
        }

    def to_svg(
        self,
        *,
        labels: bool = False,
        links: bool = False,
        data_spaces: bool = False,
        view: "SledView | None" = None,
        moves: Sequence["Move"] = (),
    ) -> str:
        """The track as SVG text; with a `view`, the stretch ahead of that sled, and its `moves`.

        `labels` writes each space's id, and `links` adds an arrow for each drift. `data_spaces`
        gives each space a shape whose `data-space` attribute is its label.
        """
        from tabletop.puzzles.snow_tails.pictures import display

        if view is None:
            return display.course_drawing(self, labels, links, data_spaces).to_text()
        return display.view_drawing(view, moves, labels, links, data_spaces).to_text()

    def to_terminal(
        self,
        terminal: Terminal = ANY_TERMINAL,
        *,
        labels: bool = False,
        links: bool = False,
        view: "SledView | None" = None,
        moves: Sequence["Move"] = (),
    ) -> "Text":
        """As `to_svg`, for a terminal. `links` adds a table of each bend's links."""
        from tabletop.puzzles.snow_tails.pictures import display

        if view is None:
            return display.course_picture(self, labels, links, terminal=terminal)
        return display.view_picture(view, moves, labels, links, terminal=terminal)

    def space_named(self, label: str) -> int:
        """The number of the space with a label such as "3/4.2"."""
        section, _, space_id = "".join(label.split()).partition("/")
        indexes = {str(index): index for index in range(len(self.sections))}
        if section not in indexes or not space_id:
            last = len(self.sections) - 1
            raise InputError(
                f"{quoted(label)} is not a space: expected a piece from 0 to {last} "
                "and an id, such as 1/2.0"
            )
        if (indexes[section], space_id) not in self._numbers:
            name = self.sections[indexes[section]].name
            cause = f"piece {section} ({name}) has no open space {quoted(space_id)}"
            raise InputError(f"{cause}; {IDS_HINT}")
        return self._numbers[indexes[section], space_id]

    def slot_space(self, slot: int) -> int | None:
        """Where a slot from 1 to 5 is; None if it is blocked."""
        return self._entry(0, slot - 1 if self._insides[0] == "left" else LANES - slot)

    def past_line(self, space: int) -> int:
        """How far a space is past the finish line: 1 for the first row, 0 before it."""
        return self.spaces[space].level + 1 if space >= self.line else 0

    def standing(self, space: int) -> tuple[int, int, int]:
        """A key that is higher for the sled that is ahead."""
        at = self.spaces[space]
        return at.section, at.level, -at.lane if self._insides[at.section] == "left" else at.lane

    def limit_between(self, space: int, following: int) -> int | None:
        """The limit on the line that a step crosses, if it crosses one."""
        section = self.spaces[following].section
        return None if section == self.spaces[space].section else self.sections[section].piece.limit

    @cached_property
    def steps_to_go(self) -> tuple[int | None, ...]:
        """For each space, the fewest steps over the finish line; None in a dead end."""
        steps: list[int | None] = [0] * len(self.spaces)
        for number in reversed(range(self.line)):
            onward = [steps[ahead] for ahead in self.spaces[number].ahead if ahead is not None]
            steps[number] = min((count + 1 for count in onward if count is not None), default=None)
        return tuple(steps)

    def graph(self) -> "nx.MultiDiGraph[str]":
        """The track for networkx: a node for each space's label, an edge keyed F, L or R."""
        import networkx as nx

        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        for space in self.spaces:
            graph.add_node(space.label, lane=space.lane, level=space.level, sapling=space.sapling)
            for step, ahead in zip(STEPS, space.ahead, strict=True):
                if ahead is not None:
                    graph.add_edge(space.label, self.spaces[ahead].label, step)
        return graph

    @cached_property
    def _insides(self) -> list[Side]:
        """For each section, the side that leads among level sleds."""
        sides = [self.flag]
        for section in reversed(self.sections):
            sides.append(section.piece.bend or sides[-1])
        return sides[:0:-1]

    def _open_spaces(self) -> Iterator[tuple[int, str]]:
        for index, section in enumerate(self.sections):
            spaces = section.piece.spaces
            for space_id in sorted(spaces, key=lambda key: (spaces[key].level, spaces[key].lane)):
                if space_id not in section.blocked:
                    yield index, space_id

    def _entry(self, section: int, lane: int) -> int | None:
        return self._numbers.get((section, self.sections[section].piece.entry[lane] or ""))

    def _joined(self, index: int, space_id: str) -> Space:
        def follow(link: str | None) -> int | None:
            if link is None:
                return None
            lane = exit_lane(link)
            return (
                self._numbers.get((index, link)) if lane is None else self._entry(index + 1, lane)
            )

        section = self.sections[index]
        space = section.piece.spaces[space_id]
        sapling = space.sapling or space_id in section.saplings
        ahead = tuple(map(follow, space.links))
        return Space(index, space_id, space.lane, space.level, sapling, ahead)

    def _check_way_through(self) -> None:
        reached = {slot for lane in range(LANES) if (slot := self._entry(0, lane)) is not None}
        if not reached:
            raise InputError("there is no way through: every slot of the start is blocked")
        for number, space in enumerate(self.spaces):
            if number in reached:
                reached.update(ahead for ahead in space.ahead if ahead is not None)
        if max(reached) < self.line:
            last = self.spaces[max(reached)]
            where = f"space {last.label} ({self.sections[last.section].name})"
            raise InputError(f"there is no way through: no sled gets past {where}")


def _check_ends(sections: Sequence[Section]) -> None:
    names = [section.name for section in sections]
    if names[:1] == ["start"] and "finish" in names and names[-1] != "finish":
        raise InputError(f"only plain straights may follow the `finish`, not {sections[-1]}")
    if names[:1] != ["start"] or names[-1:] != ["finish"]:
        raise InputError("a course begins with the piece `start` and ends with `finish`")
    for index, name in enumerate(names[1:-1], 1):
        if name in ("start", "finish"):
            raise InputError(f"a course has one `{name}`, but piece {index} is another")
    for end in (sections[0], sections[-1]):
        if end.saplings or any(space.sapling for space in end.piece.spaces.values()):
            raise InputError(f"no sapling can stand on the `{end.name}`")
