"""The most matched joins of a tiny puzzle, by branch and bound that only asks the referee."""

from itertools import product

from tabletop.puzzles.snap import Layout, Placement, check_layout, score_layout
from tabletop.puzzles.snap.components.tiles import ROTATIONS


def broken_rules(puzzle, layout, partial=False):
    return {fault.rule for fault in check_layout(puzzle, layout, partial=partial)} - {"king.color"}


def most_matched(puzzle):
    """None if no board keeps the other rules."""
    cells = [(x, y) for y in range(puzzle.height) for x in range(puzzle.width)]
    fewest = puzzle.join_count + 1

    def extend(laid):
        nonlocal fewest
        layout = Layout(puzzle.width, puzzle.height, laid)
        covered = {cell for at in laid for cell in puzzle.lay(at).cells}
        empty = [cell for cell in cells if cell not in covered]
        mismatches = len(score_layout(puzzle, layout).mismatches)
        if mismatches >= fewest or broken_rules(puzzle, layout, partial=bool(empty)):
            return
        if not empty:
            fewest = mismatches
            return
        unused = [name for name in puzzle.tile_named if all(at.tile != name for at in laid)]
        for name, rotation in product(unused, ROTATIONS):
            extend((*laid, Placement(name, *empty[0], rotation)))

    extend(puzzle.given)
    return puzzle.join_count - fewest if fewest <= puzzle.join_count else None
