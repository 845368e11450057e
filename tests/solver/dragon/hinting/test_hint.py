"""Hints, held to trying every set of tiles to lift."""

from dataclasses import replace
from inspect import getmodule
from itertools import combinations
from random import Random
from threading import Event

import pytest
from hypothesis import given, settings

from tabletop.puzzles.snap import Overrides
from tabletop.puzzles.snap.components.tiles import ROTATIONS, Placement
from tabletop.puzzles.snap.formats.layouts import read_layout
from tabletop.puzzles.snap.formats.tile_set import built_in_set, parse_puzzle, read_puzzle
from tabletop.solver.dragon.hinting import lifts
from tabletop.solver.dragon.hinting.hint import hint
from tabletop.solver.dragon.hinting.probes import Prober
from tabletop.solver.dragon.search.complete import Backtracker
from tabletop.solver.result import EngineError, Status
from tabletop.solver.settings import Settings
from tests.solver.dragon.brute_force import all_layouts, is_solvable
from tests.solver.dragon.small_puzzles import plant, randoms, with_typo
from tests.support import EXAMPLES

both_engines = pytest.mark.parametrize("engine", ["search", "cpsat"])
DRAGONS = built_in_set()
SOLUTION = read_layout(EXAMPLES / "dragons.layout", DRAGONS).placements


def hinted(puzzle, engine="search", **options):
    return hint(puzzle, Settings(engine=engine, workers=1), **options)


def without(puzzle, names):
    return replace(puzzle, given=tuple(at for at in puzzle.given if at.tile not in names))


def fewest_lifts(puzzle, liftable):
    for count in range(len(liftable) + 1):
        if any(is_solvable(without(puzzle, names)) for names in combinations(liftable, count)):
            return count
    return None


def muddled(rng):
    """A small puzzle with some tiles laid, of which some are turned or in another's place."""
    puzzle, layout = plant(rng, most_tiles=4, joins=rng.random() < 0.5, spare=rng.random() < 0.3)
    laid = []
    for at in rng.sample(layout.placements, rng.randint(1, len(layout.placements))):
        spot = rng.choice(layout.placements) if rng.random() < 0.3 else at
        rotation = rng.choice(ROTATIONS) if rng.random() < 0.3 else spot.rotation
        laid.append(replace(spot, tile=at.tile, rotation=rotation))
    return replace(with_typo(puzzle, rng) if rng.random() < 0.15 else puzzle, given=tuple(laid))


@both_engines
@settings(max_examples=60)
@given(randoms)
def test_hints_are_those_of_brute_force(engine, rng):
    puzzle = muddled(rng)
    pinned = {at.tile for at in puzzle.given if rng.random() < 0.15}
    fewest = fewest_lifts(puzzle, [at.tile for at in puzzle.given if at.tile not in pinned])
    result = hinted(puzzle, engine, pinned=pinned)
    assert result.status is (Status.SOLVED if fewest == 0 else Status.IMPOSSIBLE)
    if fewest is None:
        assert result.answer is None
        return
    found = result.answer
    assert is_solvable(replace(puzzle, given=found.layout.placements))
    assert len(found.remove) == fewest == (result.bound or 0)
    assert pinned.isdisjoint(found.remove)
    if fewest:
        assert found.layout.placements == without(puzzle, found.remove).given
    elif len(puzzle.given) < puzzle.tiles_needed:
        assert found.layout.placements == (*puzzle.given, found.placement)


@pytest.mark.parametrize("seed", range(6))
def test_the_costlier_steps_also_find_the_fewest(seed, monkeypatch):
    monkeypatch.setattr(lifts, "_EASY_TRIES", 0)
    rng, puzzle = Random(seed), read_puzzle(EXAMPLES / "animals.tiles").puzzle
    solutions = [layout.placements for layout in all_layouts(puzzle).values()]
    laid = {at.tile: at for at in rng.sample(sum(solutions, ()), 20)}.values()
    result = hinted(replace(puzzle, given=tuple(laid)))
    fewest = min(len(set(laid) - set(solution)) for solution in solutions)
    assert len(result.answer.remove) == result.bound == fewest


def test_following_the_hints_finishes_the_puzzle():
    puzzle = replace(DRAGONS, given=SOLUTION[:28])
    for laid in range(29, 37):
        puzzle = replace(puzzle, given=hinted(puzzle).answer.layout.placements)
        assert len(puzzle.given) == laid
    finished = hinted(puzzle)
    assert (finished.status, finished.answer.placement) == (Status.SOLVED, None)


