import os
import subprocess
import sys

KERNEL = """
import resource, signal
from tabletop.solver.runtime.jit import lean_kernel

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

@lean_kernel
def double(number):
    return 2 * number

print(double(21))
"""


def test_a_full_disk_under_the_cache_costs_no_answer(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(KERNEL)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    assert subprocess.check_output([sys.executable, script], env=environment, text=True) == "42\n"
