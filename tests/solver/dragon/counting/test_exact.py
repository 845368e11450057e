import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random
from threading import Event

import pytest
from hypothesis import given, settings

from benchmarks.dragon_count import KNOWN, read_known
from benchmarks.peers.framed_sets import framed_squares
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tiles import Placement, Tile
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Join, Puzzle
from tabletop.solver.dragon.analysis.kinds import kinds_of
from tabletop.solver.dragon.counting import Count, count_layouts, estimate_layouts, tasks
from tabletop.solver.dragon.counting.few import distinct_layouts
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.dragon.search import small
from tabletop.solver.dragon.search.backtrack.tables import BacktrackTables
from tabletop.solver.dragon.search.small import SmallSearch
from tabletop.solver.dragon.search.squares.planning import plan_for
from tabletop.solver.result import EngineError, Status
from tabletop.solver.runtime import budget
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.settings import Settings
from tests.solver.dragon import brute_force
from tests.solver.dragon.counting.sets import (
    as_if_long,
    blank_dominoes,
    few_layouts,
    kernels_only,
    tuned,
)
from tests.solver.dragon.small_puzzles import small_puzzles
from tests.support import EXAMPLES, PUBLIC, needs_public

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
@given(few_layouts)
def test_every_search_counts_and_lists_as_brute_force_does(puzzle):
    assert_like_brute_force(puzzle)
    with kernels_only():
        assert_like_brute_force(puzzle)
    with tuned(slice_work=2):
        assert_like_brute_force(puzzle, Settings(workers=2))


def squares(*edges, **options):
    tiles = tuple(Tile("ABCDEFGH"[number], tuple(text)) for number, text in enumerate(edges))
    return Puzzle(tiles, **options)


CONDITIONS = {
    "spare": squares("RGRY", "RYGG", "GGYB", "BPPP", width=2, height=1, spare=True),
    "spare in a border": squares(
        "00RG", "00GR", "00RR", "00RR", "00GG", "00RY", width=2, height=2, border="0", spare=True
    ),
    "spare, unturned": squares("RGRY", "RYRG", "RGRG", width=2, height=1, spare=True, rotate=False),
    "a required tile": squares(
        "RRRG", "RRGG", "RGRG", "RGGG", width=2, height=1, spare=True, rim=(("D", 0),)
    ),
    "a required twin": squares(
        "RRRG", "RRRG", "RGRG", "GGGG", width=2, height=1, spare=True, rim=(("A", 3),)
    ),
    "a join": squares("RRRG", "RRGG", "RGGG", width=3, height=1, joins=(Join(("A", 0), ("B", 1)),)),
    "a join of twins": squares(
        "RRRG", "RRRG", "RGGG", width=3, height=1, joins=(Join(("A", 0), ("B", 1)),)
    ),
    "a rim edge in a border": squares(
        "0000", "000R", "000R", "0000", width=2, height=2, border="0", rim=(("B", 0),)
    ),
    "a rim edge beside twins": squares(
        "00RR", "000R", "000R", "0000", width=2, height=2, border="0", rim=(("A", 0),)
    ),
    "a forbidden twin that may stay out": squares(
        *["RGYB"] * 2, "RPPP", width=2, height=1, spare=True, forbidden=(Join(("A", 0), ("C", 0)),)
    ),
}


@pytest.mark.parametrize("name", CONDITIONS)
def test_joins_rim_edges_and_spare_tiles_are_counted_as_brute_force_does(name):
    puzzle = CONDITIONS[name]
    assert brute_force.counts(puzzle).layouts
    assert_like_brute_force(puzzle)
    for choices in {"squares": False}, {}:
        with tuned(**choices):
            assert_like_brute_force(puzzle)
            assert estimate_layouts(puzzle, ONE).answer.layouts == counted(puzzle).layouts


@pytest.mark.parametrize("seed", range(6))
def test_blocks_of_cells_count_as_backtracking_does(seed):
    puzzle = framed_squares(5, 4, seed, colors=5, frame_colors=3, pairs=seed % 3 == 0)
    if seed % 2:
        other = replace(puzzle.tiles[6], name="other", edges=puzzle.tiles[6].edges[::-1])
        puzzle = replace(puzzle, tiles=(*puzzle.tiles, other), spare=True, rim=(("0/1", 3),))
    with tuned(squares=False):
        expected = counted(puzzle)
    with tuned(), as_if_long():
        assert counted(puzzle, found=lambda _: None) == expected
        assert plan_for(BacktrackTables(puzzle)).by_blocks or len(kinds_of(puzzle)) < len(
            puzzle.tiles
        )
    assert expected.layouts


