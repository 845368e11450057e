"""What the strategies can be pinned to."""

from collections.abc import Mapping
from random import Random
from typing import Any, TypedDict

from tabletop.puzzles.catalog import traits_of
from tabletop.puzzles.errors import InputError, unknown
from tabletop.puzzles.game import Value
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.scoping import Names, dealt_within, scope_of

_MATERIALS = ("course", "deck", "tiles")


class Pins(TypedDict, total=False):
    """The keywords that narrow a strategy. The first three are as `load_material` takes."""

    course: Any
    deck: Any
    tiles: Any
    players: int
    options: Value | Mapping[str, Any]
    with_: Names
    without: Names
    waive: Names


def pinned_scope(game: str, pins: Pins) -> Scope:
    """Raises `InputError` at once if no game can be dealt so."""
    given: dict[str, Any] = dict(pins)
    for name in given.keys() - Pins.__optional_keys__:
        raise InputError(unknown("pin", name, Pins.__optional_keys__))
    own = traits_of(game).material
    for name in given.keys() & set(_MATERIALS) - {own}:
        raise InputError(f"{game} is pinned by `{own}`, not `{name}`")
    scope = scope_of(game, material=given.pop(own, None), **given)
    dealt_within(scope, Random(0))
    return scope
