import operator
import pickle
import re
import subprocess
import sys

import pytest
from ortools.sat.python import cp_model

from tabletop.puzzles.errors import InputError
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings
from tabletop.solver.sled import plan_from
from tabletop.solver.sled.model import RaceModel
from tests.puzzles.snow_tails.races import race_of, record_of
from tests.solver.sled.trials import brute_force, figures

ONE_WORKER = Settings(workers=1)
RACE = record_of("start,straight,straight,finish", (3,)).start()


def test_a_loose_horizon_gives_the_same_optimum():
    result = RaceModel(RACE, 3).solve(ONE_WORKER)
    assert (result.status, figures(result)) == (Status.OPTIMAL, figures(plan_from(RACE)))


def test_a_short_horizon_proves_a_bound_and_no_more():
    result = RaceModel(RACE, 1).solve(ONE_WORKER)
    assert (result.status, result.answer, result.bound) == (Status.UNKNOWN, None, 2)


def test_side_constraints_hold_in_the_plan():
    race = RaceModel(RACE, 4)
    for turn in race.turns:
        race.model.add(turn.speed <= 5)
        race.model.add(turn.cards <= 1)
        race.model.add(turn.bonus == 0)
        race.model.add(turn.dents == 0)
    race.model.add(race.turns[0].ends_on("1/1.3") == 1)
    race.model.add(race.turns[1].brake == 2)
    plan = race.solve(ONE_WORKER).answer
    assert plan.states[1].summary()["sleds"][0]["space"] == "1/1.3"
    assert plan.states[2].sleds[0].mat.brake == 2
    assert all(len(m.path) <= 5 and len(m.cards) == 1 and not m.bonus for m in plan.moves)
    assert (plan.turns, plan.dents) == (3, 0)


@pytest.mark.parametrize(
    ("start", "horizon", "message"),
    [
        (RACE, 0, "at least 1 turn"),
        (RACE, 41, "use the search engine"),
        ([RACE, record_of().start()], 3, "the same time trial"),
    ],
)
def test_a_model_that_cannot_be_built_is_refused(start, horizon, message):
    with pytest.raises(InputError, match=message):
        RaceModel(start, horizon)


NEAR_THE_LINE = race_of(
    "start,straight,straight,finish", {"at": "2/2.0", "dents": 2, "hand": (2, 4, 4)}
)
COMPARISONS = [operator.ge, operator.le, operator.eq, operator.ne]
TYPICAL = {"cards": 2, "left": 4, "right": 3, "brake": 2, "speed": 4, "bonus": 1, "dents": 3}


def played(state, move, run):
    mat = state.sleds[0].mat.after(move)
    facts = {"cards": len(move.cards), "speed": mat.speed, "bonus": move.bonus, "dents": run.dents}
    return facts | mat._asdict()


@pytest.mark.parametrize(
    ("name", "value", "compare"),
    [
        (name, value, compare)
        for index, (name, value) in enumerate(TYPICAL.items())
        for compare in COMPARISONS[index % 2 :: 2]
    ],
)
def test_a_constraint_on_every_turn_binds_the_turns_that_are_played(name, value, compare):
    race = RaceModel(NEAR_THE_LINE, 3)
    for turn in race.turns:
        race.model.add(compare(getattr(turn, name), value))
    expected = brute_force(NEAR_THE_LINE, 5, 3, lambda *made: compare(played(*made)[name], value))
    assert figures(race.solve(ONE_WORKER)) == expected


def test_a_least_speed_on_every_turn_does_not_prolong_the_race():
    start = record_of("start,straight,straight,straight,finish", (3,)).start()
    race = RaceModel(start, 5)
    for turn in race.turns:
        race.model.add(turn.speed >= 5)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.cp_model_presolve = 1, False
    assert solver.solve(race.model) == cp_model.OPTIMAL
    assert race.answer_from(solver).turns == race.solve(ONE_WORKER).answer.turns == 3


def by_a_table(race):
    for turn in race.turns:
        race.model.add_allowed_assignments([turn.speed], [[speed] for speed in range(4, 10)])


def by_a_forbidding_table(race):
    for turn in race.turns:
        race.model.add_forbidden_assignments([turn.speed], [[speed] for speed in range(4)])


def by_named_flags(add):
    def state(race):
        variables = race.variables
        for number in range(1, len(race.turns) + 1):
            fast = re.compile(rf"turn{number}\.gear=[4-9].*")
            add(race.model, [flag for name, flag in variables.items() if fast.fullmatch(name)])

    return state


def on_all_but_the_last_turn(race):
    for turn in race.turns[:-1]:
        race.model.add(turn.speed >= 4)


def with_a_rising_limit(race):
    for turn, least in zip(race.turns, (4, 5, 6, 7), strict=True):
        race.model.add(turn.speed >= least)


@pytest.mark.parametrize(
    "ask_for_speed",
    [
        by_a_table,
        by_a_forbidding_table,
        by_named_flags(cp_model.CpModel.add_bool_or),
        by_named_flags(cp_model.CpModel.add_exactly_one),
        on_all_but_the_last_turn,
        with_a_rising_limit,
    ],
)
def test_other_spellings_of_a_loop_do_not_prolong_the_race(ask_for_speed):
    race = RaceModel(NEAR_THE_LINE, 4)
    ask_for_speed(race)
    expected = brute_force(NEAR_THE_LINE, 5, 4, lambda *made: played(*made)["speed"] >= 4)
    assert figures(race.solve(ONE_WORKER)) == expected
    assert expected[0] < 3


