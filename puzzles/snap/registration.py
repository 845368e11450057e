"""How Snap's three table games join the catalog."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from tabletop.puzzles.game import Game
from tabletop.puzzles.registration import (
    Dealer,
    Notation,
    Pictures,
    Positions,
    Registration,
    Seating,
    Traits,
)
from tabletop.puzzles.snap.rules.double_snap import DOUBLE_SNAP
from tabletop.puzzles.snap.rules.moves import TableMove
from tabletop.puzzles.snap.rules.parade import DRAGON_PARADE
from tabletop.puzzles.snap.rules.snap import SNAP
from tabletop.puzzles.snap.rules.turns import TableState, TableView

if TYPE_CHECKING:
    from tabletop.puzzles.taking_turns import NextPosition
    from tabletop.puzzles.testing.dealer import CaseDealer


def _dealer() -> Dealer:
    from tabletop.puzzles.snap import deal

    return deal


def _positions() -> Positions[TableView]:
    from tabletop.puzzles.snap.formats import position

    return position


def _sampler() -> Callable[[TableView, Random], TableState]:
    from tabletop.puzzles.snap.rules.sampling import deal_hidden

    return deal_hidden


def _after_turn() -> Callable[[TableView, TableMove, str], "NextPosition"]:
    from tabletop.puzzles.snap.formats.next_position import after_turn

    return after_turn


def _colors() -> Seating:
    from tabletop.puzzles.snap.deal import Colors

    return Colors()


def _notation() -> Notation[TableView, TableMove]:
    from tabletop.puzzles.snap.formats import typed_moves

    return typed_moves


def _pictures() -> Pictures[TableState, TableView, TableMove]:
    from tabletop.puzzles.snap.pictures import display

    return display


def _case_dealer(game: Game[TableMove]) -> "CaseDealer[TableMove]":
    from tabletop.puzzles.testing.snap.dealer import TableDealer

    return TableDealer(game)


_GAMES = (
    (SNAP, Traits(material="tiles"), None),
    (DOUBLE_SNAP, Traits(material="tiles", score_name="tiles left", has_hidden_hands=False), None),
    (
        DRAGON_PARADE,
        Traits(material="tiles", score_name="complete dragons", has_hidden_hands=False),
        _colors,
    ),
)
REGISTRATIONS = tuple(
    Registration(
        referee=game,
        traits=traits,
        seating=seating,
        after_turn=_after_turn,
        dealer=_dealer,
        positions=_positions,
        sampler=_sampler,
        notation=_notation,
        pictures=_pictures,
        case_dealer=partial(_case_dealer, game),
    )
    for game, traits, seating in _GAMES
)