def test_a_full_stock_of_64_tiles_is_not_taken_for_padding():
    puzzle = framed_squares(8, 8, 1, colors=17, frame_colors=5)
    with tuned(), as_if_long():
        plan = plan_for(BacktrackTables(puzzle))
        assert plan.stock == 2**64 - 1
        search = plan.search([])
        while not search.finished:
            search.advance(10**6, keep=False)
        assert search.found == counted(puzzle).layouts > 0


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_the_other_engine_verifies_a_count_without_listing_it_again(engine):
    listed = []
    result = count_layouts(
        blank_dominoes(3, 4), Settings(engine=engine, verify=True), found=listed.append
    )
    assert (result.verified, result.engine, len(listed)) == (True, engine, 11)
    assert pickle.loads(pickle.dumps(result)).to_json() == result.to_json()
    assert result.to_svg().count("<svg") == 1
    assert result.to_model().proto.constraints


def test_a_wrong_count_fails_verification(monkeypatch):
    every = SmallSearch.layouts
    monkeypatch.setattr(SmallSearch, "layouts", lambda self: islice(every(self), 0))
    for job in count_layouts, estimate_layouts:
        with pytest.raises(EngineError, match="disagree"):
            job(blank_dominoes(2, 2), Settings(verify=True))


def test_cpsat_proves_a_count_of_none_by_itself():
    puzzle = squares("000R", "000G", width=2, height=1, border="0")
    result = count_layouts(puzzle, Settings(verify=True))
    assert (result.answer, result.verified) == (Count(0, 0), True)


@pytest.mark.parametrize("job", [count_layouts, estimate_layouts])
def test_a_limit_that_ends_the_job_says_where_it_came_from(job):
    reason = job(blank_dominoes(4, 4), Settings(time_limit=0)).reason
    assert all(part in reason for part in ("Settings.time_limit", "60 s", "time_limit=None"))
    (stop := Event()).set()
    assert "time_limit" not in job(blank_dominoes(4, 4), Settings(stop=stop)).reason


def test_progress_has_the_count_so_far(monkeypatch):
    monkeypatch.setattr(budget, "_SECONDS_BETWEEN_REPORTS", 0)
    moments = []
    with tuned(slice_work=5):
        counted(blank_dominoes(4, 5), Settings(workers=1, on_progress=moments.append))
    so_far = [moment.best.layouts for moment in moments if moment.best]
    assert so_far == sorted(so_far)
    assert so_far[0] < so_far[-1] == 95


def test_a_small_count_or_solve_loads_no_arrays():
    script = f"""
import sys
from tabletop.puzzles.snap import read_puzzle
from tabletop.solver.dragon import count_layouts, solve
puzzle = read_puzzle({str(EXAMPLES / "animals.tiles")!r}).puzzle
assert solve(puzzle).answer and count_layouts(puzzle).answer.layouts == 4
print(sorted({{"numpy", "networkx", "numba", "llvmlite", "ortools"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_small_puzzle_with_too_many_layouts_goes_on_to_the_kernels(monkeypatch):
    monkeypatch.setattr(small, "_MOST_WORK", 30)
    assert_like_brute_force(blank_dominoes(3, 4))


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
    job = Budget(ONE)
    assert distinct_layouts(blank_dominoes(6, 6), job, most=2, work=10) == ([], False)
    assert job.work == 10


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
def test_the_squares_search_agrees_with_backtracking_beyond_brute_force(seed):
    puzzle = framed_squares(5, 4 + seed % 2, seed, colors=2 + seed % 2 * 2, pairs=seed % 3 == 0)
    if seed % 4 == 0:
        puzzle = replace(puzzle, given=(Placement("1/1", 1, 1, 0), Placement("2/0", 2, 0, 0)))
    with tuned(squares=False):
        expected = counted(puzzle)
    with tuned(slice_work=2_000):
        assert counted(puzzle, Settings(workers=2)) == expected
    assert expected.layouts > 0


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
    monkeypatch.setattr(tasks, "MOST_PENDING", 500)
    with tuned(slice_work=100):
        result = count_layouts(cut_picture(12, 12, Random(0))[0], ONE)
    assert result.status is Status.UNKNOWN
    assert "too large" in result.reason


def test_the_referee_catches_a_wrong_search(monkeypatch):
    puzzle = framed_squares(3, 3, 0)
    layout = BacktrackTables.layout
    monkeypatch.setattr(BacktrackTables, "layout", lambda self, moves: layout(self, moves[:-1]))
    with kernels_only(), pytest.raises(EngineError, match="wrong"):
        count_layouts(puzzle, ONE)


@pytest.mark.parametrize("option", ["checkpoint", "cluster"])
def test_cpsat_refuses_what_only_the_search_can_do(option):
    with pytest.raises(InputError, match="cpsat"):
        count_layouts(blank_dominoes(2, 2), Settings(engine="cpsat"), **{option: "local"})
