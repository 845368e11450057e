import math
from threading import Event

import pytest

from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.records import check_record, parse_record
from tabletop.puzzles.testing import conform, shrinking
from tabletop.puzzles.testing.simpler import without_spare_lines
from tests.puzzles.testing.programs import (
    ADAPTER,
    GREET,
    adapter_changed,
    answering,
    assert_all_end,
    hanging_family,
    script,
)
from tests.support import posix_only

ALL_LEGAL = "{'legal': True, 'tries': [True] * len(tries)}"


@pytest.fixture(autouse=True)
def brief_search_for_shorter_games(monkeypatch):
    monkeypatch.setattr(shrinking, "_SHORTER_GAME_CASES", 20)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_reference_adapter_agrees_on_everything(game):
    found = conform(game, ADAPTER, count=25)
    assert (found.status, found.coverage.cases, found.record) == ("legal", 25, None)
    assert " ".join(found.compared) == "legal rule moves over to_move scores winners ending state"


def test_legal_or_not_is_enough():
    found = conform("snapshots", [*ADAPTER, "--legal-only"], count=100)
    assert (found.status, found.compared) == ("legal", ("legal",))
    assert found.coverage.rules["trip.start"]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_program_that_accepts_everything_fails_on_a_first_move(game):
    found = conform(game, answering(ALL_LEGAL))
    wrong = found.disagreement
    assert (found.status, wrong.subject, wrong.expected) == ("illegal", "legal", False)
    assert len(wrong.record.moves) <= 1
    assert check_record(parse_record(wrong.record.to_text())).fault.rule == wrong.rule
    assert wrong.rule in found.reason


def test_a_program_that_refuses_everything_fails_on_a_bare_setup_and_is_quoted():
    found = conform("dragon-parade", answering("{'legal': False, 'reason': 'closed today'}"))
    assert found.reason == "the program refuses the set-up ('closed today'), but it is legal"
    record = found.record
    assert (record.moves, len(record.setup.tiles), len(record.players)) == ((), 1, 2)
    assert "options" not in record.to_json()


def test_a_late_fault_is_cut_down_to_the_moves_that_it_needs():
    program = adapter_changed("if len(record['moves']) > 2: answer['scores'] = [-1]")
    wrong = conform("snapshots", program).disagreement
    assert (wrong.subject, wrong.found, len(wrong.record.moves)) == ("scores", [-1], 3)
    assert wrong.expected == list(wrong.record.replay().scores)
    assert without_spare_lines(wrong.record) == wrong.record


def test_a_disagreement_outlives_a_crash_while_it_is_shortened():
    found = conform("snap", script(f"{GREET}input(); print('{{\"legal\": false}}')"))
    assert (found.status, found.disagreement.expected) == ("illegal", True)


def test_skipped_records_are_counted_and_cover_nothing():
    program = adapter_changed("if 'options' in record: answer = {'skip': True}")
    found = conform("dragon-parade", program, count=40)
    assert found.skipped + found.coverage.cases == 40
    assert found.skipped
    assert "heads_only" in found.coverage.missing


def test_skipping_everything_is_no_pass():
    assert conform("snapshots", answering("{'skip': True}"), count=5).status == "unknown"


def test_running_out_of_time_before_the_game_is_covered_is_no_pass():
    found = conform("snap", answering(ALL_LEGAL), time_limit=0)
    assert (found.status, found.coverage.cases) == ("unknown", 0)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (script("pass"), "exited with code 0 before it answered"),
        pytest.param(
            script(f"{GREET}input(); os.kill(os.getpid(), 9)"),
            "ended by signal 9",
            marks=posix_only,
        ),
        (script("print('Welcome!')"), "printed 'Welcome!' (not valid JSON"),
        (script("print()"), "printed ''"),
        (script("os.write(1, b'\\xff\\xfe\\n')"), "not valid JSON"),
        (script("print('[' * 100000)"), "nested deeper"),
        (script("print('{}')"), "must answer the greeting"),
        (script('print(\'{"protocol": "tabletop.conform/2"}\')'), "speaks 'tabletop.conform/2'"),
        (script("while True: print('x' * 9999, end='')"), "bytes on one line"),
        (script(f"{GREET}while True: print('{{\"legal\": true}}')"), '0 entries in "tries"'),
        (answering("True"), "not an object"),
        (answering("{}"), "missing required field `legal`"),
        (answering("{'legal': 'yes'}"), "legal: expected `bool`"),
        (answering("{'legal': True, 'score': [0]}"), "did you mean 'scores'?"),
        (answering(ALL_LEGAL + " | {'state': {'hand': []}}"), "did you mean 'hands'?"),
    ],
)
def test_a_program_that_misbehaves_gets_a_plain_report(program, words):
    found = conform("snapshots", program)
    assert (found.status, found.disagreement) == ("error", None)
    assert words in found.reason
    assert len(found.reason) < 300


def test_a_crash_comes_with_its_question_and_the_end_of_a_flooded_stderr():
    noise = "print('noise\\n' * 300000, file=sys.stderr)"
    found = conform("snapshots", script(f"{GREET}input(); {noise}; 1 / 0"))
    assert found.reason == "the program exited with code 1 before it answered"
    assert found.stderr[-1].startswith("ZeroDivisionError")
    assert len(found.stderr) <= 15
    assert parse_record(found.last_sent) == found.record


@posix_only
def test_a_hang_is_reported_and_the_whole_family_is_ended(tmp_path):
    found = conform("snapshots", hanging_family(tmp_path / "pids"), timeout=2)
    assert "gave no answer within 2 s" in found.reason
    assert_all_end(tmp_path / "pids")


def test_a_program_that_ignores_the_end_of_its_input_still_passes():
    program = script(f"{GREET}input(); print('{{\"skip\": true}}', flush=True); time.sleep(60)")
    assert conform("snapshots", program, count=1).skipped == 1


def test_a_stop_keeps_what_was_found():
    stop = Event()

    def progress(line):
        if line == "3 cases":
            stop.set()

    found = conform("snapshots", ADAPTER, progress=progress, stop=stop)
    assert (found.status, found.coverage.cases) == ("unknown", 3)


def test_no_shell_reads_the_command(tmp_path):
    with pytest.raises(InputError, match="no shell is used"):
        conform("snap", [f"echo hello > {tmp_path}/made"])
    found = conform("snap", [*script("print(sys.argv[1])"), "$HOME; *"])
    assert "printed '$HOME; *'" in found.reason


@pytest.mark.parametrize(
    "wrong",
    [
        {"game": "chess"},
        {"command": []},
        {"command": "node referee.js"},
        {"count": 0},
        {"timeout": 0},
        {"timeout": math.nan},
        {"time_limit": -1},
    ],
)
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(InputError):
        conform(**{"game": "snap", "command": ADAPTER} | wrong)
