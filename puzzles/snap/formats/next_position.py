"""A player's view after their own move and draw, before anyone else has moved."""

from dataclasses import replace
from random import Random

from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.snap.formats.layouts import Names
from tabletop.puzzles.snap.rules.double_snap import DoubleSnapView
from tabletop.puzzles.snap.rules.moves import TableMove
from tabletop.puzzles.snap.rules.sampling import deal_hidden
from tabletop.puzzles.snap.rules.snap import SnapView
from tabletop.puzzles.snap.rules.turns import TableView, by_name, names
from tabletop.puzzles.taking_turns import NextPosition


def after_turn(view: TableView, move: TableMove, drew: str) -> NextPosition:
    """`drew` names the tile that was drawn or turned up, or is empty."""
    # The referee makes the move on any deal, and then the real draw takes the place of that deal's.
    after = deal_hidden(view, Random(0)).play(move).view(view.seat)
    has_hand = isinstance(view, SnapView) and not view.options.draw_one
    hand = tuple(tile for tile in view.hand if has_hand and tile.name != move.tile)
    hidden = by_name(tile for tile in (*after.hand, *after.unseen) if tile not in hand)
    due = len(after.hand) - len(hand) if has_hand else min(1, len(hidden))
    if isinstance(after, DoubleSnapView):
        due = min(due, after.tiles_left[view.seat])
    if drew.strip():
        name = Names(hidden)(drew.strip())
        if not due:
            raise InputError("no tile is drawn after this move")
        if name not in names(hidden):
            raise InputError(f"{unknown('tile', name, names(hidden))} (among the unseen ones)")
        hand, due = hand + tuple(tile for tile in hidden if tile.name == name), 0
    unseen = tuple(tile for tile in hidden if tile not in hand)
    ending = "" if hand or due else "You have no tile left to play."
    return NextPosition(replace(after, hand=hand, unseen=unseen, turn=view.seat), due, ending)
