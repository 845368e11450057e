"""The beam by itself: behind `solve`, the backtracker would cover for one that had gone blind."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

from benchmarks.peers.framed_sets import mistyped
from benchmarks.peers.make_set import FAMILIES, make_set
from tabletop.puzzles.snap import Join, check_layout, parse_puzzle
from tabletop.solver import Settings, Status
from tabletop.solver.dragon import solve
from tabletop.solver.dragon.analysis.obstacles import obstacle
from tabletop.solver.dragon.generating.cutting import cut_picture
from tabletop.solver.dragon.search.beam.one_pass import BeamPass, Terrain
from tabletop.solver.dragon.search.beam.passes import Beam
from tabletop.solver.dragon.search.beam.shapes import TARGET, build_shapes
from tabletop.solver.dragon.search.beam.steering import Pilot
from tabletop.solver.dragon.search.beam.tables import encode_pieces
from tests.solver.dragon.brute_force import is_solvable
from tests.solver.dragon.counting.sets import few_layouts


def beam_layout(puzzle, most_states=10_000_000, memory=10**8):
    beam = Beam(puzzle, seed=0, lane=0, memory=memory)
    for states in beam.steps():
        if (most_states := most_states - states) < 0:
            break
    return beam.fullest()


@pytest.mark.parametrize(("side", "tilings"), [(2, 2), (4, 36), (6, 6728)])
def test_an_uncut_graph_holds_every_tiling_once(side, tilings):
    rank = np.arange(side * side).reshape(side, side)
    shapes = build_shapes(rank, [], turning=True, slack=99, most=5000)
    assert round(np.exp(shapes.tilings[0])) == tilings


def test_givens_that_wall_in_a_cell_leave_no_graph():
    walls = [(1, 0, False), (0, 1, True)]
    assert build_shapes(np.arange(16).reshape(4, 4), walls, turning=True, slack=9, most=99) is None


@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_is_solved(family):
    puzzle = parse_puzzle(make_set(family, 2)).puzzle
    assert check_layout(puzzle, beam_layout(puzzle)) == []


@pytest.mark.parametrize("size", [(30, 24), (2, 36), (72, 1), (11, 12)])
def test_any_board_is_solved(size):
    puzzle, _ = cut_picture(*size, Random(1))
    assert check_layout(puzzle, beam_layout(puzzle)) == []


@pytest.mark.parametrize("seed", range(4))
def test_options_are_honored_together(seed):
    puzzle, picture = cut_picture(6, 6, Random(seed), knobs=seed % 2 == 1)
    shown = {
        face: (at.tile, edge)
        for at in picture.placements
        for edge, face in enumerate(puzzle.lay(at).faces)
    }
    made = {(end, shown.get(face[::-1])) for face, end in shown.items()}
    ends = sorted(shown.values())
    others = [(a, b) for a in ends[:12] for b in ends[12:] if (a, b) not in made]
    forbidden = tuple(Join(*pair) for pair in others)
    puzzle = replace(puzzle, whole_dragons=True, given=picture.placements[-2:], forbidden=forbidden)
    assert check_layout(puzzle, beam_layout(puzzle)) == []


@settings(max_examples=60, suppress_health_check=[HealthCheck.filter_too_much])
@given(few_layouts.filter(lambda puzzle: puzzle.sides == 6 and not obstacle(puzzle)))
def test_on_a_small_board_it_misses_nothing_and_breaks_no_rule(puzzle):
    layout = beam_layout(puzzle)
    assert check_layout(replace(puzzle, rim=()), layout, partial=True) == []
    assert (check_layout(puzzle, layout) == []) == is_solvable(puzzle)
    assert (len(layout.placements) == puzzle.tiles_needed) == is_solvable(puzzle)


def test_it_leaves_out_spare_tiles_but_no_required_one():
    puzzle = parse_puzzle(make_set("dense", 1, 10, 8)).puzzle
    rim = tuple((tile.name, 2) for tile in puzzle.tiles[:3])
    puzzle = replace(puzzle, width=9, spare=True, rim=rim)
    assert check_layout(puzzle, beam_layout(puzzle)) == []


def test_passes_of_one_width_open_differently():
    tables = encode_pieces(parse_puzzle(make_set("dense", 1)).puzzle)
    shapes = build_shapes(np.arange(72).reshape(8, 9), [], turning=True, slack=2, most=40)
    terrain, pilot = Terrain.of(tables, shapes), Pilot(tables, np.random.default_rng(0))
    openings = set()
    for _ in range(8):
        one_pass = BeamPass(terrain, [200] * 36, pilot.steer())
        assert all(one_pass.step() for _ in range(20))
        openings.add(one_pass.placements(9)[:4])
    assert len(openings) == 8


@pytest.mark.parametrize("family", ["mixed", "knobs"])
def test_the_counters_of_a_large_table_serve_as_well(family, monkeypatch):
    puzzle = parse_puzzle(make_set(family, 2)).puzzle
    monkeypatch.setattr("tabletop.solver.dragon.search.beam.odds._SMALL_TABLE", 0)
    assert check_layout(puzzle, beam_layout(puzzle, most_states=500_000)) == []


def test_a_level_has_room_for_its_shapes_with_the_dead_ends():
    shapes = build_shapes(np.arange(72).reshape(8, 9), [], turning=True, slack=2, most=40)
    levels = np.split(shapes.moves[:, TARGET], shapes.first_move[1:-1])
    assert max(np.ptp(level) + 1 for level in levels) <= shapes.most_on_a_level() <= 80


def test_little_memory_narrows_the_beam_but_does_not_end_it():
    puzzle = parse_puzzle(make_set("mixed", 2)).puzzle
    assert check_layout(puzzle, beam_layout(puzzle, memory=400_000)) == []


def test_one_worker_and_one_seed_give_one_answer():
    puzzle = parse_puzzle(make_set("mixed", 3)).puzzle
    first, again = (solve(puzzle, Settings(workers=1, seed=5)) for _ in range(2))
    assert first.status is Status.SOLVED
    assert (first.answer, first.work) == (again.answer, again.work)


def test_other_seeds_give_other_layouts():
    puzzle = parse_puzzle(make_set("sparse", 1)).puzzle
    assert len({solve(puzzle, Settings(workers=1, seed=seed)).answer for seed in range(4)}) > 2


def test_the_beam_leaves_time_for_the_proof_of_a_small_set():
    puzzle = mistyped(parse_puzzle(make_set("dense", 50, 7, 6)).puzzle)
    result = solve(puzzle, Settings(workers=1))
    assert result.status is Status.IMPOSSIBLE
    assert result.work < 15_000_000
