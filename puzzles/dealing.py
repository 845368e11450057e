"""New games of any of the five, shuffled and ready to play."""

from collections.abc import Iterable, Sequence
from random import Random

import msgspec

from tabletop.puzzles.catalog import game_named, registered
from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.game import Value
from tabletop.puzzles.records import Record
from tabletop.puzzles.text import parse_integer, parse_yes_no
from tabletop.puzzles.typed_json import convert


def deal(
    game: str,
    players: Sequence[str],
    rng: Random,
    *,
    material: str | None = None,
    options: Value | None = None,
    start: str | None = None,
) -> Record:
    """A record with no moves.

    `material` is a tile-set file, a deck or a course; None is the one that ships.
    `start` is the state where a game of SnapShots begins.
    """
    counts = game_named(game).player_counts
    if len(players) not in counts:
        raise InputError(f"{game} takes {counts[0]} to {counts[-1]} players, not {len(players)}")
    if start is not None and not registered(game).has_start:
        raise InputError(f"{game} has no starting state")
    dealt = registered(game).deal()
    record = dealt(game, tuple(players), rng, material=material, options=options, start=start)
    record.start()
    return record


def parse_options(game: str, words: Iterable[str]) -> Value:
    """A game's options from words such as `need=3`; a name alone switches that option on."""
    kind = game_named(game).options_type
    defaults = msgspec.structs.asdict(kind())
    values: dict[str, bool | int] = {}
    for word in words:
        typed, equals, value = word.partition("=")
        name = typed.strip().casefold().replace("-", "_")
        if name not in defaults:
            raise InputError(
                f"{unknown('option', typed, defaults)} ({game}: {', '.join(defaults)})"
            )
        if name in values:
            raise InputError(f"the option {quoted(name)} is given twice")
        if isinstance(defaults[name], bool):
            values[name] = parse_yes_no(value, name) if equals else True
        else:
            values[name] = parse_integer(value, name)
    return convert(values, kind, place="options")
