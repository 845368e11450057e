"""The edges that conditions name, whose tiles have no stand-in however alike they look."""

from tabletop.puzzles.snap.components.tiles import ROTATIONS
from tabletop.puzzles.snap.rules.puzzle import Connection, Puzzle
from tabletop.solver.dragon.analysis.kinds import Kind, kinds_of


def named_edges(puzzle: Puzzle) -> list[Connection]:
    """The edges that a join, a forbidden join or the rim names."""
    joins = (*puzzle.forbidden, *puzzle.joins)
    return sorted({*(end for join in joins for end in (join.first, join.second)), *puzzle.rim})


def free_kinds(puzzle: Puzzle) -> list[Kind]:
    """The tiles that are not given, grouped. One that a condition names stands alone."""
    named = {name for name, _ in named_edges(puzzle)}
    turns = ROTATIONS if puzzle.rotate else (0,)
    kinds = []
    for kind in kinds_of(puzzle):
        if named.isdisjoint(tile.name for tile in kind.tiles):
            kinds.append(kind)
        else:
            kinds += [Kind((tile,), (0,), turns) for tile in kind.tiles]
    return kinds
