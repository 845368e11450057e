import math
from dataclasses import replace
from random import Random

import pytest

from benchmarks.peers.framed_sets import framed_squares
from benchmarks.peers.make_set import make_set
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.formats.tile_set import parse_puzzle
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.puzzles.snap.rules.puzzle import Join
from tabletop.solver.dragon.counting import count_layouts, estimate_layouts, survey
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings
from tests.solver.dragon.counting.sets import blank_dominoes, kernels_only


def dominoes(family, seed, width=9, height=8):
    return parse_puzzle(make_set(family, seed, width, height)).puzzle


def estimate(puzzle, seed=0):
    return estimate_layouts(puzzle, Settings(workers=1, seed=seed, time_limit=None))


@pytest.fixture
def little_work(monkeypatch):
    """Sample even what could be counted, and so little that the interval has a job to do."""
    monkeypatch.setattr(survey.Survey, "seconds_to_count", lambda _: 0)
    monkeypatch.setattr(survey.Survey, "quick_count", lambda _: None)
    monkeypatch.setattr(survey, "_SAMPLING_WORK", 120_000)
    monkeypatch.setattr(survey, "_WARM_UP_TOURS", 3)
    with kernels_only():
        yield


@pytest.mark.usefixtures("little_work")
def test_the_interval_covers_known_counts_about_as_often_as_it_claims():
    puzzles = [dominoes("sparse", 1, 6, 4), dominoes("sparse", 2, 6, 4), framed_squares(5, 4, 1)]
    puzzles.append(replace(cut_picture(6, 4, Random(1), colors=2)[0], whole_dragons=True))
    covered, ratios, widths = [], [], []
    for puzzle in puzzles:
        layouts = count_layouts(puzzle).answer.layouts
        for guess in (estimate(puzzle, seed).answer for seed in range(15)):
            assert guess.method == "sampled"
            covered.append(guess.low <= layouts <= guess.high)
            ratios.append(guess.layouts / layouts)
            widths.append(guess.high / guess.low)
    assert sum(covered) >= 0.9 * len(covered)
    assert sum(ratios) / len(ratios) == pytest.approx(1, abs=0.1)
    assert sorted(widths)[len(widths) // 2] < 8


@pytest.mark.usefixtures("little_work")
def test_forbidden_joins_of_twins_are_honored():
    every = tuple(Join(("T0", a), ("T1", b)) for a in (0, 3) for b in (1, 4))
    puzzle = replace(blank_dominoes(3, 2), forbidden=every)
    tight = replace(blank_dominoes(2, 2), forbidden=every)
    guess = estimate(puzzle).answer
    assert guess.low <= count_layouts(puzzle).answer.layouts == guess.layouts <= guess.high
    assert estimate_layouts(tight, Settings(time_limit=0.1)).status is Status.UNKNOWN


@pytest.mark.usefixtures("little_work")
def test_spare_tiles_joins_and_rim_edges_are_sampled_without_bias():
    puzzle, layout = cut_picture(5, 4, Random(3), colors=2)
    ends = {f: (at.tile, c) for at in layout.placements for c, f in enumerate(puzzle.lay(at).faces)}
    join = next(Join(end, ends[face[::-1]]) for face, end in ends.items() if face[::-1] in ends)
    rim = ends[(0, 0), (-1, 0)]
    spare = replace(puzzle, width=4, spare=True)
    for variant in spare, replace(spare, rim=(rim,)), replace(puzzle, joins=(join,)):
        layouts = count_layouts(variant).answer.layouts
        guesses = [estimate(variant, seed).answer.layouts for seed in range(4)]
        assert sum(guesses) / 4 == pytest.approx(layouts, rel=0.25)


def test_36_loose_tiles_get_an_interval_and_a_time(monkeypatch):
    monkeypatch.setattr(survey, "_SAMPLING_WORK", 2_000_000)
    puzzle = dominoes("sparse", 1)
    result = estimate(puzzle)
    guess = result.answer
    assert (result.status, guess.method) == (Status.ESTIMATE, "sampled")
    assert 10**11 < guess.low < guess.layouts < guess.high < 10**14
    assert guess.count_seconds > 10**7
    assert not check_layout(puzzle, guess.example)


def test_a_set_whose_samples_all_die_is_extrapolated_or_unknown(monkeypatch):
    monkeypatch.setattr(survey, "_SAMPLING_WORK", 600_000)
    guess = estimate(dominoes("dense", 1)).answer
    assert guess.method == "extrapolated"
    assert guess.high / guess.low == pytest.approx(900, rel=0.1)
    result = estimate(framed_squares(8, 8, 0, colors=8))
    assert (result.status, result.answer.low, result.answer.high) == (Status.UNKNOWN, 0, None)
    assert result.answer.count_seconds > 0


def test_a_quick_count_is_exact():
    guess = estimate(blank_dominoes(4, 4)).answer
    assert (guess.low, guess.layouts, guess.high, guess.method) == (36, 36, 36, "counted")
    assert estimate(replace(blank_dominoes(4, 4), border="R")).answer.high == 0


@pytest.mark.usefixtures("little_work")
def test_one_worker_and_seed_give_one_answer():
    puzzle = dominoes("sparse", 1, 6, 4)
    assert estimate(puzzle, 5).answer == estimate(puzzle, 5).answer != estimate(puzzle, 6).answer


def test_a_number_past_any_float_is_rounded_to_two_digits():
    assert survey._rounded(math.log(3.14) + 400 * math.log(10)) == 31 * 10**399


def test_cpsat_does_not_estimate():
    with pytest.raises(InputError, match="search engine"):
        estimate_layouts(blank_dominoes(2, 2), Settings(engine="cpsat"))
