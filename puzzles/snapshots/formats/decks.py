"""Deck files: card lines as typed, or the rows of a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from tabletop.puzzles.errors import InputError, closest, quoted
from tabletop.puzzles.snapshots.components.board import DATA, STATES
from tabletop.puzzles.snapshots.components.card_lines import (
    card_line,
    copies_of,
    named_apart,
    parse_card_line,
    split_copies,
    text_named,
)
from tabletop.puzzles.snapshots.components.card_text import CARD_WORDS, are_states, starts_like_card
from tabletop.puzzles.snapshots.components.cards import Card
from tabletop.puzzles.snapshots.formats.deck_columns import PLACES_NOTE, Columns, is_header
from tabletop.puzzles.text import Document, FilePath, Line, as_document, read_document
from tabletop.puzzles.titles import (
    MOST_TITLES,
    is_prose,
    is_total,
    skipped_note,
    split_titles,
    title_note,
)
from tabletop.puzzles.words import counted

STARTER = "starter"

_EMPTY_FIRST_CELL = re.compile(r"(?<![^\r\n])(?=[\t;,])")
_STATES_LAST = re.compile(r"(?:[-*•] )?([^:]{1,200}) (?:\(([^()]+)\)|- (.+))")
_MOST_WARNINGS = 6


@dataclass(frozen=True)
class Deck:
    """Cards with different names, top first."""

    cards: tuple[Card, ...]
    notes: tuple[str, ...] = ()
    """What the reader assumed or left out, and then the warnings."""
    warnings: tuple[str, ...] = ()
    """Those of the notes that tell of a likely mistake."""

    def __repr__(self) -> str:
        return f"<Deck of {counted(len(self.cards), 'card')}>"

    def to_text(self) -> str:
        """The deck file: a line for each card, top first."""
        return "".join(f"{card_line(card)}\n" for card in self.cards)

    def shuffled(self, seed: int) -> "Deck":
        """The same cards in an order that depends only on the seed."""
        cards = list(self.cards)
        Random(seed).shuffle(cards)
        return replace(self, cards=tuple(cards))


def read_deck(path: FilePath = STARTER) -> Deck:
    """The deck in a file. The word `starter` is the deck that ships; `./starter` is a file."""
    if isinstance(path, str) and path.casefold() == STARTER:
        return _starter()
    return parse_deck(read_document(path))


def parse_deck(text: str | bytes | Document, source: str = "") -> Deck:
    """The deck in a file's text or bytes. Raises `InputError` for a line that is not understood."""
    deck, notes = as_document(text, source).parsed(_deck_in)
    return replace(deck, notes=notes + deck.notes)


@cache
def _starter() -> Deck:
    note = "the starter deck is this project's own, not the publisher's"
    return replace(read_deck(DATA / "starter.deck"), notes=(note,))


def _deck_in(document: Document) -> Deck:
    if document.is_json:
        raise InputError("this is JSON; a deck is text with one card a line", document.source)
    # Under a header, an empty first cell keeps its column, and commas can divide cells.
    lines = replace(document, text=_EMPTY_FIRST_CELL.sub('""', document.text)).lines("\t;,")
    has_header = any(map(_is_header, lines[: MOST_TITLES + 1]))
    lines = lines if has_header else _with_plain_places(document.lines())
    titles, rows = split_titles(lines, lambda line: _is_title(line, has_header))
    notes = list(map(title_note, titles))
    if has_header and is_total(rows[-1]) and not _has_a_card_or_state(rows[-1]):
        notes.append(skipped_note(rows.pop(), "a row of totals"))
    warnings: list[str] = []
    try:
        cards = named_apart(_each_card(rows, notes, warnings))
    except InputError as error:
        raise error.within(document.source) from None
    if not cards:
        raise InputError("there are no cards in it", document.source)
    del warnings[_MOST_WARNINGS:]
    return Deck(cards, (*dict.fromkeys(notes), *warnings), tuple(warnings))


def _is_title(line: Line, above_header: bool) -> bool:
    """Whether a line is neither a header nor a card, even a mistyped one."""
    if _is_header(line) or any(
        map(starts_like_card, [*_cells(line), line.text.rpartition(":")[2]])
    ):
        return False
    words = line.text.split()[:20]
    like_card = words[-1] in STATES or any(closest(word, CARD_WORDS) for word in words if word[3:])
    return above_header or (is_prose(line) and not like_card and not _place(line))


