"""How Snow Tails joins the catalog."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop.puzzles.registration import Deal, Notation, Pictures, Registration
from tabletop.puzzles.snow_tails.rules.moves import Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.setup import SNOW_TAILS
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.puzzles.text import Line

if TYPE_CHECKING:
    from tabletop.puzzles.records import Record
    from tabletop.puzzles.tally import Tally
    from tabletop.puzzles.testing.dealer import CaseDealer


def _deal() -> Deal:
    from tabletop.puzzles.snow_tails.deal import deal

    return deal


def _position_reader() -> Callable[[str, Sequence[Line], Path], SledView]:
    from tabletop.puzzles.snow_tails.formats.position import parse_position

    return parse_position


def _notation() -> Notation[SledView, Move]:
    from tabletop.puzzles.snow_tails.formats import typed_moves

    return typed_moves


def _pictures() -> Pictures[Race, SledView, Move]:
    from tabletop.puzzles.snow_tails.pictures import display

    return display


def _case_dealer() -> "CaseDealer[Move]":
    from tabletop.puzzles.testing.snow_tails.dealer import RaceDealer

    return RaceDealer()


def _tally() -> Callable[[Sequence["Record"]], "Tally"]:
    from tabletop.puzzles.snow_tails.rules.season import tally

    return tally


REGISTRATIONS = (
    Registration(
        referee=SNOW_TAILS,
        deal=_deal,
        position_reader=_position_reader,
        notation=_notation,
        pictures=_pictures,
        case_dealer=_case_dealer,
        tally=_tally,
    ),
)
