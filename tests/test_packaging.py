import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, posix_only


@posix_only
@pytest.mark.skipif(not shutil.which("make"), reason="there is no make")
def test_make_on_an_old_python_says_what_it_needs(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "old.py").write_text("import sys\nsys.version_info = (3, 9, 2)\nexec(sys.argv[2])")
    command = ["make", "demo", f"PYTHON={sys.executable} old.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "needs Python 3.11 or later, and this is 3.9" in done.stderr
    assert not (tmp_path / ".venv").exists()
