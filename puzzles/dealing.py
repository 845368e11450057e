"""New games of any of the five, shuffled and ready to play."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

import msgspec

from tabletop.puzzles.catalog import game_named, registered, traits_of, typed_by_game
from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.game import Value
from tabletop.puzzles.records import Record
from tabletop.puzzles.text import parse_integer, parse_yes_no
from tabletop.puzzles.typed_json import convert


@typed_by_game
def deal(
    game: str,
    players: Sequence[str],
    rng: Random,
    *,
    material: object = None,
    options: Value | None = None,
    start: str | None = None,
) -> Record:
    """A record with no moves.

    `material` is the game's tiles, deck or course, as a value or as what `load_material` takes.
    `start` is where the players begin, in a game that leaves that open.
    """
    check_set_up(game, len(players), options, start)
    dealer = registered(game).dealer()
    record = dealer.deal(game, tuple(players), rng, material=material, options=options, start=start)
    record.start()
    return record


def load_material(game: str, material: object = None) -> Any:
    """A game's tiles, deck or course, from a file or a built-in name; for None, the one that ships.

    A value is checked and given back, so that many deals can share one reading of a file.
    """
    return registered(game).dealer().load_material(material)


def check_set_up(game: str, players: int, options: Value | None, start: str | None) -> None:
    rules = game_named(game)
    counts = rules.player_counts
    if players not in counts:
        raise InputError(f"{game} takes {counts[0]} to {counts[-1]} players, not {players}")
    if start is not None and not traits_of(game).has_start:
        raise InputError(f"{game} has no starting state")
    if options is not None and not isinstance(options, rules.options_type):
        kind = rules.options_type
        raise InputError(f"the options of {game} are its own {kind.__name__}, not {options!r}")


def wrong_material(material: object, wanted: str) -> InputError:
    return InputError(f"the material is {wanted} or a file's name, not {type(material).__name__}")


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
