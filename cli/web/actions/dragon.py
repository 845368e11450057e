"""Solving a tile set, laying it tile by tile, hints, and why there is no layout."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tabletop.cli.web import limits
from tabletop.cli.web.actions.tiles import Drafted, bare_puzzle
from tabletop.cli.web.job import Job, verdict
from tabletop.cli.web.messages import Fields, Message, Upload
from tabletop.puzzles import InputError
from tabletop.puzzles.snap import (
    DraftSet,
    Join,
    Layout,
    Placement,
    Puzzle,
    Reading,
    check_layout,
    parse_layout,
)

if TYPE_CHECKING:
    from tabletop.solver.dragon import Cause

_REPAIRS_SHOWN = 8


class Table(Message, frozen=True):
    """A set, and some of its tiles where they lie."""

    draft: Drafted
    laid: tuple[Placement, ...] = ()

    def reading(self) -> Reading:
        try:
            return self.draft.draft().reading()
        except InputError as error:
            raise InputError(error.cause, settings=error.settings) from None

    def puzzle(self) -> Puzzle:
        """With the laid tiles given, beside those that the set itself gives."""
        puzzle = self.reading().puzzle
        pinned = {at.tile for at in puzzle.given}
        laid = (at for at in self.laid if at.tile not in pinned)
        return replace(puzzle, given=(*puzzle.given, *laid))


class Step(Table, frozen=True):
    first: int = 0


class Open(Table, frozen=True, kw_only=True):
    file: Upload


class Judgment(Table, frozen=True, kw_only=True):
    join: Join
    is_right: bool | None
    """None takes back what was said of it."""


def judge(request: Judgment) -> Fields:
    """It goes by the text of the join, since reading the whole set would hold up the new answer."""
    draft, join = request.draft.draft(), request.join
    both_ways = replace(bare_puzzle(draft), joins=(join, Join(join.second, join.first)))
    texts = _values(DraftSet.of(both_ways), "join")
    for key, is_right in (("join", True), ("forbid", False)):
        others = [text for text in _values(draft, key) if text not in texts]
        draft = draft.with_setting(key, others + texts[:1] * (request.is_right is is_right))
    return {"draft": draft}


def keep(request: Table) -> Fields:
    """Make the laid tiles givens of the set, so that solving again leaves them where they are."""
    givens = _values(DraftSet.of(request.puzzle()), "given")
    return {"draft": request.draft.draft().with_setting("given", givens)}


def _values(draft: DraftSet, key: str) -> list[str]:
    return [value for name, value in draft.settings if name == key]


def solve(request: Table, job: Job) -> Fields:
    import tabletop.solver.dragon as dragon

    puzzle = request.puzzle()
    result = dragon.solve(puzzle, job.settings(puzzle.to_svg))
    fields = verdict(result) | {"words": puzzle.in_words(), "right": puzzle.joins, "layout": None}
    if layout := result.answer:
        in_order = tuple(sorted(layout.placements, key=lambda at: (at.y, at.x)))
        layout = replace(layout, placements=in_order)
        fields |= {"layout": layout.to_json(), "svg": puzzle.to_svg(layout, annotated=True)}
    return fields | {"text": request.draft.draft().to_text()}


def step(request: Step) -> Fields:
    """The first so many of the laid tiles, and the last of them by itself."""
    puzzle = request.reading().puzzle
    layout = Layout(puzzle.width, puzzle.height, request.laid)
    replace(puzzle, given=request.laid)  # A puzzle refuses placements that make no sense.
    last = request.laid[: request.first][-1:]
    marks = dict.fromkeys(last, "+")
    return {
        "svg": puzzle.to_svg(layout, first=request.first, marks=marks, annotated=True),
        "tile": puzzle.tile_to_svg(last[0].tile, last[0].rotation) if last else None,
    }


def lay(request: Table) -> Fields:
    """The table as it lies, with the rules that it breaks and its first free cell."""
    puzzle = request.puzzle()
    layout = puzzle.given_layout
    faults = check_layout(puzzle, layout, partial=True)
    covered = {cell for at in layout.placements for cell in puzzle.lay(at).cells}
    cells = ((x, y) for y in range(puzzle.height) for x in range(puzzle.width))
    return {
        "svg": puzzle.to_svg(layout),
        "free": next((cell for cell in cells if cell not in covered), (0, 0)),
        "layout": layout.to_json(),
        "faults": [fault.reason for fault in faults],
    }


def open_layout(request: Open, _job: Job) -> Fields:
    file = request.file
    return parse_layout(file.content, request.reading().puzzle, source=file.name).to_json()


def hint(request: Table, job: Job) -> Fields:
    import tabletop.solver.dragon as dragon

    puzzle = request.puzzle()

    def draw(found: dragon.Hint) -> str:
        layout, marks = found.scene(puzzle)
        return puzzle.to_svg(layout, marks=marks)

    pinned = {at.tile for at in request.reading().pinned}
    result = dragon.hint(puzzle, job.settings(draw, limits.HINT_SECONDS), pinned=pinned)
    if (found := result.answer) is None:
        return verdict(result)
    at = found.placement
    return verdict(result) | {
        "words": found.in_words(),
        "svg": draw(found),
        "tile": puzzle.tile_to_svg(at.tile, at.rotation) if at else None,
        "remove": found.remove,
        "after": [each for each in found.layout.placements if each.tile not in pinned],
    }


def causes(request: Table, job: Job) -> Fields:
    """Why a set may have no layout; or, with one laid, why that may not be the real one."""
    from tabletop.solver.dragon import diagnose

    reading = request.reading()
    puzzle = reading.puzzle
    layout = Layout(puzzle.width, puzzle.height, request.laid) if request.laid else None
    return {"causes": [_cause(each) for each in diagnose(reading, job.settings(), layout=layout)]}


def _cause(cause: "Cause") -> Fields:
    return replace(cause, repairs=cause.repairs[:_REPAIRS_SHOWN]).to_json()
