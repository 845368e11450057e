"""A person's corrections hold, and a wrong label never hides the picture."""

import numpy as np
import pytest

from benchmarks.photo import judge
from tabletop.puzzles import InputError
from tabletop.solver import Settings, Status
from tabletop.solver.dragon.photo import (
    AddTile,
    MergeGroups,
    MoveTile,
    PairGroups,
    RemoveTile,
    SetLabel,
    correct,
)

PATIENT = Settings(time_limit=None, workers=1)


def test_a_removed_square_is_missed_and_can_be_added_again(squares):
    result, truth = squares
    without = correct(result.answer, [RemoveTile("5")], PATIENT)
    assert len(without.answer.tiles) == 8
    assert not without.answer.confident
    again = correct(without.answer, [AddTile(0, result.answer.tiles[4].corners[::-1])], PATIENT)
    assert judge(again.answer, truth).right


def test_moved_corners_keep_a_dominos_knobs_and_a_wrong_label_keeps_the_picture(dragons):
    result, truth = dragons
    moved, other = result.answer.tiles[14], result.answer.tiles[20]
    wrong = ("R" if other.edges[0][0] != "R" else "G") + other.edges[0][1]
    changes = [MoveTile(moved.name, np.add(moved.corners, 0.3)), SetLabel(other.name, 0, wrong)]
    assembly = correct(result.answer, changes, PATIENT).answer
    assert judge(assembly, truth).right
    assert moved.edges in [tile.edges for tile in assembly.tiles]
    assert any(doubt.kind == "label" for doubt in assembly.doubts)
    assert not assembly.confident


def test_a_pairing_holds_until_it_is_changed(squares):
    result, truth = squares
    crossed = correct(result.answer, [PairGroups("A", "B"), PairGroups("a", "b")], PATIENT).answer
    assert not judge(crossed, truth).right

    def label_now(label):
        name, connection = next(g for g in result.answer.groups if g.label == label).edges[0]
        center = result.answer.tiles[int(name) - 1].center
        return next(tile for tile in crossed.tiles if tile.center == center).edges[connection]

    assert crossed.puzzle.mate(label_now("A")) == label_now("B")
    mended = correct(crossed, [PairGroups(label_now("A"), label_now("a"))], PATIENT).answer
    assert judge(mended, truth).right


def test_a_split_group_can_be_merged(squares):
    result, truth = squares
    name, connection = result.answer.groups[0].edges[0]
    split = correct(result.answer, [SetLabel(name, connection, "Z")], PATIENT).answer
    assert len(split.groups) == 9
    both = [SetLabel(name, connection, "Z"), MergeGroups(result.answer.groups[0].label, "Z")]
    merged = correct(result.answer, both, Settings(time_limit=None, workers=1, verify=True))
    assert (merged.status, merged.verified, len(merged.answer.groups)) == (Status.ESTIMATE, True, 8)
    assert judge(merged.answer, truth).right


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        (RemoveTile("10"), "unknown tile"),
        (SetLabel("1", 4, "A"), "no connection 5"),
        (MergeGroups("A", "Q"), "unknown group"),
        (AddTile(1, [(0, 0), (90, 0), (90, 90), (0, 90)]), "no photo 1"),
        (AddTile(0, [(0, 0), (90, 90), (90, 0), (0, 90)]), "in order"),
        (MoveTile("1", [(0, 0), (90, 0), (90, 90)]), "four corners"),
        (MoveTile("1", [(0, 0), (90, 0), (90, float("nan")), (0, 90)]), "in its photo"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(squares, correction, cause):
    with pytest.raises(InputError, match=cause):
        correct(squares[0].answer, [correction])
