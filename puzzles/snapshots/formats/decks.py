"""Deck files: card lines as typed, or the rows of a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.snapshots.components.board import DATA, find_space, spelling
from tabletop.puzzles.snapshots.components.card_lines import (
    copies_of,
    named_apart,
    parse_card_line,
    parse_copies,
    split_copies,
    split_name,
    text_named,
)
from tabletop.puzzles.snapshots.components.card_text import starts_like_card
from tabletop.puzzles.snapshots.components.cards import Card
from tabletop.puzzles.text import Document, FilePath, Line, parse_yes_no, read_document

STARTER = "starter"

_MOST_TITLES = 5
_EMPTY_FIRST_CELL = re.compile(r"(?<![^\r\n])(?=[\t;,])")
_COLUMNS = {
    heading: role
    for role, headings in {
        "name": "name cardname title",
        "copies": "copies count quantity qty",
        "kind": "card kind type text cardtype cardtext",
        "detail": "state states spaces water waters details",
        "from": "from",
        "to": "to",
        "round-trip": "roundtrip",
        "note": "note notes comment comments remark remarks",
    }.items()
    for heading in headings.split()
}


@dataclass(frozen=True)
class Deck:
    """Cards with different names, top first."""

    cards: tuple[Card, ...]
    notes: tuple[str, ...] = ()
    """What the reader assumed or left out."""

    def shuffled(self, seed: int) -> "Deck":
        """The same cards in an order that depends only on the seed."""
        cards = list(self.cards)
        Random(seed).shuffle(cards)
        return replace(self, cards=tuple(cards))


def read_deck(path: FilePath = STARTER) -> Deck:
    """The deck in a file. The word `starter` is the deck that ships; `./starter` is a file."""
    if isinstance(path, str) and path.casefold() == STARTER:
        return _starter()
    document = read_document(path)
    return parse_deck(document.text, document.source)


def parse_deck(text: str, source: str = "") -> Deck:
    """The deck in a file's text. Raises `InputError` for a line that is not understood."""
    document = Document(text, source)
    if document.is_json:
        raise InputError("this is JSON; a deck is text with one card a line", source)
    # Under a header, an empty first cell keeps its column, and commas can divide cells.
    lines = Document(_EMPTY_FIRST_CELL.sub('""', text), source).lines("\t;,")
    if not any(map(_is_header, lines[: _MOST_TITLES + 1])):
        lines = document.lines()
    titles = _titles(lines)
    try:
        cards = named_apart(_each_card(lines[len(titles) :]))
    except InputError as error:
        raise error.within(source) from None
    if not cards:
        raise InputError("there are no cards in it", source)
    notes = (f"{line.place} was read as a title: {quoted(line.text)}" for line in titles)
    return Deck(cards, tuple(notes))


@cache
def _starter() -> Deck:
    note = "the starter deck is this project's own, not the publisher's"
    return replace(read_deck(DATA / "starter.deck"), notes=(note,))


def _titles(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines above a header row, if there is one and none of them could be a card."""
    for index, line in enumerate(lines[: _MOST_TITLES + 1]):
        if _is_header(line):
            return lines[:index]
        if any(map(starts_like_card, [*_cells(line), line.text.rpartition(":")[2]])):
            break
    return ()


def _each_card(lines: Sequence[Line]) -> Iterator[Card]:
    roles: list[str] = []
    for line in lines:
        with line.blamed():
            if _is_header(line):
                roles = [_role(heading) for heading in _cells(line)]
            elif roles:
                yield from _row_under_header(_cells(line), roles)
            else:
                cards = _row(line)
                _check_one_card(_cells(line), cards[0])
                yield from cards


def _cells(line: Line) -> list[str]:
    """Commas also part the states of one card, so the shared reader leaves them alone."""
    if len(line.cells) > 1:
        return list(line.cells)
    return [cell.strip() for cell in next(csv.reader([line.text], skipinitialspace=True))]


def _is_header(line: Line) -> bool:
    roles = [_COLUMNS.get(spelling(cell)) for cell in _cells(line)]
    return "kind" in roles and not any(map(starts_like_card, _cells(line))) and ":" not in line.text


def _role(heading: str) -> str:
    if heading and spelling(heading) not in _COLUMNS:
        cause = unknown("column", heading, _COLUMNS)
        raise InputError(f"{cause} (a column called 'notes' is skipped)")
    return _COLUMNS.get(spelling(heading), "detail")


def _row_under_header(cells: list[str], roles: list[str]) -> list[Card]:
    values = dict.fromkeys(_COLUMNS.values(), "")
    for role, cell in zip(_run_on(roles, cells), cells, strict=False):
        if cell:
            values[role] += f",{cell}" if values[role] else cell
    if not values["name"]:
        values["name"], values["kind"] = split_name(values["kind"])
    words = [values["kind"], values["detail"]]
    words += [f"{role} {values[role]}" for role in ("from", "to") if values[role]]
    if values["round-trip"] and parse_yes_no(values["round-trip"], "round-trip"):
        words.append("round-trip")
    copies = parse_copies(values["copies"].rstrip("xX×") or "1")
    more, name = split_copies(values["name"].removesuffix(":"))
    return copies_of(name, " ".join(words), copies * more)


def _run_on(roles: list[str], cells: list[str]) -> list[str]:
    """The role of each cell: unquoted commas may carry the last column on, but no earlier one."""
    extra = len(cells) - len(roles)
    if any(cells[len(roles) :]) and roles[-1] not in ("kind", "detail"):
        last_column = cells[len(roles) - 1 :]
        if any(map(find_space, last_column)) and (roles[-1] != "to" or "from" in roles):
            raise InputError("more cells than the header has; put a list of states in quotes")
    return roles + [roles[-1]] * extra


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
