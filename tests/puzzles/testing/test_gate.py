"""`conform` as a gate: what it leaves out, waives, replays and reports."""

import json
from itertools import count, islice
from xml.etree import ElementTree

import pytest

from examples.conform_adapter import answer as right
from tabletop.puzzles import GAME_NAMES, InputError, Record, check_record, game_named
from tabletop.puzzles.testing import Coverage, conform, generate_cases, read_cases, shrinking
from tabletop.puzzles.testing.dealers import dealer_for

PLAIN_RACES = "custom-courses,place,keep_dog_cards"


@pytest.fixture(autouse=True)
def brief_search_for_shorter_games(monkeypatch):
    monkeypatch.setattr(shrinking, "_SHORTER_GAME_CASES", 20)


def accepting(*rules):
    """The referee, but it takes the moves whose first fault is one of those."""

    def answer(record, tries):
        found = right(record, tries)
        lenient = [each is True or each["rule"] in rules or each for each in found.get("tries", [])]
        return found | {"tries": lenient}

    return answer


def test_answering_one_case_and_skipping_the_rest_is_no_pass():
    asked = count()
    found = conform(
        "snow-tails", lambda r, t: {"skip": True} if next(asked) else right(r, t), count=40
    )
    assert (found.status, found.coverage.cases, found.skipped) == ("unknown", 1, 39)
    assert found.untested
    assert all(name in found.reason and name in found.coverage.missing for name in found.untested)


def test_gaps_that_no_skip_caused_still_pass():
    found = conform("snow-tails", right, count=3)
    assert (found.status, found.untested) == ("legal", ())
    assert found.coverage.missing


def test_a_program_with_built_in_courses_and_no_options_is_asked_nothing_else():
    def plain(record, tries):
        lacks = "options" in record or not isinstance(record["setup"]["course"], str)
        return {"skip": True} if lacks else right(record, tries)

    found = conform("snow-tails", plain, count=30, without=PLAIN_RACES)
    assert (found.status, found.skipped, found.coverage.options) == ("legal", 0, {})
    assert "reshuffle-keeps-dog-cards" not in found.coverage.features


@pytest.mark.parametrize(
    ("game", "feature", "sign"),
    [
        ("snap", "knobs", "+"),
        ("snapshots", "boat", "boat"),
        ("snapshots", "weather", "weather"),
        ("snow-tails", "reshuffle-given", "reshuffles"),
        ("snow-tails", "sapling", "sapling"),
        ("snow-tails", "bonus", '"bonus"'),
        ("double-snap", "gift", "give_to"),
    ],
)
def test_a_feature_that_is_left_out_is_in_no_record_and_no_legal_move(game, feature, sign):
    def shows(cases):
        fields = ("record", "legal_moves", "also_legal")
        return any(sign in json.dumps([case.to_json()[f] for f in fields]) for case in cases)

    assert shows(generate_cases(game, count=400))
    assert not shows(generate_cases(game, count=40, without=[feature]))
    assert feature not in Coverage(game, without=[feature]).missing


@pytest.mark.parametrize("game", GAME_NAMES)
def test_what_a_feature_needs_is_something_that_can_be_left_out(game):
    dealer, rules = dealer_for(game), game_named(game)
    for name in dealer.needs.keys() & {*dealer.features, *rules.rules}:
        for needed in dealer.needs[name]:
            assert name not in Coverage(game, without=needed).missing


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_name_in_the_coverage_report_can_be_left_out(game):
    whole = Coverage(game)
    for name in (*whole.options, *whole.endings, *whole.features):
        assert name not in Coverage(game, without=name).missing
        assert name not in next(generate_cases(game, count=1, without=name)).features


@pytest.mark.parametrize(
    ("game", "without", "gone"),
    [
        ("snap", "blank-snaps-only", {"tiger-doubles", "tiger-rescores-two"}),
        ("dragon-parade", "blank-snaps-only", {"tiger-goes-again"}),
        ("double-snap", "triple,long-dragon", {"gift", "win-by-gift", "double-snap.give"}),
        ("snapshots", "weather,airport-closed", {"trip.block", "both-draw"}),
        ("snapshots", "train,plane,boat", {"trip.ticket", "round-trip-visit", "forced-stay"}),
        ("snow-tails", "collision,wreck", {"empty-hand", "all-wrecked"}),
    ],
)
def test_coverage_asks_for_nothing_that_can_no_longer_come_up(game, without, gone):
    assert gone <= set(Coverage(game).missing) - set(Coverage(game, without=without).missing)


def test_one_kind_of_block_is_enough_to_ask_for_the_rule():
    assert "trip.block" in Coverage("snapshots", without="weather").missing


@pytest.mark.parametrize(
    ("game", "without", "field"),
    [
        ("snow-tails", "bonus", "bonus"),
        ("snow-tails", "discard", "discard"),
        ("double-snap", "gift", "give_to"),
        ("dragon-parade", "pass", "pass"),
        ("snapshots", "weather,airport-closed", "blocked_by"),
    ],
)
def test_a_program_is_never_sent_the_field_of_a_feature_that_it_lacks(game, without, field):
    def strict(record, tries):
        assert not any(field in move for move in record["moves"] + tries)
        return right(record, tries)

    assert conform(game, strict, count=20).status == "error"
    assert conform(game, strict, count=20, without=without).status == "legal"


