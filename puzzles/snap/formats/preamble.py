"""The numbers above a piece list: its size, and counts of pieces, colors or hints."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.formats import frames
from tabletop.puzzles.snap.formats.frames import Edges, Size
from tabletop.puzzles.text import Line

_NUMBERS = re.compile(r"\d{1,3}(?:\.0+)?(?:(?:[ ,;x×]+| by )\d{1,3}(?:\.0+)?){0,2}", re.IGNORECASE)
_MOST_LINES = 4
_COLUMN_NUMBERS = ("0123", "1234", "abcd")


def is_preamble(line: Line) -> bool:
    """Whether a line is numbers, and too few for a piece."""
    return bool(_NUMBERS.fullmatch(line.text))


def leading_numbers(rows: Sequence[Line]) -> list[Line]:
    return list(takewhile(is_preamble, rows[:_MOST_LINES]))


def size_stated(lines: Sequence[Line], edges: Edges) -> tuple[Line, Size | None]:
    """The line that tells how many pieces there are, and the board if it tells that too.

    A line is taken for a count only if it agrees with the pieces, so that none is a piece that
    lost a value.
    """
    pieces = len(edges)
    numbers = [(line, number) for line in lines for number in _numbers(line)]
    pairs = [(one is not two, one, (a, b)) for (one, a), (two, b) in pairwise(numbers)]
    for across_lines, line, (width, height) in sorted(pairs, key=lambda pair: pair[0]):
        is_alone = len(numbers) == 2 and not across_lines
        if width * height == pieces and (min(width, height) > 1 or is_alone):
            return line, (width, height)
    for line in lines:
        first, *others = _numbers(line)
        if all(other in (0, pieces, *_color_counts(edges)) for other in others):
            if first * first == pieces:
                return line, (first, first)
            if first == pieces and not any(len(_numbers(other)) == 2 for other in lines):
                return line, None
    line = next((line for line in lines if len(_numbers(line)) == 2), lines[0])
    first, *others = _numbers(line)
    if len(others) > 1:
        raise line.error(
            f"{quoted(line.text)} is neither a piece, which has four values, nor the size of "
            f"these {pieces} pieces; if it is a header, put # before it"
        )
    if not others and first and first in _color_counts(edges) and first * first > 2 * pieces:
        raise line.error(
            f"{first} is not the side of a board for {pieces} pieces; if it is a count of colors, "
            "put # before it"
        )
    return line, (first, others[0] if others else first) if first or others else None


def first_piece_as_header(line: Line, edges: Edges, cells: int | None) -> tuple[bool, Size | None]:
    """Whether the first four values are a header, and the size that they give if so.

    `cells` are those of a stated size. A line that could be either is refused.
    """
    first, rest = edges[0], edges[1:]
    count = len(rest)
    if count < 4 or cells not in (None, count) or frames.framed_size(edges):
        return False, None
    numbers = [int(value) for value in first if value.isdecimal() and len(value) < 9]
    pairs = [pair for pair in pairwise(numbers) if pair[0] * pair[1] == count and min(pair) > 1]
    counts_columns = "".join(first).casefold() in _COLUMN_NUMBERS
    tells_size = bool(pairs) or any(count in (number, number**2) for number in numbers)
    if len(numbers) < len(first) and not counts_columns:
        return False, None
    rest_frames = frames.framed_size(rest) is not None
    seen = {value for piece in rest for value in piece}
    is_prime = cells is None and frames.fills_only_a_row(count + 1)
    opens_with_size = bool(pairs) and pairs[0] == tuple(numbers[:2])
    # A list with one piece too many frames without any inner piece, but its labels do not pair up.
    pair_up = all(n % 2 == 0 for n in Counter(value for piece in rest for value in piece).values())
    is_whole = rest_frames and bool(pairs or counts_columns or pair_up)
    if (tells_size or counts_columns) and (is_whole or seen.isdisjoint(first)):
        return True, pairs[0] if pairs else None
    if opens_with_size and frames.is_square(count) and not seen.issuperset(first[2:]):
        return True, pairs[0]
    if is_prime and (opens_with_size or (counts_columns and frames.is_square(count))):
        return True, pairs[0] if pairs else None
    is_better = is_prime or frames.is_square(count)
    is_odd = any(count in (n, n * n) for n in numbers[:1]) and not seen.issuperset(first)
    if (
        rest_frames
        or ((pairs or counts_columns or is_odd) and is_better)
        or (tells_size and is_prime)
    ):
        without, whole = ("{}x{}".format(*frames.squarest(n)) for n in (count, count + 1))
        setting = ("spare", "yes") if cells else ("size", whole)
        raise InputError(
            f"{quoted(line.text)} could be a header above {without} pieces, or one more piece; "
            f"put # before a header, or else add '{': '.join(setting)}'",
            line.source,
            line.place,
            settings=[setting],
        )
    return False, None


def _numbers(line: Line) -> list[int]:
    return [int(digits) for digits in re.findall(r"(\d+)(?:\.0+)?", line.text)]


def _color_counts(edges: Edges) -> set[int]:
    """What a header could give as the number of colors, with or without the border."""
    labels = {label for piece in edges for label in piece}
    highest = max((int(x) for x in labels if x.isdecimal() and len(x) < 9), default=len(labels))
    return {len(labels), len(labels) - 1, highest, highest + 1}
