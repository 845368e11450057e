"""Paths and runners that many tests share."""

import json
import os
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tabletop.cli.main import main

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
PROGRAM = [sys.executable, "-m", "tabletop.cli"]

# Other people's puzzle files are not ours to ship.
PUBLIC = ROOT.parent / "shared" / "public" / "edge-matching"
needs_public = pytest.mark.skipif(not PUBLIC.is_dir(), reason="the outside puzzles are absent")
posix_only = pytest.mark.skipif(
    os.name != "posix", reason="it needs POSIX signals, pipes or limits"
)


def cases(name):
    """Expected results from a separate implementation of the rules."""
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def run(*words, stdin=None):
    """Run a command in this process; the result has `exit_code`, `stdout` and `stderr`."""
    return CliRunner().invoke(main, list(map(str, words)), input=stdin, catch_exceptions=False)


def run_json(*words, stdin=None):
    """The exit code and the parsed output of a command with `--json`."""
    result = run(*words, "--json", stdin=stdin)
    return result.exit_code, json.loads(result.stdout)
