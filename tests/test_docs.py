"""Every example in the manual runs, and prints what the page says. `...` stands for any text.

A command must exit with 0, unless `echo $?` follows it and shows another code.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support import EXAMPLES, ROOT, posix_only, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(console|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SHOW_CODE = "echo $?"
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def name_of(page):
    return str(page.relative_to(ROOT))


def outcome_of(command):
    """Its exit code, and what it printed on both streams."""
    words = shlex.split(command)
    if words[0] == "tabletop" and not {"|", "<", ">", "2>", "&&", ";"} & set(words):
        result = run(*words[1:])
        return result.exit_code, result.output
    shell = ["bash", "-o", "pipefail", "-c", command]
    done = subprocess.run(shell, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.returncode, done.stdout


def entries_of(block):
    """Each command, with the text and the exit code that it should give."""
    texts = re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]
    entries = [text.partition("\n")[::2] for text in texts]
    for (command, expected), (after, code) in pairwise([*entries, ("", "")]):
        if command != SHOW_CODE:
            yield command, expected, int(code) if after == SHOW_CODE else 0


def check_console(block):
    for command, expected, expected_code in entries_of(block):
        if "node " in command and not shutil.which("node"):
            continue
        code, printed = outcome_of(command)
        matches = doctest.OutputChecker().check_output(expected, printed, FLAGS)
        assert matches, f"$ {command}\n{printed}"
        assert code == expected_code, f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_no_example_expects_just_anything(page):
    for kind, block in BLOCK.findall(page.read_text("utf-8")):
        if kind == "console":
            examples = [entry[:2] for entry in entries_of(block)]
        else:
            examples = [(e.source, e.want) for e in doctest.DocTestParser().get_examples(block)]
        assert [source for source, text in examples if set(text.split()) == {"..."}] == []


@posix_only
@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=name_of
)
def test_examples_print_what_the_page_says(page, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("COLUMNS", "100")
    names = {}
    for kind, block in BLOCK.findall(page.read_text("utf-8")):
        if kind == "console":
            check_console(block)
        else:
            test = doctest.DocTestParser().get_doctest(block, names, name_of(page), None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in anchors, f"{target}#{anchor}"
