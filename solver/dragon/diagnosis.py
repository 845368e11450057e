"""Why a set whose real tiles do fit has no layout as it was read, or has the wrong one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from tabletop.puzzles.snap.formats import frames
from tabletop.puzzles.snap.formats.reading import Reading
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle, cells_covered
from tabletop.solver.dragon.analysis.looseness import has_many_layouts
from tabletop.solver.dragon.edge_orders import rival_edge_orders, solvable_edge_order
from tabletop.solver.dragon.repairing.edits import Change
from tabletop.solver.dragon.repairing.repair import repair
from tabletop.solver.dragon.solving import solve_within
from tabletop.solver.result import ModelTooLargeError, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings

Kind = Literal[
    "given", "joins", "missing-tile", "extra-tile", "size", "typo", "edge-order", "loose"
]

_SECONDS_FOR_ORDERS = 6.0
_SECONDS_FOR_A_GUESS = 1.5
_SECONDS_FOR_RIVALS = 0.5
_MOST_TILES_FOR_RIVALS = 16
_TILES_IN_A_BOX = 36


@dataclass(frozen=True)
class Cause:
    """One thing that may be wrong with what was typed.

    | `kind` | what may be wrong |
    |---|---|
    | `given`, `joins` | a given tile; a known, forbidden or rim join |
    | `missing-tile`, `extra-tile` | the number of tiles; the real set would fill `size` |
    | `size`, `edge-order` | that setting; `settings` has the other value |
    | `typo` | an edge; `repairs` has the smallest changes found |
    | `loose` | nothing, but the set has so many layouts that a typo would not show |
    """

    kind: Kind
    solves: bool = False
    """Whether a layout was found with this put right."""
    settings: tuple[tuple[str, str], ...] = ()
    size: tuple[int, int] | None = None
    repairs: tuple[tuple[Change, ...], ...] = ()

    def to_json(self) -> dict[str, Any]:
        """Edges are counted from 1 here, as in files."""
        repairs = [
            [{"tile": c.tile, "edge": c.connection + 1, "was": c.was, "now": c.now} for c in each]
            for each in self.repairs
        ]
        details = {
            "settings": dict(self.settings),
            "size": list(self.size or ()),
            "repairs": repairs,
        }
        return {"kind": self.kind, "solves": self.solves} | {k: v for k, v in details.items() if v}


def diagnose(
    reading: Reading, settings: Settings | None = None, *, layout: Layout | None = None
) -> tuple[Cause, ...]:
    """The likely causes, likeliest first, of a reading that was proved to have no layout.

    With the `layout` of one that has, the reasons why the real tiles may not go that way. Each
    cause gets a short search, of about ten seconds in all and within the time limit.
    """
    given = settings or Settings()
    quiet = replace(given, verify=False, solver_log=None, solver_parameters=None, on_progress=None)
    budget = Budget(quiet)
    if layout is not None:
        return tuple(_doubts(reading, layout, budget))
    causes = [*_conditions(reading, budget), *_miscounts(reading), *_transposed(reading, budget)]
    typo, is_one_slip = _typo(reading.puzzle, budget)
    order = list(_other_order(reading, budget))
    # One mistyped edge is likelier than another order, but several at once are not.
    return (*causes, *([typo, *order] if is_one_slip else [*order, typo]))


def _solves(puzzle: Puzzle, budget: Budget) -> bool:
    part = budget.part(_SECONDS_FOR_A_GUESS)
    return not part.exhausted and solve_within(puzzle, part).status is Status.SOLVED


def _conditions(reading: Reading, budget: Budget) -> Iterator[Cause]:
    puzzle = reading.puzzle
    if len(puzzle.given) > len(reading.pinned):
        yield Cause("given", _solves(replace(puzzle, given=reading.pinned), budget))
    free = replace(puzzle, joins=(), rim=(), forbidden=())
    if free != puzzle and _solves(free, budget):
        yield Cause("joins", solves=True)


def _miscounts(reading: Reading) -> Iterator[Cause]:
    """A size that nothing stated is only the best fit for however many tiles were typed."""
    puzzle = reading.puzzle
    count, edges = len(puzzle.tiles), [tile.edges for tile in puzzle.tiles]
    if "size" not in reading.assumed or puzzle.width == puzzle.height:
        return
    if puzzle.sides == 4 and frames.framed_size(edges, puzzle.border or "0"):
        return
    framed = frames.nearly_framed_size(edges, puzzle.border or "0") if puzzle.sides == 4 else None
    kinds: tuple[tuple[Kind, int], ...] = (("missing-tile", count + 1), ("extra-tile", count - 1))
    for kind, meant in kinds:
        size = frames.squarest(max(1, meant * cells_covered(puzzle.tiles[:1])))
        is_usual = frames.is_square(meant) if puzzle.sides == 4 else meant == _TILES_IN_A_BOX
        if framed and framed[0] * framed[1] == meant:
            yield Cause(kind, size=framed)
        elif meant > 3 and (is_usual or (puzzle.height == 1 and kind == "missing-tile")):
            yield Cause(kind, size=size)


def _transposed(reading: Reading, budget: Budget) -> Iterator[Cause]:
    """Some headers give the rows first, which matters when tiles cannot turn or are pinned."""
    puzzle = reading.puzzle
    if puzzle.width != puzzle.height and not puzzle.rotate and not puzzle.given:
        size = puzzle.height, puzzle.width
        if _solves(replace(puzzle, width=size[0], height=size[1]), budget):
            yield Cause("size", True, (("size", f"{size[0]}x{size[1]}"),), size)


def _typo(puzzle: Puzzle, budget: Budget) -> tuple[Cause, bool]:
    """The cause, and whether one edit is enough."""
    part = budget.part(_SECONDS_FOR_A_GUESS)
    if part.exhausted:
        return Cause("typo"), False
    try:
        found = repair(puzzle, replace(budget.settings, time_limit=part.seconds_left))
    except ModelTooLargeError:
        return Cause("typo"), False
    best = found.answer
    if best is None or found.status is not Status.OPTIMAL:
        return Cause("typo"), False
    return Cause("typo", True, repairs=(best.changes, *best.others)), len(best.changes) == 1


def _other_order(reading: Reading, budget: Budget) -> Iterator[Cause]:
    puzzle = reading.puzzle
    is_open = puzzle.sides == 4 and "edge-order" in reading.assumed
    is_numbered = all(label.isdigit() for tile in puzzle.tiles for label in tile.edges)
    order = reading.edge_order or ("TRBL" if is_open and is_numbered else None)
    if order and (other := solvable_edge_order(puzzle, order, budget.part(_SECONDS_FOR_ORDERS))):
        yield Cause("edge-order", True, (("edge-order", other),))


def _doubts(reading: Reading, layout: Layout, budget: Budget) -> Iterator[Cause]:
    puzzle = reading.puzzle
    if len(puzzle.given) == puzzle.tiles_needed:
        return
    yield from _miscounts(reading)
    if reading.edge_order and "edge-order" in reading.assumed and puzzle.border is None:
        # A large set would not solve by chance in a wrong order, so it gets no search.
        seconds = _SECONDS_FOR_RIVALS * (len(puzzle.tiles) <= _MOST_TILES_FOR_RIVALS)
        for other in rival_edge_orders(puzzle, reading.edge_order, layout, budget.part(seconds)):
            yield Cause("edge-order", True, (("edge-order", other),))
    if has_many_layouts(puzzle):
        yield Cause("loose")
