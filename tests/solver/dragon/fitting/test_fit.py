"""`fit`, held to brute force and to the other engine."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from threading import Event
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.puzzles import InputError
from tabletop.puzzles.snap import Join, Layout, Placement, parse_puzzle, read_puzzle, score_layout
from tabletop.solver import Settings, Status
from tabletop.solver.dragon.fitting import proof, search
from tabletop.solver.dragon.fitting.best import BestFit
from tabletop.solver.dragon.fitting.fit import FitProblem, fit
from tabletop.solver.dragon.fitting.passes import Passes
from tabletop.solver.result import EngineError
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model
from tests.solver.dragon.fitting.boards import bordered, spoiled, spoiled_puzzles, with_inner_typo
from tests.solver.dragon.fitting.by_brute_force import broken_rules, most_matched
from tests.support import EXAMPLES

both_engines = pytest.mark.parametrize("engine", ["search", "cpsat"])
TYPO = read_puzzle(EXAMPLES / "animals-typo.tiles").puzzle
HARD = bordered(1, 10, 4, 10)


def fitted(puzzle, engine="search", workers=1, start=None, **more):
    if isinstance(puzzle, str):
        puzzle = parse_puzzle(puzzle).puzzle
    return fit(
        puzzle,
        Settings(**{"engine": engine, "workers": workers, "time_limit": None} | more),
        start=start,
    )


def within(work, puzzle, start=None, **more):
    class WorkLimit(Budget):
        @property
        def stopped(self):
            return self.work > work

    budget = WorkLimit(Settings(workers=1, time_limit=None, **more))
    # That turn is measured by the clock.
    with patch.object(search, "_seek_a_perfect_board"):
        return FitProblem(puzzle, start).solve_within(budget)


def assert_is_best(result, puzzle, most):
    if most is None:
        assert (result.status, result.answer) == (Status.IMPOSSIBLE, None)
        return
    assert result.status is (Status.SOLVED if most == puzzle.join_count else Status.OPTIMAL)
    assert result.bound == result.answer.matched == most
    assert score_layout(puzzle, result.answer.layout).matched == most
    assert not broken_rules(puzzle, result.answer.layout)


@settings(max_examples=60)
@given(spoiled_puzzles(most_tiles=4))
def test_both_engines_find_the_optimum_of_brute_force(puzzle):
    most = most_matched(puzzle)
    assert_is_best(fitted(puzzle, "search"), puzzle, most)
    assert_is_best(fitted(puzzle, "cpsat"), puzzle, most)


@pytest.mark.parametrize("seed", range(15))
def test_the_engines_agree_on_larger_boards(seed):
    result = fitted(spoiled(Random(seed), most_tiles=8), workers=2, verify=True)
    assert result.verified


@settings(max_examples=50)
@given(spoiled_puzzles(most_tiles=6), st.integers(1, 3))
def test_a_proof_in_parts_rules_out_just_what_cpsat_does(puzzle, parts):
    found = fitted(puzzle, "cpsat").answer
    if found is None:
        return
    best = BestFit(puzzle, budget := Budget(Settings(time_limit=None)))
    # A board that seems to match nothing leaves the proof to find every better one itself.
    best.fit = replace(found, matched=0)
    with ThreadPoolExecutor(1) as pool, patch.object(proof, "kernel_threads", lambda _: parts):
        proof.Proof(best, budget, pool).advance(math.inf)
    assert best.fit.matched == best.bound == found.matched


@both_engines
def test_one_typo_costs_one_join(engine):
    result = fitted(TYPO, engine)
    assert_is_best(result, TYPO, 11)
    assert (result.engine, result.answer.joins, len(result.answer.mismatches)) == (engine, 12, 1)


@both_engines
@pytest.mark.parametrize(
    ("conditions", "most"),
    [
        ("", 1),
        ("given: A 0 0 0\ngiven: B 1 0 0", 0),
        ("join: A:2 B:2", 0),
        ("forbid: A:1 B:1", 0),
        ("rim: A:1", 0),
        ("rim: A:2", 1),
        ("spare: yes\nrim: A:1\nC [y w w w]", 0),
        ("spare: yes\nrim: A:1\nC [g w w w]", 1),
        ("border: g", None),
        ("given: A 0 0 0\ngiven: B 0 0 0", None),
    ],
)
def test_every_other_rule_holds(engine, conditions, most):
    text = f"size: 2x1\nmatch: same\n{conditions}\nA [r g g g]\nB [r y y y]\n"
    puzzle = parse_puzzle(text).puzzle
    assert_is_best(fitted(puzzle, engine), puzzle, most)


@both_engines
def test_labels_that_pair_with_nothing_are_counted_and_not_searched(engine):
    rows = (f"T{t} [{' '.join(f'c{4 * t + side}' for side in range(4))}]" for t in range(16))
    result = fitted("match: same\n" + "\n".join(rows), engine)
    assert (result.status, result.bound) == (Status.OPTIMAL, 0)


def test_a_rim_that_cannot_be_made_is_impossible_at_any_size():
    big = bordered(1, 16, 5, 17)
    corner = next(tile for tile in big.tiles if tile.edges.count("0") == 2)
    for edges, why in (("0101", "breaks a rule"), ("0111", "64 edges, but only 63 show")):
        tiles = tuple(replace(t, edges=tuple(edges)) if t is corner else t for t in big.tiles)
        result = within(1_000_000, replace(big, tiles=tiles))
        assert result.status is Status.IMPOSSIBLE
        assert why in result.reason


def test_a_first_board_is_found_whatever_the_counts_of_the_labels():
    for seed in range(8):
        typed = with_inner_typo(bordered(seed, 4, 3, 5), Random(seed))
        assert fitted(typed).answer.matched >= 23


def test_a_large_board_with_spare_tiles_keeps_its_conditions():
    extra = tuple(replace(tile, name=f"S{tile.name}") for tile in bordered(2, 10, 4, 10).tiles[:30])
    one, other = [tile.name for tile in HARD.tiles if "0" not in tile.edges][:2]
    joins = (Join((one, 0), (other, 2)),)
    puzzle = replace(HARD, tiles=HARD.tiles + extra, spare=True, joins=joins)
    found = within(130_000, puzzle).answer
    assert not broken_rules(puzzle, found.layout)
    assert found.matched > 160


def test_a_set_that_solve_can_finish_is_solved():
    result = fitted(read_puzzle(EXAMPLES / "dragons.tiles").puzzle)
    assert (result.status, result.answer.mismatches) == (Status.SOLVED, ())


def test_whole_dragons_are_refused():
    with pytest.raises(InputError, match="whole dragons have no meaning"):
        fitted("size: 2x1\nwhole-dragons: yes\nA R... 1h\nB R... 1t\n")


def test_an_unproved_board_is_feasible_and_repeats_with_its_seed():
    result = within(500_000, HARD)
    assert (result.status, result.bound) == (Status.FEASIBLE, 180)
    assert 168 <= result.answer.matched < 180
    assert within(500_000, HARD).answer == result.answer
    assert within(500_000, HARD, seed=1).answer != result.answer


def test_progress_carries_the_best_board(monkeypatch):
    monkeypatch.setattr(Budget, "report_due", True)
    moments = []
    result = within(150_000, HARD, on_progress=moments.append)
    scores = [moment.best.matched for moment in moments if moment.best]
    assert scores == sorted(scores)
    assert scores[0] < scores[-1] == result.answer.matched
    assert moments[-1].message == f"at best {scores[-1]} of 180 joins match; the bound is 180"


@both_engines
def test_with_no_time_there_is_only_the_start(engine):
    assert fitted(TYPO, engine, time_limit=0).status is Status.UNKNOWN
    start = fitted(TYPO).answer.layout
    (stop := Event()).set()
    result = fitted(TYPO, engine, start=start, stop=stop)
    assert (result.status, result.answer.layout) == (Status.FEASIBLE, start)


def test_going_on_keeps_a_good_board_and_mends_a_spoiled_one():
    good = within(1_000_000, HARD).answer
    assert within(120_000, HARD, good.layout).answer.matched >= good.matched
    laid = [
        replace(at, rotation=(at.rotation + 90) % 360) if (at.x, at.y) == (5, 5) else at
        for at in good.layout.placements
    ]
    best = BestFit(HARD, budget := Budget(Settings(workers=1, time_limit=None)))
    best.offer(replace(good.layout, placements=tuple(laid)))
    assert (worse := best.fit.matched) < good.matched - 1
    with ThreadPoolExecutor(1) as pool:
        Passes(best, budget, pool).in_windows(1_500_000)
    assert best.fit.matched > worse + 1


@both_engines
def test_a_partial_board_is_completed_first(engine):
    puzzle = bordered(2, 4, 2, 3)
    for seed in (1, 2):
        whole = fitted(puzzle, seed=seed).answer.layout
        part = replace(whole, placements=whole.placements[:-1])
        assert set(fitted(puzzle, engine, start=part).answer.layout.placements) > {*part.placements}


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (Layout(2, 2, ()), "is 2x2, but the puzzle is 3x3"),
        (Layout(3, 3, (Placement("Z", 0, 0),)), "unknown tile 'Z'"),
        (Layout(3, 3, (Placement("A", 1, 1),)), "A is given at 0,0"),
    ],
)
def test_a_start_that_breaks_a_rule_is_refused(start, cause):
    with pytest.raises(InputError, match=cause):
        fitted(replace(TYPO, given=(Placement("A", 0, 0),)), start=start)


def test_the_referee_rejects_a_false_score_and_a_broken_rule():
    problem, found = FitProblem(TYPO, None), fitted(TYPO).answer
    holed = replace(found.layout, placements=found.layout.placements[1:])
    for false in (replace(found, matched=12), replace(found, layout=holed)):
        with pytest.raises(EngineError):
            problem.check(false, Status.FEASIBLE)


def test_a_result_is_a_value_with_a_picture_and_a_model():
    result = pickle.loads(pickle.dumps(fitted(TYPO)))
    assert repr(result.answer) == "<Fit: 11 of 12 joins match>"
    assert result.to_json().items() >= {"matched": 11, "joins": 12, "bound": 11}.items()
    assert "A cross marks each join that does not match" in result.to_svg()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.cp_model_presolve = 1, False
    solver.parameters.linearization_level = 0
    given = replace(TYPO, given=result.answer.layout.placements[:4])
    assert solver.solve(fitted(given).to_model()) == cp_model.OPTIMAL
    assert solver.objective_value == 11
