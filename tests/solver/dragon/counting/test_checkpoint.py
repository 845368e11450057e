import json
import shutil
from dataclasses import replace
from threading import Event

import pytest

from benchmarks.peers.framed_sets import framed_squares
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snap.components.tiles import Placement
from tabletop.puzzles.snap.rules.puzzle import Join
from tabletop.solver.dragon.counting import by_tasks, count_layouts, workers
from tabletop.solver.dragon.counting.checkpoint import save_checkpoint
from tabletop.solver.dragon.counting.task_runner import TaskRunner
from tabletop.solver.dragon.counting.tasks import Task, TaskQueue
from tabletop.solver.result import Status
from tabletop.solver.settings import Settings
from tests.solver.dragon.counting.sets import blank_dominoes, macmahon_squares, tuned
from tests.support import ROOT

STORED = ROOT / "tests" / "stored" / "count.checkpoint"
SQUARES = framed_squares(5, 4, 1)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.checkpoint"


@pytest.mark.parametrize("puzzle", [SQUARES, blank_dominoes(6, 6)], ids=["squares", "dominoes"])
@pytest.mark.parametrize("squares", [True, False])
def test_any_saved_state_resumes_to_the_same_total(puzzle, squares, path, monkeypatch):
    """A kill leaves some earlier save. The search that takes it up may be tuned otherwise."""
    saves = []

    def save(*arguments):
        save_checkpoint(*arguments)
        saves.append(path.read_text())

    with monkeypatch.context() as patch, tuned(squares=squares, slice_work=300):
        patch.setattr(workers, "_SECONDS_BETWEEN_SAVES", 0)
        patch.setattr(by_tasks, "save_checkpoint", save)
        total = count_layouts(puzzle, Settings(workers=2), checkpoint=path).answer
    assert total == count_layouts(puzzle).answer
    assert len(set(saves)) > 5
    for text in [*saves[:: len(saves) // 4], saves[-1]]:
        path.write_text(text)
        assert count_layouts(puzzle, checkpoint=path).answer == total


def test_a_stopped_count_goes_on_where_it_was(path):
    stop, puzzle = Event(), blank_dominoes(6, 6)
    first = count_layouts(puzzle, Settings(stop=stop), checkpoint=path, found=lambda _: stop.set())
    assert first.status is Status.UNKNOWN
    assert sum(json.loads(path.read_text())["layouts_by_class_size"]) == first.answer.layouts > 0
    with pytest.raises(InputError, match="a list would lack"):
        count_layouts(puzzle, checkpoint=path, found=print)
    assert count_layouts(puzzle, checkpoint=path).answer.layouts == 6_728
    assert count_layouts(puzzle, checkpoint=path).work == 0


def test_the_stored_sample_still_resumes(path):
    shutil.copy(STORED, path)
    assert json.loads(path.read_text())["tasks"]
    result = count_layouts(macmahon_squares(), checkpoint=path)
    assert (result.answer.layouts, result.answer.distinct) == (106_624, 53_312)


def test_the_order_of_the_tile_lines_does_not_matter(path):
    with tuned(slice_work=300):
        runner = TaskRunner(SQUARES)
        queue = TaskQueue(runner.first_tasks())
        for _ in range(9):
            number = queue.take()
            queue.book(number, runner.run(queue.open[number]))
    assert queue.open
    save_checkpoint(path, SQUARES, queue)
    reordered = replace(SQUARES, tiles=SQUARES.tiles[::-1])
    assert count_layouts(reordered, checkpoint=path).answer == count_layouts(SQUARES).answer


def test_a_task_that_ran_twice_is_booked_once():
    queue = TaskQueue([Task()])
    number, outcome = queue.take(), TaskRunner(blank_dominoes(4, 4)).run(Task())
    assert [queue.book(number, outcome), queue.book(number, outcome)] == [True, False]
    assert queue.tally.count().layouts == 36


@pytest.mark.parametrize(
    "change",
    [
        {"tiles": framed_squares(5, 4, 2).tiles},
        {"width": 4, "height": 5},
        {"border": None},
        {"rotate": False},
        {"match": "negated"},
        {"given": (Placement("0/0", 0, 0, 0),)},
        {"forbidden": (Join(("0/0", 1), ("1/0", 3)),)},
        {"joins": (Join(("0/0", 1), ("1/0", 3)),)},
        {"rim": (("0/0", 0),)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_another_puzzles_checkpoint_is_refused_and_kept(change, path):
    count_layouts(SQUARES, Settings(time_limit=0), checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(InputError, match="another puzzle"):
        count_layouts(replace(SQUARES, **change), checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-30], "not valid JSON"),
        (lambda text: text.replace("[0,0,0,0]", "[0,2,0,0]"), "damaged"),
        (lambda text: text.replace("checkpoint/1", "checkpoint/2"), "newer"),
        (lambda _: "[]", "expected a JSON object"),
        (lambda _: "my notes", "not valid JSON"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_kept(spoil, cause, path):
    count_layouts(SQUARES, Settings(time_limit=0), checkpoint=path)
    path.write_text(before := spoil(path.read_text()))
    with pytest.raises(InputError, match=cause) as refusal:
        count_layouts(SQUARES, checkpoint=path)
    assert str(path) in str(refusal.value)
    assert path.read_text() == before


@pytest.mark.parametrize("names", [["nobody"], ["0/0", "0/0"]])
def test_a_task_that_makes_no_sense_is_refused(names, path):
    task = Task(tuple(Placement(name, x, 0) for x, name in enumerate(names)))
    save_checkpoint(path, SQUARES, TaskQueue([task]))
    with pytest.raises(InputError, match="left as it is"):
        count_layouts(SQUARES, checkpoint=path)