def test_a_clone_and_an_export_have_the_guards(tmp_path):
    def exported(race):
        race.export(tmp_path / "race.txt")
        model = cp_model.CpModel()
        assert model.proto.parse_text_format((tmp_path / "race.txt").read_text())
        return model

    for copy_of in (exported, lambda race: race.model.clone()):
        race, solver = RaceModel(NEAR_THE_LINE, 4), cp_model.CpSolver()
        on_all_but_the_last_turn(race)
        solver.parameters.num_workers, solver.parameters.cp_model_presolve = 1, False
        assert solver.solve(copy_of(race)) == cp_model.OPTIMAL
        assert race.answer_from(solver).turns == 1


def test_constraints_between_turns_and_on_spaces_are_guarded_too():
    race = RaceModel(NEAR_THE_LINE, 4)
    lane = [space.label for space in NEAR_THE_LINE.course.spaces if space.lane == 2]
    for earlier, later in zip(race.turns, race.turns[1:], strict=False):
        race.model.add(later.speed > earlier.speed)
    for turn in race.turns:
        race.model.add(sum(map(turn.ends_on, lane)) == 1)
    race.model.add(race.turns[0].speed <= 3)
    rows = race.solve(ONE_WORKER).answer.rows()
    assert len(rows) == 2
    assert len(rows[0]["path"]) < len(rows[1]["path"])
    assert {row["to"] for row in rows} <= set(lane)


def test_a_constraint_on_one_turn_needs_that_turn_to_be_played():
    race = RaceModel(NEAR_THE_LINE, 4)
    for turn in race.turns:
        race.model.add(turn.speed >= 0)
    race.model.add(race.turns[3].speed >= 1)
    assert race.solve(ONE_WORKER).answer.turns == 4


def test_the_last_turns_dents_are_those_at_the_finish():
    start = race_of("start,straight saplings=0.5,1.5,2.5,3.5,4.5,finish", {"at": "1/2.0"})
    race = RaceModel(start, 3)
    race.model.add(race.turns[0].dents == 0)
    race.model.add(race.turns[-1].dents == 0)
    assert race.solve(ONE_WORKER).answer is None


def test_sums_and_flags_count_only_the_turns_that_are_played():
    race = RaceModel(NEAR_THE_LINE, 4)
    slow = [race.model.new_bool_var("") for _ in race.turns]
    for turn, is_slow in zip(race.turns, slow, strict=True):
        race.model.add(turn.speed == 2).only_enforce_if(is_slow)
    race.model.add(sum(slow) >= 2)
    race.model.add(sum(turn.bonus for turn in race.turns) >= 1)
    moves = race.solve(ONE_WORKER).answer.moves
    assert sum(len(move.path) == 2 for move in moves) >= 2
    assert any(move.bonus for move in moves)


def test_a_callers_objective_has_its_own_bound():
    race = RaceModel(NEAR_THE_LINE, 4)
    slowest = race.model.new_int_var(0, 9, "slowest")
    for turn in race.turns:
        race.model.add(turn.speed >= slowest)
    race.model.maximize(slowest)
    result = race.solve(ONE_WORKER)
    best = max(
        least
        for least in range(10)
        if brute_force(NEAR_THE_LINE, 5, 4, lambda *made, n=least: played(*made)["speed"] >= n)
    )
    assert (result.objective, result.objective_bound, result.bound) == (best, best, None)
    assert pickle.loads(pickle.dumps(result)).to_json() == result.to_json()


def test_the_best_plans_are_all_that_the_referee_allows():
    start = race_of("start,straight,finish", {"at": "1/2.3", "dents": 3, "hand": (2, 4)})
    results = RaceModel(start, 1).best(50, ONE_WORKER)
    finishes = {
        (move.left, move.right, move.brake, move.bonus, run.end, run.dents)
        for move, run in start.view(0).options()
        if start.course.past_line(run.end)
    }
    plans = [result.answer for result in results[:-1]]
    assert len({plan.moves for plan in plans}) == len(plans) == len(finishes) > 3
    rows = [plan.past_line for plan in plans]
    assert rows == sorted(rows, reverse=True)


def test_a_conflict_names_the_callers_constraints():
    race = RaceModel(NEAR_THE_LINE, 3)
    for turn in race.turns:
        race.model.add(turn.speed <= 3).with_name("slow")
        race.model.add(turn.speed >= 4).with_name("fast")
        race.model.add(turn.dents <= 4).with_name("whole")
    assert race.solve(ONE_WORKER).conflict == ("slow", "fast")


def test_every_variable_has_a_readable_name_of_its_own():
    race = RaceModel(record_of(keep_dog_cards=True).start(), 7)
    assert len(race.variables) == len(race.model.proto.variables)
    assert all(re.fullmatch(r"[a-z][\w.>=/+-]+", name) for name in race.variables)
    assert race.variables["turn2.speed"].index == race.turns[1].speed.index


def test_the_model_proves_an_optimum_without_the_search_or_its_compiler():
    program = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
from tabletop.puzzles.snow_tails import load_course, shuffled_deck
from tabletop.solver import Settings
from tabletop.solver.sled import plan_race
course = load_course("start,straight,corner-right,finish")
result = plan_race(course, shuffled_deck(0), Settings(engine="cpsat", workers=1), slot=2)
print(result.status, result.engine, result.answer)
print([name for name in sys.modules if "sled.search" in name or "sled.tables" in name])
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert done.stdout == "optimal cpsat 3 turns from slot 2, 7 past the line, 4 dents\n[]\n"
