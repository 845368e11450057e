"""What every command shares: closed pipes, full disks, Ctrl-C, odd terminals and output paths."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tabletop.cli import solving
from tabletop.cli.dragon.options import PuzzleSource
from tabletop.cli.main import main
from tests.support import EXAMPLES, PROGRAM, posix_only, run, run_json

PIECES = EXAMPLES / "pieces.txt"
DRAGONS = EXAMPLES / "dragons.tiles"
FULL = Path("/dev/full")

needs_full_disk = pytest.mark.skipif(not FULL.exists(), reason="there is no /dev/full")
pytestmark = posix_only


def process(*words, program=PROGRAM, env=None, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = [*program, *map(str, words)]
    return subprocess.run(command, env=os.environ | (env or {}), check=False, **streams)


@pytest.mark.parametrize("words", [["--help"], ["dragon", "show", DRAGONS]])
def test_a_closed_pipe_is_not_a_verdict(words):
    reading, writing = os.pipe()
    os.close(reading)
    done = process(*words, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_closed_streams_leave_the_exit_code_right():
    closing = ["sh", "-c", '"$@" >&- 2>&-', "sh", *PROGRAM]
    assert process("dragon", "show", PIECES, program=closing).returncode == 0


@needs_full_disk
def test_a_full_stream_is_an_error_that_the_other_stream_tells():
    with FULL.open("w") as full:
        no_stdout = process("dragon", "show", PIECES, stdout=full)
        no_stderr = process("dragon", "show", "absent", "--json", stderr=full)
    assert (no_stdout.returncode, no_stderr.returncode) == (2, 2)
    assert no_stdout.stderr == b"error: output: no space left on device\n"
    assert json.loads(no_stderr.stdout)["status"] == "error"


@needs_full_disk
def test_an_answer_that_cannot_be_saved_is_still_given():
    code, answer = run_json("dragon", "solve", PIECES, "-o", FULL)
    assert (code, answer["status"], len(answer["placements"])) == (2, "error", 6)
    result = run("dragon", "solve", PIECES, "--svg", FULL)
    assert (result.exit_code, result.stdout[:6]) == (2, "Solved")
    assert "no space left" in result.stderr


def test_a_terminal_without_utf_8_gets_ascii():
    done = process(
        "dragon", "show", "-", input="Zoë RRGG".encode(), env={"PYTHONIOENCODING": "ascii"}
    )
    assert done.returncode == 0
    assert "+---" in done.stdout.decode("ascii")


def test_ctrl_c_outside_a_search_still_gives_json(monkeypatch):
    monkeypatch.setattr(PuzzleSource, "read", lambda _self: signal.default_int_handler(2, None))
    code, answer = run_json("dragon", "solve", PIECES)
    assert (code, answer["status"]) == (130, "unknown")


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_ctrl_c_in_a_search_gives_what_was_found(monkeypatch, tmp_path, engine):
    def interrupt_once(*_):
        monkeypatch.setattr(solving, "wait", lambda futures, _seconds: wait(futures))
        raise KeyboardInterrupt

    wait = solving.wait
    monkeypatch.setattr(solving, "wait", interrupt_once)
    code, answer = run_json("dragon", "solve", DRAGONS, "--engine", engine, "-o", tmp_path / "part")
    assert code == 130
    assert json.loads((tmp_path / "part").read_text())["placements"] == answer["placements"]


STUCK = """
import os, signal, sys, threading
from tabletop.cli.solving import run_solver
from tabletop.puzzles.files import atomic_writer
from tabletop.solver.settings import Settings

def compile_for_ever(_settings):
    with atomic_writer(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGINT)
        threading.Event().wait()

