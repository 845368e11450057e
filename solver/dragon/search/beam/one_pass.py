"""One pass of the beam over the board, level by level."""

from dataclasses import dataclass

import numpy as np

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.solver.dragon.search.beam.dragons import BLOCK, PAIRED_ROWS, follow_dragons
from tabletop.solver.dragon.search.beam.kernel import (
    VIABLE,
    Children,
    Graph,
    Scratch,
    States,
    advance,
)
from tabletop.solver.dragon.search.beam.odds import label_odds, shape_odds
from tabletop.solver.dragon.search.beam.shapes import (
    CELL,
    RIM,
    ROLES,
    TARGET,
    UPRIGHT,
    Shapes,
    cell_position,
)
from tabletop.solver.dragon.search.beam.steering import Steering
from tabletop.solver.dragon.search.beam.tables import BeamTables
from tabletop.solver.runtime.arrays import Floats, Ints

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
            shapes.carries,
            shapes.open_edges,
            shape_odds(shapes.tilings, shapes.ahead, bordered=tables.border is not None),
            tables.fits,
            tables.toggles,
            tables.codes,
            np.ascontiguousarray(np.swapaxes(costs, 1, 2) + odds.piece_costs, np.int32),
            cost_of,
            odds.table,
        )
        return cls(tables, shapes, odds.counters, graph)

    @property
    def slots(self) -> int:
        return int(self.shapes.carries.shape[1])

    def bytes_needed(self, widths: list[int]) -> int:
        """The memory of a pass with these widths."""
        state = 8 * len(self.tables.on_offer) + 4 * self.slots + 4 * len(self.counters) + 8
        return max(widths) * (2 * state + 14 * _CHILDREN_PER_STATE + 20) + 10 * sum(widths)


class BeamPass:
    """Lays one more tile with each `step`, in as many ways as that level's width allows."""

    def __init__(self, terrain: Terrain, widths: list[int], steering: Steering) -> None:
        self._terrain, self._widths, self._steering = terrain, widths, steering
        tables, width = terrain.tables, max(widths)
        self._gains = np.repeat([steering.lasting, steering.fading], 2, axis=1).astype(np.float32)
        self._gains[0] += tables.choices
        self._states, self._spare = _states(terrain, width), _states(terrain, width)
        self._states.offers[:, 0] = tables.on_offer
        self._states.counters[:, 0] = terrain.counters
        self._spans = np.zeros((len(terrain.shapes.tilings), 2), np.int64)
        self._spans[0, 1] = 1
        room = _CHILDREN_PER_STATE * width + 1024
        self._children = Children(*(np.empty(room, kind) for kind in ("f4", "u4", "u4", "u2")))
        self._scratch = Scratch.for_width(width)
        self._shapes = 0, 0
        self._block = np.zeros((PAIRED_ROWS + terrain.slots, BLOCK), np.uint16)
        self._history: list[tuple[Ints, Ints, Ints]] = []
        self._survivor = 0
        self.sizes: list[int] = []
        """The number of states at each level that was reached."""

    def step(self) -> int:
        """Go one level deeper. Gives the number of states there; with none, the pass is over."""
        terrain, level = self._terrain, len(self.sizes)
        tables, shapes = terrain.tables, terrain.shapes
        first, last = shapes.first_move[level : level + 2].tolist()
        old, new, children = self._states, self._spare, self._children
        _, _, fades, jitter = self._steering
        gains = self._gains
        if level < len(jitter):
            gains = gains.copy()
            gains[1] += jitter[level]
        count = advance(
            terrain.graph, self._shapes, first, last, self._spans, old, new,
            tables.allowed_at(level), gains, fades[level], self._widths[level],
            children, self._scratch,
        )  # fmt: skip
        if not count:
            return 0
        survivor = 0
        if tables.segments.size:
            follow_dragons(
                shapes.moves, shapes.carries, shapes.open_edges, tables.segments,
                level, children, count, old, new, self._block,
            )  # fmt: skip
            survivor = int(new.sums[0, :count].argmax())
            if new.sums[0, survivor] < VIABLE:
                return 0
        self._shapes = int(shapes.moves[first, TARGET]), int(shapes.moves[last - 1, TARGET]) + 1
        _, moves, parents, laid = children
        self._history.append((moves[:count].copy(), parents[:count].copy(), laid[:count].copy()))
        self._states, self._spare, self._survivor = new, old, survivor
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


def _states(terrain: Terrain, width: int) -> States:
    # Rows a power of two apart would compete for the same cache lines.
    width = (width | 255) + 41
    return States(
        np.zeros((len(terrain.tables.on_offer), width), np.uint64),
        np.zeros((terrain.slots, width), np.uint16),
        np.zeros((terrain.slots if terrain.tables.segments.size else 0, width), np.uint16),
        np.zeros((len(terrain.counters), width), np.int32),
        np.zeros((2, width), np.float32),
    )
