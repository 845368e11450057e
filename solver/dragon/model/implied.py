"""Constraints that the rules imply. They state counting arguments, which clauses find slowly."""

from collections import Counter, defaultdict

from tabletop.puzzles.snap.components.tiles import Cell
from tabletop.puzzles.snap.rules.puzzle import Connection
from tabletop.solver.dragon.model.rules import Rule
from tabletop.solver.dragon.model.variables import INSIDE, Variables
from tabletop.solver.runtime.cpsat import cp_model


def labels_add_up(board: Variables) -> None:
    """The edges that show a label are in joins, on the rim or on spare tiles."""
    puzzle, model = board.puzzle, board.model
    shown = Counter(label for tile in puzzle.tiles for label in tile.edges)
    labels = dict.fromkeys([*shown, *filter(None, [puzzle.border])])
    pair = {label: min(label, puzzle.mate(label)) for label in labels}
    carrying: dict[str, list[cp_model.IntVar]] = {name: [] for name in pair.values()}
    for (_, label), carries in board.carries.items():
        if label != INSIDE:
            carrying.setdefault(min(label, puzzle.mate(label)), []).append(carries)
    joins = {name: model.new_int_var(0, len(on), f"joins[{name}]") for name, on in carrying.items()}
    for name, count in joins.items():
        model.add(count == cp_model.LinearExpr.sum(carrying[name]))
    model.add(cp_model.LinearExpr.sum(list(joins.values())) == puzzle.join_count)

    for label in labels:
        in_joins = (1 + (puzzle.mate(label) == label)) * joins[pair[label]]
        on_border = 2 * (puzzle.width + puzzle.height) * (label == puzzle.border)
        if puzzle.border is None or puzzle.spare:
            model.add(in_joins + on_border <= shown[label])
        else:
            model.add(in_joins + on_border == shown[label])


def dominoes_pair_the_cells(board: Variables) -> None:
    """Each cell shares a domino with one neighbor: a perfect matching, which an LP decides."""
    halves: dict[Cell, list[cp_model.IntVar]] = defaultdict(list)
    for (face, label), carries in board.carries.items():
        for cell in face if label == INSIDE else ():
            halves[cell].append(carries)
    for insides in halves.values():
        board.model.add_exactly_one(insides)


def joins_can_be_made(board: Variables) -> None:
    """An edge meets only one other, which shows its mate. If not, its tile can lie nowhere."""
    puzzle = board.puzzle
    partners: dict[Connection, set[Connection]] = defaultdict(set)
    for join in puzzle.joins:
        partners[join.first].add(join.second)
        partners[join.second].add(join.first)
    for (name, number), others in partners.items():
        shown = [puzzle.tile_named[other].edges[connection] for other, connection in others]
        if shown != [puzzle.mate(puzzle.tile_named[name].edges[number])]:
            board.model.add_bool_and([~option.chosen for option in board.of_tile[name]])


IMPLIED: tuple[Rule, ...] = (labels_add_up, dominoes_pair_the_cells, joins_can_be_made)
