import json
import signal
import subprocess

import pytest

from tests.puzzles.testing.programs import (
    ADAPTER,
    GREET,
    answering,
    assert_all_end,
    hanging_family,
    script,
    wait_until,
)
from tests.support import PROGRAM, posix_only, run, run_json

LENIENT = answering("{'legal': True, 'tries': [True] * len(tries)}")


def conform(*words, program):
    return run("game", "conform", "snapshots", *words, "--", *program)


def test_agreement_says_what_was_compared_and_what_was_not_covered():
    result = conform("--count", 5, program=[*ADAPTER, "--legal-only"])
    assert result.exit_code == 0
    assert "It answered 5 cases of snapshots" in result.stdout
    assert "Compared: legal.\nNot covered: " in result.stdout


def test_a_disagreement_is_told_and_saved_as_a_record_that_check_refuses(tmp_path):
    saved = tmp_path / "wrong.json"
    result = conform("-o", saved, program=LENIENT)
    assert result.exit_code == 1
    assert result.stdout.startswith("Disagreement: the program accepts the ")
    assert saved.read_text() in result.stdout
    code, verdict = run_json("game", "check", saved)
    assert code == 1
    assert verdict["reason"] in result.stdout

    answer = json.loads(conform("--json", program=LENIENT).stdout)
    assert (answer["status"], answer["rule"]) == ("illegal", verdict["rule"])
    assert answer["record"] == json.loads(saved.read_text())


def test_a_crash_is_an_error_and_its_escape_codes_stay_text():
    result = conform("--json", program=script(f"{GREET}input(); sys.exit('\\x1b[2Jboom')"))
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["status"]) == (2, "error")
    assert answer["stderr"] == ["\x1b[2Jboom"]
    assert "  \\x1b[2Jboom\n" in result.stderr
    assert answer["last_sent"] in result.stderr


def test_a_missing_program_is_named():
    result = conform(program=["./no-such-referee"])
    assert result.exit_code == 2
    assert result.stderr.startswith("error: ./no-such-referee: cannot be started")


def test_the_output_is_never_the_program(tmp_path):
    referee = tmp_path / "referee.js"
    referee.write_text("mine")
    assert conform("-o", referee, program=[*LENIENT, referee]).exit_code == 2
    assert referee.read_text() == "mine"


@posix_only
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_command_and_the_program(tmp_path, ending):
    pids = tmp_path / "pids"
    words = ["game", "conform", "snapshots", "--json", "--", *hanging_family(pids)]

    def heed_ctrl_c():  # A suite that runs in the background inherits "ignore".
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipe = subprocess.PIPE
    with subprocess.Popen([*PROGRAM, *words], stdout=pipe, preexec_fn=heed_ctrl_c) as process:
        wait_until(pids.exists)
        process.send_signal(ending)
        assert json.loads(process.stdout.read())["status"] == "unknown"
    assert process.returncode == 130
    assert_all_end(pids)


def test_the_record_can_be_piped():
    words = ["game", "conform", "snapshots", "-o", "-", "--", *LENIENT]
    done = subprocess.run([*PROGRAM, *words], capture_output=True, text=True)
    assert done.stderr.startswith("Disagreement: ")
    assert run_json("game", "check", "-", stdin=done.stdout)[1]["status"] == "illegal"


def test_a_saved_failure_is_replayed_and_reported_for_ci(tmp_path):
    saved, report = tmp_path / "wrong.json", tmp_path / "report.xml"
    lenient = answering("{'legal': True, 'tries': [True] * len(tries)}")
    assert run("game", "conform", "snapshots", "-o", saved, "--", *lenient).exit_code == 1
    words = "game", "conform", "snapshots", "--replay", saved, "--junit", report, "--"
    assert (run(*words, *lenient).exit_code, report.read_text().count("<failure")) == (1, 1)
    assert (run(*words, *ADAPTER).exit_code, report.read_text().count("<failure")) == (0, 0)


def test_cases_that_leave_something_out_replay_from_their_file(tmp_path):
    cases = run("game", "cases", "snap", "--count", 9, "--without", "draw-one,knobs")
    assert "draw_one" not in cases.output
    (tmp_path / "cases").write_text(cases.stdout)
    replayed = run("game", "conform", "snap", "--replay", tmp_path / "cases", "--", *ADAPTER)
    assert (replayed.exit_code, "It answered 9 cases" in replayed.stdout) == (0, True)
