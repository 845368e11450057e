"""What the `dragon` commands share for giving out a layout: its file and its address."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from tabletop.puzzles.snap import Layout

Files = list[tuple[str | None, Callable[[], str]]]
"""For each file that a command can write, its path if it was asked for, and its text."""

url_option = click.option("--url", is_flag=True, help="Give the board's address at e2.bucas.name.")


def layout_file(layout: "Layout", status: str) -> str:
    """What `check` and `--given` read: JSON, with a line to edit for each tile."""
    fields = layout.to_json()
    rows = [json.dumps(row, ensure_ascii=False) for row in fields.pop("placements")]
    head = json.dumps(fields | {"status": status}).removesuffix("}")
    return head + ', "placements": [\n  ' + ",\n  ".join(rows) + "\n]}\n"