signal.signal(signal.SIGINT, signal.default_int_handler)
run_solver(compile_for_ever, Settings(stop=threading.Event()), as_json=True)
"""


def test_ctrl_c_ends_a_job_that_cannot_be_stopped_and_leaves_no_draft(tmp_path):
    done = process(tmp_path / "list", program=[sys.executable, "-c", STUCK])
    assert (done.returncode, json.loads(done.stdout)["status"]) == (130, "unknown")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "set"], "it is an input"),
        (["-o", "link"], "it is an input"),
        (["-o", "out", "--svg", "./out"], "it is another output"),
        (["-o", "."], "it is a folder"),
        (["-o", "new/"], "it is a folder"),
        (["-o", "new/out"], "its folder does not exist"),
        (["-o", ""], "needs a file name"),
        (["--checkpoint", "-"], "needs a file name"),
        (["--svg", "sheet.PDF"], "the picture is SVG, not PDF"),
        (["-o", "-"], "takes only one thing"),
    ],
)
def test_a_bad_output_is_refused_and_nothing_is_written(monkeypatch, tmp_path, options, cause):
    monkeypatch.chdir(tmp_path)
    Path("set").write_text("a RRRR")
    Path("link").symlink_to("set")
    code, answer = run_json("dragon", "count", "set", *options)
    assert (code, answer["status"]) == (2, "error")
    assert cause in answer["reason"]
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["a RRRR"] * 2


def test_a_read_only_folder_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "access", lambda *_: False)  # No permission stops the superuser.
    assert "read-only" in run("dragon", "show", PIECES, "--svg", tmp_path / "a.svg").stderr


def test_a_dash_sends_the_file_to_stdout_and_the_words_to_stderr(tmp_path):
    with (tmp_path / "out").open("w") as out:
        piped = process("dragon", "generate", "--size", "2x2", "-o", "-", stdout=out)
        twice = process("dragon", "show", PIECES, "--svg", tmp_path / "out", stdout=out)
    assert b"2 tiles on 2x2" in piped.stderr
    assert (piped.returncode, twice.returncode) == (0, 2)
    assert len(run_json("dragon", "show", tmp_path / "out")[1]["tiles"]) == 2


@pytest.mark.parametrize("words", [["dragon", "solv"], ["dragon", "solve"], ["trip", "map", "-x"]])
def test_bad_usage_is_an_error_in_json_too(words):
    code, answer = run_json(*words)
    assert (code, answer["status"]) == (2, "error")


def test_the_shell_completes_commands(monkeypatch):
    monkeypatch.setenv("_TABLETOP_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "tabletop dragon s")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert run().stdout.split() == ["plain,solve", "plain,show"]


TERMINATED = """
import os, signal, sys, threading
from tabletop.cli.signals import tidy_on_termination
from tabletop.cli.solving import run_solver
from tabletop.puzzles.files import atomic_writer
from tabletop.solver import Settings

def write_for_ever(_settings):
    with atomic_writer(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGTERM)
        threading.Event().wait()

with tidy_on_termination():
    {job}
"""


@pytest.mark.parametrize(
    "job",
    [
        "write_for_ever(None)",
        "run_solver(write_for_ever, Settings(stop=threading.Event()), as_json=False)",
    ],
)
def test_sigterm_leaves_no_draft(tmp_path, job):
    done = process(tmp_path / "list", program=[sys.executable, "-c", TERMINATED.format(job=job)])
    assert (done.returncode, done.stderr) == (-signal.SIGTERM, b"")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("columns", ["0", "1", "wide"])
@pytest.mark.parametrize("words", [["dragon", "show", PIECES], ["trip", "map"]])
def test_a_terminal_of_no_width_still_gets_its_picture(monkeypatch, words, columns):
    usual = run(*words).stdout
    monkeypatch.setenv("COLUMNS", columns)
    assert run(*words).stdout == usual


def test_click_reads_the_real_arguments_itself_so_that_windows_gets_wildcards(monkeypatch):
    seen = []
    monkeypatch.setattr(click.Group, "main", lambda _self, args, **_: seen.append(args))
    with pytest.raises(SystemExit):
        main()
    assert seen == [None]
