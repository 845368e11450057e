"""Small games written out in full."""

import pytest

from tabletop.puzzles.errors import IllegalMoveError
from tabletop.puzzles.records import Record
from tabletop.puzzles.snap.rules.moves import PASS, TableMove

PLAYERS = ["Ann", "Ben", "Cy", "Di"]


def move(text):
    """`A 2 0 90`, `A 2 0 90 1` with a gift to player 1, or `pass`."""
    if text == "pass":
        return PASS
    tile, *numbers = text.split()
    return TableMove(tile, *map(int, numbers))


def record_json(game, tiles, players=2, colors=None, **options):
    setup = {"tiles": tiles}
    if game == "dragon-parade":
        setup["colors"] = colors or list("RGY"[:players])
    fields = {"game": game, "players": PLAYERS[:players], "options": options, "setup": setup}
    return {"format": "tabletop.record/1", **fields, "moves": []}


def play(game, tiles, *moves, **choices):
    """The state after some moves."""
    record = Record.from_json(record_json(game, tiles, **choices))
    return record.with_moves(*map(move, moves)).replay()


def fault(state, text):
    """The error that a move raises."""
    with pytest.raises(IllegalMoveError) as caught:
        state.play(move(text))
    return caught.value


def blanks(count):
    """Tiles with no dragon that are not tigers."""
    return [f"B{number} ......" for number in range(1, count + 1)]
