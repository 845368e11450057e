"""A smallest set of constraints that cannot hold together, by implicit hitting sets."""

from collections.abc import Callable, Sequence

Holds = Callable[[frozenset[str]], bool | None]
"""Whether some answer meets those constraints; None when there is no time left to tell."""


def smallest_conflict(names: Sequence[str], holds: Holds) -> tuple[tuple[str, ...], bool]:
    """Of `names`, which cannot all hold, the fewest that cannot; and whether that is proved.

    A *correction set* is what must be dropped from a largest set that holds. Every conflict meets
    every correction set, so a smallest hitting set of those that are known is a lower bound, and
    it is the answer as soon as it conflicts. Out of time, it is the smallest conflict seen.
    """
    best = frozenset(names)
    corrections: list[frozenset[str]] = []

    def ending(proved: bool) -> tuple[tuple[str, ...], bool]:
        return tuple(name for name in names if name in best), proved

    while (kept := _hitting_set(names, corrections, len(best))) is not None:
        verdict = holds(kept)
        if verdict is None:
            return ending(proved=False)
        if not verdict:
            best = kept
            break
        for name in [name for name in names if name not in kept]:
            grown = kept | {name}
            verdict = False if grown >= best else holds(grown)
            if verdict is None:
                return ending(proved=False)
            if verdict:
                kept = grown
            else:
                best = min(best, grown, key=len)
        corrections.append(frozenset(names) - kept)
    return ending(proved=True)


def _hitting_set(
    names: Sequence[str], sets: Sequence[frozenset[str]], fewer_than: int
) -> frozenset[str] | None:
    """A smallest set that meets all of `sets`, if one has fewer than that many names."""

    def extended(chosen: frozenset[str], room: int) -> frozenset[str] | None:
        missed = min((each for each in sets if not each & chosen), key=len, default=None)
        if missed is None:
            return chosen
        for name in (name for name in names if room and name in missed):
            if (found := extended(chosen | {name}, room - 1)) is not None:
                return found
        return None

    for size in range(fewer_than):
        if (found := extended(frozenset(), size)) is not None:
            return found
    return None
