"""Labels that are a picture and a mark for its half, such as `FKite`, `-cat` or `red_head`."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tabletop.puzzles.snap.components.tiles import is_signed

_KNOWN_PAIRS = (
    "head tail|heads tails|front back|front rear|head body|head feet|head legs|top bottom"
    "|upper lower|up down|left right|male female|out in|knob socket|tab slot|plus minus|pos neg"
    "|kopf schwanz|kopf fuß|oben unten|vorne hinten"
)
_WORD_PAIRS = [tuple(pair.split()) for pair in _KNOWN_PAIRS.split("|")]
_SIGN_PAIRS = [("+", "-"), *(("", sign) for sign in "-'*~!^")]
_LETTER_PAIRS = [("h", "t"), ("f", "b"), ("t", "b")]
_SHADES = ({"light", "dark"}, {"big", "small"}, {"large", "small"}, {"l", "d"})
_LEAST_SHARE = 0.9
_SHORTEST_WORD = 3


@dataclass(frozen=True)
class Pairing:
    """How a set's labels divide into pictures and two marks."""

    signed: dict[str, str]
    """Each label, in lower case, as its picture with `+` or `-`."""
    example: tuple[str, str]
    is_plain: bool
    """Whether the marks can mean nothing but two halves."""


def pairing(labels: Collection[str]) -> Pairing | None:
    """The two marks that nearly all of these edges bear, if most pictures occur with both."""
    uses = Counter(label for label in labels if not is_signed(label) and _has_a_letter(label))
    cuts: dict[str, dict[str, tuple[str, str]]] = {}
    for label in uses:
        for way, mark, stem in _cuts(label):
            cuts.setdefault(way, {})[label] = mark.casefold(), stem
    found = (_pairing(way, cuts[way], uses) for way in sorted(cuts))
    return max(filter(None, found), key=lambda each: each.is_plain, default=None)


def _has_a_letter(label: str) -> bool:
    return any(map(str.isalpha, label))


def _cuts(label: str) -> Iterator[tuple[str, str, str]]:
    """Each way to take a mark off a label. The ways sort from the most telling to the least."""
    yield ("1 sign", *_sign_and_stem(label))
    if found := re.fullmatch(r"(.+?)(?:[_/.:-]|_?\()([^\W_]+)\)?", label):
        yield "2 last word", found[2], found[1]
    if found := re.fullmatch(r"([^\W_]+)[_/.:-](.+)", label):
        yield "3 first word", found[1], found[2]
    for word in {word for pair in _WORD_PAIRS for word in pair}:
        stem = label[: -len(word)]
        if stem and label.casefold().endswith(word):
            yield "4 ending", word, stem
        if label[len(word) :] and label.casefold().startswith(word):
            yield "5 beginning", word, label[len(word) :]
    if len(label) > 1:
        yield "6 first letter", label[0], label[1:]
        if len(label) > _SHORTEST_WORD:
            yield "7 last letter", label[-1], label[:-1]


def _sign_and_stem(label: str) -> tuple[str, str]:
    if label[0] in "+-~!^":
        return label[0], label[1:]
    return (label[-1], label[:-1]) if label[-1] in "'*" else ("", label)


def _pairing(way: str, cut: dict[str, tuple[str, str]], uses: Counter[str]) -> Pairing | None:
    marks: Counter[str] = Counter()
    for label, (mark, _) in cut.items():
        marks[mark] += uses[label]
    two = sorted(mark for mark, _ in marks.most_common(2))
    stems: dict[str, dict[str, str]] = {}
    for label, (mark, stem) in sorted(cut.items()):
        if mark in two:
            stems.setdefault(stem.casefold(), {})[mark] = label
    whole = [halves for halves in stems.values() if len(halves) == 2]
    # One label with no mark may be a border, however often it occurs.
    strays = sorted(uses[label] for label in uses if label not in cut or cut[label][0] not in two)
    covered = sum(marks[mark] for mark in two)
    if len(whole) < 2 or 2 * len(whole) < len(stems) or set(two) in _SHADES[:3]:
        return None
    if covered < _LEAST_SHARE * (covered + sum(strays[:-1])):
        return None
    are_words = min(map(len, stems)) >= _SHORTEST_WORD
    known = _WORD_PAIRS + _SIGN_PAIRS + _LETTER_PAIRS * (are_words or "word" in way)
    pair = next((pair for pair in known if sorted(pair) == two), None)
    is_apart = "word" in way and len(whole) > 2 and set(two) not in _SHADES
    first, second = pair or two
    signed = {
        label.casefold(): cut[next(iter(halves.values()))][1] + "+-"[mark != first]
        for halves in stems.values()
        for mark, label in halves.items()
    }
    return Pairing(signed, (whole[0][first], whole[0][second]), bool(pair) or is_apart)
