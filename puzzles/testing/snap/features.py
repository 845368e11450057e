"""The notable things that a move of a table game can do, for tests to aim at and count."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from tabletop.puzzles.game import State
from tabletop.puzzles.snap.components.tiles import is_signed
from tabletop.puzzles.snap.rules.double_snap import (
    OUT_OF_TILES,
    DoubleSnapView,
    counted_snaps,
    earns_gift,
    goes_again,
    long_dragons,
)
from tabletop.puzzles.snap.rules.moves import TableMove
from tabletop.puzzles.snap.rules.parade import ParadeState, ParadeView
from tabletop.puzzles.snap.rules.snap import SnapView, awards
from tabletop.puzzles.snap.rules.table import Laying, Table
from tabletop.puzzles.snap.rules.turns import TableView, best_seats

_SHARED = {"pass": 0, "blank-snaps-only": 0, "knobs": 0, "shared-win": 0, "loop": 4}

FEATURES = {
    "snap": _SHARED
    | {
        "length-one": 2,
        "longer-dragon": 6,
        "branched-dragon": 6,
        "looped-dragon": 20,
        "two-dragons": 12,
        "closed-without-points": 2,
        "tiger-doubles": 8,
        "tiger-doubles-by-the-new-tile": 20,
        "two-tigers-double-once": 12,
        "tiger-rescores": 8,
        "tiger-rescores-two": 12,
        "tiger-meets-a-dragon-twice": 12,
        "tiger-rescores-a-doubled-dragon": 6,
        "pass-with-no-tile": 0,
    },
    "double-snap": _SHARED
    | {
        "double": 4,
        "triple": 8,
        "tiger-goes-again": 0,
        "short-dragon": 3,
        "long-dragon": 8,
        "double-and-gift": 12,
        "gift": 8,
        "gift-declined": 0,
        "win-by-gift": 0,
        "blank-snaps-counted": 2,
        "blank-snaps-ignored": 2,
        "heads-only-dragon": 8,
    },
    "dragon-parade": _SHARED
    | {
        "own-dragon": 8,
        "rivals-dragon": 8,
        "nobodys-dragon": 6,
        "heads-only-dragon": 6,
        "closed-without-points": 2,
        "tiger-goes-again": 0,
        "longest-dragon-breaks-tie": 0,
        "completer-breaks-tie": 0,
    },
}
"""For each game: its features, and how hard steered play tries for each."""
LATER = ("completer-breaks-tie",)
NEEDS = {
    "heads-only-dragon": ("heads_only",),
    "blank-snaps-counted": ("count_blank_snaps",),
    "completer-breaks-tie": ("tie_to_completer",),
    "looped-dragon": ("loop", "longer-dragon"),
    "branched-dragon": ("longer-dragon",),
    # A tiger has no colored edge.
    "tiger-doubles": ("blank-snaps-only",),
    "tiger-rescores": ("blank-snaps-only",),
    "tiger-doubles-by-the-new-tile": ("tiger-doubles",),
    "two-tigers-double-once": ("tiger-doubles",),
    "tiger-rescores-two": ("tiger-rescores",),
    "tiger-meets-a-dragon-twice": ("tiger-rescores",),
    "tiger-rescores-a-doubled-dragon": ("tiger-rescores",),
    "pass-with-no-tile": ("pass",),
    "snap.pass": ("pass",),
    "double-and-gift": ("gift",),
    "win-by-gift": ("gift",),
}
NEEDS_IN = {
    "double-snap": {"double-snap.give": ("gift",)},
    # In Double Snap a tiger may be the first tile down, and then it makes no Snap at all.
    "dragon-parade": {"tiger-goes-again": ("blank-snaps-only",)},
}
_SCORING = ("length-one", "longer-dragon")
NEEDS_ONE_OF = {
    "two-dragons": _SCORING,
    "tiger-doubles": _SCORING,
    "tiger-rescores": _SCORING,
    "gift": ("triple", "long-dragon"),
    "gift-declined": ("triple", "long-dragon"),
    "longest-dragon-breaks-tie": ("own-dragon", "rivals-dragon"),
}


def features_of_move(view: TableView, move: TableMove) -> Iterator[str]:
    """The features of a legal move that can be told before it is made."""
    laying = view.laying(move)
    if laying is None:
        yield from _holding({"pass": True, "pass-with-no-tile": not view.hand})
        return
    met = [view.table.growing.get((b, a)) for a, b in laying.laid.faces]
    dragons_met = [id(dragon) for dragon in met if dragon]
    yield from _holding(
        {
            "blank-snaps-only": laying.neighbors and not laying.colored_snaps,
            "knobs": laying.neighbors and is_signed(laying.tile.edges[0]),
            "loop": len(set(dragons_met)) < len(dragons_met),
        }
    )
    if isinstance(view, SnapView):
        yield from (_tiger if laying.tile.tiger else _scoring)(view.table, laying)
    elif isinstance(view, DoubleSnapView):
        yield from _double_snap(view, laying, move)
    elif isinstance(view, ParadeView):
        yield from _parade(view, laying)


def features_of_result(move: TableMove, after: State[TableMove]) -> Iterator[str]:
    """The features that only a game's last move can show."""
    if outcome := after.outcome:
        tie_broken = isinstance(after, ParadeState) and outcome.winners != best_seats(after.scores)
        yield from _holding(
            {
                "shared-win": len(outcome.winners) > 1,
                "win-by-gift": outcome.ending == OUT_OF_TILES and move.give_to is not None,
                "longest-dragon-breaks-tie": tie_broken,
                "completer-breaks-tie": tie_broken and _tie_went_to_a_completer(after),
            }
        )


