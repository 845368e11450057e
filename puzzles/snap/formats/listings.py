"""Tiles as programmers keep them: JSON, or arrays and tuples copied from source code."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_TILES, check_limit
from tabletop.puzzles.sheets import without_comment
from tabletop.puzzles.snap.components.tile_lines import (
    bracketed_line,
    follows_edges,
    label_of_words,
    words_of,
)
from tabletop.puzzles.snap.components.tiles import BLANK, SHAPES
from tabletop.puzzles.snap.formats.edge_order import CLOCKWISE, order_mentioned
from tabletop.puzzles.snap.formats.headers import Header, header_of
from tabletop.puzzles.text import Document, Line, setting_key
from tabletop.puzzles.typed_json import parse_json

_GROUP = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_KEYED = re.compile(r"""(?<![\w"'])["']?(\w++)["']? ?[:=] ?("[^"]*+"|'[^']*+'|[^\s,;(){}\[\]]++)""")
_CODE_COMMENT = re.compile(r"(?:^|(?<=[\s,;]))//.*|/\*[^*]*+\*/")
# Comment lines, a Markdown fence and trailing commas, which JSON that is kept by hand often has.
_NOT_JSON = re.compile(r"^[ \t]*+(?://|#|```).*|,(?=\s*+[\]}])", re.MULTILINE)
_SCAFFOLD = re.compile(r"[\W_]*|.*[\[({] *")
_OWN_LINE = re.compile(r"""[^\[\]=]*[^\[\]=\s({][ ,;"]*\[[^\[\]']*\](?! ?=)[^\[\]]*""")
_QUOTED_NAME = re.compile(r'^"(?:[^"]|"")*+"(?= \[)')
_LONGEST_OWN_LINE = 2_000
_LISTS = ("tiles", "pieces", "cards", "squares", "puzzle", "board", "data")
_SIZES = (("width", "height"), ("w", "h"), ("cols", "rows"), ("columns", "rows"), ("n", "n"))
_SETTINGS = ("size", "border", "rotate", "match", "edge-order", "whole-dragons", "spare")
_ORDERS = ("order", "sides", "edges", "columns", "format", "directions", "side-order")
_OTHER_JSON = {
    "placements": "a layout, which goes after the tile set",
    "moves": "a game's record, which `tabletop game check` reads",
}


@dataclass(frozen=True)
class _Entry:
    """One tile, or one row of packed tiles."""

    labels: Sequence[str]
    name: str = ""
    after: Sequence[str] = ()
    names_its_sides: bool = False


def listed_lines(document: Document) -> tuple[list[Line], list[str]] | None:
    """The plain lines that a listing stands for, and notes on it. None if this is no listing."""
    text = _NOT_JSON.sub("", document.text)
    if not text.lstrip("\ufeff \t\r\n").startswith(("[", "{")):
        return _from_code(document)
    try:
        value = parse_json(Document(text, document.source))
    except InputError:
        listed = _from_code(document)
        if listed is None and re.match(r'\ufeff?\s*(\{\s*"|[\[{]\s*[\[{\n])', text):
            raise
        return listed
    return _from_json(value, document.source)


def _from_json(value: Any, source: str) -> tuple[list[Line], list[str]]:
    settings, notes = [], []
    if isinstance(value, dict):
        fields = {setting_key(key): item for key, item in value.items()}
        listed = next((key for key in _LISTS if isinstance(fields.get(key), list | dict)), None)
        kind = next((kind for key, kind in _OTHER_JSON.items() if key in fields), None)
        if kind and not (listed and "placements" in fields):
            raise InputError(f"this is {kind}")
        if listed:
            value = fields.pop(listed)
            if not any(entry.names_its_sides for entry in islice(_json_entries(value), 1)):
                _rename_the_order(fields)
            settings = [Line(text, (text,), source, key) for key, text in _json_settings(fields)]
            notes = [f"Fields not read: {', '.join(map(quoted, fields))}."] * bool(fields)
    if isinstance(value, list) and all(isinstance(item, str) and item[3:] for item in value):
        entries = [_Entry([item]) for item in value]
    else:
        entries = list(_json_entries(value))
    if not entries:
        raise InputError("this is JSON, but it holds no list of tiles")
    check_limit(len(entries), MAX_TILES, "tiles")
    return [*settings, *_lines([(f"tile {n}", e) for n, e in enumerate(entries, 1)], source)], notes


