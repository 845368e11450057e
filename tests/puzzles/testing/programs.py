"""Small programs for `conform` to drive. Those that need no referee start in milliseconds."""

import os
import sys
import time
from pathlib import Path

from tests.support import EXAMPLES

ADAPTER = [sys.executable, str(EXAMPLES / "conform_adapter.py")]
GREET = "print(input(), flush=True)\n"
LIFE_SECONDS = 60


def script(code):
    return [sys.executable, "-S", "-c", f"import json, os, sys, time\n{code}"]


def answering(expression):
    """A program that greets, then answers each question with an expression in `tries`."""
    loop = "for line in sys.stdin:\n tries = json.loads(line)['tries']\n"
    return script(f"{GREET}{loop} print(json.dumps({expression}), flush=True)")


def adapter_changed(code):
    """The reference adapter, with `code` run on each `record` and its `answer`."""
    lines = [
        f"import sys; sys.dont_write_bytecode = True; sys.path.insert(0, {str(EXAMPLES)!r})",
        "import conform_adapter as adapter",
        "def changed(record, tries, right=adapter.answer):",
        "    answer = right(record, tries)",
        f"    {code}",
        "    return answer",
        "adapter.answer = changed",
        "adapter.main()",
    ]
    return [sys.executable, "-c", "\n".join(lines)]


def hanging_family(pid_file):
    """A program that forks, writes both process ids to a file, and never answers."""
    draft = f"{pid_file}.draft"
    return script(
        "if child := os.fork():\n"
        f" open({draft!r}, 'w').write(f'{{os.getpid()}} {{child}}')\n"
        f" os.rename({draft!r}, {str(pid_file)!r})\n"
        f"time.sleep({LIFE_SECONDS})"
    )


def wait_until(condition):
    deadline = time.monotonic() + LIFE_SECONDS / 2
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_all_end(pid_file):
    pids = list(map(int, pid_file.read_text().split()))
    assert len(pids) == 2
    wait_until(lambda: not any(map(_is_running, pids)))


def _is_running(pid):
    try:
        os.kill(pid, 0)
        # In a container nobody may collect an orphan that has ended.
        return not Path("/proc").is_dir() or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False
