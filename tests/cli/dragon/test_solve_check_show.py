import json
from xml.etree import ElementTree

import pytest

from tests.support import EXAMPLES, run, run_json

DRAGONS = EXAMPLES / "dragons.tiles"
PICTURE = EXAMPLES / "dragons.layout"
ANIMALS = EXAMPLES / "animals.tiles"
PAIR = "a .R..\nb ...R\n"


def svg_texts(path):
    return [node.text for node in ElementTree.parse(path).findall(".//{*}text")]


def test_solving_the_example_from_end_to_end(tmp_path):
    saved, svg = tmp_path / "answer.json", tmp_path / "answer.svg"
    code, answer = run_json("dragon", "solve", DRAGONS, "-o", saved, "--svg", svg)
    assert (code, answer["status"], answer["format"]) == (0, "solved", "tabletop.layout/1")
    assert (answer["width"], answer["height"], len(answer["placements"])) == (9, 8, 36)
    assert json.loads(saved.read_text())["placements"] == answer["placements"]
    assert {at["tile"] for at in answer["placements"]} <= set(svg_texts(svg))
    assert run("dragon", "check", DRAGONS, saved).exit_code == 0
    assert run("dragon", "check", DRAGONS, "-", stdin=json.dumps(answer)).exit_code == 0

    lines = saved.read_text().splitlines()
    saved.write_text("\n".join([*lines[:21], lines[-1]]))
    code, again = run_json("dragon", "solve", DRAGONS, "--given", saved, "--seed", 1)
    assert code == 0
    assert all(at in again["placements"] for at in answer["placements"][:20])


def test_only_a_loose_set_is_called_one_of_many():
    loose, tight = (run("dragon", "solve", path).stdout for path in (DRAGONS, ANIMALS))
    for words in ("one of many", "proofread", "--forbid", "--given", "--whole-dragons"):
        assert words in loose
    assert "one of many" not in tight
    assert "--whole-dragons" not in tight


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--border", ".", "--no-rotate"], "solved"),
        (["--border", ".", "--no-rotate", "--size", "1×2"], "impossible"),
        (["--border", ".", "--forbid", "a:2,b:4"], "impossible"),
        (["--border", ".", "--match", "case"], "impossible"),
        (["--border", ".", "--no-rotate", "--edge-order", "RBLT"], "impossible"),
        (["--whole-dragons"], "error"),
        (["--size", "3x3"], "error"),
        (["--forbid", "a:2"], "error"),
        (["--edge-order", "TTBB"], "error"),
        (["--given", "-"], "error"),
    ],
)
def test_puzzle_options(options, status):
    code, answer = run_json("dragon", "solve", "-", *options, stdin=PAIR)
    assert (code, answer["status"]) == (["solved", "impossible", "error"].index(status), status)
    assert ("reason" in answer) == (status != "solved")


def test_impossible_points_to_repair_and_to_the_typo(tmp_path):
    result = run("dragon", "solve", "-", "-o", tmp_path / "out", stdin="border: .\na .R..\nb ...Q")
    assert result.exit_code == 1
    assert "dragon repair" in result.stdout
    assert "'Q' occurs only once (tile b, edge 4)" in result.stdout
    assert not (tmp_path / "out").exists()


def test_clashing_givens_are_impossible_and_point_to_hint(tmp_path):
    (tmp_path / "given").write_text("a 0 0 0\nb 0 0 0")
    result = run("dragon", "solve", "-", "--given", tmp_path / "given", stdin=PAIR)
    assert result.exit_code == 1
    assert "dragon hint" in result.stdout


def test_a_list_in_another_edge_order_is_pointed_out():
    pieces = "0 2 0 1\n0 3 1 0\n2 0 0 4\n3 0 4 0\n"
    code, answer = run_json("dragon", "solve", "-", stdin=pieces)
    assert (code, answer["solvable_edge_order"]) == (1, "TBLR")
    assert "--edge-order TBLR" in answer["reason"]
    assert run("dragon", "solve", "-", "--edge-order", "tblr", stdin=pieces).exit_code == 0


def test_out_of_time_gives_a_legal_part(tmp_path):
    code, answer = run_json("dragon", "solve", DRAGONS, "--time-limit", 0, "-o", tmp_path / "part")
    assert (code, answer["status"]) == (3, "unknown")
    assert run("dragon", "check", DRAGONS, tmp_path / "part", "--partial").exit_code == 0
    assert "add --partial" in run("dragon", "check", DRAGONS, tmp_path / "part").stdout


