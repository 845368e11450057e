"""From a photo to the picture, and what is said when there is none."""

import io
import json
import pickle
from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from PIL import Image

from benchmarks import photo_tiles
from benchmarks.photo import judge, made, real_jigsaw_is_right, real_squares
from benchmarks.photo_stage import Stage, photograph
from tabletop.puzzles.snap import check_layout, parse_layout, parse_puzzle
from tabletop.solver import Settings, Status
from tabletop.solver.dragon.photo import assemble, problems
from tests.support import PUBLIC

PATIENT = Settings(time_limit=None, workers=1)
REAL = PUBLIC.parent / "photos"
needs_real = pytest.mark.skipif(not REAL.is_dir(), reason="the outside photos are absent")


@pytest.mark.parametrize(("name", "kind"), [("dragons", "picture"), ("squares", "halves")])
def test_the_answer_is_right_and_its_files_read_back(name, kind, request):
    result, truth = request.getfixturevalue(name)
    assembly, outcome = result.answer, judge(result.answer, truth)
    assert (result.status, assembly.kind) == (Status.ESTIMATE, kind)
    assert outcome.right
    assert outcome.confident
    assert outcome.labels[0] == outcome.labels[1]
    puzzle = parse_puzzle(assembly.tiles_text()).puzzle
    assert puzzle == assembly.puzzle
    assert check_layout(puzzle, parse_layout(json.dumps(result.to_json()), puzzle)) == []


def test_tiles_are_numbered_in_the_order_of_laying(dragons):
    laid = sorted(dragons[0].answer.layout.placements, key=lambda at: (at.y, at.x))
    assert [at.tile for at in laid] == [str(number) for number in range(1, 37)]


def test_the_picture_shows_each_tile_turned_at_its_place(squares):
    assembly = squares[0].answer
    picture = Image.open(io.BytesIO(assembly.picture()))
    margin = picture.width // 50
    cells = np.asarray(
        picture.crop((margin, margin, *[picture.width - margin] * 2)).resize((48, 48))
    )
    for at in assembly.layout.placements:
        tile = np.asarray(Image.open(io.BytesIO(assembly.tile_image(at.tile))).resize((16, 16)))
        cell = cells[16 * at.y :, 16 * at.x :][:16, :16].astype(int)
        errors = [np.abs(cell - np.rot90(tile, -turns)).mean() for turns in range(4)]
        assert 90 * np.argmin(errors) == at.rotation


def test_a_result_pickles(squares):
    copy = pickle.loads(pickle.dumps(squares[0]))
    assert copy.to_json() == squares[0].to_json()
    assert copy.answer.edge_image("1", 2) == squares[0].answer.edge_image("1", 2)


def dominoes(art, count=36, moved=None):
    rng = np.random.default_rng(1)
    cards = photo_tiles.dominoes(rng, art)[:count]
    return photograph(rng, cards, Stage("pale", scattered=True, turn=1, pixels=1300), moved)


def test_a_plain_background_gives_a_legal_layout_and_no_confidence():
    result = assemble([dominoes("plain")[0]], PATIENT)
    assert not result.answer.confident
    assert "does not single out" in result.reason
    assert check_layout(result.answer.puzzle, result.answer.layout) == []


@pytest.mark.parametrize(
    ("count", "moved", "advice"),
    [
        (19, {0: (-2, 0), 1: (0, -1.8)}, "run off the frame"),
        (19, {6: (2.2, 0.2)}, "overlap"),
        (17, None, "17 tiles were found, which cannot fill a rectangle"),
    ],
)
def test_a_bad_photo_gets_advice_and_can_be_marked(count, moved, advice):
    result = assemble([dominoes("textured", count, moved)[0]], PATIENT)
    assert result.status is Status.UNKNOWN
    assert advice in result.answer.problem
    assert result.answer.marked().startswith(b"\x89PNG")


def test_half_pictures_of_the_tables_color_are_not_sockets():
    data, truth = made("squares-alike", 1001)
    assert judge(assemble([data], PATIENT).answer, truth).found


def test_a_busy_picture_with_no_tiles_has_none_found():
    specks = np.random.default_rng(0).integers(0, 255, (20, 25, 3), np.uint8)
    file = io.BytesIO()
    Image.fromarray(specks).resize((200, 160), Image.BILINEAR).save(file, "PNG")
    assert assemble([file.getvalue()], PATIENT).answer.problem.startswith("no tiles were found")


@pytest.mark.parametrize("name", ["dragons", "squares"])
def test_the_same_tiles_twice_are_noticed(name, request):
    sighting = request.getfixturevalue(name)[0].answer._sighting
    again = tuple(replace(piece, photo=1) for piece in sighting.pieces)
    assert problems.obstacle(sighting) == ""
    assert "seen twice" in problems.obstacle(replace(sighting, pieces=sighting.pieces + again))


def test_a_stop_ends_the_job_with_what_was_seen(squares):
    stop = Event()
    stop.set()
    result = assemble(squares[0].answer.photos, Settings(stop=stop))
    assert (result.status, result.answer.problem) == (Status.UNKNOWN, "")
    assert "stopped" in result.reason


@needs_real
def test_a_real_jigsaw():
    assert real_jigsaw_is_right(REAL) == (True, True)


@needs_real
def test_real_squares_with_glare_from_a_hand_held_phone():
    data, truth = real_squares(REAL, "squares-on-granite.jpg", hand_held=True)
    assert judge(assemble([data], PATIENT).answer, truth).right
