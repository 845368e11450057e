"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.text import FilePath

_STANDARD_OUTPUT = 1

_drafts: set[Path] = set()


@contextmanager
def atomic_writer(path: FilePath) -> Iterator[TextIO]:
    """A text file that takes the place of `path` only once it is complete and on disk.

    The path `-` is the process's standard output.
    """
    try:
        if os.fspath(path) == "-":
            with open(_STANDARD_OUTPUT, "w", encoding="utf-8", closefd=False) as stream:
                yield stream
        elif Path(path).exists() and not Path(path).is_file():
            # A pipe or a device cannot be replaced, only written to.
            with Path(path).open("w", encoding="utf-8", newline="\n") as stream:
                yield stream
        else:
            with _replacing(Path(os.path.realpath(path))) as draft:
                yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"cannot be written: {cause}", os.fspath(path)) from None


def write_text(path: FilePath, text: str) -> None:
    """Write a whole file atomically."""
    with atomic_writer(path) as file:
        file.write(text)


def write_bytes(path: FilePath, content: bytes) -> None:
    """Write a whole binary file atomically."""
    with atomic_writer(path) as file:
        file.buffer.write(content)


def discard_drafts() -> None:
    """Remove unfinished files, for a process that must end without unwinding its threads."""
    for draft in list(_drafts):
        draft.unlink(missing_ok=True)


@contextmanager
def _replacing(target: Path) -> Iterator[TextIO]:
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")
    _drafts.add(draft)
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        _drafts.discard(draft)
        draft.unlink(missing_ok=True)
