"""Times Dragon King jobs under any version of tabletop, for benchmarks that compare two.

As a program, it reads a job a line as JSON, and answers each with its times.
"""

import json
import os
import subprocess
import sys
import time
from dataclasses import replace


class Timer:
    """A process of that interpreter, which stays warm from job to job."""

    def __init__(self, python):
        # Another version must not find this tree on its path.
        others = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        self._process = subprocess.Popen(
            [python, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=None if python == sys.executable else others,
        )

    def __call__(self, text, job="solve", *, limit=None, workers=1, whole=False):
        """The status, `cpu` and `clock` seconds, and for an estimate its `forecast`."""
        self._process.stdin.write(json.dumps([text, job, limit, workers, whole]) + "\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline())

    def close(self):
        self._process.communicate()


def main():
    from tabletop.puzzles.snap import parse_puzzle
    from tabletop.solver import Settings, dragon

    for line in sys.stdin:
        text, job, limit, workers, whole = json.loads(line)
        puzzle = replace(parse_puzzle(text).puzzle, whole_dragons=whole)
        cpu, clock = time.process_time(), time.perf_counter()
        result = getattr(dragon, job)(puzzle, Settings(workers=workers, time_limit=limit))
        times = {"cpu": time.process_time() - cpu, "clock": time.perf_counter() - clock}
        forecast = getattr(result.answer, "count_seconds", None)
        print(json.dumps({"status": result.status.value, "forecast": forecast} | times), flush=True)


if __name__ == "__main__":
    main()
