"""What must hold of `solve` on both engines."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Join
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.dragon.solving import solve
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings
from tests.solver.dragon.brute_force import is_solvable
from tests.solver.dragon.small_puzzles import any_puzzles, randoms, turned_tile, with_typo

both_engines = pytest.mark.parametrize("engine", ["search", "cpsat"])


def verdict(puzzle, engine):
    return solve(puzzle, Settings(engine=engine, workers=1)).status


def cut_up(rng, sizes):
    squares, knobs, colors = rng.random() < 0.5, rng.random() < 0.5, rng.randint(1, 6)
    width, height = rng.choice(sizes)
    if squares:
        width, height = max(width - 1, 1), max(height - 1, 1)
    puzzle, _ = cut_picture(width, height, rng, squares=squares, colors=colors, knobs=knobs)
    return replace(puzzle, whole_dragons=rng.random() < 0.5)


def retyped(puzzle, rng):
    """The same puzzle with its tiles renamed, reordered and, if they may turn, turned."""
    quarters = (0, 1, 2, 3) if puzzle.sides == 4 else (0, 2)
    turns = {tile.name: rng.choice(quarters) * puzzle.rotate for tile in puzzle.tiles}
    steps = {name: turn * puzzle.sides // 4 for name, turn in turns.items()}
    order = rng.sample(puzzle.tiles, len(puzzle.tiles))
    names = {tile.name: f"tile {number}" for number, tile in enumerate(order)}

    def end(name, connection):
        return names[name], (connection - steps[name]) % puzzle.sides

    return replace(
        puzzle,
        tiles=tuple(replace(turned_tile(t, steps[t.name]), name=names[t.name]) for t in order),
        given=tuple(
            Placement(names[at.tile], at.x, at.y, (at.rotation + 90 * turns[at.tile]) % 360)
            for at in puzzle.given
        ),
        forbidden=tuple(Join(end(*join.first), end(*join.second)) for join in puzzle.forbidden),
        joins=tuple(Join(end(*join.first), end(*join.second)) for join in puzzle.joins),
        rim=tuple(end(*edge) for edge in puzzle.rim),
    )


@both_engines
@settings(max_examples=20)
@given(randoms, st.integers(1, 2))
def test_a_cut_up_picture_is_solved(engine, rng, workers):
    puzzle = cut_up(rng, [(2, 1), (4, 3), (3, 4), (4, 4), (5, 4), (6, 4)])
    result = solve(puzzle, Settings(engine=engine, workers=workers))
    assert result.status is Status.SOLVED
    assert not check_layout(puzzle, result.answer)


@settings(max_examples=160)
@given(any_puzzles(most_tiles=6))
def test_both_engines_agree_with_brute_force(puzzle):
    expected = Status.SOLVED if is_solvable(puzzle) else Status.IMPOSSIBLE
    assert (verdict(puzzle, "search"), verdict(puzzle, "cpsat")) == (expected, expected)


@both_engines
@given(any_puzzles(), randoms)
def test_retyping_a_set_changes_no_verdict(engine, puzzle, rng):
    assert verdict(retyped(puzzle, rng), engine) is verdict(puzzle, engine)


def test_the_engines_agree_on_mistyped_sets_too_large_for_brute_force():
    verdicts = set()
    for seed in range(12):
        rng = Random(seed)
        puzzle, _ = cut_picture(5, 4, rng, colors=5, knobs=True, blank=0.2)
        for _ in range(2):
            puzzle = with_typo(puzzle, rng)
        verdicts.add((verdict(puzzle, "search"), verdict(retyped(puzzle, rng), "cpsat")))
    assert verdicts == {(Status.SOLVED,) * 2, (Status.IMPOSSIBLE,) * 2}
