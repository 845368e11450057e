"""The searches, on costs that are made up, against enumeration and a planted answer."""

from itertools import permutations, product

import numpy as np
import pytest

from benchmarks.photo_dominoes import cut_dominoes
from tabletop.solver.dragon.photo.halves.pairing import best_pairings, pairing_cost
from tabletop.solver.dragon.photo.seams.beam import Beam, Put, arrangement_of
from tabletop.solver.dragon.photo.seams.loops import beliefs


def noise(rng, size):
    costs = rng.normal(size=(size, size))
    return (costs + costs.T) / np.sqrt(2)


def test_a_wide_enough_beam_finds_the_cheapest_of_all_layouts():
    costs = noise(np.random.default_rng(0), 17)
    every = (
        [Put(piece, cell % 2, cell // 2, turns[cell]) for cell, piece in enumerate(order)]
        for order in permutations(range(4))
        for turns in product((0, 90, 180, 270), repeat=4)
    )
    least = min(arrangement_of(2, 2, puts, costs).cost for puts in every)
    assert Beam(costs, 4).fill((2, 2), 7000, lambda: None)[0].cost == pytest.approx(least)


def test_belief_propagation_finds_seams_that_are_faint_alone():
    rng = np.random.default_rng(0)
    puts = [Put(n, *a, 90 * (a[0] == b[0])) for n, (a, b) in enumerate(cut_dominoes(rng))]
    mates = arrangement_of(9, 8, puts, np.zeros((217, 217))).mates
    signal = np.zeros((217, 217))
    signal[np.arange(216), mates] = 2.9
    costs = 5.3 + 2.9**2 / 2 - 2.9 * (signal + noise(rng, 217))
    costs[-1] = costs[:, -1] = 1.85
    believed = beliefs(costs, 6, 34, 40, lambda: None)
    assert (costs[:-1].argmin(1) == mates).mean() < 0.7
    assert (believed[:-1].argmin(1) == mates).mean() > 0.95


@pytest.mark.parametrize("seed", range(5))
def test_the_best_pairing_is_the_cheapest_of_all(seed):
    costs = noise(np.random.default_rng(seed), 6)
    mates = [p for p in permutations(range(6)) if all(p[p[group]] == group for group in range(6))]
    least = min(sum(costs[a, b] / 2 for a, b in enumerate(mate)) for mate in mates)
    assert pairing_cost(costs, best_pairings(costs, (), 1, 5)[0]) == pytest.approx(least)
    assert all((0, 3) in pairing for pairing in best_pairings(costs, ((0, 3),), 1, 5))
