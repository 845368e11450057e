"""What was entered, kept in one folder so that it outlives the server and its port."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

import click

from tabletop.cli.web import limits
from tabletop.puzzles import InputError
from tabletop.puzzles.front_end import unknown, write_bytes

_FILE_OF = {name: f"{name}.json" for name in ("dragon", "route", "hand", "course", "race")}
_SECONDS_OF_GRACE = 600
"""A photo is uploaded before the work that uses it is saved."""


def default_folder() -> Path:
    return Path(
        os.environ.get("TABLETOP_PAGE_FOLDER") or Path(click.get_app_dir("tabletop"), "page")
    )


class Store:
    """Files have fixed names, or are named by their content's digest. A request names none."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()

    def work(self, name: str) -> bytes:
        """A screen's work as the page saved it, or JSON's null."""
        try:
            return self._work_file(name).read_bytes()
        except OSError:
            return b"null"

    def save_work(self, name: str, content: bytes) -> None:
        self._write(self._work_file(name), content)

    def photo(self, digest: str) -> bytes:
        try:
            return self._photos()[digest].read_bytes()
        except (KeyError, OSError):
            raise InputError("this photo is no longer stored; choose it again") from None

    def save_photo(self, content: bytes) -> str:
        """Keep a photo, and give the digest by which to ask for it."""
        self.drop_unused_photos()
        digest = hashlib.sha256(content).hexdigest()
        if len(self._photos().keys() - {digest}) >= limits.STORED_PHOTOS:
            raise InputError(f"the page keeps at most {limits.STORED_PHOTOS} photos at a time")
        self._write(self.folder / f"{digest}.photo", content)
        return digest

    def drop_unused_photos(self) -> None:
        """Delete those that neither the work nor its undo history mentions."""
        work = self.work("dragon")
        for digest, path in self._photos().items():
            with suppress(OSError):
                is_old = time.time() - path.stat().st_mtime > _SECONDS_OF_GRACE
                if is_old and digest.encode() not in work:
                    path.unlink()

    def _photos(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob("*.photo")}

    def _work_file(self, name: str) -> Path:
        if name not in _FILE_OF:
            raise InputError(unknown("screen", name, _FILE_OF))
        return self.folder / _FILE_OF[name]

    def _write(self, path: Path, content: bytes) -> None:
        # If the folder cannot be made, the write says so.
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_bytes(path, content)
