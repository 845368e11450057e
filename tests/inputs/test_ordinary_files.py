"""Each file here stands for a kind that people really have, and that is easy to misread."""

import json
from pathlib import Path

import pytest

from tests.support import EXAMPLES, run, run_json

ANIMALS = EXAMPLES / "animals.tiles"


@pytest.fixture(autouse=True)
def _among_the_files(monkeypatch):
    monkeypatch.chdir(Path(__file__).parent)


def said(*words):
    result = run(*words)
    return result.stdout + result.stderr


def edges(name):
    return {t["name"]: t["edges"] for t in run_json("dragon", "show", name)[1]["tiles"]}


@pytest.mark.parametrize(
    ("arguments", "layouts"),
    [
        ("four-number-header.txt", 4),
        ("long-board-no-size.txt", 4),
        ("half-as-prefix.csv", 8),
        ("two-word-edges.txt", 4),
        ("two-tiles-a-line.txt --no-rotate", 1),
        ("zero-first-line.txt", 4),
        ("json-array.json", 4),
        ("braced-tuples.txt --no-rotate", 1),
        ("color-count-in-header.txt --no-rotate", 2),
        ("board-rows.txt --no-rotate", 1),
        ("spare-tile.txt --no-rotate --spare", 1),
        ("count-other-order.txt --edge-order TBLR", 12),
        ("rows-then-columns.txt --no-rotate --size 3x2", 1),
    ],
)
def test_counts(arguments, layouts):
    code, answer = run_json("dragon", "count", *arguments.split(), "--workers", 1)
    assert (code, answer.get("layouts")) == (0, layouts)


@pytest.mark.parametrize("name", ["header-unknown-order.csv", "header-udlr.csv"])
def test_columns_are_taken_in_the_order_that_the_header_names(name):
    assert edges(name) == edges(ANIMALS)


@pytest.mark.parametrize(
    ("name", "tiles"),
    [
        ("header-edge0.csv", "1 R G Y R|2 G G Y R|3 R Y Y R"),
        ("word-labels.tiles", "A1 red . green yellow . red|A2 . . red red . .|T1 . . . . . ."),
        ("all-blank-row.csv", "A1 R R . . R R|A2 . . R R . .|T1 . . . . . ."),
        ("title-after-size.tiles", "A1 R . G Y . R|A2 . . R R . ."),
    ],
)
def test_tiles_as_read(name, tiles):
    assert edges(name) == {tile.split()[0]: tile.split()[1:] for tile in tiles.split("|")}


def test_rows_and_columns_of_a_layout_follow_its_header():
    placement = run_json("dragon", "hint", ANIMALS, "--given", "row-column.csv")[1]["placement"]
    assert (placement["tile"], placement["x"], placement["y"]) == ("C", 1, 1)


@pytest.mark.parametrize("blank", "x0")
def test_a_blank_by_another_name_is_warned_of(blank):
    text = Path("blank-x-small.tiles").read_text(encoding="utf-8").replace("x", blank)
    (warning,) = run_json("dragon", "show", "-", stdin=text)[1]["warnings"]
    assert f"'{blank}' does not meet a blank or a tiger" in warning


@pytest.mark.parametrize("command", ["solve", "count"])
@pytest.mark.parametrize(
    ("arguments", "kinds", "cure"),
    [
        ("one-typo-blamed-on-order.txt", "typo edge-order", "dragon repair"),
        ("one-tile-missing.txt", "missing-tile typo edge-order", "these 8 may be 9, on 3x3"),
        ("count-other-order.txt", "edge-order typo", "--edge-order TBLR"),
        ("rows-then-columns.txt --no-rotate", "size typo edge-order", "--size 3x2"),
    ],
)
def test_the_likeliest_cause_comes_first(command, arguments, kinds, cure):
    answer = run_json("dragon", command, *arguments.split(), "--workers", 1)[1]
    assert [cause["kind"] for cause in answer["causes"]] == kinds.split()
    assert cure in answer["advice"][1]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("dragon solve left-first-no-rotate.txt --no-rotate", "Read as LTRB"),
        ("dragon solve three-corners.txt", "three tiles fit a corner, and four must"),
        ("dragon solve spare-tile.txt --no-rotate", "--spare"),
        ("dragon show title-after-size.tiles", "'My dragon tiles', is read as a title"),
        ("trip route title.deck --from CA", "'My Deck', is read as a title"),
        ("trip route extra-columns.csv --from CA", "not read: 'Date Opened', 'Acres'"),
        ("trip route unquoted-states.csv --from MT", "'MT' is a state"),
        ("trip route capital-district.deck --from OH", "the board has no DC"),
    ],
)
def test_what_is_said(command, words):
    assert words in said(*command.split())


@pytest.mark.parametrize(
    ("name", "turns"),
    [("hash-in-quoted-cell.csv", 2), ("park-list.csv", 5), ("extra-columns.csv", 5)],
)
def test_trips(name, turns):
    assert run_json("trip", "route", name, "--from", "CA")[1]["turns"] == turns


def test_the_second_line_of_a_note_is_no_card():
    record = run_json("trip", "route", "two-line-note.csv", "--from", "CA")[1]["record"]
    assert sorted(record["setup"]["deck"]) == [
        "Alamo: attraction TX",
        "Grand Canyon: attraction AZ",
    ]


def test_a_no_break_space_in_a_name_is_a_space():
    assert run_json("game", "check", "nbsp-record.json")[1]["status"] == "legal"


def test_a_straight_after_the_finish_changes_no_plan():
    with_it, without = (
        run_json("sled", "plan", course, "--workers", 1)[1]
        for course in ("run-out-piece.course", "start,straight,finish")
    )
    assert with_it["status"] == "optimal"
    assert with_it["record"]["moves"] == without["record"]["moves"]


def test_half_a_set_can_be_proofread():
    text = "size: 9x8\nA1 R.GY.R\nA2 ..RR.."
    code, answer = run_json("dragon", "show", "-", stdin=text)
    assert (code, len(answer["tiles"])) == (0, 2)
    assert "9x8 takes 34 more tiles" in answer["warnings"][0]
    assert run("dragon", "solve", "-", stdin=text).exit_code == 2


def test_a_file_of_another_kind_names_the_command_that_reads_it(tmp_path):
    (tmp_path / "tiles.jpg").write_bytes(b"\xff\xd8\xff\xe0" + bytes(5_000_000))
    assert "dragon photo" in said("dragon", "solve", tmp_path / "tiles.jpg")
    assert "game check" in said("dragon", "solve", EXAMPLES / "snap.json")
    assert "game advise" in said("dragon", "solve", EXAMPLES / "snap.position")


def test_a_picture_is_not_saved_under_another_kind_of_name(tmp_path):
    assert run("dragon", "show", ANIMALS, "--svg", tmp_path / "sheet.pdf").exit_code == 2
    assert not list(tmp_path.iterdir())


def test_the_option_that_settles_a_doubt_is_named():
    result = run("dragon", "count", "-", "--json", stdin="a AbBc\nb aCCb")
    assert "'match: case' (or --match case)" in json.loads(result.stdout)["reason"]
