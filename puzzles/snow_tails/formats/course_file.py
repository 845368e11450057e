"""Reading a course: a built-in name, a list of pieces, a text file, a workbook or JSON."""

import os
from pathlib import Path

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.snow_tails.components.course import Course, CourseObject
from tabletop.puzzles.snow_tails.components.course_lines import (
    assemble,
    course_of,
    is_setting,
    split_line,
)
from tabletop.puzzles.snow_tails.components.pieces import built_in, piece_names
from tabletop.puzzles.snow_tails.components.sections import plain_name
from tabletop.puzzles.text import Document, FilePath, Line, as_document, read_document
from tabletop.puzzles.titles import is_prose, split_titles
from tabletop.puzzles.typed_json import convert, parse_json

_HEADERS = {"piece", "pieces", "name", "course", "obstacles"}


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
    return parse_course(read_document(path))


def parse_course(text: str | bytes | Document, source: str = "") -> Course:
    """The course in a file's text or bytes: a piece a line, or JSON."""
    return as_document(text, source).parsed(_course_in)[0]


def _course_in(document: Document) -> Course:
    try:
        if document.is_json or document.text.lstrip("\ufeff \t\r\n").startswith("["):
            value = parse_json(document)
            whole = value if isinstance(value, dict) else {"course": value}
            return course_of(convert(whole, CourseObject))
        lines = _without_titles(document.lines(""))
        return assemble((part for line in lines for part in split_line(line)), None, {}, {})
    except InputError as error:
        raise error.within(document.source) from None


def _without_titles(lines: list[Line]) -> list[Line]:
    """A course begins with `start`, so no piece above that line can be lost as a title."""
    has_start = any(plain_name(line.text).startswith("start") for line in lines)
    keywords = ["start", "flag", "link", *(() if has_start else piece_names())]

    def is_title(line: Line) -> bool:
        name = plain_name(line.text)
        if set(name.split("-")) <= _HEADERS:
            return True
        if name.removeprefix("the-") in built_in().courses:
            return has_start
        return name not in piece_names() and is_prose(line, keywords)

    return split_titles(lines, is_title, is_setting=is_setting)[1]
