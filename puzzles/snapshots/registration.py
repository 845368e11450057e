"""How SnapShots joins the catalog."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop.puzzles.registration import Deal, Notation, Pictures, Registration
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.snapshots.rules.state import SNAPSHOTS, TripState
from tabletop.puzzles.snapshots.rules.view import TripView
from tabletop.puzzles.text import Line

if TYPE_CHECKING:
    from tabletop.puzzles.records import Record
    from tabletop.puzzles.tally import Tally
    from tabletop.puzzles.testing.dealer import CaseDealer


def _deal() -> Deal:
    from tabletop.puzzles.snapshots.deal import deal

    return deal


def _position_reader() -> Callable[[str, Sequence[Line], Path], TripView]:
    from tabletop.puzzles.snapshots.formats.position import parse_position

    return parse_position


def _notation() -> Notation[TripView, Move]:
    from tabletop.puzzles.snapshots.formats import typed_moves

    return typed_moves


def _pictures() -> Pictures[TripState, TripView, Move]:
    from tabletop.puzzles.snapshots.pictures import display

    return display


def _case_dealer() -> "CaseDealer[Move]":
    from tabletop.puzzles.testing.snapshots.dealer import TripDealer

    return TripDealer()


def _tally() -> Callable[[Sequence["Record"]], "Tally"]:
    from tabletop.puzzles.snapshots.rules.match import tally

    return tally


REGISTRATIONS = (
    Registration(
        referee=SNAPSHOTS,
        deal=_deal,
        position_reader=_position_reader,
        notation=_notation,
        pictures=_pictures,
        case_dealer=_case_dealer,
        tally=_tally,
        has_start=True,
    ),
)
