"""Roughly how many layouts a set has, from its labels alone and without any search."""

import math
from collections import Counter

from tabletop.puzzles.snap.components.tiles import Face
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.analysis.kinds import kinds_of

_MANY = 10_000
_LEAST_CHANCE = 1e-9


def has_many_layouts(puzzle: Puzzle) -> bool:
    """Whether a solvable set is so loose that any one layout is one of many."""
    return log_expected_layouts(puzzle) > math.log(_MANY)


def log_expected_layouts(puzzle: Puzzle) -> float:
    """The log of the ways to lay the free tiles, times the chance that every edge matches.

    Edges are taken as independent, which errs on the low side when there is a border.
    """
    return _log_arrangements(puzzle) + _log_chance(puzzle) + _log_chance_of_named_edges(puzzle)


def _share_laid(puzzle: Puzzle) -> float:
    """The share of the free tiles that a layout uses, which is 1 unless some are spare."""
    given = len(puzzle.given)
    return max(0, puzzle.tiles_needed - given) / max(1, len(puzzle.tiles) - given)


def _log_arrangements(puzzle: Puzzle) -> float:
    free = len(puzzle.tiles) - len(puzzle.given)
    ways = math.lgamma(free + 1) - math.lgamma(len(puzzle.tiles) - puzzle.tiles_needed + 1)
    for kind in kinds_of(puzzle):
        # A domino's place settles whether it lies or stands.
        turns = sum(puzzle.sides == 4 or turn % 180 == 0 for turn in kind.rotations)
        laid = len(kind.tiles) * _share_laid(puzzle)
        ways += laid * math.log(turns) - math.lgamma(laid + 1)
    if puzzle.sides == 6 and puzzle.rotate:
        # Scattered givens soon leave the dominoes little choice of outline.
        ways += _log_tilings(puzzle.width, puzzle.height) * (free / len(puzzle.tiles)) ** 4
    return ways


def _log_tilings(width: int, height: int) -> float:
    """Kasteleyn's product for the domino tilings of a rectangle."""

    def terms(side: int) -> list[float]:
        return [4 * math.cos(math.pi * k / (side + 1)) ** 2 for k in range(1, (side + 1) // 2 + 1)]

    return sum(math.log(a + b) for a in terms(width) for b in terms(height))


def _log_chance(puzzle: Puzzle) -> float:
    given = {at.tile for at in puzzle.given}
    free = [tile for tile in puzzle.tiles if tile.name not in given]
    counts = Counter(label for tile in free for label in tile.edges)
    edges = counts.total()
    if not edges:
        return 0.0

    def log_share(label: str) -> float:
        return math.log(max(counts[label] / edges, _LEAST_CHANCE))

    shown: dict[Face, str] = {}
    for at in puzzle.given:
        shown.update(puzzle.lay(at).shown)
    inward = {
        (own, (x, y)): label
        for (own, (x, y)), label in shown.items()
        if 0 <= x < puzzle.width and 0 <= y < puzzle.height
    }
    wanted = [puzzle.mate(label) for (a, b), label in inward.items() if (b, a) not in shown]
    rim = 2 * (puzzle.width + puzzle.height) - (len(shown) - len(inward))
    joins = (edges * _share_laid(puzzle) - rim - len(wanted)) / 2
    meeting = sum(count * counts[puzzle.mate(label)] for label, count in counts.items()) / edges**2

    chance = joins * math.log(max(meeting, _LEAST_CHANCE)) + sum(map(log_share, wanted))
    if puzzle.border is not None:
        chance += rim * log_share(puzzle.border)
    if puzzle.whole_dragons:
        # Two ends that meet are a head and a tail half of the time.
        ends = sum(s.heads + s.tails for tile in free for s in tile.segments)
        chance -= ends * _share_laid(puzzle) / 2 * math.log(2)
    return chance


def _log_chance_of_named_edges(puzzle: Puzzle) -> float:
    """A joined edge meets one of all those that match it, and a rim edge lies on the rim."""
    given = {at.tile for at in puzzle.given}
    shown = Counter(label for t in puzzle.tiles if t.name not in given for label in t.edges)
    chance = 0.0
    for join in dict.fromkeys(frozenset((join.first, join.second)) for join in puzzle.joins):
        rivals = [shown[puzzle.tile_named[n].edges[c]] for n, c in join if n not in given]
        chance -= math.log(min(rivals, default=1))
    if puzzle.border is None:
        on_rim = 2 * (puzzle.width + puzzle.height) / (puzzle.tiles_needed * puzzle.sides)
        chance += sum(name not in given for name, _ in set(puzzle.rim)) * math.log(on_rim)
    return chance
