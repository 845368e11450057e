"""The two engines compute the same relaxation by different means, so each checks the other."""

from random import Random

import numpy as np
import pytest

from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tabletop.solver.sled.model import relaxation as model
from tabletop.solver.sled.tables import bounds as search
from tabletop.solver.sled.tables.landings import build_landings
from tabletop.solver.sled.trial import TimeTrial
from tests.solver.sled.trials import fresh_trial


def in_the_models_weights(costs):
    turns, rest = np.divmod(costs.astype(np.int64), search.TURN_COST)
    rows, dents = np.divmod(rest, search.ROW_COST)
    weighted = turns * model.TURN_WEIGHT + rows * model.ROW_WEIGHT + dents
    return np.where(costs == search.NEVER, model.NO_FINISH, weighted)


@pytest.mark.parametrize("seed", range(8))
def test_the_searchs_bounds_are_the_models(seed):
    race, max_dents = fresh_trial(Random(seed), 2), (5, 5, 3, 1)[seed % 4]
    budget = Budget(Settings(time_limit=None))
    theirs = model.relax(TimeTrial((race,), max_dents), budget).to_go
    ours = search.build_bounds(build_landings(race.course, race.lead_place), max_dents, budget)
    ahead = slice(race.sleds[0].space, race.course.line)
    assert np.array_equal(in_the_models_weights(ours[ahead]), theirs[ahead, : ours.shape[1]])
