"""Compiling every kernel ahead of use, by running a small job on each."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

from tabletop.puzzles import deal
from tabletop.solver.play.advice import advise
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings

_WHOLE = Settings(workers=1, time_limit=None)
_BRIEF = Settings(workers=1, time_limit=0.5)


def warm_up(progress: Callable[[str], None] | None = None) -> None:
    """Compile and cache every kernel, so that no later run has to wait for that.

    `progress` is told the name of each part as it begins.
    """
    jobs = {
        "Dragon King": _dominoes,
        "squares": _squares,
        "SnapShots": _trips,
        "Snow Tails": _races,
    }
    for name, job in jobs.items():
        if progress:
            progress(name)
        job()


def _dominoes() -> None:
    from tabletop.solver.dragon import estimate_layouts, solve
    from tabletop.solver.dragon.generating.cutting import cut_picture
    from tabletop.solver.dragon.search.backtrack.run import BacktrackRun
    from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables

    puzzle, _ = cut_picture(9, 8, Random(0))
    solve(puzzle, _WHOLE)
    solve(replace(puzzle, whole_dragons=True), _WHOLE)
    BacktrackRun(BacktrackTables(puzzle)).advance(1, keep=False)
    estimate_layouts(puzzle, _BRIEF)


def _squares() -> None:
    from tabletop.solver.dragon import fit
    from tabletop.solver.dragon.generating.cutting import cut_picture
    from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
    from tabletop.solver.dragon.search.mismatch.beam.one_pass import FitPass
    from tabletop.solver.dragon.search.mismatch.beam.tables import FitTables
    from tabletop.solver.dragon.search.squares.planning import plan_for

    puzzle, _ = cut_picture(4, 4, Random(0), squares=True)
    plan_for(BacktrackTables(puzzle))
    fit(puzzle, _WHOLE)
    with ThreadPoolExecutor(1) as pool:
        FitPass(FitTables(puzzle, 0, Random(0)), 16, 1, pool).advance(16, 9, lambda: False)


def _trips() -> None:
    from tabletop.puzzles.snapshots import read_deck
    from tabletop.solver.trip import Trip
    from tabletop.solver.trip.search.cost_to_go import with_table
    from tabletop.solver.trip.search.encoding import Encoding
    from tabletop.solver.trip.search.one_pass import TripPass

    plan = Trip.plan("CA", read_deck().cards)
    route = Trip.route("CA", [*plan.attractions[2:11], *plan.tickets[:8]])
    with_table(route, Budget(_WHOLE))
    # With only a poor trip to beat, the pass outgrows its first store, as a hard trip would.
    TripPass(Encoding(route), 10**6, (99, 9), Budget(_WHOLE)).run()
    advise(deal("snapshots", ["Solo"], Random(0)).start().view(0), _WHOLE)


def _races() -> None:
    from tabletop.puzzles.snow_tails import load_course, shuffled_deck
    from tabletop.solver.sled import plan_race

    course = load_course("start,straight,finish")
    plan_race(course, shuffled_deck(0), _WHOLE)
    advise(deal("snow-tails", ["One", "Two"], Random(0), material=course).start().view(0), _WHOLE)