def _tie_went_to_a_completer(end: State[TableMove]) -> bool:
    """Whether the option for ties changed the winners."""
    assert isinstance(end, ParadeState)
    if not end.options.tie_to_completer:
        return False
    usual = replace(end, options=structs.replace(end.options, tie_to_completer=False)).outcome
    return bool(usual and end.outcome and usual.winners != end.outcome.winners)


def _scoring(table: Table, laying: Laying) -> Iterator[str]:
    completed = laying.completed()
    for dragon in laying.dragons:
        if dragon.closed and dragon not in completed:
            yield "closed-without-points"
    for dragon in completed:
        earlier = {table.tiger_beside[name] for name in dragon.tiles & table.tiger_beside.keys()}
        tigers = earlier | {tile.name for tile in laying.neighbors if tile.tiger}
        yield from _holding(
            {
                "length-one": dragon.length == 1,
                "longer-dragon": dragon.length > 1,
                "branched-dragon": dragon.heads + dragon.tails > 2 and dragon.length > 2,
                "looped-dragon": dragon.length >= len(dragon.tiles),
                "two-dragons": len(completed) > 1,
                "tiger-doubles": tigers,
                "tiger-doubles-by-the-new-tile": tigers and not earlier,
                "two-tigers-double-once": len(tigers) > 1,
            }
        )


def _tiger(table: Table, laying: Laying) -> Iterator[str]:
    dragons = [award.dragon for award in awards(table, laying)]
    for dragon in dragons:
        touched = {tile.name for tile in laying.neighbors} & dragon.tiles
        yield from _holding(
            {
                "tiger-rescores": True,
                "tiger-rescores-two": len(dragons) > 1,
                "tiger-meets-a-dragon-twice": len(touched) > 1,
                "tiger-rescores-a-doubled-dragon": dragon.tiles & table.tiger_beside.keys(),
            }
        )


def _double_snap(view: DoubleSnapView, laying: Laying, move: TableMove) -> Iterator[str]:
    options = view.options
    snaps = counted_snaps(laying, options)
    completed = laying.completed(heads_only=options.heads_only)
    blanks_matter = len(laying.neighbors) >= 2 and laying.colored_snaps < len(laying.neighbors)
    may_give = earns_gift(laying, options) and view.tiles_left[view.seat] > 1
    return _holding(
        {
            "double": snaps == 2 and not laying.tile.tiger,
            "triple": snaps >= 3,
            "tiger-goes-again": laying.tile.tiger,
            "short-dragon": any(len(dragon.tiles) < 3 for dragon in completed),
            "long-dragon": long_dragons(laying, options),
            "double-and-gift": goes_again(laying, options) and move.give_to is not None,
            "gift": move.give_to is not None,
            "gift-declined": may_give and move.give_to is None,
            "blank-snaps-counted": blanks_matter and options.count_blank_snaps,
            "blank-snaps-ignored": blanks_matter and not options.count_blank_snaps,
            "heads-only-dragon": any(not dragon.tails for dragon in completed),
        }
    )


def _parade(view: ParadeView, laying: Laying) -> Iterator[str]:
    completed = laying.completed(heads_only=view.options.heads_only)
    colors = {dragon.color for dragon in completed}
    own = view.colors[view.seat]
    return _holding(
        {
            "own-dragon": own in colors,
            "rivals-dragon": (colors - {own}).intersection(view.colors),
            "nobodys-dragon": colors.difference(view.colors),
            "heads-only-dragon": any(not dragon.tails for dragon in completed),
            "closed-without-points": sum(d.closed for d in laying.dragons) > len(completed),
            "tiger-goes-again": laying.tile.tiger,
        }
    )


def _holding(conditions: dict[str, object]) -> Iterator[str]:
    return (name for name, holds in conditions.items() if holds)
