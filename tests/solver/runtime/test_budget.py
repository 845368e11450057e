import math
import time
from threading import Event

import pytest

from tabletop.puzzles import InputError
from tabletop.solver import Settings
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import search_time, start_up
from tabletop.solver.runtime.parallel import run_together


@pytest.mark.parametrize(
    "wrong", [{"engine": "sat"}, {"time_limit": -1}, {"time_limit": math.nan}, {"workers": 0}]
)
def test_senseless_settings_are_refused(wrong):
    with pytest.raises(InputError):
        Settings(**wrong)


def test_the_clock_stands_still_during_start_up():
    with start_up:
        before = search_time()
        with start_up:
            time.sleep(0.01)
        assert search_time() == before
    time.sleep(0.01)
    assert search_time() > before


def test_a_part_ends_with_the_whole_but_not_the_other_way_round():
    stop = Event()
    whole = Budget(Settings(time_limit=None, stop=stop))
    first, second = whole.part(), whole.part()
    first.spend(5)
    first.cancel()
    assert (first.exhausted, second.exhausted, whole.exhausted) == (True, False, False)
    stop.set()
    assert second.exhausted
    assert whole.work == 5


def test_an_error_on_one_thread_stops_the_others():
    budget = Budget(Settings(time_limit=30))

    def spin():
        while not budget.exhausted:
            time.sleep(0.001)

    with pytest.raises(ZeroDivisionError):
        run_together([spin, lambda: 1 / 0], budget)
    assert budget.stopped
