"""Repair, held to trying every edit."""

from dataclasses import replace
from inspect import getmodule
from itertools import combinations, product
from random import Random
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.peers.make_set import make_set
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tiles import color_of, is_signed
from tabletop.puzzles.snap.formats.tile_set import parse_puzzle, read_puzzle
from tabletop.puzzles.snap.rules.dragon_king import check_layout
from tabletop.solver.dragon.repairing import model as repair_model
from tabletop.solver.dragon.repairing import search as repair_search
from tabletop.solver.dragon.repairing.candidates import RepairCandidates
from tabletop.solver.dragon.repairing.repair import Change, RepairProblem, repair
from tabletop.solver.result import Status
from tabletop.solver.runtime.budget import Budget
from tabletop.solver.runtime.cpsat import cp_model
from tabletop.solver.settings import Settings
from tests.solver.dragon.brute_force import is_solvable
from tests.solver.dragon.small_puzzles import plant, randoms, small_puzzle, with_typo
from tests.support import EXAMPLES

both_engines = pytest.mark.parametrize("engine", ["search", "cpsat"])
ANIMALS = read_puzzle(EXAMPLES / "animals.tiles").puzzle


def repaired(puzzle, engine="search"):
    if isinstance(puzzle, str):
        puzzle = parse_puzzle(puzzle, lenient=True).puzzle
    return repair(puzzle, Settings(engine=engine, workers=1, time_limit=None))


def all_repairs(result):
    return {frozenset(changes) for changes in (result.answer.changes, *result.answer.others)}


def applied(puzzle, changes):
    edges = {tile.name: list(tile.edges) for tile in puzzle.tiles}
    for change in changes:
        assert edges[change.tile][change.connection] == change.was
        edges[change.tile][change.connection] = change.now
    return replace(
        puzzle, tiles=tuple(replace(t, edges=tuple(edges[t.name])) for t in puzzle.tiles)
    )


def undoing(typed, true):
    return frozenset(
        Change(one.name, connection, was, now)
        for one, other in zip(typed.tiles, true.tiles, strict=True)
        for connection, (was, now) in enumerate(zip(one.edges, other.edges, strict=True))
        if was != now
    )


def repairs_by_brute_force(puzzle, count):
    labels = {label for tile in puzzle.tiles for label in tile.edges} | {puzzle.border} - {None}
    labels |= set(map(puzzle.mate, labels))
    if puzzle.whole_dragons:
        signs = {label[-1] * is_signed(label) for label in labels}
        labels = {color_of(label) + sign for label in labels for sign in signs}
    ends = [(t.name, c, was) for t in puzzle.tiles for c, was in enumerate(t.edges)]
    found = set()
    for chosen in combinations(ends, count):
        for news in product(*(labels - {was} for *_, was in chosen)):
            changes = frozenset(Change(*end, now) for end, now in zip(chosen, news, strict=True))
            try:
                fixed = applied(puzzle, changes)
            except InputError:  # The edits go against the segments.
                continue
            if is_solvable(fixed):
                found.add(changes)
    return found


@st.composite
def unsolvable_puzzles(draw, most_tiles):
    """Brute force has no name for a missing half, so such sets have a test of their own."""
    rng = draw(randoms)
    while True:
        puzzle = small_puzzle(
            rng, most_tiles=most_tiles, joins=(more := rng.random() < 0.4), spare=more
        )
        lone_half = any(puzzle.mate(e).endswith("?") for t in puzzle.tiles for e in t.edges)
        if not lone_half and not is_solvable(puzzle):
            return puzzle


@settings(max_examples=40)
@given(unsolvable_puzzles(most_tiles=3))
def test_the_fewest_and_their_list_are_those_of_brute_force(puzzle):
    search, cpsat = repaired(puzzle, "search"), repaired(puzzle, "cpsat")
    single = repairs_by_brute_force(puzzle, 1)
    assert search.status is cpsat.status
    if search.status is Status.IMPOSSIBLE:
        assert not single
        return
    assert search.status is Status.OPTIMAL
    assert search.bound == cpsat.bound == len(search.answer.changes)
    assert (search.bound == 1) == bool(single)
    if search.answer.all_listed:
        assert all_repairs(search) == all_repairs(cpsat)
    if single:
        assert all_repairs(search) == single
    elif len(puzzle.tiles) * puzzle.sides <= 8:
        assert (search.bound == 2) == bool(repairs_by_brute_force(puzzle, 2))


@both_engines
@settings(max_examples=25)
@given(randoms, st.integers(1, 3))
def test_k_typos_need_at_most_k_edits(engine, rng, typos):
    true, _ = plant(rng, most_tiles=9 if engine == "search" else 4, whole_dragons=False)
    typed = true
    for _ in range(typos):
        typed = with_typo(typed, rng)
    result = repaired(typed, engine)
    assert result.status is Status.OPTIMAL
    assert len(result.answer.changes) <= len(undoing(typed, true))
    assert result.answer.puzzle == applied(typed, result.answer.changes)
    assert not check_layout(result.answer.puzzle, result.answer.layout)


@pytest.mark.parametrize(
    "true",
    [ANIMALS, parse_puzzle(make_set("rainbow", 1, 6, 6)).puzzle],
    ids=["3x3", "18 dominoes"],
)
def test_the_real_typo_is_listed(true):
    results = [(typed := with_typo(true, Random(seed)), repaired(typed)) for seed in range(6)]
    needed = [(typed, result) for typed, result in results if result.answer.changes]
    assert needed
    for typed, result in needed:
        assert result.answer.all_listed
        assert undoing(typed, true) in all_repairs(result)


