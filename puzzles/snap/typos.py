"""What in a set looks like a slip of the hand."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from tabletop.puzzles.errors import quoted
from tabletop.puzzles.snap.puzzle import Puzzle
from tabletop.puzzles.snap.tiles import is_signed

_MOST_OF_A_KIND = 6


def likely_typos(puzzle: Puzzle) -> list[str]:
    """Labels that occur once, lack a sign that they have elsewhere, or cannot pair up."""
    counts = Counter(label for tile in puzzle.tiles for label in tile.edges)
    first_use: dict[str, str] = {}
    for tile in puzzle.tiles:
        for connection, label in enumerate(tile.edges, 1):
            first_use.setdefault(label, f"tile {tile.name}, edge {connection}")
    warnings: list[str] = []
    for kind in (
        _lone_labels(puzzle, counts, first_use),
        _missing_signs(puzzle, counts, first_use),
        _unpaired_labels(puzzle, counts),
    ):
        warnings += islice(kind, _MOST_OF_A_KIND)
        if more := sum(1 for _ in kind):
            warnings.append(f"The same goes for {more} more.")
    return warnings


def _lone_labels(puzzle: Puzzle, counts: Counter[str], first_use: dict[str, str]) -> Iterator[str]:
    for label in counts:
        if sum(counts[c] for c in {label, puzzle.mate(label)}) == 1:
            yield f"The label {quoted(label)} occurs only once ({first_use[label]}): a likely typo."


def _missing_signs(
    puzzle: Puzzle, counts: Counter[str], first_use: dict[str, str]
) -> Iterator[str]:
    for label in counts:
        signed = [c for c in (label + "+", label + "-") if c in counts]
        if signed and not is_signed(label) and label != puzzle.border:
            yield (
                f"The label {quoted(label)} is used both without a sign ({first_use[label]}) and "
                f"with one ({first_use[signed[0]]}); the two never match."
            )


def _unpaired_labels(puzzle: Puzzle, counts: Counter[str]) -> Iterator[str]:
    """Without a border the rim can take any label that is left over."""
    if puzzle.border is None:
        return
    rim = 2 * (puzzle.width + puzzle.height)
    inner = counts.copy()
    inner[puzzle.border] -= rim
    if inner[puzzle.border] < 0:
        shown = counts[puzzle.border]
        yield f"The rim has {rim} edges, but only {shown} show the border {quoted(puzzle.border)}."
    for label, count in inner.items():
        mate = puzzle.mate(label)
        if mate == label and count > 0 and count % 2 and counts[label] > 1:
            yield (
                f"The label {quoted(label)} occurs {counts[label]} times, so one has nothing to "
                "meet: a likely typo."
            )
        elif count > inner[mate] >= 0 and count + inner[mate] > 1:
            yield (
                f"The label {quoted(label)} occurs {count} times off the rim and its match "
                f"{inner[mate]}, so they cannot pair up: a likely typo."
            )
