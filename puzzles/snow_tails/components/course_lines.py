"""A course from the form that a record holds: a built-in name, piece lines, or an object."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec

from tabletop.puzzles.errors import InputError, quoted, unknown
from tabletop.puzzles.limits import MAX_COURSE_PIECES, MAX_LINE_LENGTH, check_limit
from tabletop.puzzles.snow_tails.components.corrections import LINK_LINE, Corrections, Corrector
from tabletop.puzzles.snow_tails.components.course import Course, CourseObject, CourseSpec
from tabletop.puzzles.snow_tails.components.pieces import (
    Piece,
    Side,
    built_in,
    parse_piece,
    run_out,
)
from tabletop.puzzles.snow_tails.components.sections import Section, parse_section, plain_name
from tabletop.puzzles.text import Line, as_typed

# A comma starts another piece, unless a space's id or more obstacles follow it.
_BETWEEN_PIECES = re.compile(r'[,;](?= ?"?[^\W\d])(?! ?"?(?:saplings?|blocked) ?[=:])', re.I)
_FLAG = re.compile(r"flag(?![\w-])[ :=,;]*([^,;]*)", re.I)
_PIECE_NAME = re.compile(r"[\w-]{1,60}")


def course_names() -> tuple[str, ...]:
    """The names of the built-in courses."""
    return tuple(built_in().courses)


def course_of(spec: CourseSpec) -> Course:
    """The course that a record's set-up names. It never opens a file."""
    return _course_of_json(msgspec.json.encode(spec))


@lru_cache(maxsize=16)
def _course_of_json(encoded: bytes) -> Course:
    spec = msgspec.json.decode(encoded, type=CourseSpec)
    whole = spec if isinstance(spec, CourseObject) else CourseObject(spec)
    if isinstance(whole.course, str):
        lines = split_line(_line(whole.course, ""))
    else:
        lines = (_line(text, f"course[{index}]") for index, text in enumerate(whole.course))
    flag = None if whole.flag is None else _side(whole.flag)
    return assemble(lines, flag, whole.pieces, whole.links)


def _line(text: str, place: str) -> Line:
    check_limit(len(text), MAX_LINE_LENGTH, "characters in a line")
    tidy = " ".join(as_typed(text).split())
    return Line(tidy, (tidy,), "", place)


def split_line(line: Line) -> Iterator[Line]:
    """A line for each of the pieces that commas set apart."""
    text = line.text if len(line.cells) == 1 else ",".join(line.cells)
    for part in (
        [text] if _FLAG.fullmatch(text) or LINK_LINE.match(text) else _BETWEEN_PIECES.split(text)
    ):
        if bare := part.replace('"', "").strip(" ,;"):
            yield Line(bare, (bare,), line.source, line.place)


def assemble(
    lines: Iterable[Line], flag: Side | None, own: Mapping[str, Any], links: Corrections
) -> Course:
    """A course from lines that each hold a piece, the flag or a corrected link."""
    pieces = _pieces_with(own)
    corrector = Corrector(pieces)
    corrector.add_all(links)
    piece_lines = []
    for line in lines:
        with line.blamed():
            if plain_name(line.text) in own or not is_setting(line):
                piece_lines.append(line)
            elif found := _FLAG.fullmatch(line.text):
                if flag not in (None, _side(found[1])):
                    raise InputError("the flag is given twice, on different sides")
                flag = _side(found[1])
            else:
                corrector.add_line(line.text)
            if len(piece_lines) > MAX_COURSE_PIECES:
                raise InputError(
                    f"the course is longer than the limit of {MAX_COURSE_PIECES} pieces"
                )
    name = _built_in_name(piece_lines)
    if name:
        piece_lines = [_line(piece, "") for piece in built_in().courses[name]]
    sections = _without_run_out([_section(line, pieces, corrector.pieces) for line in piece_lines])
    listed = name or tuple(map(str, sections))
    is_plain = not (own or corrector.links or flag == "right")
    spec = listed if is_plain else CourseObject(listed, flag, dict(own), corrector.links)
    return Course(sections, flag or "left", spec)


def is_setting(line: Line) -> bool:
    """Whether a line gives the flag or corrects a link."""
    return bool(_FLAG.fullmatch(line.text) or LINK_LINE.match(line.text))


def _without_run_out(sections: list[Section]) -> list[Section]:
    """People lay straights past the finish for sleds to stop on. The finish has its own."""
    names = [str(section) for section in sections]
    end = len(names)
    while end and names[end - 1] == "straight":
        end -= 1
    is_standard = all(section.piece == built_in().pieces["straight"] for section in sections[end:])
    return (
        sections[:end] if end and sections[end - 1].name == "finish" and is_standard else sections
    )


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


def _section(line: Line, pieces: Mapping[str, Piece], corrected: Mapping[str, Piece]) -> Section:
    with line.blamed():
        return parse_section(line.text, pieces, corrected)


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
