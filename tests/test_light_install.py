"""The referee and the testing kit work with only the libraries of the documented light install."""

import json
import re
import subprocess
import sys
from importlib import metadata

import pytest

from tests.support import EXAMPLES, ROOT

WORKFLOW = (EXAMPLES / "conform-workflow.yml").read_text("utf-8")
GUARD = """
import sys

class Absent:
    def find_spec(self, name, *_):
        if name in {absent!r}:
            raise ModuleNotFoundError(f"No module named {{name!r}}", name=name)

sys.meta_path.insert(0, Absent())
"""


def with_requirements(name):
    wanted = (line for line in metadata.requires(name) or () if ";" not in line)
    return {name}.union(*(with_requirements(re.match(r"[\w.-]+", line)[0]) for line in wanted))


def light(program, *words):
    named = re.search(r"pip install (click.*)", WORKFLOW)[1].split()
    kept = {each.lower().replace("_", "-") for name in named for each in with_requirements(name)}
    absent = {
        module
        for module, packages in metadata.packages_distributions().items()
        if not {each.lower().replace("_", "-") for each in packages} & {*kept, "tabletop-solver"}
    }
    assert {"numpy", "numba", "ortools", "networkx"} <= absent
    command = [sys.executable, "-c", GUARD.format(absent=absent) + program, *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def command(*words):
    return light("from tabletop.cli.main import main; main()", *words)


@pytest.mark.parametrize("game", ["snap", "snapshots", "snow-tails"])
def test_the_referees_commands_work(game):
    adapter = [sys.executable, EXAMPLES / "conform_adapter.py"]
    for words in (
        ["check", EXAMPLES / f"{game}.json"],
        ["cases", game, "--count", 3],
        ["conform", game, "--count", 3, "--", *adapter],
    ):
        done = command("game", *words)
        assert done.returncode == 0, done.stderr


def test_the_strategies_work():
    done = light(
        "from hypothesis import Phase, find, settings; from tabletop.puzzles import GAME_NAMES\n"
        "from tabletop.puzzles.testing.strategies import records\n"
        "one = settings(phases=[Phase.generate])\n"
        "print([find(records(g, max_moves=1), bool, settings=one).game for g in GAME_NAMES][-1])"
    )
    assert done.stdout == "snow-tails\n", done.stderr


@pytest.mark.parametrize(
    "words",
    [
        ["dragon", "solve", EXAMPLES / "dragons.tiles"],
        ["dragon", "solve", EXAMPLES / "animals.tiles", "--engine", "cpsat"],
        ["trip", "plan", "starter", "--from", "CA"],
        ["sled", "plan", "nutcracker"],
    ],
)
def test_a_solver_says_in_one_line_what_to_install(words):
    done = command(*words, "--json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (2, "error")
    assert re.fullmatch(r'error: this command needs \w+, .* pip install "\."\n', done.stderr)
