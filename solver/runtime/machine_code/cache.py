"""Machine code on disk. A file that is stale or damaged in any way counts as absent."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.files import write_bytes

_CHECKSUM_BYTES = 32


def load(beside: Path, name: str, key: bytes) -> bytes | None:
    """What was saved under that name and key, for the source file `beside`."""
    for folder in _folders(beside):
        with suppress(OSError):
            if (path := folder / name).is_file():
                saved = path.read_bytes()
                content = saved[_CHECKSUM_BYTES:]
                if saved[:_CHECKSUM_BYTES] == _checksum(key, content):
                    return content
    return None


def save(beside: Path, name: str, key: bytes, content: bytes) -> bool:
    """Save in the first folder that takes it. A full disk costs the cache, not the answer."""
    for folder in _folders(beside):
        with suppress(OSError, InputError):
            folder.mkdir(parents=True, exist_ok=True)
            write_bytes(folder / name, _checksum(key, content) + content)
            return True
    return False


def _checksum(key: bytes, content: bytes) -> bytes:
    return hashlib.sha256(key + content).digest()


def _folders(beside: Path) -> Iterator[Path]:
    # Installations that share a folder keep apart, so that they do not replace each other's code.
    own = Path("tabletop", hashlib.sha256(os.fsencode(beside.parent)).hexdigest()[:12])
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield chosen / own
        return
    yield beside.parent / "__pycache__"
    with suppress(RuntimeError):  # There may be no home folder.
        yield _user_cache() / own


def _user_cache() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
