"""What in a set looks like a slip of the hand."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from tabletop.puzzles.errors import quoted
from tabletop.puzzles.snap.components.tiles import BLANK, color_of, is_signed
from tabletop.puzzles.snap.rules.puzzle import Puzzle

_MOST_OF_A_KIND = 6
_MARK_OF_A_HALF = re.compile(r"^[+-]|['*]$|(?<=.)[_/.-]?(head|tail|top|bottom)$", re.IGNORECASE)


def likely_typos(puzzle: Puzzle) -> list[str]:
    """Labels that occur once, lack a sign that they have elsewhere, or have nothing to meet."""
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
        _unsigned_halves(puzzle, counts),
        _blanks_by_another_name(puzzle),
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


def _unsigned_halves(puzzle: Puzzle, counts: Counter[str]) -> Iterator[str]:
    """`+R` and `-R`, or `cat_head` and `cat_tail`, were surely meant to meet."""
    first_with_stem: dict[str, str] = {}
    for label in counts:
        if stem := _MARK_OF_A_HALF.sub("", label):
            other = first_with_stem.setdefault(stem, label)
            if other != label and puzzle.mate(label) == label and not stem.isdigit():
                yield (
                    f"The labels {quoted(other)} and {quoted(label)} do not meet; if they should, "
                    f"write {quoted(stem + '+')} and {quoted(stem + '-')}."
                )


def _blanks_by_another_name(puzzle: Puzzle) -> Iterator[str]:
    shown = {color_of(label) for tile in puzzle.tiles for label in tile.edges}
    for label in ("_", "·", "-"):
        if {label, BLANK} <= shown:
            yield f"The label {quoted(label)} does not meet a blank or a tiger; a blank is '.'."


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
