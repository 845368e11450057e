"""From head-and-tail squares to labels, and from the labels to a layout by the exact solver."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from string import ascii_uppercase

import numpy as np

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.rules.puzzle import Layout, Puzzle
from tabletop.solver.dragon.counting.few import distinct_layouts
from tabletop.solver.dragon.photo.geometry import Array
from tabletop.solver.dragon.photo.halves import grouping
from tabletop.solver.dragon.photo.halves.pairing import (
    Pairing,
    best_pairings,
    group_misfits,
    misfits,
    pairing_cost,
)
from tabletop.solver.dragon.photo.pieces import Piece
from tabletop.solver.dragon.photo.verdict import (
    Reconstruction,
    Size,
    Suspicion,
    joins_of,
    puzzle_of,
)
from tabletop.solver.runtime.budget import Budget

_NEARLY_AS_GOOD = 0.25
"""How much dearer than the best a reading may be and still be tried. About one misreading in five
has a layout, so having one is weak evidence, and only a near tie may be settled by it."""
_CLEAR_PAIRING = 0.3
_CLEAR_LABEL = 0.2
_MOST_READINGS = 60
_MOST_LAYOUTS = 12
_WORK_FOR_A_READING = 3_000_000


@dataclass(frozen=True)
class _Reading:
    groups: Array
    pairing: Pairing
    price: float
    """How unlikely it looks, by its groups' scatter and its pairs' misfit."""

    @property
    def alone(self) -> int:
        """How many edges are in groups that meet themselves."""
        return sum(int((self.groups == a).sum()) for a, b in self.pairing if a == b)


def read_halves(
    pieces: Sequence[Piece],
    measures: Array,
    size: Size,
    known: dict[int, str],
    pairs: tuple[tuple[str, str], ...],
    budget: Budget,
    checkpoint: Callable[[], None],
) -> Reconstruction:
    """`known` are the labels of edges that a person has reviewed, and `pairs` those they fixed."""
    distance, misfit = measures.mean(0), misfits(pieces)
    options = [_extended(known, distance)] if known else grouping.groupings(measures)
    old = {int(options[0][edge]): label for edge, label in known.items()}
    number = {label: group for group, label in old.items()}
    fixed = tuple((number[a], number[b]) for a, b in pairs if a in number and b in number)
    readings = sorted(_readings(options, distance, misfit, fixed, known), key=lambda r: r.price)

    # A group that meets itself makes a layout much easier to find, so no second guess adds one.
    likeliest = readings[0]
    readings = [
        reading
        for reading in readings
        if reading.price <= likeliest.price + _NEARLY_AS_GOOD and reading.alone <= likeliest.alone
    ]

    def puzzle_for(reading: _Reading) -> Puzzle:
        names = _names(reading.pairing, old)
        return puzzle_of([names[group] for group in reading.groups.tolist()], 4, size, "case")

    solved: list[tuple[float, _Reading, Layout, int]] = []
    finished: list[bool] = []
    for reading in readings[:_MOST_READINGS]:
        checkpoint()
        budget.report("solving the squares as read")
        puzzle = puzzle_for(reading)
        work = _WORK_FOR_A_READING * (1 if finished else 100)
        layouts, proved = distinct_layouts(puzzle, budget, most=_MOST_LAYOUTS, work=work)
        finished.append(proved)
        for layout in layouts:
            # Tiles that were drawn by hand continue best across the very cuts that parted them.
            seams = np.mean([misfit[join] for join in joins_of(layout.placements, puzzle)])
            solved.append((reading.price + 4 * float(seams), reading, layout, len(layouts)))
    checkpoint()

    _, chosen, found, count = min(solved, key=lambda s: s[0], default=(0, readings[0], None, 0))
    names = _names(chosen.pairing, old)
    suspicions = [
        *_doubtful_labels(chosen, distance, names, known, at_least=0 if found else 3),
        *_doubtful_pairs(chosen, misfit, names, fixed),
    ]
    if found is None:
        reason = "the squares as read have no layout" if finished[0] else "no layout was found"
        reason += "; check the doubts and correct a label, or how the half-pictures pair"
    elif (
        suspicions
        or chosen.groups is not options[0]
        or any(reading is not chosen for _, reading, _, _ in solved)
    ):
        reason = "some half-pictures were hard to tell apart or to pair"
    elif chosen is not readings[0]:
        reason = "the likeliest reading of the half-pictures has no layout, and this is the next"
    elif count > 1 or not finished[0]:
        reason = "every half-picture is matched, but other layouts may match them all too"
    else:
        reason = ""
    kept = tuple((names[a], names[b]) for a, b in fixed)
    return Reconstruction(puzzle_for(chosen), found, not reason, reason, suspicions, kept)


def _extended(known: dict[int, str], distance: Array) -> Array:
    """The groups as reviewed, with each edge of a new tile in the group of its nearest."""
    edges = list(known)
    nearest = [edges[index] for index in distance[:, edges].argmin(1)]
    return grouping.renumbered(np.array([known.get(e, known[n]) for e, n in enumerate(nearest)]))


def _readings(
    options: list[Array], distance: Array, misfit: Array, fixed: Pairing, known: dict[int, str]
) -> Iterator[_Reading]:
    """Every grouping with its likeliest pairings, priced on the scale of four pairs."""
    first = options[0]
    for groups in options:
        tightest = min(grouping.scatter(distance, o) for o in options if o.max() == groups.max())
        extra = grouping.scatter(distance, groups) - tightest
        extra += 0.02 * (groups is not first) + 0.15 * (groups.max() != first.max())
        costs = group_misfits(misfit, groups)
        pairings = best_pairings(costs, fixed, _NEARLY_AS_GOOD, _MOST_READINGS)
        prices = [extra + pairing_cost(costs, pairing) * 8 / len(costs) for pairing in pairings]
        yield from map(_Reading, repeat(groups), pairings, prices)
        if groups is first:
            rivals, margin = grouping.margins(distance, groups)
            for edge in np.flatnonzero(margin < _CLEAR_LABEL / 2).tolist():
                moved = np.where(np.arange(len(groups)) == edge, rivals, groups)
                is_new = not any((grouping.renumbered(moved) == other).all() for other in options)
                if edge not in known and is_new:
                    yield _Reading(moved, pairings[0], prices[0] + 0.1 + max(margin[edge], 0))


def _names(pairing: Pairing, old: dict[int, str]) -> dict[int, str]:
    """`A` and `a` for a pair, and a number for a group that meets itself. Old names stay."""
    names: dict[int, str] = {}
    spare = {True: [str(n) for n in range(1, 100)], False: list(ascii_uppercase)}

    def give(a: int, b: int, name: str) -> None:
        if a not in names and name.upper() in spare[a == b]:
            spare[a == b].remove(name.upper())
            names.update({a: name, b: name.swapcase()})

    for a, b in pairing:
        give(a, b, old.get(a, ""))
        give(b, a, old.get(b, ""))
    for a, b in sorted(pairing):
        if a not in names and not spare[a == b]:
            raise InputError("there are too many different half-pictures; merge some groups")
        give(a, b, next(iter(spare[a == b]), ""))
    return names


def _doubtful_labels(
    reading: _Reading, distance: Array, names: dict[int, str], known: dict[int, str], at_least: int
) -> Iterator[Suspicion]:
    rivals, margin = grouping.margins(distance, reading.groups)
    nearest = grouping.distances_to_groups(distance, reading.groups).min(1)
    for rank, edge in enumerate(e for e in np.argsort(margin).tolist() if e not in known):
        said = f"{{0}} was read as {names[int(reading.groups[edge])]}"
        if margin[edge] < _CLEAR_LABEL or rank < at_least:
            yield Suspicion("label", f"{said}, but may be {names[int(rivals[edge])]}", (edge,))
        elif nearest[edge] > 0.8:
            yield Suspicion("label", f"{said}, but is like no other edge", (edge,))
    for group, name in names.items() if not known else ():
        if split := grouping.hidden_split(distance, np.flatnonzero(reading.groups == group)):
            yield Suspicion("label", f"{{0}} and {{1}} were both read as {name}, but differ", split)


def _doubtful_pairs(
    reading: _Reading, misfit: Array, names: dict[int, str], fixed: Pairing
) -> Iterator[Suspicion]:
    costs = group_misfits(misfit, reading.groups)
    rivals = best_pairings(costs, fixed, _CLEAR_PAIRING, 8)
    # A group left over among pairs is the sign of two that were merged, or one that was split.
    has_pairs = any(a != b for a, b in reading.pairing)
    for a, b in reading.pairing:
        is_left_over = a == b and has_pairs and (a, b) not in fixed
        if is_left_over or any((a, b) not in rival for rival in rivals):
            edges = tuple(int((reading.groups == group).argmax()) for group in (a, b))
            text = f"{names[a]} (as at {{0}}) may not be what completes {names[b]} (as at {{1}})"
            yield Suspicion("pairing", text, edges)
