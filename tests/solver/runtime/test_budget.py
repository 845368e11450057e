import math
import time
from threading import Event, Thread

import pytest

from tabletop.puzzles import InputError
from tabletop.solver import Settings
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.clock import start_up
from tabletop.solver.runtime.parallel import run_together


@pytest.mark.parametrize(
    "wrong", [{"engine": "sat"}, {"time_limit": -1}, {"time_limit": math.nan}, {"workers": 0}]
)
def test_senseless_settings_are_refused(wrong):
    with pytest.raises(InputError):
        Settings(**wrong)


def test_the_clock_stands_still_during_start_up():
    budget = Budget(Settings())
    with start_up:
        before = budget.seconds
        with start_up:
            time.sleep(0.01)
        assert budget.seconds == before
    time.sleep(0.01)
    assert budget.seconds > before


def test_the_start_up_of_another_job_does_not_stop_the_clock():
    starting, done = Event(), Event()

    def other_job():
        _budget = Budget(Settings())
        with start_up:
            starting.set()
            done.wait()

    Thread(target=other_job, daemon=True).start()
    starting.wait()
    budget = Budget(Settings(time_limit=0.01))
    time.sleep(0.02)
    exhausted = budget.exhausted
    done.set()
    assert exhausted


def test_start_up_on_a_jobs_own_threads_stops_its_clock():
    budget = Budget(Settings())

    def stands_still():
        with start_up:
            before = budget.seconds
            time.sleep(0.01)
            return budget.seconds == before

    assert run_together([stands_still, stands_still], budget) == [True, True]


def test_progress_keeps_the_best_answer_and_leaves_out_those_of_an_aside(monkeypatch):
    monkeypatch.setattr("tabletop.solver.runtime.budget._SECONDS_BETWEEN_REPORTS", 0)
    lines, moments = [], []
    budget = Budget(Settings(progress=lines.append, on_progress=moments.append))
    budget.part().report("first", best=lambda: "ours", bound=3)
    budget.aside().part().report("second", best=lambda: "theirs", bound=9)
    assert lines == ["first", "second"]
    assert [(each.best, each.bound) for each in moments] == [("ours", 3), ("ours", 3)]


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


def test_an_answer_found_between_reports_comes_with_the_next(monkeypatch):
    moments, pause = [], "tabletop.solver.runtime.budget._SECONDS_BETWEEN_REPORTS"
    budget = Budget(Settings(on_progress=moments.append))
    monkeypatch.setattr(pause, math.inf)
    budget.report("too soon", best=lambda: "answer", bound=2)
    monkeypatch.setattr(pause, 0)
    budget.report("due")
    assert [(each.message, each.best, each.bound) for each in moments] == [("due", "answer", 2)]
