"""What a run of test cases covered, in words."""

import textwrap
from collections.abc import Iterable

from tabletop.puzzles.testing import Coverage

_WIDTH = 96


def coverage_lines(coverage: Coverage) -> list[str]:
    """How often each rule, option, ending and feature was met, and which never were."""
    groups = {
        "Rules broken": coverage.rules,
        "Options set": coverage.options,
        "Endings": coverage.endings,
        "Features": coverage.features,
    }
    lines = []
    for title, counts in groups.items():
        lines += _paragraph(title, (f"{name} {count}" for name, count in counts.items()))
    return lines + gap_lines(coverage)


def gap_lines(coverage: Coverage) -> list[str]:
    if coverage.missing:
        return _paragraph("Not covered", coverage.missing)
    return ["Every rule, option, ending and feature is covered."]


def _paragraph(title: str, entries: Iterable[str]) -> list[str]:
    # No line may break within an entry, so its spaces are hidden from the wrapper.
    text = ", ".join(entry.replace(" ", "\0") for entry in entries)
    lines = textwrap.wrap(
        f"{title}: {text}.", _WIDTH, subsequent_indent="  ", break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines]
