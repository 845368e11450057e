"""Whether a false proof would be noticed: plant each bug of planted_search_bugs.toml in a search.

A copy of the solvers with the bug is judged by the project's tests. Where the bug changes a
command's answer, the same command with `--verify` must be an error.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
VERDICT = (
    "status",
    "turns",
    "tickets_used",
    "past_line",
    "dents",
    "layouts",
    "distinct",
    "matched",
    "bound",
)


@dataclass(frozen=True)
class Bug:
    solver: str
    name: str
    file: str
    old: str
    new: str
    tests: list[str]
    command: str = ""

    def planted_in(self, source):
        if source.count(self.old) != 1:
            raise ValueError(f"{self.name}: {self.old!r} must occur once in {self.file}")
        return source.replace(self.old, self.new)


def all_bugs():
    solvers = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [Bug(s, name, **bug) for s, bugs in solvers.items() for name, bug in bugs.items()]


@contextmanager
def planted(bug, folder):
    """The environment in which Python takes the copy in `folder`, while it has the bug."""
    path = folder / "tabletop" / bug.file
    source = path.read_text(encoding="utf-8")
    path.write_text(bug.planted_in(source), encoding="utf-8")
    try:
        yield {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    finally:
        path.write_text(source, encoding="utf-8")


def python(words, settings=None):
    environment = os.environ | {"HYPOTHESIS_PROFILE": "quick", **(settings or {})}
    command = [sys.executable, *words]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def failing_test(tests, settings=None):
    options = ["-x", "-q", "--tb=no", "-rf", "-p", "no:cacheprovider"]
    done = python(["-m", "pytest", *options, *tests], settings)
    failure = re.search(r"^FAILED ([^\s\[]+)", done.stdout, re.MULTILINE)
    if done.returncode and not failure:
        raise RuntimeError(f"the tests did not run:\n{done.stdout}{done.stderr}")
    return failure and failure[1]


def answer(command, settings=None, *more):
    words = shlex.split(command) if isinstance(command, str) else command
    return json.loads(python(["-m", "tabletop.cli", *words, *more, "--json"], settings).stdout)


def judged(bug, folder):
    """The test that catches it, and whether `--verify` does; None where no answer changes."""
    with planted(bug, folder) as settings:
        test = failing_test(bug.tests, settings)
        if test and failing_test([test]):
            raise RuntimeError(f"{test} fails with no bug planted")
        if not bug.command:
            return test, None
        right, wrong = answer(bug.command), answer(bug.command, settings)
        if wrong["status"] == "error" or all(right.get(f) == wrong.get(f) for f in VERDICT):
            return test, None
        verified = answer(bug.command, settings, "--verify")
        return test, verified["status"] == "error" and "disagree" in verified["reason"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the first bug")
    parser.add_argument("--solvers", nargs="+", default=["dragon", "trip", "sled"])
    parser.add_argument("--bug", default="", help="only the bugs with these words in their names")
    options = parser.parse_args()
    bugs = [b for b in all_bugs() if b.solver in options.solvers and options.bug in b.name]

    missed = []
    print("| solver | bug | caught by | `--verify` |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        unwanted = shutil.ignore_patterns("*.pyc")
        shutil.copytree(ROOT / "solver", folder / "tabletop" / "solver", ignore=unwanted)
        locate = ["-c", "import tabletop.solver as s; print(s.__file__)"]
        settings = {"PYTHONPATH": name, "PYTHONDONTWRITEBYTECODE": "1"}
        if not python(locate, settings).stdout.startswith(name):
            raise RuntimeError("the installed solvers hide the copy")
        for bug in bugs[:1] if options.quick else bugs:
            test, verified = judged(bug, folder)
            caught = f"`{test.rpartition('::')[2]}`" if test else "MISSED"
            cell = {True: "an error", False: "MISSED", None: "no wrong answer known"}[verified]
            print(f"| {bug.solver} | {bug.name} | {caught} | {cell} |", flush=True)
            missed += [bug.name] * (not test or verified is False)
    print("\nMissed:", "; ".join(missed) or "none")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