def test_refusing_everything_by_a_waived_rule_is_no_pass():
    def refusing(record, tries):
        return right(record, []) | {"tries": [{"legal": False, "rule": "snap.pass"}] * len(tries)}

    found = conform("snap", refusing, count=3, waive="snap.pass")
    assert (found.status, "waived rule" in found.reason) == ("unknown", True)


@pytest.mark.parametrize(
    ("game", "name", "feature"),
    [
        ("dragon-parade", "tie_to_completer", "completer-breaks-tie"),
        ("snow-tails", "links", "corrected-link"),
    ],
)
def test_later_additions_come_only_when_asked_for(game, name, feature):
    assert not {name, feature} & set(Coverage(game).missing)
    assert not any(f'"{name}"' in case.record.to_text() for case in generate_cases(game, count=80))
    assert feature in Coverage(game, with_=name).missing
    case = next(c for c in generate_cases(game, count=3000, with_=name) if feature in c.features)
    assert f'"{name}"' in case.record.to_text()


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ({"without": "draw-on"}, "did you mean 'draw_one'"),
        ({"with_": "links"}, "unknown option or feature"),
        ({"waive": "snap.colour"}, "did you mean 'snap.color'"),
        ({"with_": "knobs", "without": "knobs"}, "both"),
    ],
)
def test_a_wrong_name_is_refused(names, cause):
    with pytest.raises(InputError, match=cause):
        conform("snap", right, **names)


def test_a_waived_rule_is_neither_compared_nor_asked_for():
    house = accepting("trip.stay")
    assert conform("snapshots", house, count=60).disagreement.rule == "trip.stay"
    found = conform("snapshots", house, count=60, waive="trip.stay")
    assert (found.status, "trip.stay" in found.coverage.rules) == ("legal", False)
    other = conform("snapshots", accepting("trip.stay", "trip.drive"), waive="trip.stay")
    assert other.disagreement.rule == "trip.drive"


def test_keeping_going_gives_one_short_report_of_each_kind():
    found = conform("snapshots", accepting("trip.stay", "trip.drive"), count=60, keep_going=True)
    assert sorted(each.rule for each in found.disagreements) == ["trip.drive", "trip.stay"]
    assert [len(each.record.moves) for each in found.disagreements] == [1, 1]
    suite = ElementTree.fromstring(found.to_junit()).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "2")


@pytest.mark.parametrize(
    ("program", "tag"),
    [(right, None), (lambda _: {"skip": True}, "error"), (lambda _: {"<\x1b": 1}, "error")],
)
def test_only_agreement_passes_in_junit(program, tag):
    (test,) = ElementTree.fromstring(conform("snap", program, count=2).to_junit()).iter("testcase")
    assert [child.tag for child in test] == [tag] * bool(tag)


def test_a_replay_asks_about_the_saved_record_and_nothing_else():
    saved, asked = conform("snapshots", accepting("trip.visit")).record, []

    def logged(record, tries):
        asked.append(Record.from_json(record).with_moves(saved.moves[-1]))
        return accepting("trip.visit")(record, tries)

    assert conform("snapshots", logged, replay=saved).record == saved
    assert asked == [saved]
    assert conform("snapshots", right, replay=saved).status == "legal"
    with pytest.raises(InputError, match="a game of snapshots, not snap"):
        conform("snap", right, replay=saved)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_cases_reads_back(tmp_path, encoding):
    cases = [case.to_json() for case in generate_cases("snapshots", count=12)]
    for text in ("\r\n".join(map(json.dumps, cases)), json.dumps({"cases": cases}, indent=1)):
        (tmp_path / "cases").write_bytes(text.encode(encoding))
        assert [case.to_json() for case in read_cases(tmp_path / "cases")] == cases


@pytest.mark.parametrize(
    ("last", "cause"),
    [('{"format": ', "line 3: not valid JSON"), ("[1]", r"cases\[0\]"), ("{}", "line 3")],
)
def test_a_damaged_case_is_placed(tmp_path, last, cause):
    lines = [json.dumps(case.to_json()) for case in islice(generate_cases("snap"), 2)]
    (tmp_path / "cases").write_text("\n".join([*lines, last]))
    with pytest.raises(InputError, match=cause):
        read_cases(tmp_path / "cases")


def test_a_function_that_raises_is_reported_with_its_question():
    found = conform("snap", lambda question: question["moves"])
    assert (found.status, found.reason) == ("error", "the program raised KeyError('moves')")
    assert found.stderr[-1] == "KeyError: 'moves'"
    assert check_record(found.record).legal


def test_a_report_keeps_no_piece_that_it_does_not_need():
    def wrong_with_own_pieces_first(record, tries, met=[]):  # noqa: B006
        met += ["pieces"] * ("pieces" in record["setup"]["course"])
        return accepting("sled.value")(record, tries) if met else right(record, tries)

    record = conform("snow-tails", wrong_with_own_pieces_first).record
    assert (len(record.players), len(record.moves)) == (1, 1)
    assert len(json.dumps(record.to_json()["setup"]["course"])) < 30
