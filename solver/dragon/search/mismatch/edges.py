"""What it costs for two edges to meet: the one table from which both searches learn the rules."""

import numpy as np

from tabletop.puzzles.snap.rules.puzzle import Puzzle
from tabletop.solver.dragon.analysis.named_edges import named_edges
from tabletop.solver.runtime.arrays import Ints

BARRED = 50
"""The cost of a meeting that breaks a rule."""
ANY = 0
"""The number of no label: what a face wants when any label will do."""
RIM = 0
"""The class of what lies beyond the board."""


class Edges:
    """Edges in classes: one for each label, and one for each edge that a condition names."""

    def __init__(self, puzzle: Puzzle, *, wrong_border: int = BARRED) -> None:
        shown = sorted({label for tile in puzzle.tiles for label in tile.edges})
        named = named_edges(puzzle)
        of_class = [*shown, *(puzzle.tile_named[name].edges[at] for name, at in named)]
        labels = dict.fromkeys((*shown, *map(puzzle.mate, shown), puzzle.border or shown[0]))
        ids = {label: index for index, label in enumerate(labels, 1)}
        plain = {label: index for index, label in enumerate(shown, 1)}
        own = {edge: index for index, edge in enumerate(named, 1 + len(shown))}

        self.of_tile = {
            tile.name: [own.get((tile.name, c), plain[label]) for c, label in enumerate(tile.edges)]
            for tile in puzzle.tiles
        }
        self.label: Ints = np.array([ANY, *(ids[label] for label in of_class)])
        """By class: the label that it shows."""
        self.wanted: Ints = np.array(
            [ids.get(puzzle.border or "", ANY), *(ids[puzzle.mate(label)] for label in of_class)]
        )
        """By class: the label that matches it."""
        self.mate: Ints = np.zeros(len(ids) + 1, np.int64)
        """By label: the label that matches it, or ANY when no tile shows either."""
        self.mate[self.label[1:]], self.mate[self.wanted[1:]] = self.wanted[1:], self.label[1:]
        self.cost: Ints = (self.wanted[:, None] != self.label).view(np.uint8)
        """By the class that is faced and the class that is laid: 0, 1 or BARRED."""
        self.cost[RIM] *= 0 if puzzle.border is None else wrong_border
        self.absorbed = puzzle.sides * (len(puzzle.tiles) - puzzle.tiles_needed)
        """The edges that need no partner, apart from those on the rim."""

        for join in puzzle.forbidden:
            self._bar(own[join.first], own[join.second])
        meetings = [(own[edge], RIM) for edge in puzzle.rim]
        for join in puzzle.joins:
            meetings += [(own[join.first], own[join.second]), (own[join.second], own[join.first])]
        self.hemming: Ints = np.ones(len(self.cost), np.int64)
        """By class: how many neighbors it counts as. An edge that must meet another counts two."""
        for edge, partner in meetings:
            self.hemming[edge] = 2
            self._bar(edge, np.arange(len(self.cost)) != partner)

    def ignore_labels(self) -> None:
        """Let any two labels meet, so that only the border and the conditions are left."""
        self.cost[self.cost < BARRED] = 0
        self.wanted[1:] = ANY
        self.absorbed = len(self.of_tile) * len(next(iter(self.of_tile.values())))

    def _bar(self, edge: int, others: int | Ints) -> None:
        self.cost[edge, others] = self.cost[others, edge] = BARRED
