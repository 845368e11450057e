"""Reading a course: a built-in name, a list of pieces, a text file or JSON."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_COURSE_PIECES, MAX_LINE_LENGTH, check_limit
from tabletop.puzzles.snow_tails.components.course import Course, CourseObject, CourseSpec
from tabletop.puzzles.snow_tails.components.pieces import (
    Piece,
    Side,
    built_in,
    parse_piece,
    run_out,
)
from tabletop.puzzles.snow_tails.components.sections import Section, parse_section, plain_name
from tabletop.puzzles.text import Document, FilePath, Line, as_typed, read_document
from tabletop.puzzles.typed_json import convert, parse_json

# A comma starts another piece, unless a space's id or more obstacles follow it.
_BETWEEN_PIECES = re.compile(r'[,;](?= ?"?[^\W\d])(?! ?"?(?:saplings?|blocked) ?[=:])', re.I)
_FLAG = re.compile(r"flag(?![\w-])[ :=,;]*([^,;]*)", re.I)
_PIECE_NAME = re.compile(r"[\w-]{1,60}")
_HEADERS = {"piece", "pieces", "name", "course", "obstacles"}


def course_names() -> tuple[str, ...]:
    """The names of the built-in courses."""
    return tuple(built_in().courses)


def load_course(name: FilePath, folder: FilePath = "") -> Course:
    """A built-in course, piece names joined by commas, or a file (`-` is standard input).

    A relative file name is looked for in `folder`.
    """
    text = os.fspath(name)
    path = text if text == "-" else Path(folder, text)
    if isinstance(name, str) and text != "-":
        is_file = os.path.exists(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112
        looks_like_file = "," not in text and any(mark in text for mark in "./\\")
        if plain_name(text) in built_in().courses or not (is_file or looks_like_file):
            return course_of(text)
    document = read_document(path)
    return parse_course(document.text, document.source)


def parse_course(text: str, source: str = "") -> Course:
    """The course in a file's text: a piece a line, or JSON."""
    document = Document(text, source)
    try:
        if document.is_json or text.lstrip("\ufeff \t\r\n").startswith("["):
            value = parse_json(document)
            whole = value if isinstance(value, dict) else {"course": value}
            return course_of(convert(whole, CourseObject))
        lines = document.lines("")
        if lines and set(plain_name(lines[0].text).split("-")) <= _HEADERS:
            del lines[0]
        return _assemble((part for line in lines for part in _split(line)), None, {})
    except InputError as error:
        raise error.within(source) from None


def course_of(spec: CourseSpec) -> Course:
    """The course that a record's set-up names. It never opens a file."""
    return _course_of_json(msgspec.json.encode(spec))


@lru_cache(maxsize=16)
def _course_of_json(encoded: bytes) -> Course:
    spec = msgspec.json.decode(encoded, type=CourseSpec)
    whole = spec if isinstance(spec, CourseObject) else CourseObject(spec)
    if isinstance(whole.course, str):
        lines = _split(_line(whole.course, ""))
    else:
        lines = (_line(text, f"course[{index}]") for index, text in enumerate(whole.course))
    return _assemble(lines, None if whole.flag is None else _side(whole.flag), whole.pieces)


def _line(text: str, place: str) -> Line:
    check_limit(len(text), MAX_LINE_LENGTH, "characters in a line")
    tidy = " ".join(as_typed(text).split())
    return Line(tidy, (tidy,), "", place)


def _split(line: Line) -> Iterator[Line]:
    text = line.text if len(line.cells) == 1 else ",".join(line.cells)
    for part in [text] if _FLAG.fullmatch(text) else _BETWEEN_PIECES.split(text):
        if bare := part.replace('"', "").strip(" ,;"):
            yield Line(bare, (bare,), line.source, line.place)


def _assemble(lines: Iterable[Line], flag: Side | None, own: Mapping[str, Any]) -> Course:
    piece_lines = []
    for count, line in enumerate(lines):
        with line.blamed():
            if not (found := _FLAG.fullmatch(line.text)) or plain_name(line.text) in own:
                piece_lines.append(line)
            elif flag not in (None, _side(found[1])):
                raise InputError("the flag is given twice, on different sides")
            else:
                flag = _side(found[1])
            if max(count, len(piece_lines)) > MAX_COURSE_PIECES:
                raise InputError(
                    f"the course is longer than the limit of {MAX_COURSE_PIECES} pieces"
                )
    pieces = _pieces_with(own)
    name = _built_in_name(piece_lines)
    if name:
        piece_lines = [_line(piece, "") for piece in built_in().courses[name]]
    sections = [_section(line, pieces, first=line is piece_lines[0]) for line in piece_lines]
    listed = name or tuple(map(str, sections))
    spec = CourseObject(listed, flag, dict(own)) if own or flag == "right" else listed
    return Course(sections, flag or "left", spec)


def _built_in_name(lines: Sequence[Line]) -> str | None:
    if not lines:
        raise InputError("the course has no pieces")
    if len(lines) > 1:
        return None
    name = plain_name(lines[0].text)
    for spelling in (name, name.removeprefix("the-")):
        if spelling in built_in().courses:
            return spelling
    if name.startswith("start"):
        raise lines[0].error("put a comma or a new line between pieces, and end with `finish`")
    raise lines[0].error(unknown("course", lines[0].text, course_names()))


def _section(line: Line, pieces: Mapping[str, Piece], *, first: bool) -> Section:
    try:
        return parse_section(line.text, pieces)
    except InputError as error:
        is_title = first and line.place.startswith("line") and "start" not in line.text.casefold()
        raise line.error(error.cause + " (a title needs a # before it)" * is_title) from None


def _pieces_with(own: Mapping[str, Any]) -> dict[str, Piece]:
    check_limit(len(own), MAX_COURSE_PIECES, "new pieces")
    pieces: dict[str, Piece] = {}
    for given, value in own.items():
        name = plain_name(given)
        if not _PIECE_NAME.fullmatch(name):
            raise InputError(f"piece {quoted(given)} needs a short name of letters, digits and -")
        if name in pieces:
            raise InputError(f"piece {quoted(given)} is defined twice")
        pieces[name] = parse_piece(given, value)
    standard = built_in().pieces
    if pieces.get("finish", standard["finish"]) != standard["finish"]:
        raise InputError("the `finish` cannot be redefined; put your own piece before it")
    return standard | pieces | {"finish": run_out()}


def _side(word: str) -> Side:
    side = word.strip().casefold()
    if side not in ("left", "right"):
        raise InputError(f"the flag is on the left or the right, not {quoted(word)}")
    return "left" if side == "left" else "right"
