"""How Snap's three table games join the catalog."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop.puzzles.game import Game
from tabletop.puzzles.registration import Deal, Notation, Pictures, Registration
from tabletop.puzzles.snap.rules.games import GAMES
from tabletop.puzzles.snap.rules.moves import TableMove
from tabletop.puzzles.snap.rules.turns import TableState, TableView
from tabletop.puzzles.text import Line

if TYPE_CHECKING:
    from tabletop.puzzles.testing.dealer import CaseDealer


def _deal() -> Deal:
    from tabletop.puzzles.snap.deal import deal

    return deal


def _position_reader() -> Callable[[str, Sequence[Line], Path], TableView]:
    from tabletop.puzzles.snap.formats.position import parse_position

    return parse_position


def _notation() -> Notation[TableView, TableMove]:
    from tabletop.puzzles.snap.formats import typed_moves

    return typed_moves


def _pictures() -> Pictures[TableState, TableView, TableMove]:
    from tabletop.puzzles.snap.pictures import display

    return display


def _case_dealer(game: Game[TableMove]) -> "CaseDealer[TableMove]":
    from tabletop.puzzles.testing.snap.dealer import TableDealer

    return TableDealer(game)


REGISTRATIONS = tuple(
    Registration(
        referee=game,
        deal=_deal,
        position_reader=_position_reader,
        notation=_notation,
        pictures=_pictures,
        case_dealer=partial(_case_dealer, game),
    )
    for game in GAMES.values()
)