@both_engines
def test_asking_for_all_finishes_the_list(engine, monkeypatch):
    monkeypatch.setattr(repair_search, "_LEAST_WORK_FOR_OTHERS", 1)
    monkeypatch.setattr(repair_search, "_WORK_FOR_OTHERS_PER_PAIR_OF_TILES", 0)
    monkeypatch.setattr(repair_model, "_CONFLICTS_FOR_OTHERS", 1)
    typed = parse_puzzle(make_set("rainbow", 1, 4, 2) + "border: .\n").puzzle
    one = Settings(engine=engine, workers=1)
    short, full = repair(typed, one), repair(typed, one, list_all=True)
    assert (short.status, short.answer.all_listed) == (Status.OPTIMAL, False)
    assert full.answer.all_listed
    assert all_repairs(short) <= all_repairs(full)


@both_engines
def test_a_solvable_set_needs_no_edit(engine):
    result = repaired(ANIMALS, engine)
    assert (result.status, result.answer.changes, result.answer.others) == (Status.OPTIMAL, (), ())


@both_engines
def test_either_twin_and_either_end_could_be_mistyped(engine):
    result = repaired("size: 2x1\nborder: .\nA R...\nB ....\n", engine)
    assert all_repairs(result) == {
        frozenset([Change("A", 0, "R", ".")]),
        *(frozenset([Change("B", connection, ".", "R")]) for connection in range(4)),
    }


@pytest.mark.parametrize("typed", ["GX", "RH", "GT"])
def test_a_mistyped_half_gets_its_other_half(typed):
    text = f"size: 3x1\nborder: .\nmatch: halves\nA [RH . . .]\nB [{typed} . GH .]\nC [GT . . .]\n"
    assert frozenset([Change("B", 0, typed, "RT")]) in all_repairs(repaired(text))


def test_the_repair_that_agrees_with_the_segments_comes_first():
    result = repaired("size: 3x1\nborder: .\nA R... 1h\nB R.G. 13\nC R... 1t\n")
    assert result.answer.changes == (Change("B", 2, "G", "R"),)
    assert all(tile.segments for tile in result.answer.puzzle.tiles)
    assert len(result.answer.others) == 2


@both_engines
def test_whole_dragons_keep_each_segment_one_color(engine):
    text = "size: 3x1\nborder: .\nwhole-dragons: yes\nA R... 1h\nB G.G. 13\nC Y... 1t\n"
    assert all_repairs(repaired(text, engine)) == {
        frozenset([Change("A", 0, "R", "G"), Change("C", 0, "Y", "G")])
    }


@pytest.mark.parametrize(
    "trouble", ["given: A 0 0 0\ngiven: B 0 0 0", "given: A 5 0 0", "whole-dragons: yes"]
)
def test_trouble_that_is_not_in_the_labels_is_impossible(trouble):
    result = repaired(f"size: 2x1\nborder: .\n{trouble}\nA .R.. 2h\nB ...R 4h\n")
    assert (result.status, result.answer) == (Status.IMPOSSIBLE, None)
    assert "no change of edges helps" in result.reason


def test_an_unproved_repair_is_feasible():
    class WorkLimit(Budget):
        @property
        def stopped(self):
            return self.work > 1_500_000

    rng, typed = Random(0), parse_puzzle(make_set("rainbow", 1)).puzzle
    for _ in range(12):
        typed = with_typo(typed, rng)
    result = RepairProblem(typed).solve_within(WorkLimit(Settings(workers=1, time_limit=None)))
    assert result.status is Status.FEASIBLE
    assert 1 <= result.bound < len(result.answer.changes)
    assert not result.answer.all_listed
    assert not check_layout(result.answer.puzzle, result.answer.layout)


@both_engines
def test_no_time_gives_unknown(engine):
    result = repair(ANIMALS, Settings(engine=engine, time_limit=0))
    assert (result.status, result.answer, result.bound) == (Status.UNKNOWN, None, 0)


@both_engines
def test_the_other_engine_verifies_and_the_model_has_the_same_optimum(engine):
    typed = parse_puzzle("size: 3x1\nborder: .\nA R...\nB G.Y.\nC K...\n").puzzle
    result = repair(typed, Settings(engine=engine, workers=1, verify=True))
    assert (result.bound, result.verified) == (2, True)
    assert repr(result.answer) == "<Repair: 2 edits, and 7 others as small>"
    solver = cp_model.CpSolver()
    assert (solver.solve(result.to_model()), solver.objective_value) == (cp_model.OPTIMAL, 2)


def test_progress_carries_the_best_repair(monkeypatch):
    monkeypatch.setattr(Budget, "report_due", True)
    moments, typed = [], read_puzzle(EXAMPLES / "animals-typo.tiles").puzzle
    repair(typed, Settings(workers=1, on_progress=moments.append))
    assert (len(moments[-1].best.changes), moments[-1].bound) == (1, 1)


def test_repairs_that_there_is_no_time_to_replay_are_left_out(monkeypatch):
    typed = read_puzzle(EXAMPLES / "animals-typo.tiles").puzzle
    for grace in ("_LEAST_SECONDS_FOR_REPLAYS", "_SECONDS_AFTER_A_STOP"):
        monkeypatch.setattr(getmodule(repair), grace, -1)
    stop, add = Event(), RepairCandidates.add_look_alikes
    monkeypatch.setattr(RepairCandidates, "add_look_alikes", lambda own: (add(own), stop.set()))
    answer = repair(typed, Settings(workers=1, stop=stop)).answer
    assert (len(answer.changes), answer.others, answer.all_listed) == (1, (), False)
