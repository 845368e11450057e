"""`game check`, `moves`, `show` and `tally`."""

import json
from random import Random
from xml.etree import ElementTree

import pytest

from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.dealing import deal
from tabletop.puzzles.records import Record
from tests.puzzles.snap.rules.building import record_json
from tests.support import EXAMPLES, cases, run, run_json

TILES = ["H ..R... 3h", "M ..R..R 36", "E .....R 6t"]
MOVES = [{"tile": name, "x": x, "y": 0, "rotation": 0} for name, x in (("M", 2), ("E", 4))]
LEGAL = record_json("snap", TILES, draw_one=True) | {"moves": MOVES}
ILLEGAL = LEGAL | {"moves": [MOVES[0], MOVES[1] | {"rotation": 180}]}


@pytest.fixture
def saved(tmp_path):
    def save(fields, name="game.json"):
        (tmp_path / name).write_text(json.dumps(fields))
        return tmp_path / name

    return save


def first_case(game, *, over):
    own = [case for case in cases("games") if case["record"]["game"] == game]
    return next(case for case in own if case["expect"].get("over") is over)


class TestCheck:
    def test_it_explains_each_score(self, saved):
        result = run("game", "check", saved(LEGAL))
        assert result.exit_code == 0
        assert "It completes the red dragon of length 2 (E, H, M): 4 points." in result.stdout
        assert "Points: 0 for Ann, 4 for Ben. Won by Ben" in result.stdout

    def test_the_fields_of_a_legal_record(self):
        code, answer = run_json("game", "check", "-", stdin=json.dumps(LEGAL))
        expected = {"status": "legal", "over": True, "to_move": None, "scores": [0, 4]}
        assert (code, answer["winners"]) == (0, [1])
        assert expected.items() <= answer.items()
        assert answer["state"]["dragons"] == [{"color": "R", "length": 2, "tiles": ["E", "H", "M"]}]

    def test_it_names_the_file_the_move_and_the_rule(self, saved):
        path = saved(ILLEGAL)
        assert (
            f"{path}: illegal move 2 (index 1): E's blank edge" in run("game", "check", path).stdout
        )
        code, answer = run_json("game", "check", path)
        assert (code, answer["move"], answer["rule"]) == (1, 1, "snap.color")

    def test_several_records_give_the_worst_status_and_all_results(self, saved):
        paths = [saved(LEGAL, "a"), saved(ILLEGAL, "b"), saved(LEGAL | {"extra": 1}, "c")]
        code, answer = run_json("game", "check", *paths[:2])
        assert (code, answer["status"], answer["rule"]) == (1, "illegal", "snap.color")
        code, answer = run_json("game", "check", *reversed(paths))
        assert (code, answer["status"]) == (2, "error")
        assert [(each["file"], each["status"]) for each in answer["results"]] == list(
            zip(map(str, reversed(paths)), ("error", "illegal", "legal"), strict=True)
        )

    @pytest.mark.parametrize(
        ("change", "word"),
        [
            ({"format": "tabletop.record/2"}, "tabletop.record/2"),
            ({"comment": "fine"}, "comment"),
            ({"options": {"draw_two": True}}, "draw_two"),
            ({"game": "snapp"}, "snapp"),
        ],
    )
    def test_what_is_not_understood_is_an_error_that_names_it(self, saved, change, word):
        code, answer = run_json("game", "check", saved(LEGAL | change))
        assert (code, answer["status"]) == (2, "error")
        assert word in answer["reason"]

    def test_a_name_cannot_reach_the_terminal(self, saved):
        path = saved(LEGAL | {"players": ["\x1b[2J", "[red]"]})
        for command in ("check", "show", "moves"):
            printed = run("game", command, path).stdout
            assert "\x1b" not in printed
            assert "[red]" in printed


