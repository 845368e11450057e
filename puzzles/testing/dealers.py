"""Finding a game's dealer of test cases."""

from functools import cache
from typing import Any

from tabletop.puzzles.catalog import registered
from tabletop.puzzles.testing.dealer import CaseDealer


@cache
def dealer_for(game: str) -> CaseDealer[Any]:
    """What deals and steers test games of one of `GAME_NAMES`."""
    return registered(game).case_dealer()
