"""Seeded cases: steered games, and the positions in them that are worth asking about."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count as numbers
from itertools import islice
from random import Random
from typing import Any

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import State
from tabletop.puzzles.limits import check_limit
from tabletop.puzzles.records import Record
from tabletop.puzzles.testing.cases import Case, case_at, cases_ending
from tabletop.puzzles.testing.coverage import Coverage
from tabletop.puzzles.testing.dealer import some
from tabletop.puzzles.testing.dealers import dealer_for

LONGEST_GAME = 120
"""Sleds can stand still and cars can circle, so a test game stops here."""
DEFAULT_CASES = 500
MAX_CASES = 100_000_000

_MOST_CASES_TO_COVER = 20_000
_RARE_SHARE = 0.02
_SPOIL_CHANCE = 0.3


def generate_cases(game: str, *, count: int | None = None, seed: int = 0) -> Iterator[Case]:
    """Test cases for a game, the same for the same seed.

    Without `count`: 500, and more until every rule, option, ending and feature has been met.
    """
    return planned_cases(game, count, seed, usual=DEFAULT_CASES)


def planned_cases(game: str, count: int | None, seed: int, *, usual: int) -> Iterator[Case]:
    """Exactly `count` cases; without one, `usual` and then as many as full coverage takes."""
    game_named(game)
    if count is None:
        return _until_covered(game, seed, usual)
    if count < 1:
        raise InputError(f"the count of cases must be 1 or more, not {count}")
    check_limit(count, MAX_CASES, "cases")
    return islice(endless_cases(game, seed, Coverage(game)), count)


def endless_cases(
    game: str, seed: int | str, coverage: Coverage, max_moves: int = LONGEST_GAME
) -> Iterator[Case]:
    """Cases from game after game. Each is added to `coverage`, which tells what is still rare."""
    for number in numbers():
        rng = Random(f"{game} {seed} {number}")
        for case in _cases_of_a_game(*steered_game(game, rng, max_moves), coverage, rng):
            coverage.add(case)
            yield case


def steered_game(
    game: str, rng: Random, max_moves: int = LONGEST_GAME
) -> tuple[Record, list[State[Any]]]:
    """A record that leans toward the game's odd corners, and all its states."""
    dealer = dealer_for(game)
    record = dealer.deal(rng)
    states = [record.start()]
    while states[-1].outcome is None and len(record.moves) < max_moves:
        move = dealer.steer(states[-1], rng)
        record = record.with_moves(move)
        states.append(states[-1].play(move))
    return record, states


def _until_covered(game: str, seed: int, at_least: int) -> Iterator[Case]:
    coverage = Coverage(game)
    for case in islice(endless_cases(game, seed, coverage), _MOST_CASES_TO_COVER):
        yield case
        if coverage.cases >= at_least and not coverage.missing:
            return


def _cases_of_a_game(
    record: Record, states: list[State[Any]], coverage: Coverage, rng: Random
) -> Iterator[Case]:
    """The end, both sides of each rare move, and a few more. A record tests all its moves."""
    dealer = dealer_for(record.game)
    steps = zip(states, record.moves, states[1:], strict=False)
    features = [(), *(tuple(dealer.features_of(*step)) for step in steps)]
    chosen = {len(record.moves), *some(range(len(states)), 2 + len(states) // 8, rng)}
    for made, state in enumerate(states):
        nearby = [name for shown in features[made : made + 2] for name in shown]
        rare = any(coverage.features[name] <= _RARE_SHARE * coverage.cases for name in nearby)
        if rare or made in chosen:
            yield case_at(replace(record, moves=record.moves[:made]), state, rng, features[made])
    if rng.random() < _SPOIL_CHANCE and (spoiled := dealer.spoil(record, rng)):
        yield from cases_ending(spoiled, rng)