def _has_a_card_or_state(line: Line) -> bool:
    texts = [cell.rpartition(":")[2] for cell in _cells(line)]
    return any(starts_like_card(text) or are_states(text) for text in texts)


def _each_card(lines: Sequence[Line], notes: list[str], warnings: list[str]) -> Iterator[Card]:
    if len(lines) > 1 and all(map(_place, lines)):
        notes.append(PLACES_NOTE)
        for line in lines:
            name, states = _place(line) or ("", "")
            with line.blamed():
                yield from copies_of(name, f"attraction {states}")
        return
    columns = None
    for index, line in enumerate(lines):
        cells = _cells(line)
        with line.blamed():
            if _is_header(line):
                if columns is None or cells != columns.headings:
                    columns = Columns.of(cells, list(map(_cells, lines[index + 1 : index + 51])))
                    notes += columns.notes
            elif columns:
                cells = list(line.saved[: len(cells)]) if len(line.cells) > 1 else cells
                yield from columns.cards(cells)
                if state := columns.stray_state(cells):
                    warnings.append(
                        f"On {line.place}, {quoted(state)} is a state, but its column is not read; "
                        "if the card has it too, put the list of states in quotes."
                    )
            else:
                cards = _row(line)
                _check_one_card(cells, cards[0])
                yield from cards


def _with_plain_places(lines: list[Line]) -> list[Line]:
    """A list of places with each as `name: states`, if all below a title have another form."""
    texts = list(map(_plain_place, lines))
    if len(lines) < 2 or not all(texts[len(lines) > 2 :]) or all(map(_place, lines)):
        return lines
    pairs = zip(lines, texts, strict=True)
    return [replace(line, text=text, cells=(text,)) if text else line for line, text in pairs]


def _plain_place(line: Line) -> str | None:
    """From `Salt Flats (Utah)`, `Salt Flats - Utah` or `Utah, Salt Flats`."""
    found = _STATES_LAST.fullmatch(line.text)
    parts = [found[1], found[2] or found[3]] if found else _cells(line)[::-1]
    text = ": ".join(parts)
    return text if len(parts) == 2 and _place(replace(line, text=text)) else None


def _place(line: Line) -> tuple[str, str] | None:
    """The name and the states of a line such as `Salt Flats, Utah` or `Two Rivers: ID, MT`."""
    name, *states = line.text.rsplit(":", 1) if ":" in line.text else _cells(line)
    is_place = are_states(",".join(states)) and not any(
        map(starts_like_card, [name, *name.split()])
    )
    return (name, ",".join(states)) if is_place and not are_states(name) else None


def _cells(line: Line) -> list[str]:
    """Commas also part the states of one card, so the shared reader leaves them alone."""
    if len(line.cells) > 1:
        return list(line.cells)
    return [cell.strip() for cell in next(csv.reader([line.text], skipinitialspace=True))]


def _is_header(line: Line) -> bool:
    return is_header(_cells(line))


def _check_one_card(cells: list[str], card: Card) -> None:
    """Refuse `train 3, plane`, lest the first card be taken for the second's name."""
    texts = [cell.rpartition(":")[2].strip() for cell in cells]
    start = max((index for index, text in enumerate(texts) if starts_like_card(text)), default=0)
    first = ",".join(cells[:start]).strip(",")
    if first.endswith(":") or text_named(first) is None:
        return
    capitalized = ":" not in first and first[0].isupper() and texts[start][0].islower()
    own_text = text_named(card.name)
    if not capitalized and (":" in first or not own_text or not card.text.startswith(own_text)):
        raise InputError(f"{quoted(first)} could be a name or a card; give each card its own line")


def _row(line: Line) -> list[Card]:
    """A typed line, or cells without a header: perhaps a name, then the card."""
    cells = [cell for cell in _cells(line) if cell]
    starts = [index for index, cell in enumerate(cells) if starts_like_card(cell)]
    start = starts[-1] if starts else 1
    has_own_name = ":" in "".join(cells[start:] if starts else cells)
    if len(cells) < 2 or start == 0 or has_own_name:
        return parse_card_line(line.text)
    if any(cell.isdigit() for cell in cells[:start]):
        raise InputError("a number could be a name or a count; add a header such as 'copies,card'")
    copies, name = split_copies(", ".join(cells[:start]).removesuffix(":") + " ")
    return copies_of(name, f"{cells[start]} {','.join(cells[start + 1 :])}", copies)
