"""Other people's files, read as they are."""

from xml.etree import ElementTree

import pytest

from tests.support import PUBLIC, needs_public, run, run_json

pytestmark = needs_public


def solve_and_check(path, *options):
    result = run("dragon", "solve", path, *options, "--workers", 1, "--json")
    assert result.exit_code == 0, result.stdout
    assert run("dragon", "check", path, "-", *options, stdin=result.stdout).exit_code == 0


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((f"owen-set1/pieces_{n}.txt", "") for n in ("04x04", "05x05", "06x05", "06x06", "07x06")),
        ("owen-set2/pieces_06x06.txt", ""),
        ("eternity-other/clue1.txt", ""),
        ("eternity-other/eternity_A.txt", "--edge-order TBLR"),
        ("head-tail/scsq_wizards.csv", ""),
        ("head-tail/puzzle-0000.txt", ""),
        ("macmahon/6x4.txt", "--edge-order LTRB --border R"),
        ("macmahon/6x4.txt", "--edge-order LTRB --border B --no-rotate"),
        ("tetravex/test_input6", "--edge-order TLRB --no-rotate"),
        ("tetravex/10_6x6", "--edge-order TLRB --no-rotate"),
        ("tetravex/7x7.txt", "--edge-order LTRB --no-rotate"),
    ],
)
def test_piece_lists_are_solved(name, options):
    solve_and_check(PUBLIC / name, *options.split())


@pytest.mark.parametrize(
    "name",
    [
        "CatsScrambleSquares",
        "DasVerflixteSchildkroetenSpiel",
        "OneToughPuzzle",
        "TheUltimatePuzzle",
    ],
)
def test_converted_xml_puzzles_are_solved(tmp_path, name):
    root = ElementTree.parse(PUBLIC / "head-tail" / f"{name}.config.xml")
    labels = {}
    for picture in root.findall(".//{*}picture"):
        own, other = picture.get("id"), picture.get("matchWithIds")
        labels[own] = f"{own}+" if own < other else f"{other}-"
    lines = [
        f"C{number} [{' '.join(labels[card.get(s)] for s in ('north', 'east', 'south', 'west'))}]"
        for number, card in enumerate(root.findall(".//{*}card"))
    ]
    (tmp_path / "set").write_text("\n".join(lines))
    solve_and_check(tmp_path / "set")


@pytest.mark.parametrize(
    ("name", "options", "order"),
    [("eternity-other/eternity_A.txt", [], "TBLR"), ("tetravex/10_6x6", ["--no-rotate"], "TLRB")],
)
def test_the_right_edge_order_is_suggested(name, options, order):
    code, answer = run_json("dragon", "solve", PUBLIC / name, *options)
    assert (code, answer["solvable_edge_order"]) == (1, order)


@pytest.mark.parametrize("side", [8, 10])
def test_owens_published_solutions_are_legal(side):
    pieces, solution = (
        PUBLIC / f"owen-set1/{k}_{side:02}x{side:02}.txt" for k in ("pieces", "solutions")
    )
    rows = [map(int, line.split()) for line in solution.read_text().splitlines()[1:]]
    lines = [f"{n} {x} {side - 1 - y} {90 * turns}" for n, (x, y, turns) in enumerate(rows, 1)]
    assert run("dragon", "check", pieces, "-", stdin="\n".join(lines)).exit_code == 0


def test_owens_10x10_stops_at_its_limit_with_a_legal_part(tmp_path):
    pieces, part = PUBLIC / "owen-set1/pieces_10x10.txt", tmp_path / "part"
    code, answer = run_json("dragon", "solve", pieces, "--time-limit", 1, "-o", part)
    assert (code, answer["status"]) == (3, "unknown")
    assert 0 < len(answer["placements"]) < 100
    assert run("dragon", "check", pieces, part, "--partial").exit_code == 0
