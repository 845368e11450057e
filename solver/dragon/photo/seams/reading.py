"""From pieces to the cheapest rectangle, and how far that can be trusted."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from tabletop.puzzles.snap.components.labels import label_words
from tabletop.puzzles.snap.components.tiles import BLANK, Placement, opposite
from tabletop.puzzles.snap.rules.puzzle import Layout
from tabletop.solver.dragon.photo.geometry import Array
from tabletop.solver.dragon.photo.pieces import Piece
from tabletop.solver.dragon.photo.seams.beam import Arrangement
from tabletop.solver.dragon.photo.seams.costs import balanced, has_flat_rim, mismatches
from tabletop.solver.dragon.photo.seams.edges import read_edges
from tabletop.solver.dragon.photo.seams.labels import Labels, read_labels
from tabletop.solver.dragon.photo.seams.search import Search
from tabletop.solver.dragon.photo.verdict import (
    OutOfTimeError,
    Reconstruction,
    Size,
    Suspicion,
    puzzle_of,
)
from tabletop.solver.dragon.solving import solve_within
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget

_CLEAR_LEAD = 12.0
"""How much dearer, in nats, the nearest rival must be."""
_SOUND_SHARE = 0.6
"""The least share of seams that must be among their edge's three likeliest."""
_CHANCE_SHARE = 0.3
"""What that share comes to by chance, on a plain background."""
_DEAR_SEAM = 10.0
_MANY_EDGES = 100
_MOST_DOUBTS = 12
_SECONDS_FOR_COLORS = 10.0


def read_picture(
    pieces: Sequence[Piece],
    sizes: Sequence[Size],
    known: dict[int, str],
    budget: Budget,
    checkpoint: Callable[[], None],
    *,
    or_by_colors: bool = True,
) -> Reconstruction:
    """`known` are labels that a person has set. The layout is legal for the labels given back."""
    budget.report("comparing the edges")
    edges = read_edges(pieces)
    labels = _with_known(read_labels(edges), known)
    sizes = [size for size in sizes if has_flat_rim(edges, 2 * sum(size))] or sizes
    costs = balanced(mismatches(edges, labels, checkpoint), edges, 2 * sum(sizes[0]))

    def searching() -> None:
        budget.report("searching for the picture")
        checkpoint()

    search, finished = Search(costs, edges.sides, budget.settings.seed, searching), False
    with suppress(OutOfTimeError):
        search.run(sizes)
        search.probe()
        finished = True
    budget.spend(search.work)
    if not search.ranked:
        raise OutOfTimeError
    best = search.ranked[0]
    if (best.width, best.height) not in sizes:
        best = search.turned(best, 1)
    size = (best.width, best.height)
    names, amended = _amended(labels, best)
    rivals = [rival for rival in search.ranked[1:] if rival.cost < best.cost + _CLEAR_LEAD]
    likely = _likely_share(best, costs)

    if not _is_sound(best, costs, likely, len(amended)):
        reason = "the print does not single out a picture"
        as_read = puzzle_of(labels.names, edges.sides, size)
        many_amended = len(amended) > 0.06 * len(_joins(best))
        is_guesswork = likely < (_SOUND_SHARE if many_amended else _CHANCE_SHARE)
        if amended and is_guesswork and or_by_colors and not budget.exhausted:
            legal = solve_within(as_read, budget.aside().part(_SECONDS_FOR_COLORS))
            if legal.status is Status.SOLVED:
                reason += "; this is one legal layout by the colors, and there may be many"
                return Reconstruction(
                    as_read, legal.answer, False, reason, [Suspicion("join", reason)]
                )
        reason += "; this is a best guess" if amended else "; this layout is legal by the colors"
    elif rivals:
        reason = "the print fits another layout nearly as well"
    elif search.agreement < 2:
        reason = "a second search did not reach the same picture"
    elif any(edge in known for doubt in amended for edge in doubt.edges):
        reason = "the print goes against a label that was set by hand"
    else:
        reason = ""
    if not finished:
        reason = f"{budget.why_unfinished}; this is the best picture so far"
    puts = (Placement(str(put.piece), put.x, put.y, put.rotation) for put in best.puts)
    puzzle = puzzle_of(names, edges.sides, size)
    if _has_blank_rim(names, best):
        puzzle = replace(puzzle, border=BLANK)
    unsure = [
        Suspicion("label", f"{{0}} was read as {label_words(names[edge])}, but faintly", (edge,))
        for edge in np.flatnonzero((labels.sureness < 0.3) & (best.mates == len(names))).tolist()
    ]
    doubts = [*amended, *_doubtful_joins(best, rivals, costs), *unsure]
    return Reconstruction(puzzle, Layout(*size, tuple(puts)), not reason, reason, doubts)


def _with_known(labels: Labels, known: dict[int, str]) -> Labels:
    sureness = labels.sureness.copy()
    sureness[list(known)] = 2
    return Labels([known.get(edge, name) for edge, name in enumerate(labels.names)], sureness)


def _joins(found: Arrangement) -> list[tuple[int, int]]:
    return [(a, b) for a, b in enumerate(found.mates.tolist()) if a < b < len(found.mates)]


def _amended(labels: Labels, found: Arrangement) -> tuple[list[str], list[Suspicion]]:
    """Where the picture joins two labels that differ, the less sure one was misread."""
    names, doubts = list(labels.names), []
    for join in _joins(found):
        weak, strong = sorted(join, key=lambda edge: labels.sureness[edge])
        if names[weak] != (fitting := opposite(names[strong])):
            text = f"{{0}} looked {label_words(names[weak])}, but is taken as "
            text += f"{label_words(fitting)} since it meets {{1}}"
            doubts.append(Suspicion("label", text, (weak, strong)))
            names[weak] = fitting
    return names, doubts


def _likely_share(found: Arrangement, costs: Array) -> float:
    """The share of seams among their edge's three likeliest; with few edges, its very likeliest."""
    first, second = np.array(_joins(found)).T
    prices = costs[first, second]
    ranks = np.concatenate([(costs[end, :-1] < prices[:, None]).sum(1) for end in (first, second)])
    return float((ranks < (3 if len(found.mates) > _MANY_EDGES else 1)).mean())


def _is_sound(found: Arrangement, costs: Array, likely: float, amended: int) -> bool:
    """Whether the seams are too good to be the best of many chance fits."""
    prices = np.array([costs[join] for join in _joins(found)])
    few_bad = max((prices > _DEAR_SEAM).mean(), amended / len(prices)) <= 0.1
    return bool(few_bad and likely >= (_SOUND_SHARE if len(found.mates) > _MANY_EDGES else 0.85))


def _has_blank_rim(names: list[str], found: Arrangement) -> bool:
    on_rim = (found.mates == len(names)).tolist()
    return all((name == BLANK) == rim for name, rim in zip(names, on_rim, strict=True))


def _doubtful_joins(
    found: Arrangement, rivals: list[Arrangement], costs: Array
) -> Iterator[Suspicion]:
    """The joins that a near rival does without, and those where the print continues badly."""
    for a, b in sorted(_joins(found), key=lambda join: -costs[join]):
        if any(rival.mates[a] != b for rival in rivals[:_MOST_DOUBTS]):
            yield Suspicion("join", "{0} may not be what meets {1}", (a, b))
        elif costs[a, b] > _DEAR_SEAM:
            yield Suspicion("join", "the print continues badly from {0} to {1}", (a, b))
