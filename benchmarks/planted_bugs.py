"""Whether the checks bite: plant each bug of planted_bugs.toml in a copy of the referees.

The copy is judged by the project's tests, and by `game conform` at its defaults through
examples/conform_adapter.py. A first row for each game runs the same checks with no bug.
"""

import argparse
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tabletop.puzzles.catalog import GAME_NAMES
from tabletop.puzzles.words import counted

ROOT = Path(__file__).parent.parent
ADAPTER = ROOT / "examples" / "conform_adapter.py"
TESTS = {
    "snap": ["snap/rules/test_snap.py", "snap/rules/test_properties.py::TestSnap"],
    "double-snap": [
        "snap/rules/test_double_snap.py",
        "snap/rules/test_properties.py::TestDoubleSnap",
    ],
    "dragon-parade": [
        "snap/rules/test_parade.py",
        "snap/rules/test_properties.py::TestDragonParade",
    ],
    "snapshots": ["snapshots/rules/test_rules.py", "snapshots/rules/test_properties.py"],
    "snow-tails": [
        "snow_tails/rules/test_turn.py",
        "snow_tails/rules/test_race.py",
        "snow_tails/rules/test_properties.py",
    ],
}


@dataclass(frozen=True)
class Bug:
    game: str
    name: str
    file: str
    old: str
    new: str
    scoring: bool = False

    def planted_in(self, source):
        if source.count(self.old) != 1:
            raise ValueError(f"{self.name}: {self.old!r} must occur once in {self.file}")
        return source.replace(self.old, self.new)


def all_bugs():
    games = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Bug(game, name, **bug) for game, bugs in games.items() for name, bug in bugs.items()]


@contextmanager
def referees_with(bug):
    """The start of a command line that runs Python on a copy of the referees, with any bug."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "tabletop", "puzzles")
        shutil.copytree(ROOT / "puzzles", copy)
        if bug:
            path = copy / bug.file
            path.write_text(bug.planted_in(path.read_text(encoding="utf-8")), encoding="utf-8")
        python = ["env", f"PYTHONPATH={folder}", sys.executable]
        locate = "import tabletop.puzzles as p; print(p.__path__[0])"
        if Path(subprocess.check_output([*python, "-c", locate], text=True).strip()) != copy:
            raise RuntimeError("the installed referees hide the copy")
        yield python


def failing_test(game, python):
    """The name of the first test that fails, or None. It must pass on the real referees."""
    test = _first_failure(python, [f"tests/puzzles/{name}" for name in TESTS[game]])
    if test and _first_failure([sys.executable], [test]):
        raise RuntimeError(f"{test} fails with no bug planted")
    return test and test.rpartition("::")[2]


def _first_failure(python, tests):
    options = ["-x", "-q", "--tb=no", "-rf", "-p", "no:cacheprovider"]
    done = _run([*python, "-m", "pytest", *options, *tests])
    failure = re.search(r"^FAILED ([^\s\[]+)", done.stdout, re.MULTILINE)
    if done.returncode and not failure:
        raise RuntimeError(f"the tests did not run:\n{done.stdout}{done.stderr}")
    return failure and failure[1]


def conformance(game, program, seed):
    """The JSON answer of `game conform`, with the seconds that it took."""
    started, cpu = time.monotonic(), _children_cpu()
    words = ["game", "conform", game, "--seed", str(seed), "--json", "--", *program]
    found = json.loads(_run([sys.executable, "-m", "tabletop.cli", *words]).stdout)
    if found["status"] == "error":  # A crash would be noticed by any check, and so shows nothing.
        raise RuntimeError(f"{found['reason']}\n" + "\n".join(found.get("stderr", ())))
    return found | {"wall": time.monotonic() - started, "cpu": _children_cpu() - cpu}


def judge(game, bug, checks, seed):
    """For each check: whether it objected, and its cell of the table."""
    with referees_with(bug) as python:
        for check in checks:
            if check == "tests":
                test = failing_test(game, python)
                yield check, bool(test), f"`{test}`" if test else "pass"
            elif check == "legal-only" and bug and bug.scoring:
                yield check, None, "cannot show"
            else:
                flags = ["--legal-only"] if check == "legal-only" else []
                found = conformance(game, [*python, str(ADAPTER), *flags], seed)
                yield check, found["status"] == "illegal", _cell(found)


def _cell(found):
    cost = f"{found['cpu']:.1f} s CPU, {found['wall']:.1f} s"
    if found["status"] != "illegal":
        return f"agrees on {found['coverage']['cases']} cases; {cost}"
    moves = counted(len(found["record"]["moves"]), "move")
    return f"case {found['coverage']['cases']}, {moves}; {cost}"


def _run(words):
    environment = os.environ | {"HYPOTHESIS_PROFILE": "quick"}
    return subprocess.run(words, cwd=ROOT, env=environment, capture_output=True, text=True)


def _children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    all_checks = ["tests", "conform", "legal-only"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the first bug of each game")
    parser.add_argument("--games", nargs="+", choices=GAME_NAMES, default=GAME_NAMES)
    parser.add_argument("--checks", nargs="+", choices=all_checks, default=all_checks)
    parser.add_argument("--bug", default="", help="only the bugs with these words in their names")
    parser.add_argument("--seed", type=int, default=0, help="the seed of `game conform`")
    options = parser.parse_args()

    print("| game | bug |", " | ".join(options.checks), "|")
    print("|---" * (2 + len(options.checks)) + "|")
    wrong = []
    for game in options.games:
        bugs = [bug for bug in all_bugs() if bug.game == game and options.bug in bug.name]
        for bug in bugs[:1] if options.quick else bugs if options.bug else [None, *bugs]:
            name = bug.name if bug else "(none)"
            results = list(judge(game, bug, options.checks, options.seed))
            print(f"| {game} | {name} |", " | ".join(cell for *_, cell in results), "|", flush=True)
            wrong += [f"{check}: {name}" for check, objects, _ in results if objects is (not bug)]
    print("\nMissed bugs and false alarms:", "; ".join(wrong) or "none")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
