"""Counts that meet each layout in turn: by CP-SAT, or in plain Python for a small puzzle."""

from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.analysis.appearances import (
    Appearance,
    Appearances,
    NamingStoppedError,
    checked,
)
from tabletop.solver.dragon.counting.tasks import ClassCounts, Found
from tabletop.solver.dragon.search.small import SmallSearch, is_small
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up

_MOST_REMEMBERED = 2_000_000
"""Placements in the layouts that CP-SAT has given, which are kept to tell a repeat."""


def enumerate_small(puzzle: Puzzle, budget: Budget, found: Found | None) -> ClassCounts | None:
    """The whole count; or None, with nothing listed, if it is too much for plain Python."""
    if not is_small(puzzle) or budget.exhausted:
        return None
    search = SmallSearch(puzzle)
    every = list(search.layouts())
    budget.spend(search.work)
    if search.gave_up:
        return None
    appearances = Appearances(puzzle)
    layouts = {appearances.of(layout.placements): layout for layout in every}
    tally = ClassCounts(example=every[0] if every else None)
    for layout in layouts.values():
        tally.add(1, len(appearances.turns_of(layout.placements) & layouts.keys()))
        if found:
            found(checked(puzzle, layout))
    return tally


def enumerate_by_cpsat(
    puzzle: Puzzle, budget: Budget, found: Found | None
) -> tuple[ClassCounts, str]:
    """The tally, and why it is unfinished if it is."""
    with start_up:
        from tabletop.solver.dragon.model.engine import each_layout
    tally, phase, unclassed = ClassCounts(), budget.part(), False
    appearances = Appearances(puzzle, lambda: budget.exhausted)
    seen: set[Appearance] = set()
    class_sizes: dict[Appearance, int] = {}

    def note(layout: Layout) -> None:
        nonlocal unclassed
        picture = appearances.of(layout.placements)
        if picture in seen:
            return
        checked(puzzle, layout)
        if picture not in class_sizes:
            try:
                members = appearances.class_of(layout.placements)
            except NamingStoppedError:
                unclassed = True
                return
            class_sizes.update(dict.fromkeys(members, len(members)))
        seen.add(picture)
        tally.add(1, class_sizes[picture])
        tally.example = layout
        if found:
            found(layout)
        budget.report(f"{len(seen):,} layouts so far", best=tally.count)
        if len(class_sizes) * len(picture) > _MOST_REMEMBERED:
            phase.cancel()

    if each_layout(puzzle, phase, note) and not unclassed:
        return tally, ""
    too_many = "there are too many layouts for the cpsat engine; use the search engine"
    return tally, budget.why_unfinished if budget.exhausted else too_many
