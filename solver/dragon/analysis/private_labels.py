"""`joins` and `rim`, restated as labels that only the named edges show.

Two edges that must meet get a knob and a socket of their own. An edge that must lie on the rim gets
a knob that has no socket. Where the rim must show a border label, that edge keeps its label and is
forbidden to meet any edge that it matches.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import count

from tabletop.puzzles.snap.components.labels import label_words
from tabletop.puzzles.snap.components.tiles import opposite
from tabletop.puzzles.snap.rules.puzzle import Connection, Join, Puzzle


@dataclass(frozen=True, repr=False)
class RelabeledPuzzle(Puzzle):
    """A puzzle with private labels. It has the same layouts as `original`, tile for tile.

    An engine that reads only labels, `mate`, `border`, `given` and `forbidden` loses no layout.
    To find no others, it must also keep `inner_labels` off the rim, and lay all `required_tiles`.

    Private labels tell look-alike tiles apart, so two of these layouts may be one picture of the
    original. They name no color, so dragons must be followed by their segments.
    """

    original: Puzzle = field(kw_only=True)
    inner_labels: frozenset[str] = frozenset()
    """The labels that may not lie on the rim. A border label keeps them off it by itself."""

    def __post_init__(self) -> None:
        """The original was checked, and a private label need not have its segment's color."""

    def mate(self, label: str) -> str:
        # Under some kinds of `match`, a mate depends on the labels that the whole set shows.
        return self.original.mate(label)

    @cached_property
    def required_tiles(self) -> frozenset[str]:
        return self.original.required_tiles | {at.tile for at in self.given}


def with_private_labels(puzzle: Puzzle) -> Puzzle:
    """A `RelabeledPuzzle`, or the puzzle itself if it has no `joins` and no `rim`.

    The result keeps its `joins` and `rim`, so that the referee judges its layouts in full.
    """
    if isinstance(puzzle, RelabeledPuzzle) or not (puzzle.joins or puzzle.rim):
        return puzzle
    knobs = _unused_knobs(puzzle)
    private: dict[Connection, str] = {}
    for join in puzzle.joins:
        if join.first not in private:
            private[join.first] = next(knobs)
            private[join.second] = opposite(private[join.first])
    inner = set(private.values())
    if puzzle.border is None:
        private |= dict.fromkeys(puzzle.rim, next(knobs))
    if clashing := [edge for edge, _ in clashing_edges(puzzle)]:
        # A label that has no mate and may not lie on the rim fits nowhere.
        inner.add(nowhere := next(knobs))
        private |= dict.fromkeys(clashing, nowhere)
    tiles = tuple(
        replace(t, edges=tuple(private.get((t.name, c), old) for c, old in enumerate(t.edges)))
        for t in puzzle.tiles
    )
    values = {each.name: getattr(puzzle, each.name) for each in fields(Puzzle)}
    values |= {"tiles": tiles, "forbidden": (*puzzle.forbidden, *_joins_of_rim_edges(puzzle))}
    return RelabeledPuzzle(**values, original=puzzle, inner_labels=frozenset(inner))


def inner_labels(puzzle: Puzzle) -> frozenset[str]:
    """The labels of any puzzle that may not lie on the rim, whatever its border."""
    return puzzle.inner_labels if isinstance(puzzle, RelabeledPuzzle) else frozenset()


def clashing_edges(puzzle: Puzzle) -> Iterator[tuple[Connection, str]]:
    """Each edge that `joins` and `rim` ask the impossible of, and why in a player's words."""

    def label(edge: Connection) -> str:
        return puzzle.tile_named[edge[0]].edges[edge[1]]

    partners: dict[Connection, Connection] = {}
    for join in puzzle.joins:
        for one, other in ((join.first, join.second), (join.second, join.first)):
            if puzzle.mate(label(one)) != label(other):
                shown = [f"{_named(edge)} ({label_words(label(edge))})" for edge in (one, other)]
                yield one, f"{shown[0]} must meet {shown[1]}, but they do not match"
            if partners.setdefault(one, other) != other:
                both = f"{_named(partners[one])} and {_named(other)}"
                yield one, f"{_named(one)} cannot meet both {both}"
    for edge in puzzle.rim:
        if edge in partners:
            yield (
                edge,
                f"{_named(edge)} cannot both meet {_named(partners[edge])} and be on the rim",
            )
        if puzzle.border not in (None, label(edge)):
            shown_there = f"it shows {label_words(label(edge))}, which is not the border"
            yield edge, f"{_named(edge)} must lie on the rim, but {shown_there}"


def _joins_of_rim_edges(puzzle: Puzzle) -> Iterator[Join]:
    """The joins that would put a rim edge inside a board that has a border label."""
    if puzzle.border is None:
        return
    shown = Counter(label for tile in puzzle.tiles for label in tile.edges)
    if shown[puzzle.border] <= 2 * (puzzle.width + puzzle.height):
        return
    mate = puzzle.mate(puzzle.border)
    for edge in dict.fromkeys(puzzle.rim):
        for tile in puzzle.tiles:
            for connection, label in enumerate(tile.edges):
                if label == mate and tile.name != edge[0]:
                    yield Join(edge, (tile.name, connection))


def _unused_knobs(puzzle: Puzzle) -> Iterator[str]:
    taken = {puzzle.border, *(label for tile in puzzle.tiles for label in tile.edges)}
    knobs = (f"#{number}+" for number in count(1))
    return (knob for knob in knobs if taken.isdisjoint((knob, opposite(knob))))


def _named(edge: Connection) -> str:
    return f"{edge[0]}:{edge[1] + 1}"
