"""Points over several games: a SnapShots match or a Snow Tails season."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.puzzles.catalog import GAME_NAMES, registered
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.records import Record
from tabletop.puzzles.words import listed


@dataclass(frozen=True)
class Tally:
    """The standings after some records. Players are known by name, since their order changes."""

    players: tuple[str, ...]
    points: tuple[tuple[int, ...], ...]
    """For each record, what each of `players` scored in it."""
    winners: tuple[int, ...] = ()
    """Indexes into `players`; empty until it is over."""
    over: bool = False

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(row[seat] for row in self.points) for seat in range(len(self.players)))

    def to_json(self) -> dict[str, Any]:
        """The fields of `game tally --json`."""
        return {
            "status": "legal",
            "players": list(self.players),
            "points": [list(row) for row in self.points],
            "scores": list(self.totals),
            "over": self.over,
            "winners": list(self.winners),
        }


def record_place(index: int) -> str:
    """The `source` of an `InputError` about one of the records that are tallied, from 0."""
    return f"record {index + 1}"


def tally_records(records: Sequence[Record]) -> Tally:
    """Add up records of one game, in the order in which they were played.

    Raises `IllegalMoveError` if one breaks a rule, and `InputError` if they do not belong together.
    The `source` of that error is such as "record 2".
    """
    if not records:
        raise InputError("there are no records to tally")
    game = records[0].game
    for index, record in enumerate(records):
        if record.game != game:
            cause = f"this is a game of {record.game}, but the first is one of {game}"
            raise InputError(cause, record_place(index))
    load_tally = registered(game).tally
    if load_tally is None:
        tallied = listed([name for name in GAME_NAMES if registered(name).tally])
        raise InputError(f"{game} has no score over several games; only {tallied} do")
    return load_tally()(records)