@pytest.mark.parametrize("game", GAME_NAMES)
class TestEveryGame:
    def test_the_example_is_legal(self, game):
        assert run("game", "check", EXAMPLES / f"{game}.json").exit_code == 0

    def test_moves_lists_each_once_and_check_accepts_them(self, game, saved):
        case = first_case(game, over=False)
        code, answer = run_json("game", "moves", saved(case["record"]))
        assert (code, len(answer["moves"])) == (0, case["legal_moves"])
        assert len(answer["blocks"]) == len(answer["moves"])
        longer = case["record"] | {"moves": [*case["record"]["moves"], answer["moves"][-1]]}
        assert run("game", "check", saved(longer, "longer.json")).exit_code == 0
        lines = run("game", "moves", saved(case["record"])).stdout.splitlines()
        assert len(lines) == 1 + case["legal_moves"]

    def test_a_finished_game_has_no_moves(self, game, saved):
        code, answer = run_json("game", "moves", saved(first_case(game, over=True)["record"]))
        assert (code, answer["moves"], answer["over"]) == (0, [], True)

    @pytest.mark.parametrize("after", [["--after", 0], ["--after", 2], []])
    def test_show_draws_it_after_any_move(self, game, saved, tmp_path, after):
        record = first_case(game, over=True)["record"]
        result = run("game", "show", saved(record), *after, "--svg", tmp_path / "a.svg")
        assert f"After {after[1] if after else len(record['moves'])} moves." in result.stdout
        assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")


def test_moves_gives_the_blocks_of_each_move(saved):
    setup = {"start": "CA", "deck": ["A: attraction NV", "Fog: weather NV", "B: attraction NY"]}
    options = {"hand_size": 1, "need": 1}
    fields = LEGAL | {"game": "snapshots", "setup": setup, "options": options, "moves": []}
    _, answer = run_json("game", "moves", saved(fields))
    blocked = [pair for pair in zip(answer["moves"], answer["blocks"], strict=True) if pair[1]]
    assert blocked == [({"drive": "NV", "visit": "A"}, [{"player": 1, "card": "Fog"}])]


@pytest.mark.parametrize("command", ["moves", "show", "tally", "advise"])
def test_an_illegal_record_is_reported_by_every_command(saved, command):
    code, answer = run_json("game", command, saved(ILLEGAL))
    assert (code, answer["status"], answer["rule"]) == (1, "illegal", "snap.color")


def test_show_refuses_a_move_past_the_end_and_its_own_input_as_output(saved):
    path = saved(LEGAL)
    assert "past its 2 moves" in run("game", "show", path, "--after", 3).stderr
    assert run("game", "show", path, "--svg", path).exit_code == 2
    assert json.loads(path.read_text()) == LEGAL


class TestTally:
    def test_a_season_adds_up_by_name(self, saved):
        case = first_case("snow-tails", over=True)
        race, scores = case["record"], case["expect"]["scores"]
        renamed = race | {"players": race["players"][::-1]}
        paths = saved(race, "a"), saved(race, "b"), saved(renamed, "c")
        code, answer = run_json("game", "tally", *paths)
        assert (code, answer["points"]) == (0, [scores, scores, scores[::-1]])
        assert answer["scores"] == [2 * a + b for a, b in zip(scores, scores[::-1], strict=True)]
        assert "total" in run("game", "tally", *paths).stdout

    def test_a_record_of_another_game_is_named(self, saved):
        race = saved(first_case("snow-tails", over=True)["record"], "race")
        assert (
            f"{saved(LEGAL)}: this is a game of snap"
            in run("game", "tally", race, saved(LEGAL)).stderr
        )
        assert "no score over several games" in run("game", "tally", saved(LEGAL)).stderr

    def test_a_hand_that_starts_in_the_wrong_state_is_illegal(self, saved):
        hand = first_case("snapshots", over=True)["record"]
        players = Record.from_json(hand).players
        second = deal("snapshots", players, Random(0), start="AK").to_json()
        code, answer = run_json("game", "tally", saved(hand, "a"), saved(second, "b"))
        assert (code, answer["rule"]) == (1, "trip.start")
