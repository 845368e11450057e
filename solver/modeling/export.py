"""A CP-SAT model as a file that other tools read."""

import os
import tempfile
from pathlib import Path

from tabletop.puzzles.errors import InputError
from tabletop.solver.runtime.cpsat import cp_model


def model_bytes(model: cp_model.CpModel, name: str | os.PathLike[str]) -> bytes:
    """The contents for a file of that name: OR-Tools' text format for `.txt`, binary for `.pb`."""
    suffix = Path(name).suffix.lower()
    if suffix in (".txt", ".pbtxt") or os.fspath(name) == "-":
        return str(model.proto).encode()
    if suffix != ".pb":
        raise InputError("a model's file must end in .txt or .pb", os.fspath(name))
    # OR-Tools gives the binary form only as a file.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pb")
        if not model.export_to_file(str(path)):
            raise InputError("cannot be written: no room for a temporary copy", os.fspath(name))
        return path.read_bytes()
