"""The CP-SAT engine, and the model that users extend."""

import pickle
from dataclasses import replace
from random import Random
from threading import Event
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.formats.tile_set import built_in_set, parse_puzzle
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.dragon.model import DragonModel
from tabletop.solver.dragon.model.engine import each_layout, solve_with_cpsat
from tabletop.solver.dragon.model.variables import cells_of_board
from tabletop.solver.dragon.model.windows import roll
from tabletop.solver.dragon.solving import solve
from tabletop.solver.result import EngineError, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.settings import Settings
from tests.solver.dragon.brute_force import all_layouts, is_solvable, picture_of
from tests.solver.dragon.small_puzzles import any_puzzles, randoms

ONE = Settings(workers=1)
# With a blank border, these can only close into one ring.
RING = "size: 2x2\nborder: .\nwhole-dragons: yes\nA .RR. 23{}\nB .RR. 23\nC .RR. 23\nD .RR. 23\n"


class WorkLimit(Budget):
    """Runs out as a time limit would, but at the same point on every machine."""

    @property
    def stopped(self):
        return self.work > 300


@settings(max_examples=50)
@given(any_puzzles(most_tiles=4))
def test_each_layout_gives_what_brute_force_does(puzzle):
    found = []
    assert each_layout(puzzle, Budget(ONE), found.append)
    assert not any(check_layout(puzzle, layout) for layout in found)
    assert {picture_of(puzzle, layout.placements) for layout in found} == set(all_layouts(puzzle))
    named = puzzle.forbidden or puzzle.joins or puzzle.rim
    assert named or len(found) == len(all_layouts(puzzle))


@settings(max_examples=80)
@given(any_puzzles(most_tiles=6))
def test_the_engine_and_the_open_model_agree_with_brute_force(puzzle):
    expected = Status.SOLVED if is_solvable(puzzle) else Status.IMPOSSIBLE
    assert solve_with_cpsat(puzzle, Budget(ONE)).status is expected
    assert DragonModel(puzzle).solve(Settings(workers=2)).status is expected


@pytest.mark.parametrize(
    ("ends", "expected"), [("", Status.IMPOSSIBLE), ("h", Status.IMPOSSIBLE), ("ht", Status.SOLVED)]
)
def test_a_loop_needs_a_head_and_a_tail(ends, expected):
    assert solve_with_cpsat(parse_puzzle(RING.format(ends)).puzzle, Budget(ONE)).status is expected


def test_a_full_set_is_solved_and_the_seed_repeats():
    puzzle, _ = cut_picture(9, 8, Random(1), colors=8, knobs=True, blank=0.2)
    first, second = (solve_with_cpsat(puzzle, Budget(ONE)) for _ in range(2))
    assert first.status is Status.SOLVED
    assert not check_layout(puzzle, first.answer)
    assert (first.answer, first.work) == (second.answer, second.work)


def test_running_out_gives_the_fullest_layout():
    puzzle = replace(built_in_set(), whole_dragons=True)
    result = solve_with_cpsat(puzzle, WorkLimit(ONE))
    assert result.status is Status.UNKNOWN
    assert 8 <= len(result.answer.placements) < 36
    assert not check_layout(puzzle, result.answer, partial=True)


def test_no_model_is_built_once_the_budget_has_ended():
    stop = Event()
    stop.set()
    for ended in (Settings(time_limit=0), Settings(stop=stop)):
        result = solve_with_cpsat(built_in_set(), Budget(ended))
        assert (result.status, result.work) == (Status.UNKNOWN, 0)
        assert not each_layout(built_in_set(), Budget(ended), pytest.fail)


def test_an_error_of_the_caller_ends_the_listing():
    def refuse(_layout):
        raise InputError("the disk is full")

    with pytest.raises(InputError, match="disk is full"):
        each_layout(parse_puzzle(RING.format("ht")).puzzle, Budget(ONE), refuse)


@pytest.mark.parametrize("build", [DragonModel, lambda p: solve_with_cpsat(p, Budget(ONE))])
def test_a_large_puzzle_is_sent_to_the_search(build):
    with pytest.raises(InputError, match="use the search engine"):
        build(cut_picture(30, 24, Random(1))[0])


