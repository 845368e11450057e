"""A match: hands are played until one player leads with 1000 points or more."""

from collections.abc import Sequence

from tabletop.puzzles.errors import IllegalMoveError, InputError
from tabletop.puzzles.game import GAME_OVER, State
from tabletop.puzzles.records import Record
from tabletop.puzzles.snapshots.components.board import ALASKA_ROAD, HAWAII, NAMES
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.snapshots.rules.state import TripState
from tabletop.puzzles.tally import Tally, record_place

MATCH_POINTS = 1000


def tally(records: Sequence[Record]) -> Tally:
    """The standings after these hands. An unfinished last one scores, but decides nothing."""
    players = records[0].players
    first_spaces = _spaces(records[0].start())
    due = first_spaces
    standings = Tally(players, ())
    for index, record in enumerate(records):
        if set(record.players) != set(players):
            cause = f"its players are not those of the first hand: {', '.join(players)}"
            raise InputError(cause, record_place(index))
        if standings.over:
            raise IllegalMoveError(GAME_OVER, f"the match was over before hand {index + 1}")
        _check_start(record, due, index)
        state = record.replay()
        if state.outcome is None and index < len(records) - 1:
            raise InputError("this hand is unfinished, but another follows", record_place(index))
        scores = dict(zip(record.players, state.scores, strict=True))
        standings = Tally(players, (*standings.points, tuple(map(scores.__getitem__, players))))
        # Ruling: scores are compared after a whole hand, and a tie plays on.
        best = max(standings.totals)
        if state.outcome and best >= MATCH_POINTS and standings.totals.count(best) == 1:
            standings = Tally(players, standings.points, (standings.totals.index(best),), True)
        due = {
            name: {HAWAII: first_spaces[name], ALASKA_ROAD: "WA"}.get(space, space)
            for name, space in _spaces(state).items()
        }
    return standings


def _check_start(record: Record, due: dict[str, str], index: int) -> None:
    """Rulebook, "Scoring For Multiple Games". Rulings: those in Hawaii or on WA-AK move first."""
    for name, space in _spaces(record.start()).items():
        if space != due[name]:
            where = f"in {NAMES[due[name]]}, not {NAMES[space]}"
            raise IllegalMoveError("trip.start", f"{name} must start hand {index + 1} {where}")


def _spaces(state: State[Move]) -> dict[str, str]:
    assert isinstance(state, TripState)
    return {traveler.name: traveler.space for traveler in state.travelers}