@both_engines
def test_two_swapped_tiles_of_a_full_set_are_found(engine):
    one, other, *rest = SOLUTION[:32]
    swapped = replace(one, tile=other.tile), replace(other, tile=one.tile)
    result = hinted(replace(DRAGONS, given=(*swapped, *rest)), engine)
    assert (result.status, result.bound) == (Status.IMPOSSIBLE, 2)
    assert set(result.answer.remove) == {one.tile, other.tile}


CUT_OFF = """
size: 2x4
whole-dragons: yes
given: B 1 0 270
given: D 0 0 90
given: C 0 2 270
forbid: B:1 D:1
A RRRRRR 123456h
B RR...R 1h 26ht
C RRR... 12ht 3h
D ..RR.. 3t 4h
"""


@both_engines
@pytest.mark.parametrize("pinned", [(), ("B",)])
def test_a_dragon_that_a_misfit_cuts_off_does_not_count_against_its_own_tiles(engine, pinned):
    result = hinted(parse_puzzle(CUT_OFF).puzzle, engine, pinned=pinned)
    assert (result.answer.remove, result.bound) == (("D",), 1)


def test_the_next_tile_touches_those_laid():
    text = "size: 3x1\nborder: .\ngiven: C 2 0 0\nA .R..\nB .G.R\nC ...G\n"
    assert hinted(parse_puzzle(text).puzzle).answer.placement.tile == "B"


def test_a_way_on_without_a_proof_is_feasible(monkeypatch):
    """Every search of the table as it stands runs out, as it would on a hard set."""
    puzzle = parse_puzzle("size: 2x1\nborder: .\ngiven: A 0 0 0\nA .R..\nB ...R\n").puzzle
    stop = Event()
    probe = Prober.probe

    def undecided(prober, kept, effort):
        if effort > 1:
            stop.set()
        if kept.given:
            return Status.UNKNOWN, None
        return probe(prober, replace(kept, given=(Placement("A", 1, 0, 180),)), effort)

    monkeypatch.setattr(getmodule(hint), "_SHARE_FOR_GOING_ON", 0)
    monkeypatch.setattr(Prober, "probe", undecided)
    result = hint(puzzle, Settings(stop=stop))
    assert (result.status, result.answer.remove, result.bound) == (Status.FEASIBLE, ("A",), 0)


def test_a_stalled_search_ends_with_its_way_on_and_its_bound(monkeypatch):
    monkeypatch.setattr(lifts, "_PATIENCE", 0)
    careless = Backtracker(DRAGONS, 3)
    careless.advance(60)
    puzzle = replace(DRAGONS, given=careless.fullest().placements)
    result = hint(puzzle, Settings(workers=1, time_limit=3600))
    assert result.status is Status.IMPOSSIBLE
    assert 0 < result.bound <= len(result.answer.remove) - 6
    assert result.work < 20_000_000


@both_engines
def test_no_time_gives_unknown(engine):
    result = hint(replace(DRAGONS, given=SOLUTION[:3]), Settings(engine=engine, time_limit=0))
    assert (result.status, result.answer) == (Status.UNKNOWN, None)


def test_a_tile_in_the_way_of_a_join_may_be_the_one_to_lift():
    text = "size: 3x1\nA ....\nB ....\nC ....\njoin: A:2 B:4\ngiven: A 0 0 0\ngiven: C 1 0 0\n"
    assert hinted(parse_puzzle(text).puzzle, "cpsat", pinned=["A"]).answer.remove == ("C",)


def test_verifying_catches_a_search_that_lifts_too_many(monkeypatch):
    stuck = read_puzzle(
        EXAMPLES / "animals.tiles", Overrides(given=str(EXAMPLES / "animals-stuck.layout"))
    ).puzzle
    checked = Settings(engine="search", workers=1, verify=True)
    assert hint(stuck, checked).verified
    probe = Prober.probe

    def overeager(self, puzzle, effort):
        if self._engine == "search" and len(puzzle.given) > len(stuck.given) - 2:
            return Status.IMPOSSIBLE, None
        return probe(self, puzzle, effort)

    monkeypatch.setattr(Prober, "probe", overeager)
    with pytest.raises(EngineError, match="disagree on the tiles to lift"):
        hint(stuck, checked)
