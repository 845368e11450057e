"""Seeded cases: steered games, and the positions in them that are worth asking about."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count as numbers
from itertools import islice
from random import Random
from typing import Any

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.game import State
from tabletop.puzzles.limits import check_limit
from tabletop.puzzles.records import Record
from tabletop.puzzles.testing.cases import Case, case_at, cases_ending, trimmed
from tabletop.puzzles.testing.coverage import Coverage, coverage_of
from tabletop.puzzles.testing.dealer import some
from tabletop.puzzles.testing.dealers import dealer_for
from tabletop.puzzles.testing.scope import Scope
from tabletop.puzzles.testing.scoping import Names, admits, admits_move, dealt_within, scope_of

LONGEST_GAME = 120
"""Sleds can stand still and cars can circle, so a test game stops here."""
DEFAULT_CASES = 500
MAX_CASES = 100_000_000

_MOST_CASES_TO_COVER = 20_000
_TRIES_TO_STEER = 6
_RARE_SHARE = 0.02
_SPOIL_CHANCE = 0.3


def generate_cases(
    game: str,
    *,
    count: int | None = None,
    seed: int = 0,
    with_: Names = (),
    without: Names = (),
) -> Iterator[Case]:
    """Test cases for a game, the same for the same seed.

    Without `count`: 500, and more until every rule, option, ending and feature has been met.
    `with_` asks for what the first release lacked, and `without` leaves out options and features.
    """
    scope = scope_of(game, with_=with_, without=without)
    return planned_cases(scope, count, seed, usual=DEFAULT_CASES)


def planned_cases(
    scope: Scope,
    count: int | None,
    seed: int,
    *,
    usual: int,
    wants_more: Callable[[], bool] = bool,
) -> Iterator[Case]:
    """Exactly `count` cases; without one, `usual` and then as many as full coverage takes."""
    if count is None:
        return _until_covered(scope, seed, usual, wants_more)
    if count < 1:
        raise InputError(f"the count of cases must be 1 or more, not {count}")
    check_limit(count, MAX_CASES, "cases")
    return islice(endless_cases(scope, seed, coverage_of(scope)), count)


def endless_cases(
    scope: Scope, seed: int | str, coverage: Coverage, max_moves: int = LONGEST_GAME
) -> Iterator[Case]:
    """Cases from game after game. Each is added to `coverage`, which tells what is still rare."""
    for number in numbers():
        rng = Random(f"{scope.game} {seed} {number}")
        for case in _cases_of_a_game(*steered_game(scope, rng, max_moves), scope, coverage, rng):
            kept = trimmed(case, scope)
            coverage.add(kept)
            yield kept


def steered_game(
    game: Scope | str, rng: Random, max_moves: int = LONGEST_GAME
) -> tuple[Record, list[State[Any]]]:
    """A record that leans toward the game's odd corners, and all its states."""
    scope = scope_of(game) if isinstance(game, str) else game
    record = dealt_within(scope, rng)
    states = [record.start()]
    while states[-1].outcome is None and len(record.moves) < max_moves:
        if (move := steered_move(scope, states[-1], rng)) is None:
            break
        record = record.with_moves(move)
        states.append(states[-1].play(move))
    return record, states


def steered_move(scope: Scope, state: State[Any], rng: Random) -> Any:
    """A legal move within the scope, or None if there is none."""

    def choices() -> Iterator[Any]:
        yield from (dealer_for(scope.game).steer(state, rng) for _ in range(_TRIES_TO_STEER))
        yield from some(state.legal_moves(), len(state.legal_moves()), rng)

    return next((move for move in choices() if admits_move(scope, state, move)), None)


def _until_covered(
    scope: Scope, seed: int, at_least: int, wants_more: Callable[[], bool]
) -> Iterator[Case]:
    coverage = coverage_of(scope)
    for case in islice(endless_cases(scope, seed, coverage), _MOST_CASES_TO_COVER):
        yield case
        if coverage.cases >= at_least and not coverage.missing and not wants_more():
            return


def _cases_of_a_game(
    record: Record, states: list[State[Any]], scope: Scope, coverage: Coverage, rng: Random
) -> Iterator[Case]:
    """The end, both sides of each rare move, and a few more. A record tests all its moves."""
    dealer = dealer_for(record.game)
    steps = zip(states, record.moves, states[1:], strict=False)
    features = [(), *(tuple(dealer.features_of(*step)) for step in steps)]
    chosen = {len(record.moves), *some(range(len(states)), 2 + len(states) // 8, rng)}
    for made, state in enumerate(states):
        nearby = [name for shown in features[made : made + 2] for name in shown]
        rare = any(
            coverage.features.get(name, math.inf) <= _RARE_SHARE * coverage.cases for name in nearby
        )
        if rare or made in chosen:
            yield case_at(replace(record, moves=record.moves[:made]), state, rng, features[made])
    if rng.random() < _SPOIL_CHANCE and (spoiled := dealer.spoil(record, rng)):
        yield from cases_ending(spoiled, rng) if admits(scope, spoiled) else ()
