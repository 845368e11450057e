"""One pass of the beam over the board, level by level."""

from dataclasses import dataclass

import numpy as np

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.solver.dragon.search.beam.arrays import Children, Graph, Plan, Scratch, States
from tabletop.solver.dragon.search.beam.dragons import BLOCK, PAIRED_ROWS, follow_dragons
from tabletop.solver.dragon.search.beam.kernel import VIABLE, advance
from tabletop.solver.dragon.search.beam.odds import label_odds, shape_odds
from tabletop.solver.dragon.search.beam.shapes import (
    CELL,
    RIM,
    ROLES,
    UPRIGHT,
    Shapes,
    cell_position,
)
from tabletop.solver.dragon.search.beam.steering import Steering
from tabletop.solver.dragon.search.beam.tables import BeamTables
from tabletop.solver.runtime.arrays import Floats, Ints
from tabletop.solver.runtime.jit import prepared

_CHILDREN_PER_STATE = 6
_SAMPLE = 1000


@dataclass(frozen=True)
class Terrain:
    """A puzzle's tiles on one graph of shapes."""

    tables: BeamTables
    shapes: Shapes
    counters: Ints
    """At the start."""
    graph: Graph

    @classmethod
    def of(cls, tables: BeamTables, shapes: Shapes) -> "Terrain | None":
        odds = label_odds(tables, int(shapes.ahead[0, RIM]), shapes.carries.shape[1])
        if odds is None:
            return None
        roles = shapes.moves[:, ROLES : ROLES + 6]
        _, firsts, cost_of = np.unique(
            roles @ 3 ** np.arange(6), return_index=True, return_inverse=True
        )
        costs = sum(odds.costs[roles[firsts, side]][:, tables.labels[:, side]] for side in range(6))
        graph = Graph(
            shapes.moves,
            shapes.first_move,
            shapes.carries,
            shapes.open_edges,
            shape_odds(shapes.tilings, shapes.ahead, bordered=tables.border is not None),
            tables.fits,
            tables.toggles,
            tables.codes,
            np.ascontiguousarray(np.swapaxes(costs, 1, 2) + odds.piece_costs),
            cost_of,
            odds.table,
            odds.fields,
            tables.allowed,
        )
        return cls(tables, shapes, odds.counters, graph)

    @property
    def slots(self) -> int:
        return int(self.shapes.carries.shape[1])

    def bytes_needed(self, widths: list[int]) -> int:
        """The memory of a pass with these widths."""
        state = 8 * len(self.tables.on_offer) + 4 * self.slots + 8 * len(self.counters) + 8
        return max(widths) * (2 * state + 14 * _CHILDREN_PER_STATE + 20) + 10 * sum(widths)


class BeamPass:
    """Lays one more tile with each `step`, in as many ways as that level's width allows."""

    def __init__(self, terrain: Terrain, widths: list[int], steering: Steering) -> None:
        self._terrain = terrain
        tables, shapes, width = terrain.tables, terrain.shapes, max(widths)
        self._states = even, odd = _states(terrain, width), _states(terrain, width)
        even.offers[:, 0], even.counters[:, 0] = tables.on_offer, terrain.counters
        spans = np.zeros((len(shapes.tilings), 2), np.int64)
        spans[0, 1] = 1
        room = _CHILDREN_PER_STATE * width + 1024
        children = Children(*(np.empty(room, kind) for kind in ("f4", "u4", "u4", "u2")))
        plan = _plan(tables, widths, steering)
        scratch = Scratch.for_width(width, shapes.most_on_a_level(), len(even.offers))
        blocks = [np.empty((rows, BLOCK), np.uint16) for rows in (PAIRED_ROWS + terrain.slots, 3)]
        dragons = shapes.moves, shapes.carries, shapes.open_edges, tables.segments
        turns = (even, odd, children), (odd, even, children)
        self._advance = [prepared(advance, terrain.graph, plan, spans, *t, scratch) for t in turns]
        self._follow = [
            prepared(follow_dragons, *dragons, *t, *blocks) for t in turns if tables.segments.size
        ]
        self._children = children
        self._history: list[tuple[Ints, Ints, Ints]] = []
        self._survivor = 0
        self.sizes: list[int] = []
        """The number of states at each level that was reached."""

    def step(self) -> int:
        """Go one level deeper. Gives the number of states there; with none, the pass is over."""
        level = len(self.sizes)
        count = self._advance[level % 2](level)
        if not count:
            return 0
        if self._follow:
            self._follow[level % 2](level, count)
            sums = self._states[(level + 1) % 2].sums[0, :count]
            if sums.max() < VIABLE:
                return 0
            self._survivor = int(sums.argmax())
        _, moves, parents, laid = self._children
        self._history.append((moves[:count].copy(), parents[:count].copy(), laid[:count].copy()))
        self.sizes.append(count)
        return count

    def chances_unlaid(self) -> Floats:
        """For each tile, the share of this level's states that have not laid it."""
        states = np.arange(0, self.sizes[-1], 1 + self.sizes[-1] // _SAMPLE)
        laid = []
        for _, parents, pieces in reversed(self._history):
            laid.append(pieces[states] // 2)
            states = parents[states]
        tiles = len(self._terrain.tables.tiles)
        return 1 - np.bincount(np.concatenate(laid), minlength=tiles) / len(states)

    def placements(self, board_width: int) -> tuple[Placement, ...]:
        """The tiles of one of the deepest states."""
        placements, state = [], self._survivor
        for moves, parents, laid in reversed(self._history):
            move = self._terrain.shapes.moves[moves[state]]
            x, y = cell_position(int(move[CELL]), board_width)
            placements.append(
                self._terrain.tables.placement(int(laid[state]), x, y, int(move[UPRIGHT]))
            )
            state = parents[state]
        return tuple(reversed(placements))


def _plan(tables: BeamTables, widths: list[int], steering: Steering) -> Plan:
    gains = np.empty((len(steering.jitter) + 1, 2, len(tables.choices)), np.float32)
    gains[:] = np.repeat([steering.lasting, steering.fading], 2, axis=1)
    gains[:, 0] += tables.choices
    gains[:-1, 1] += steering.jitter
    return Plan(np.array(widths), gains, steering.fades.astype(np.float32))


def _states(terrain: Terrain, width: int) -> States:
    # Rows a power of two apart would compete for the same cache lines.
    width = (width | 255) + 41
    return States(
        np.zeros((len(terrain.tables.on_offer), width), np.uint64),
        np.zeros((terrain.slots, width), np.uint16),
        np.zeros((terrain.slots if terrain.tables.segments.size else 0, width), np.uint16),
        np.zeros((len(terrain.counters), width), np.uint64),
        np.zeros((2, width), np.float32),
    )
