"""Choosing few givens that leave a puzzle one solution. Every step is capped by work, not time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.kinds import Look, kinds_of, look_of
from tabletop.solver.dragon.counting.few import distinct_layouts
from tabletop.solver.runtime.budget import Budget

Picture = tuple[Puzzle, Layout]

_WORK_PER_PROOF = 400_000
_WORK_FOR_CHOOSING = 1_000_000
_MOST_TRIED = 16
_RIVALS = 8
_MOST_UNPINNINGS = 40
_SHARE_TO_PIN_BLINDLY = 8


def pin_until_unique(pictures: Sequence[Picture], budget: Budget) -> Picture | None:
    """The picture that needs the fewest givens to have one solution, of as many as are tried.

    None if the budget ends first.
    """
    tried = []
    for puzzle, solution in pictures[:_MOST_TRIED]:
        pinned = _unpin_spare(_pin(puzzle, solution, budget), budget)
        if budget.exhausted:
            return None
        tried.append((pinned, solution))
        if not pinned.given or budget.work > _WORK_FOR_CHOOSING:
            break
    return min(tried, key=lambda picture: len(picture[0].given))


def _pin(puzzle: Puzzle, solution: Layout, budget: Budget) -> Puzzle:
    """Pin the tile that most other layouts have elsewhere, until there is no other."""
    while len(puzzle.given) < len(puzzle.tiles) and not budget.exhausted:
        budget.report(f"{len(puzzle.given)} tiles pinned")
        free = [at for at in solution.placements if at not in puzzle.given]
        rivals, complete = distinct_layouts(puzzle, budget, most=_RIVALS, work=_WORK_PER_PROOF)
        if len(rivals) > 1:
            seen = [set(_sights(puzzle, rival.placements)) for rival in rivals]
            agreeing = [sum(sight in s for s in seen) for sight in _sights(puzzle, free)]
            pins = [free[agreeing.index(min(agreeing))]]
        elif not (complete and rivals):
            # Too hard to tell. Tiles that lie together cut the search down the most.
            free.sort(key=lambda at: (at.y, at.x))
            pins = free[: 1 + len(free) // _SHARE_TO_PIN_BLINDLY]
        elif disguised := _disguised(puzzle):
            pins = [at for at in free if at.tile == disguised]
        else:
            break
        puzzle = replace(puzzle, given=(*puzzle.given, *pins))
    return puzzle


def _unpin_spare(puzzle: Puzzle, budget: Budget) -> Puzzle:
    """Later pins often make earlier ones needless."""
    for pin in puzzle.given[:_MOST_UNPINNINGS]:
        budget.report(f"unique with {len(puzzle.given)} tiles pinned; trying fewer")
        fewer = replace(puzzle, given=tuple(at for at in puzzle.given if at != pin))
        if not (budget.exhausted or _disguised(fewer)):
            layouts, complete = distinct_layouts(fewer, budget, most=2, work=_WORK_PER_PROOF)
            puzzle = fewer if complete and len(layouts) == 1 else puzzle
    return replace(puzzle, given=tuple(sorted(puzzle.given, key=lambda at: (at.y, at.x))))


def _sights(puzzle: Puzzle, placements: Iterable[Placement]) -> list[tuple[int, int, Look]]:
    return [
        (at.x, at.y, look_of(puzzle.tile_named[at.tile], at.rotation, with_segments=False))
        for at in placements
    ]


def _disguised(puzzle: Puzzle) -> str | None:
    """A free tile with the edges of another, or of itself turned, but a different picture.

    Swapping those makes no new layout by the edges, yet a player would see a second solution.
    """
    by_picture = kinds_of(replace(puzzle, whole_dragons=True))
    by_edges = kinds_of(puzzle)
    shapes = {(kind.tiles, len(kind.rotations)) for kind in by_picture}
    odd = (kind for kind in by_edges if (kind.tiles, len(kind.rotations)) not in shapes)
    return next((kind.tiles[0].name for kind in odd), None)
