"""Cases from a saved failure, or from a file that `game cases` wrote."""

import json
import os
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from tabletop.puzzles.catalog import game_named
from tabletop.puzzles.errors import InputError
from tabletop.puzzles.limits import MAX_FILE_BYTES, check_limit
from tabletop.puzzles.records import Record, check_record, parse_record
from tabletop.puzzles.testing.cases import CASE_FORMAT, Case, attempt, cases_ending
from tabletop.puzzles.text import FilePath, decode_document, read_bytes
from tabletop.puzzles.typed_json import check_format, convert

MAX_CASE_FILE_BYTES = 200_000_000


def read_cases(path: FilePath) -> list[Case]:
    """The cases in a file of cases, or those that hold the end of a saved record.

    The referee judges each anew, so a file's own verdicts are not trusted.
    """
    source = "standard input" if os.fspath(path) == "-" else os.fspath(path)
    content = read_bytes(path, MAX_CASE_FILE_BYTES, source)
    try:
        check_limit(len(content), MAX_CASE_FILE_BYTES, "bytes")
        text = content.decode(json.detect_encoding(content), errors="replace")
        if CASE_FORMAT not in text:
            check_limit(len(content), MAX_FILE_BYTES, "bytes")
            return cases_of_record(parse_record(decode_document(content, source).text, source))
        return [_case_of(value, place) for place, value in _values(text)]
    except InputError as error:
        raise error.within(source) from None


def cases_of_record(record: Record) -> list[Case]:
    """A case that tries the record's last move or first fault, and one at a legal record's end."""
    first, *rest = cases_ending(record, Random(0))
    if first.verdict.state is not None and len(first.record.moves) < len(record.moves):
        move = record.moves[len(first.record.moves)]
        tried = attempt(first.record, first.verdict.state, move)
        first = replace(first, attempts=() if move in first.legal_moves else (tried,))
    return [first, *rest]


def _values(text: str) -> Iterator[tuple[str, Any]]:
    """Each JSON value in turn, with its place. `game cases --json` has them all in one."""
    decoder, start, line = json.JSONDecoder(), 0, 1
    while (begin := _next_word(text, start)) < len(text):
        line += text.count("\n", start, begin)
        try:
            value, start = decoder.raw_decode(text, begin)
        except (ValueError, RecursionError) as error:
            place = f"line {getattr(error, 'lineno', line)}"
            raise InputError(
                f"not valid JSON: {getattr(error, 'msg', 'it is too large')}", place=place
            ) from None
        if isinstance(value, dict) and isinstance(value.get("cases"), list):
            value = value["cases"]
        if isinstance(value, list):
            yield from ((f"cases[{index}]", each) for index, each in enumerate(value))
        else:
            yield f"line {line}", value
        line += text.count("\n", begin, start)


def _next_word(text: str, start: int) -> int:
    while start < len(text) and text[start].isspace():
        start += 1
    return start


def _case_of(value: Any, place: str) -> Case:
    try:
        check_format(value, CASE_FORMAT, "")
        record = Record.from_json(value.get("record"))
        verdict = check_record(record)
        if verdict.state is None or not verdict.legal:
            return Case(record, verdict)
        illegal = convert(
            value.get("illegal_moves", []), list[dict[str, Any]], place="illegal_moves"
        )
        plain = [
            *convert(value.get("also_legal", []), list[Any]),
            *(each.get("move") for each in illegal),
        ]
        moves = [convert(move, game_named(record.game).move_type, place="a move") for move in plain]
        features = convert(value.get("features", []), tuple[str, ...], place="features")
    except InputError as error:
        raise InputError(error.cause, place=", ".join(filter(None, (place, error.place)))) from None
    attempts = tuple(attempt(record, verdict.state, move) for move in moves)
    return Case(record, verdict, tuple(verdict.state.legal_moves()), attempts, features)
