"""Quick proofs that a puzzle is impossible, which a search could take ages to find."""

from collections import Counter
from itertools import islice, product

from tabletop.puzzles.snap.components.labels import label_words
from tabletop.puzzles.snap.components.tiles import ROTATIONS, Cell, LaidTile, Placement, Tile
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.analysis.private_labels import clashing_edges
from tabletop.solver.runtime.clock import start_up

_CORNER_TILES = ("no tile fits", "one tile fits", "two tiles fit", "three tiles fit")


def obstacle(puzzle: Puzzle) -> str | None:
    """Why the puzzle has no layout, in a player's words; None if no short proof says so."""
    proofs = (
        _clashing_givens,
        _clashing_edges,
        _too_many_named,
        _too_few_corners,
        _unpaired_labels,
        _no_tiling,
    )
    return next(filter(None, (proof(puzzle) for proof in proofs)), None)


def _clashing_edges(puzzle: Puzzle) -> str | None:
    return next((reason for _, reason in clashing_edges(puzzle)), None)


def _too_many_named(puzzle: Puzzle) -> str | None:
    if (named := len(puzzle.required_tiles)) > puzzle.tiles_needed:
        return f"{named} tiles must be laid, but the rectangle takes only {puzzle.tiles_needed}"
    return None


def _clashing_givens(puzzle: Puzzle) -> str | None:
    if not puzzle.given:
        return None
    faults = check_layout(puzzle, puzzle.given_layout, partial=True)
    return f"the given tiles break a rule: {faults[0].reason}" if faults else None


def _too_few_corners(puzzle: Puzzle) -> str | None:
    """On a board two cells wide, one domino may take two corners, and this says nothing."""
    if puzzle.border is None or min(puzzle.width, puzzle.height) < (2 if puzzle.sides == 4 else 3):
        return None
    corners = list(product((0, puzzle.width - 1), (0, puzzle.height - 1)))
    likely = (tile for tile in puzzle.tiles if tile.edges.count(puzzle.border) >= 2)
    fit = (tile for tile in likely if any(_fits_corner(puzzle, tile, at) for at in corners))
    fitting = len(list(islice(fit, len(corners))))
    return f"{_CORNER_TILES[fitting]} a corner, and four must" if fitting < len(corners) else None


def _fits_corner(puzzle: Puzzle, tile: Tile, corner: Cell) -> bool:
    def holds(cell: Cell) -> bool:
        return 0 <= cell[0] < puzzle.width and 0 <= cell[1] < puzzle.height

    x, y = corner
    spots = product(((x, y), (x - 1, y), (x, y - 1)), ROTATIONS if puzzle.rotate else (0,))
    return any(
        corner in laid.cells
        and all(map(holds, laid.cells))
        and all(label == puzzle.border or holds(facing) for (_, facing), label in laid.shown)
        for laid in (LaidTile(tile, Placement(tile.name, *cell, turn)) for cell, turn in spots)
    )


def _unpaired_labels(puzzle: Puzzle) -> str | None:
    inside = Counter(label for tile in puzzle.tiles for label in tile.edges)
    rim = 2 * (puzzle.width + puzzle.height)
    if puzzle.border is not None:
        if inside[puzzle.border] < rim:
            shown = f"{inside[puzzle.border]} show {label_words(puzzle.border)}"
            return f"the rim has {rim} edges, but only {shown}"
        inside[puzzle.border] -= rim
    if puzzle.tiles_needed < len(puzzle.tiles):
        return None
    unpaired = {
        label: count % 2 if puzzle.mate(label) == label else count - inside[puzzle.mate(label)]
        for label, count in inside.items()
    }
    left_over = {label: count for label, count in unpaired.items() if count > 0}
    if puzzle.border is not None and left_over:
        return f"the edges that show {label_words(min(left_over))} cannot all be paired"
    if sum(left_over.values()) > rim:
        return f"{sum(left_over.values())} edges have no partner, but the rim takes only {rim}"
    return None


def _no_tiling(puzzle: Puzzle) -> str | None:
    if puzzle.sides == 4 or (puzzle.rotate and not puzzle.given):
        return None
    with start_up:
        import networkx as nx

    board = nx.grid_2d_graph(puzzle.width, puzzle.height)
    for at in puzzle.given:
        board.remove_nodes_from(puzzle.lay(at).cells)
    if not puzzle.rotate:
        board.remove_edges_from([(one, other) for one, other in board.edges if one[0] == other[0]])
    dark = [cell for cell in board if sum(cell) % 2]
    if len(nx.bipartite.hopcroft_karp_matching(board, dark)) == len(board):
        return None
    cells = "the cells that the given tiles leave" if puzzle.given else "the rectangle"
    return f"dominoes {'' if puzzle.rotate else 'that may not turn '}cannot cover {cells}"