def test_side_constraints_can_tell_look_alikes_apart():
    puzzle = parse_puzzle("size: 3x1\nA ....\nB ....\nC ....\n").puzzle
    dragon = DragonModel(puzzle)

    def column(name):
        return sum(at.x * chosen for at, chosen in dragon.placements(name).items())

    dragon.model.add(column("C") < column("B"))
    dragon.model.minimize(column("B") - column("A"))
    result = dragon.solve(ONE)
    assert result.status is Status.OPTIMAL
    assert {at.tile: at.x for at in result.answer.placements} == {"C": 0, "B": 1, "A": 2}

    dragon.model.add(column("C") == 2)
    assert dragon.solve(ONE).status is Status.IMPOSSIBLE
    with pytest.raises(InputError, match="unknown tile 'D'"):
        dragon.placements("D")


@pytest.mark.parametrize(("ends", "layouts"), [("", 0), ("h", 0), ("t", 0), ("ht", 1)])
def test_a_solver_of_ones_own_gets_whole_dragons(ends, layouts):
    dragon, solver = DragonModel(parse_puzzle(RING.format(ends)).puzzle), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(dragon.model) == (cp_model.OPTIMAL if layouts else cp_model.INFEASIBLE)
    assert not layouts or len(dragon.answer_from(solver).placements) == 4


@settings(max_examples=25)
@given(any_puzzles(most_tiles=3, whole_dragons=True))
def test_the_best_answers_are_all_the_layouts(puzzle):
    *found, last = DragonModel(puzzle).best(60, ONE)
    pictures = {picture_of(puzzle, result.answer.placements) for result in found}
    assert len({result.answer for result in found}) == len(found)
    assert pictures <= set(all_layouts(puzzle))
    assert last.answer or pictures == set(all_layouts(puzzle))


def test_a_conflict_names_the_callers_constraints():
    dragon = DragonModel(parse_puzzle("size: 3x1\nA ....\nB ....\nC ....\n").puzzle)
    for name, x in (("A", 0), ("B", 1), ("C", 0)):
        there = [chosen for at, chosen in dragon.placements(name).items() if at.x == x]
        dragon.model.add_bool_or(there).with_name(f"{name} at {x}")
    assert dragon.solve(ONE).conflict == ("A at 0", "C at 0")


def test_a_models_result_is_drawn_and_pickled():
    dragon = DragonModel(parse_puzzle(RING.format("ht")).puzzle)
    result = dragon.solve(ONE)
    assert result.to_model() is dragon.model
    assert pickle.loads(pickle.dumps(result)).to_svg() == result.to_svg()
    assert len(dragon.variables) == len(dragon.model.proto.variables)


SIDES = "".join(f"S{number} .R.R.R\n" for number in range(9))


def dominoes(count, edges="......"):
    return "".join(f"T{number} {edges}\n" for number in range(count))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("size: 6x4\nborder: .\n" + dominoes(11) + "odd R.....", "blank cannot all be paired"),
        ("size: 6x4\nborder: .\n" + dominoes(3) + SIDES, "three tiles fit a corner"),
        ("size: 7x4\nrotate: no\n" + dominoes(14), "cannot cover the rectangle"),
        ("size: 6x4\n" + dominoes(12, "[R+ R+ R+ R+ R+ R-]"), "48 edges have no partner"),
    ],
)
def test_cpsat_finds_its_own_proof_of_a_counting_argument(text, reason):
    puzzle = parse_puzzle(text).puzzle
    result = solve(puzzle, Settings(workers=1, verify=True))
    assert (result.status, result.engine, result.verified) == (Status.IMPOSSIBLE, "search", True)
    assert reason in result.reason
    assert DragonModel(puzzle).solve(ONE).status is Status.IMPOSSIBLE


def test_a_proof_that_only_the_search_has_is_named_so():
    puzzle = parse_puzzle("size: 7x4\nrotate: no\n" + dominoes(14)).puzzle
    result = solve(puzzle, Settings(engine="cpsat", time_limit=0, verify=True))
    assert (result.status, result.engine, result.verified) == (Status.IMPOSSIBLE, "search", False)


def test_verifying_catches_a_false_obstacle(monkeypatch):
    monkeypatch.setattr("tabletop.solver.dragon.solving.obstacle", lambda _: "a made-up reason")
    with pytest.raises(EngineError, match="disagree"):
        solve(parse_puzzle(RING.format("ht")).puzzle, Settings(verify=True))


@given(any_puzzles(most_tiles=6), randoms)
def test_windows_lay_only_legal_tiles(puzzle, rng):
    if not check_layout(puzzle, puzzle.given_layout, partial=True):
        with patch("tabletop.solver.dragon.model.windows._WINDOW_CELLS", rng.choice([1, 2, 4])):
            for layout in roll(puzzle, cells_of_board(puzzle), Budget(ONE), rng):
                assert not check_layout(puzzle, layout, partial=True)
