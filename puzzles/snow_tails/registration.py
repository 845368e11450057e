"""How Snow Tails joins the catalog."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING

from tabletop.puzzles.registration import (
    Dealer,
    Follower,
    Notation,
    Pictures,
    Positions,
    Registration,
    Seating,
    Traits,
)
from tabletop.puzzles.snow_tails.rules.moves import Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.setup import SNOW_TAILS
from tabletop.puzzles.snow_tails.rules.view import SledView

if TYPE_CHECKING:
    from rich.text import Text

    from tabletop.puzzles.pictures.text import Terminal
    from tabletop.puzzles.records import Record
    from tabletop.puzzles.tally import Tally
    from tabletop.puzzles.testing.dealer import CaseDealer


def _dealer() -> Dealer:
    from tabletop.puzzles.snow_tails import deal

    return deal


def _positions() -> Positions[SledView]:
    from tabletop.puzzles.snow_tails.formats import position

    return position


def _sampler() -> Callable[[SledView, Random], Race]:
    from tabletop.puzzles.snow_tails.rules.sampling import deal_hidden

    return deal_hidden


def _follower() -> Follower[SledView]:
    from tabletop.puzzles.snow_tails.formats import live_position

    return live_position


def _slots() -> Seating:
    from tabletop.puzzles.snow_tails.deal import Slots

    return Slots()


def _notation() -> Notation[SledView, Move]:
    from tabletop.puzzles.snow_tails.formats import typed_moves

    return typed_moves


def _pictures() -> Pictures[Race, SledView, Move]:
    from tabletop.puzzles.snow_tails.pictures import display

    return display


def _labeled_picture(view: SledView, moves: Sequence[Move], terminal: "Terminal") -> "Text":
    return view.course.to_terminal(terminal, labels=True, view=view, moves=moves)


def _case_dealer() -> "CaseDealer[Move]":
    from tabletop.puzzles.testing.snow_tails.dealer import RaceDealer

    return RaceDealer()


def _tally() -> Callable[[Sequence["Record"]], "Tally"]:
    from tabletop.puzzles.snow_tails.rules.season import tally

    return tally


REGISTRATIONS = (
    Registration(
        referee=SNOW_TAILS,
        traits=Traits(material="course", can_be_followed=True),
        seating=_slots,
        follower=_follower,
        dealer=_dealer,
        positions=_positions,
        sampler=_sampler,
        notation=_notation,
        pictures=_pictures,
        labeled_picture=_labeled_picture,
        case_dealer=_case_dealer,
        tally=_tally,
    ),
)
