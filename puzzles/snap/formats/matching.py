"""Which labels of a set meet, when its file does not say, and one spelling for each."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import cast, get_args

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.components.tiles import BLANK, color_of
from tabletop.puzzles.snap.formats.halves import pairing
from tabletop.puzzles.snap.formats.reading import Remark
from tabletop.puzzles.snap.rules.puzzle import Match, case_pairs, halves_by_stem

_NUMBER = re.compile(r"([+-]?\d{1,50})(?:\.0+)?")
_TOP_OR_BOTTOM = re.compile(r".+/[TB]", re.IGNORECASE)


def parse_match(word: str) -> Match:
    mode = word.strip().casefold()
    if mode not in get_args(Match):
        raise InputError(f"match is same, case, halves or negated, not {quoted(word)}")
    return cast(Match, mode)


def guess_match(labels: Collection[str], *, squares: bool) -> tuple[Match, str]:
    """The reading that the labels call for, with a note if it is not the usual one.

    Squares that could be read in two ways are refused.
    """
    shown = [label for label in labels if label != BLANK]
    numbers = list(filter(_NUMBER.fullmatch, shown))
    if 2 * len(numbers) > len(shown) and any(label[0] == "-" for label in numbers):
        return "negated", "The labels are signed numbers, so k meets -k."
    if shown and all(map(_TOP_OR_BOTTOM.fullmatch, shown)):
        return "halves", "X/T and X/B are read as the two halves of X."
    if squares:
        _refuse_doubt({c for c in shown if c == c.strip("+-") and not _NUMBER.fullmatch(c)})
    return "same", ""


def numbered_halves(labels: Collection[str]) -> Remark | None:
    """A warning for labels such as 11, 12, 21 and 22, which may be pictures and their halves."""
    if not all(re.fullmatch(r"[1-9]\d", label) for label in labels):
        return None
    pairs = sorted(sorted(group) for group in halves_by_stem(list(labels)) if len(group) == 2)
    if len({label[-1] for label in labels}) != 2 or len(pairs) < 2:
        return None
    text = "If {} meets {}, and so on, add 'match: halves'.".format(*pairs[0])
    return Remark(text, is_warning=True, settings=(("match", "halves"),))


def halves_as_signs(
    labels: Sequence[str], stated: Match | None, *, squares: bool
) -> tuple[dict[str, str], Remark | None]:
    """Signed labels in place of halves that `Puzzle.mate` would not pair, such as `FKite`.

    The keys are in lower case. Squares whose labels may or may not be halves are refused.
    """
    shown = [label for label in labels if label != BLANK]
    if stated not in (None, "halves") or all(map(_TOP_OR_BOTTOM.fullmatch, shown)):
        return {}, None
    if (found := pairing(shown)) is None:
        return {}, None
    one, other = found.example
    by_last_character = one[:-1].casefold() == other[:-1].casefold()
    if stated and (by_last_character or _pair_by_last_character(found.signed)):
        return {}, None
    if not (stated or found.is_plain):
        if squares and not _pair_by_last_character(found.signed):
            _ask(one, other, "halves", "each meets only itself")
        return {}, None
    now = [quoted(found.signed[label.casefold()]) for label in found.example]
    text = (
        f"{quoted(one)} meets {quoted(other)}, and so on, so they are shown as {now[0]} and "
        f"{now[1]}; 'match: same' undoes that."
    )
    return found.signed, Remark(text, settings=(("match", "same"),))


def _pair_by_last_character(labels: Collection[str]) -> bool:
    groups = halves_by_stem(list(labels))
    return bool(groups) and all(len(group) == 2 for group in groups)


def speller(labels: Iterable[str], match: Match) -> Callable[[str], str]:
    """Gives each label one spelling: numbers plain, and words in their commonest letter case."""
    spellings: dict[str, str] = {}
    if match != "case":
        for color, _ in Counter(map(color_of, labels)).most_common():
            spellings.setdefault(color.casefold(), color)
    stems = {folded[:-1]: color[:-1] for folded, color in reversed(spellings.items())}

    def spell(label: str) -> str:
        if match == "halves" and label.isdigit():
            return label  # The 0 of 01 is its stem.
        if number := _NUMBER.fullmatch(label):
            return str(int(number[1]))
        color = color_of(label)
        spelled = spellings.get(color.casefold(), color)
        if match == "halves" and color == label:
            return stems.get(color.casefold()[:-1], spelled[:-1]) + spelled[-1]
        return spelled + label[len(color) :]

    return spell


def _refuse_doubt(labels: set[str]) -> None:
    cased = case_pairs(labels)
    folded = {label.casefold(): label for label in sorted(labels, reverse=True)}
    if cased and 2 * len(cased) >= len(folded):
        _ask(*cased[0], "case", "they are the same label")
    pairs = sorted(sorted(group) for group in halves_by_stem(list(folded)) if len(group) == 2)
    if pairs and 4 * len(pairs) >= len(folded):
        _ask(folded[pairs[0][0]], folded[pairs[0][1]], "halves", "each meets only itself")


def _ask(one: str, other: str, mode: Match, otherwise: str) -> None:
    raise InputError(
        f"say how these labels match: add 'match: {mode}' if {quoted(one)} meets {quoted(other)}, "
        f"or 'match: same' if {otherwise}",
        settings=[("match", mode), ("match", "same")],
    )
