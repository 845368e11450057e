from collections import Counter
from dataclasses import replace
from random import Random
from threading import Event

import pytest
from hypothesis import given, settings

from benchmarks.dragon_count import KNOWN, read_known
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tiles import Placement, Tile
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Join, Puzzle
from tabletop.solver.dragon.counting import Count, count_layouts
from tabletop.solver.dragon.counting import tasks as ledger
from tabletop.solver.dragon.counting.few import distinct_layouts
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.result import EngineError, Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tests.solver.dragon import brute_force
from tests.solver.dragon.counting.sets import blank_dominoes, framed_squares, tuned
from tests.solver.dragon.small_puzzles import small_puzzles
from tests.support import PUBLIC, needs_public

ONE = Settings(workers=1)


def counted(puzzle, how=ONE, **options):
    result = count_layouts(puzzle, how, **options)
    assert result.status is Status.COMPLETE
    return result.answer


def assert_like_brute_force(puzzle, how=ONE):
    expected, listed = Count(*brute_force.counts(puzzle)), []
    assert counted(puzzle, how) == counted(puzzle, how, found=listed.append) == expected
    pictures = Counter(brute_force.picture_of(puzzle, layout.placements) for layout in listed)
    assert pictures == Counter(iter(brute_force.all_layouts(puzzle)))
    assert not any(check_layout(puzzle, layout) for layout in listed)


@settings(max_examples=60)
@given(small_puzzles())
def test_every_search_counts_and_lists_as_brute_force_does(puzzle):
    assert_like_brute_force(puzzle)
    with tuned():
        assert_like_brute_force(puzzle)
    with tuned(slice_work=2):
        assert_like_brute_force(puzzle, Settings(workers=2))


@given(small_puzzles(most_tiles=6))
def test_cpsat_counts_and_lists_as_brute_force_does(puzzle):
    assert_like_brute_force(puzzle, Settings(engine="cpsat"))


@given(small_puzzles())
def test_distinct_layouts_gives_one_of_each_class(puzzle):
    distinct = brute_force.counts(puzzle).distinct
    layouts, complete = distinct_layouts(puzzle, Budget(ONE), most=10**6, work=10**9)
    assert (len(layouts), complete) == (distinct, True)
    layouts, complete = distinct_layouts(puzzle, Budget(ONE), most=2, work=10**9)
    assert (len(layouts), complete) == (min(distinct, 2), distinct < 2)


def test_distinct_layouts_proves_nothing_past_its_work():
    budget = Budget(ONE)
    assert distinct_layouts(blank_dominoes(6, 6), budget, most=2, work=10) == ([], False)
    assert budget.work == 10


@pytest.mark.parametrize(("side", "tilings"), [(2, 2), (4, 36), (6, 6_728)])
def test_blank_dominoes_count_the_tilings(side, tilings):
    assert counted(blank_dominoes(side, side)).layouts == tilings


def test_layouts_that_a_turn_leaves_alone_are_classed_exactly():
    assert_like_brute_force(blank_dominoes(4, 4))


def test_a_given_tile_with_a_twin_can_keep_a_half_turn():
    tiles = [
        Tile(name, tuple(edges)) for name, edges in [("A", "R..."), ("B", "R..."), ("C", "G...")]
    ]
    puzzle = Puzzle(tuple(tiles), 3, 1, given=(Placement("A", 0, 0, 0),))
    assert counted(puzzle) == Count(*brute_force.counts(puzzle))
    assert counted(puzzle).distinct < counted(puzzle).layouts


def test_a_forbidden_join_of_twins_removes_only_pictures_that_no_naming_allows():
    puzzle = blank_dominoes(2, 2)
    one = (Join(("T0", 0), ("T1", 4)),)
    every = tuple(Join(("T0", a), ("T1", b)) for a in (0, 3) for b in (1, 4))
    assert counted(replace(puzzle, forbidden=one)) == Count(2, 1)
    assert counted(replace(puzzle, forbidden=every)) == Count(0, 0)


@pytest.mark.parametrize("seed", range(12))
def test_the_sweep_agrees_with_the_walk_beyond_brute_force(seed):
    puzzle = framed_squares(5, 4 + seed % 2, seed, colors=2 + seed % 2 * 2, pairs=seed % 3 == 0)
    if seed % 4 == 0:
        puzzle = replace(puzzle, given=(Placement("1/1", 1, 1, 0), Placement("2/0", 2, 0, 0)))
    with tuned(squares=False):
        walked = counted(puzzle)
    with tuned(slice_work=2_000):
        assert counted(puzzle, Settings(workers=2)) == walked
    assert walked.layouts > 0


@needs_public
@pytest.mark.parametrize("known", [k for k in KNOWN if not k.slow], ids=lambda known: known.name)
def test_outside_puzzles_have_their_known_counts(known):
    count = counted(read_known(known, PUBLIC))
    assert (count.layouts, count.distinct) == (known.layouts, known.distinct)


def test_one_worker_lists_in_the_same_order_every_time():
    lists = [], []
    with tuned(slice_work=20):
        for listed in lists:
            counted(blank_dominoes(4, 5), found=listed.append)
    assert lists[0] == lists[1]
    assert len(lists[0]) == 95


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_a_stopped_count_is_unknown_and_matches_its_list(engine):
    stop, listed = Event(), []

    def found(layout):
        listed.append(layout)
        stop.set()

    how = Settings(engine=engine, stop=stop, workers=2)
    result = count_layouts(blank_dominoes(8, 8), how, found=found)
    assert result.status is Status.UNKNOWN
    assert "stopped" in result.reason
    assert 0 < result.answer.distinct <= result.answer.layouts == len(listed)


def test_no_time_gives_no_verdict():
    result = count_layouts(blank_dominoes(4, 4), Settings(time_limit=0))
    assert (result.status, result.answer) == (Status.UNKNOWN, Count(0, 0))


def test_a_count_whose_tasks_would_outgrow_memory_stops(monkeypatch):
    monkeypatch.setattr(ledger, "MOST_PENDING", 500)
    with tuned(slice_work=100):
        result = count_layouts(cut_picture(12, 12, Random(0))[0], ONE)
    assert result.status is Status.UNKNOWN
    assert "too large" in result.reason


def test_the_referee_catches_a_wrong_search(monkeypatch):
    puzzle = framed_squares(3, 3, 0)
    layout = BacktrackTables.layout
    monkeypatch.setattr(BacktrackTables, "layout", lambda self, moves: layout(self, moves[:-1]))
    with pytest.raises(EngineError, match="wrong"):
        count_layouts(puzzle, ONE)


@pytest.mark.parametrize("option", ["checkpoint", "cluster"])
def test_cpsat_refuses_what_only_the_search_can_do(option):
    with pytest.raises(InputError, match="cpsat"):
        count_layouts(blank_dominoes(2, 2), Settings(engine="cpsat"), **{option: "local"})