def test_an_output_never_replaces_an_input(tmp_path):
    (tmp_path / "set").write_text(PAIR)
    assert run("dragon", "solve", tmp_path / "set", "-o", tmp_path / "set").exit_code == 2
    assert (tmp_path / "set").read_text() == PAIR


def test_check_gives_the_first_rule_and_every_fault(tmp_path):
    spoiled = PICTURE.read_text().replace("D33 0 0 270", "D33 9000 0 270").replace("T3", "T9")
    code, answer = run_json(
        "dragon", "check", DRAGONS, "-", "--svg", tmp_path / "faults.svg", stdin=spoiled
    )
    assert (code, answer["status"], answer["rule"]) == (1, "illegal", "king.tiles")
    assert answer["reason"] == answer["faults"][0]["reason"]
    rules = [fault["rule"] for fault in answer["faults"]]
    assert rules == ["king.tiles", "king.tiles", "king.outside", "king.hole"]
    assert "Illegal: 4 faults" in svg_texts(tmp_path / "faults.svg")


def test_a_layout_gives_its_size_only_to_a_set_that_states_none(tmp_path):
    (tmp_path / "tall").write_text("size: 1x2\na 0 0 90\nb 0 1 90")
    assert run("dragon", "check", "-", tmp_path / "tall", stdin=PAIR).exit_code == 0
    assert (
        run_json("dragon", "solve", "-", "--given", tmp_path / "tall", stdin=PAIR)[1]["width"] == 1
    )
    _, answer = run_json("dragon", "check", "-", tmp_path / "tall", stdin="size: 2x1\n" + PAIR)
    assert answer["rule"] == "king.outside"


def test_show_gives_the_tiles_as_read(tmp_path):
    code, shown = run_json(
        "dragon", "show", "-", "--svg", tmp_path / "a.svg", stdin="A r.gy.r 16 3H 4t"
    )
    tile = {"name": "A", "edges": list("r.gy.r"), "segments": ["16", "3h", "4t"], "tiger": False}
    assert (code, shown["tiles"], shown["width"]) == (0, [tile], 2)
    assert "A r.gy.r 16 3h 4t" in svg_texts(tmp_path / "a.svg")


@pytest.mark.parametrize("command", ["solve", "show"])
def test_names_stay_text(tmp_path, command):
    tiles = '"<b>&[red]" [<i> x x x]\n"\x1b[2J" [x x x <i>]\n'
    result = run("dragon", command, "-", "--svg", tmp_path / "out.svg", stdin=tiles)
    assert result.exit_code == 0
    assert "<b>&[red]" in result.stdout
    assert "\x1b" not in result.stdout
    assert {"<b>&[red]", "<i>", "\\x1b[2J"} <= set(svg_texts(tmp_path / "out.svg"))


def test_long_names_that_start_alike_stay_apart():
    tiles = "".join(f'"The grand old dragon {n}" RRRR\n' for n in (41, 42))
    picture = run("dragon", "solve", "-", stdin=tiles).stdout
    assert "The ~dragon 41" in picture
    assert "The ~dragon 42" in picture


def test_generate_writes_a_set_a_sheet_and_a_solution(tmp_path):
    tiles, sheet, solution = (tmp_path / name for name in ("set", "sheet.svg", "solution"))
    design = ["--size", "4x3", "--colors", 1, "--tigers", 1, "--unique", "--seed", 5]
    code, made = run_json(
        "dragon", "generate", *design, "-o", tiles, "--svg", sheet, "--solution", solution
    )
    assert (code, made["status"], made["tiles"], made["unique"]) == (0, "solved", 6, True)
    assert tiles.read_text().count("given:") == made["given"]
    assert run("dragon", "check", tiles, solution, "--whole-dragons").exit_code == 0
    assert {"D1", "D5", "T1"} <= set(svg_texts(sheet))

    recipe = tiles.read_text().splitlines()[0].removeprefix("# Made by: tabletop ")
    assert "proved to have one solution" in run(*recipe.split(), "-o", tmp_path / "again").stdout
    assert (tmp_path / "again").read_text() == tiles.read_text()


@pytest.mark.parametrize(
    ("options", "code"), [(["--size", "3x3"], 2), (["--unique", "--time-limit", 0], 3)]
)
def test_generate_writes_nothing_when_it_fails(tmp_path, options, code):
    assert run("dragon", "generate", *options, "-o", tmp_path / "set").exit_code == code
    assert list(tmp_path.iterdir()) == []


def test_an_empty_list_is_said_to_be_empty(tmp_path):
    typo, listed = EXAMPLES / "animals-typo.tiles", tmp_path / "all.jsonl"
    run("dragon", "count", typo, "--list", listed)
    assert "lays no tile" in run("dragon", "show", typo, listed).stdout