def _rename_the_order(fields: dict[str, Any]) -> None:
    """A field such as `"sides": ["top", "bottom", "left", "right"]` is the edge order."""
    for key in (key for key in _ORDERS if key in fields and "edge-order" not in fields):
        if order := order_mentioned(str(fields[key])[:_LONGEST_OWN_LINE]):
            del fields[key]
            fields["edge-order"] = order


def _json_settings(fields: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Takes the settings out of `fields`."""
    for width, height in _SIZES:
        if width in fields and height in fields:
            yield width, f"size: {fields[width]}x{fields[height]}"
            del fields[width]
            fields.pop(height, None)
    for key in _SETTINGS:
        if key in fields:
            value = fields.pop(key)
            if key == "size" and isinstance(value, int):
                yield key, str(value)
            else:
                yield key, f"{key}: {'x'.join(map(str, value)) if type(value) is list else value}"


def _json_entries(value: Any, name: str = "") -> Iterator[_Entry]:
    if isinstance(value, dict):
        if entry := _keyed_entry(value):
            yield replace(entry, name=entry.name or name)
        elif all(isinstance(item, list | dict | str) for item in value.values()):
            for key, item in value.items():
                yield from _json_entries(item, key)
        else:
            raise InputError("a tile in JSON is a list of its edges, or has a field for each side")
    elif isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        if len(value) == 2 and isinstance(value[0], str | int):
            yield from _json_entries(value[1], str(value[0]))
        else:
            yield from (entry for item in value for entry in _json_entries(item))
    elif value != []:
        yield _entry(value if isinstance(value, list) else words_of(str(value)), name)


def _keyed_entry(fields: Mapping[str, Any]) -> _Entry | None:
    """The tile of fields that are named as the columns of a table would be."""
    keys = ("name", *fields)
    header = header_of(Line(" ".join(keys), keys, "", ""))
    if header is None or (header.edge_roles and _are_names(header, list(fields))):
        return None
    named = dict(zip(header.roles[:0:-1], reversed(list(fields.values())), strict=True))
    name, segments = str(named.get("name", "")), named.get("segments") or ()
    after = [*map(str, segments if isinstance(segments, list | tuple) else [segments])]
    after += ["tiger"] * (named.get("tiger") is True)
    if not header.edge_roles:
        inner = next(_json_entries(named["edges"]), _Entry(()))
        return replace(inner, name=name, after=after)
    sides = CLOCKWISE if header.edge_order else header.edge_roles
    return _Entry([_label(named[side]) for side in sides], name, after, bool(header.edge_order))


def _are_names(header: Header, keys: list[str]) -> bool:
    """Whether numbered keys are tiles' names, such as `T1` to `T4`, and not `edge1` to `edge4`."""
    edges = tuple(keys[column - 1] for column in header.edge_columns)
    return not header.edge_order and header_of(Line(" ".join(edges), edges, "", "")) is None


def _entry(items: Sequence[object], name: str = "") -> _Entry:
    if not name and len(items) - 1 in SHAPES and not all(len(str(i)) == 4 for i in items):
        name, items = str(items[0]), items[1:]
    return _Entry(list(map(_label, items)), name)


def _label(value: object) -> str:
    words = map(str, value) if isinstance(value, list) else ["" if value is None else str(value)]
    return label_of_words(" ".join(words)) or BLANK


def _from_code(document: Document) -> tuple[list[Line], list[str]] | None:
    if not re.search(r"[\[({=:]", document.text):
        return None
    texts = {
        f"line {number}": _CODE_COMMENT.sub("", without_comment(record)).strip()
        for number, record in document.records()
    }
    said = [text for text in texts.values() if not _SCAFFOLD.fullmatch(text)]
    if len(said) > 2 * MAX_TILES:
        return None
    found, count = {}, 0
    for place, text in texts.items():
        if not _is_own_line(text) and (entries := list(_code_entries(text))):
            found[place] = entries
            if (count := count + len(entries)) > 2 * MAX_TILES:
                check_limit(count, MAX_TILES, "tiles")
    if 2 * count <= len(said):
        return None
    placed = [(place, entry) for place, entries in found.items() for entry in entries]
    others = [
        line
        for line in Document(document.text, document.source).lines("")
        if line.place not in found and not _SCAFFOLD.fullmatch(texts[line.place])
    ]
    return [*others, *_lines(_with_real_names(placed), document.source)], []


def _is_own_line(text: str) -> bool:
    """Whether a line is a name and `[edges]`, as tile sets have them."""
    text = _QUOTED_NAME.sub("name", text, count=1)
    return len(text) < _LONGEST_OWN_LINE and text.count('"') < 8 and bool(_OWN_LINE.fullmatch(text))


def _code_entries(text: str) -> Iterator[_Entry]:
    """Each innermost bracket with enough in it for a tile. The words before it may be its name."""
    start = 0
    for group in _GROUP.finditer(text):
        items = re.split("[,;]", group[1].rstrip(", ")) if "," in group[1] else group[1].split()
        items = [item.strip().strip('"').removeprefix("'") for item in items]
        if group[1].lstrip().startswith("'"):
            items = [item.removesuffix("'") for item in items]
        before = re.findall(r"\w[\w.+-]*", text[start : group.start()])
        after = words_of(_GROUP.split(text[group.end() :], maxsplit=1)[0].strip('"'))
        if len(items) > 2 and (len(before) < 5 or "=" in text):
            entry = _entry_of_pairs(group[1]) or _entry(items)
            marks = [word for word in after if follows_edges(word) or word == "@"]
            marks *= len(marks) == len(after) and not _GROUP.search(text, group.end())
            yield replace(entry, name=entry.name or " ".join(before), after=marks)
            start = group.end()
    if not start and (whole := _entry_of_pairs(re.sub(r"^\w[\w ]*: (?=\w+ ?[:=])", "", text))):
        before = re.findall(r"\w[\w.+-]*", re.split(r"\w+ ?=|\w+: ?(?=[^\s:]+[ ,])", text)[0])
        yield replace(whole, name=whole.name or " ".join(before))


def _entry_of_pairs(text: str) -> _Entry | None:
    pairs = {key: value.strip("\"'") for key, value in _KEYED.findall(text)}
    return _keyed_entry(pairs) if len(pairs) > 3 else None


def _with_real_names(placed: list[tuple[str, _Entry]]) -> list[tuple[str, _Entry]]:
    """Words such as `new Piece` are no names: names are there for each tile, and all differ."""
    names = [entry.name for _, entry in placed]
    if len(set(names)) == len(names) and all(names):
        return placed
    return [(place, replace(entry, name="")) for place, entry in placed]


def _lines(placed: Sequence[tuple[str, _Entry]], source: str) -> list[Line]:
    rows = [(placed[0][0], " ".join(CLOCKWISE))] * placed[0][1].names_its_sides
    for number, (place, entry) in enumerate(placed, 1):
        are_packed = all(len(label) == 4 and not label.islower() for label in entry.labels)
        if (len(entry.labels) == 6 and not are_packed) or (entry.name and len(entry.labels) > 1):
            text = bracketed_line(entry.name or str(number), entry.labels, entry.after)
        else:
            text = " ".join(" ".join([entry.name, *entry.labels, *entry.after]).split())
        rows.append((place, text))
    return [Line(text, (text,), source, place) for place, text in rows if text]
