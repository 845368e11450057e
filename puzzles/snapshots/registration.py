"""How SnapShots joins the catalog."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from tabletop.puzzles.registration import (
    Dealer,
    Follower,
    Notation,
    Pictures,
    Positions,
    Registration,
    Traits,
)
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.snapshots.rules.state import SNAPSHOTS, TripState
from tabletop.puzzles.snapshots.rules.view import TripView

if TYPE_CHECKING:
    from tabletop.puzzles.records import Record
    from tabletop.puzzles.tally import Tally
    from tabletop.puzzles.testing.dealer import CaseDealer


def _dealer() -> Dealer:
    from tabletop.puzzles.snapshots import deal

    return deal


def _positions() -> Positions[TripView]:
    from tabletop.puzzles.snapshots.formats import position

    return position


def _sampler() -> Callable[[TripView, Random], TripState]:
    from tabletop.puzzles.snapshots.rules.sampling import deal_hidden

    return deal_hidden


def _follower() -> Follower[TripView]:
    from tabletop.puzzles.snapshots.formats import live_position

    return live_position


def _first_player() -> Callable[[int, Random, Any], int]:
    from tabletop.puzzles.snapshots.deal import drawn_first

    return drawn_first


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
        traits=Traits(material="deck", has_start=True, can_be_followed=True),
        first_player=_first_player,
        follower=_follower,
        dealer=_dealer,
        positions=_positions,
        sampler=_sampler,
        notation=_notation,
        pictures=_pictures,
        case_dealer=_case_dealer,
        tally=_tally,
    ),
)
