"""Which of a square's four values is which side, and the words that people name sides by."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snap.components.tiles import Tile

CLOCKWISE = "TRBL"

_SIDE_WORDS = {"T": "top", "R": "right", "B": "bottom", "L": "left"}
# Each is clockwise from the top. No two have the same four letters, so a whole set decides.
_ENGLISH_INITIALS = (CLOCKWISE, "NESW", "URDL", "URBL", "TRDL")
_OTHER_INITIALS = ("ORUL", "NOSW", "NESO", "HDBG", "NOZW")
_SIDE_OF_WORD = {
    word: side
    for side, words in {
        "T": "top north up upper above oben nord norden haut arriba norte superior cima boven "
        "noord alto sopra upp верх 上",
        "R": "right east rechts ost osten droite est derecha este direita leste oost destra höger "
        "право 右",
        "B": "bottom south down lower below bot unten süd süden bas sud abajo sur inferior baixo "
        "sul onder zuid basso sotto ner низ 下",
        "L": "left west links westen gauche ouest izquierda oeste esquerda sinistra ovest vänster "
        "лево 左",
    }.items()
    for word in words.split()
}
_EDGE_NOUN = "edge|side|colou?r|label|val(?:ue)?|pic(?:ture)?"
_GLUED = re.compile(rf"^({_EDGE_NOUN})(?=.)|(?<=.)({_EDGE_NOUN})$")
_BACKWARD = re.compile(r"(counter|anti)[ -]?clockwise|\bccw\b", re.IGNORECASE)
_POINTER = re.compile(r"[↑→↓←]|\b(12|3|6|9) ?o'? ?clock", re.IGNORECASE)
_SIDE_OF_POINTER = dict(zip([*"↑→↓←", "12", *"369"], [*_SIDE_WORDS.values()] * 2, strict=True))
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def parse_edge_order(text: str) -> str:
    """Four sides in some order, by the initials of top, right, bottom and left, or the compass."""
    if (order := named_edge_order(text)) is None:
        raise InputError(f"an edge order is T, R, B and L, once each, not {quoted(text)}")
    return order


def named_edge_order(text: str) -> str | None:
    """The same, or None when the text is no edge order."""
    words = re.findall(r"[^\s,;/|()\[\]{}-]+", text)
    if len(words) == len(CLOCKWISE):
        return order_of(words)
    return _order_of_initials(list("".join(words).upper()), _ENGLISH_INITIALS)


def order_of(words: Sequence[str]) -> str | None:
    """The order that four words or four initials name."""
    order = "".join(_SIDE_OF_WORD.get(word.casefold(), "?") for word in words)
    if sorted(order) == sorted(CLOCKWISE):
        return order
    return _order_of_initials([w.upper() for w in words], _ENGLISH_INITIALS + _OTHER_INITIALS)


def order_mentioned(text: str) -> str | None:
    """The order in a remark such as "each line is id, north, south, west, east" or "NSWE"."""
    words = heading_words(text)
    if order := order_of([word for word in words if is_side_word(word)]):
        return order
    runs = (words[start : start + 4] for start in range(len(words) - 3))
    spaced = (order_of(run) for run in runs)
    glued = (named_edge_order(word) for word in re.findall(r"\b[A-Z]{4}\b", text))
    backward = "TLBR" if _BACKWARD.search(text) else None
    return next(filter(None, (*spaced, *glued)), backward)


def heading_words(text: str) -> list[str]:
    """The words and numbers of a heading such as `topColor`, `edge_1` or `Left picture`."""
    text = _POINTER.sub(lambda found: f" {_SIDE_OF_POINTER[found[1] or found[0]]} ", text)
    words = re.findall(r"[^\W\d_]+|\d+", _CAMEL_HUMP.sub(" ", text).casefold())
    return [part for word in words for part in _unglued(word)]


def is_side_word(word: str) -> bool:
    return word in _SIDE_OF_WORD


def reordered(tile: Tile, was: str, now: str) -> Tile:
    """A square that was read in one edge order, as it would be read in another."""
    typed = [tile.edges[CLOCKWISE.index(side)] for side in was]
    return replace(tile, edges=tuple(typed[now.index(side)] for side in CLOCKWISE))


def side_words(order: str) -> str:
    return ", ".join(_SIDE_WORDS[side] for side in order)


def _unglued(word: str) -> list[str]:
    parts = [part for part in _GLUED.split(word) if part]
    return parts if any(map(is_side_word, parts)) else [word]


def _order_of_initials(initials: Sequence[str], alphabets: Sequence[str]) -> str | None:
    for alphabet in alphabets:
        if sorted(initials) == sorted(alphabet):
            return "".join(initials).translate(str.maketrans(alphabet, CLOCKWISE))
    return None
