"""The rules of Dragon King in CP-SAT: one function for each, named after the referee's rule.

A rule about one tile alone is a filter, and the ways that break it get no variable. Every other
rule adds constraints. `king_dragon` is in `dragons.py`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.model.dragons import king_dragon
from tabletop.solver.dragon.model.groups import Group
from tabletop.solver.dragon.model.variables import (
    INSIDE,
    Variables,
    Way,
    every_way,
    face_name,
    is_on_board,
)
from tabletop.solver.runtime.cpsat import cp_model

Filter = Callable[[Puzzle, Iterable[Way]], Iterable[Way]]
Rule = Callable[[Variables], None]


def king_given(puzzle: Puzzle, ways: Iterable[Way]) -> Iterator[Way]:
    """A given tile has one way to lie, and no other tile may take its cells."""
    given = [puzzle.lay(at) for at in puzzle.given]
    taken = {cell for laid in given for cell in laid.cells}
    yield from (Way(*laid, laid.cells, laid.faces) for laid in given)
    yield from (way for way in ways if taken.isdisjoint(way.cells))


def king_outside(puzzle: Puzzle, ways: Iterable[Way]) -> Iterator[Way]:
    """A tile's first and last cells lie on the board."""
    return (w for w in ways if is_on_board(puzzle, w.cells[0]) and is_on_board(puzzle, w.cells[-1]))


def king_rotation(puzzle: Puzzle, ways: Iterable[Way]) -> Iterator[Way]:
    """Unless tiles may turn, they lie as typed."""
    return (way for way in ways if puzzle.rotate or way.at.rotation == 0)


def king_border(puzzle: Puzzle, ways: Iterable[Way]) -> Iterator[Way]:
    """Every edge that looks off the board shows the border, if there is one."""
    for way in ways:
        if puzzle.border is None or all(
            label == puzzle.border or is_on_board(puzzle, facing)
            for (_, facing), label in zip(way.faces, way.tile.edges, strict=True)
        ):
            yield way


def king_rim(puzzle: Puzzle, ways: Iterable[Way]) -> Iterable[Way]:
    """An edge that must lie on the rim looks off the board."""
    rim: dict[str, list[int]] = {}
    for name, connection in puzzle.rim:
        rim.setdefault(name, []).append(connection)
    for way in ways:
        edges = rim.get(way.at.tile)
        if not edges or not any(is_on_board(puzzle, way.faces[edge][1]) for edge in edges):
            yield way


def king_color_beside_givens(puzzle: Puzzle, ways: Iterable[Way]) -> Iterator[Way]:
    """A tile matches the given tiles that it touches. This only spares `king_color` variables."""
    given = (shown for at in puzzle.given for shown in puzzle.lay(at).shown)
    wanted = {(facing, own): puzzle.mate(label) for (own, facing), label in given}
    for way in ways:
        if not wanted or tuple(map(wanted.get, way.faces, way.tile.edges)) == way.tile.edges:
            yield way


def king_tiles(board: Variables) -> None:
    """Each tile is laid once. One that is spare, or missing from a partial layout, is not."""
    puzzle = board.puzzle
    required = {at.tile for at in puzzle.given} if board.open_cells else puzzle.required_tiles
    for name, group in board.groups.items():
        chosen = [option.chosen for option in board.of_tile[name]]
        least = sum(tile.name in required for tile in group.tiles)
        if len(group.tiles) > 1:
            board.model.add_linear_constraint(
                cp_model.LinearExpr.sum(chosen), least, len(group.tiles)
            )
        else:
            _one_of(board, chosen, or_none=not least)


def king_overlap_and_hole(board: Variables) -> None:
    """Each cell is covered at most once, and at least once unless it is open."""
    for cell, options in board.covering.items():
        if options or cell not in board.open_cells:
            _one_of(board, options, or_none=cell in board.open_cells)


def king_color(board: Variables) -> None:
    """Each inner edge carries one label and its mate, which the tiles on its two sides show.

    "Exactly one of: not this label, or an option that shows it" says that the label's Boolean is
    the sum of those options, in the form that CP-SAT propagates best.
    """
    for (a, b), here in board.showing.items():
        if a > b or (there := board.showing.get((b, a))) is None:
            continue
        pairs = dict.fromkeys((label, board.mate(label)) for label in here)
        pairs |= dict.fromkeys((board.mate(label), label) for label in there)
        for own, facing in pairs:
            name = f"edge[{face_name((a, b))}]" + (".inside" if own == INSIDE else f"={own}")
            carries = board.carries[(a, b), own] = board.model.new_bool_var(name)
            _one_of(board, [~carries, *here.get(own, ())], or_none=a in board.open_cells)
            if own != INSIDE:
                _one_of(board, [~carries, *there.get(facing, ())], or_none=b in board.open_cells)
        _one_of(board, [board.carries[(a, b), own] for own, _ in pairs])


def king_forbid(board: Variables) -> None:
    """Two edges that may not meet are never on the two sides of one line."""
    for join in board.puzzle.forbidden:
        others = board.lying(join.second)
        for (own, facing), one in board.lying(join.first).items():
            if (other := others.get((facing, own))) is not None:
                board.model.add_at_most_one([one, other])


def king_join(board: Variables) -> None:
    """Wherever one of two edges that must meet lies, the other lies across from it.

    In a partial layout, the cell across may be empty and the other tile missing instead.
    """
    for join in board.puzzle.joins:
        for end, partner in ((join.first, join.second), (join.second, join.first)):
            across = board.lying(partner)
            for (own, facing), lies in board.lying(end).items():
                meeting = [across[facing, own]] if (facing, own) in across else []
                if facing in board.open_cells:
                    rivals = {r.index: r for r in (*board.covering[facing], *across.values())}
                    if meeting:
                        del rivals[meeting[0].index]
                    board.model.add_bool_and([~r for r in rivals.values()]).only_enforce_if(lies)
                else:
                    board.model.add_bool_or([~lies, *meeting])


FILTERS: tuple[Filter, ...] = (
    king_given,
    king_outside,
    king_color_beside_givens,
    king_rotation,
    king_border,
    king_rim,
)
RULES: tuple[Rule, ...] = (
    king_tiles,
    king_overlap_and_hole,
    king_color,
    king_forbid,
    king_join,
    king_dragon,
)


def allowed_ways(
    puzzle: Puzzle, ways: Iterable[Way], filters: Iterable[Filter] = FILTERS
) -> Iterable[Way]:
    for keep in filters:
        ways = keep(puzzle, ways)
    return ways


def add_rules(board: Variables, rules: Iterable[Rule] = RULES) -> Variables:
    """Add each rule's constraints, named after it as in `king.color`."""
    constraints = board.model.proto.constraints
    for rule in rules:
        before = len(constraints)
        rule(board)
        name = rule.__name__.replace("king_", "king.")
        for index in range(before, len(constraints)):
            constraints[index].name = name
    return board


def build(
    puzzle: Puzzle,
    groups: Sequence[Group],
    filters: Iterable[Filter] = FILTERS,
    rules: Iterable[Rule] = RULES,
) -> Variables:
    """The model of a whole puzzle. `groups` hold the tiles that are not given."""
    ways = allowed_ways(puzzle, every_way(puzzle, groups), filters)
    return add_rules(Variables(puzzle, groups, ways), rules)


def _one_of(
    board: Variables, literals: Sequence[cp_model.LiteralT], *, or_none: bool = False
) -> None:
    if or_none:
        board.model.add_at_most_one(literals)
    else:
        board.model.add_exactly_one(literals)
