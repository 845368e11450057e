import pytest

from tabletop.puzzles.errors import InputError
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings
from tabletop.solver.sled import plan_from
from tabletop.solver.sled.model import RaceModel
from tests.puzzles.snow_tails.races import record_of
from tests.solver.sled.trials import figures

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
