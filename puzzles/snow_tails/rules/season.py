"""A season: the points of several races added up."""

from collections.abc import Sequence

from tabletop.puzzles.records import Record
from tabletop.puzzles.tally import Tally


def tally(records: Sequence[Record]) -> Tally:
    """A driver who misses a race scores nothing in it. Once all are run, the most points win."""
    players = tuple(dict.fromkeys(name for record in records for name in record.players))
    races = [record.replay() for record in records]
    scored = [dict(zip(race.players, race.scores, strict=True)) for race in races]
    points = tuple(tuple(race.get(name, 0) for name in players) for race in scored)
    if any(race.outcome is None for race in races):
        return Tally(players, points)
    totals = Tally(players, points).totals
    winners = tuple(seat for seat, total in enumerate(totals) if total == max(totals) > 0)
    return Tally(players, points, winners, over=True)
