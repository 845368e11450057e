import pickle
from xml.etree import ElementTree

import pytest

from tabletop.puzzles import InputError
from tabletop.puzzles.snow_tails import load_course, shuffled_deck
from tabletop.solver import EngineError, Settings
from tabletop.solver.runtime import budget
from tabletop.solver.sled import plan_from, plan_race
from tabletop.solver.sled.tables import landings

COURSE, DECK = load_course("start,straight,corner-right,finish"), shuffled_deck(0)


@pytest.fixture(scope="module")
def result():
    return plan_race(COURSE, DECK, slot=2)


def test_a_plan_is_a_line_json_and_rows(result):
    plan = result.answer
    assert repr(plan) == "<RacePlan: 3 turns from slot 2, 7 past the line, 4 dents>"
    assert list(plan.to_json()) == ["turns", "past_line", "dents", "slot", "record"]
    assert plan.to_json().items() <= pickle.loads(pickle.dumps(result)).to_json().items()
    rows = [(row["turn"], row["speed"], row["bonus"], row["to"]) for row in plan.rows()]
    assert rows == [(1, 5, False, "1/4.3"), (2, 7, False, "2/6.2"), (3, 10, True, "3/1.6")]


def test_the_rest_of_a_race_gives_its_moves(result):
    rest = plan_from(result.answer.states[2]).to_json()
    assert (rest["turns"], rest["moves"]) == (1, result.to_json()["record"]["moves"][2:])


def test_a_plan_is_drawn_turn_by_turn_on_one_page(result):
    pages = [ElementTree.fromstring(result.answer.to_svg(turns=turns)) for turns in range(4)]
    assert len({page.get("viewBox") for page in pages}) == 1
    assert [len(page.findall(".//{*}circle[@r='0.5']")) for page in pages] == [0, 1, 2, 3]
    assert "(proved best)" in result.to_svg()
    with pytest.raises(InputError, match="no turn 4"):
        result.answer.to_svg(turns=4)


@pytest.mark.parametrize(("engine", "course"), [("search", "the-riddler"), ("cpsat", None)])
def test_progress_has_the_best_plan_so_far(monkeypatch, engine, course):
    monkeypatch.setattr(budget, "_SECONDS_BETWEEN_REPORTS", 0)
    seen = []
    settings = Settings(engine=engine, workers=1, time_limit=None, on_progress=seen.append)
    best = plan_race(load_course(course) if course else COURSE, DECK, settings).answer
    plans = [(moment.best, moment.bound) for moment in seen if moment.best]
    assert plans
    assert all(bound <= best.turns <= plan.turns and plan.record for plan, bound in plans)


@pytest.mark.parametrize("engine", ["search", "cpsat"])
@pytest.mark.parametrize("max_dents", [0, 5])
def test_each_engine_verifies_the_other(engine, max_dents):
    course = load_course("start,straight saplings=0.2,1.2,2.2,3.2,4.2,finish")
    settings = Settings(engine=engine, workers=1, verify=True)
    found = plan_race(course, DECK, settings, max_dents=max_dents)
    assert (found.engine, found.verified, found.answer is None) == (engine, True, not max_dents)


def test_a_bug_in_the_searchs_tables_does_not_reach_the_model(monkeypatch):
    paths = landings._paths
    monkeypatch.setattr(landings, "_paths", lambda place: (p for p in paths(place) if p[1] == p[2]))
    with pytest.raises(EngineError, match="the engines disagree"):
        plan_race(COURSE, DECK, Settings(workers=1, verify=True), slot=2, place=5)
