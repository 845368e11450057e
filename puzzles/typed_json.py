"""JSON into typed values, with errors that name the place."""

import json
import re
from dataclasses import replace
from typing import Any, TypeVar

import msgspec

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.limits import MAX_DIGITS, MAX_JSON_DEPTH
from tabletop.puzzles.text import Document

T = TypeVar("T")

_FAULT = re.compile(r"(.*?)(?: - at `\$\.?([^`]*)`)?", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")
_FENCED = re.compile(r"^```\w*+\s++([\[{][^`]*+)```", re.MULTILINE)
_SETTING_OR_DATA = re.compile(r"^[\w-]++ ?[:=] *+\S|\d[ ,;]++\d", re.MULTILINE)
_LONGEST_CAUSE = 200


def parse_json(document: Document) -> Any:
    """The plain value of a JSON file. A field given twice is refused, not overwritten."""
    try:
        value = json.loads(
            document.text.strip("\ufeff\x1a"),
            object_pairs_hook=_without_repeats,
            parse_int=_short_integer,
            parse_float=_whole_if_it_can_be,
            parse_constant=_refuse_constant,
        )
        _check_contents(value)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"not valid JSON: {error.msg.lower()}", document.source, place) from None
    except RecursionError:
        raise _too_deep().within(document.source) from None
    except InputError as error:
        raise error.within(document.source) from None
    return value


def with_prose_as_comments(document: Document) -> Document:
    """A page with one fenced block of JSON, in which `#` now starts every other line."""
    if document.text.count("```") != 2 or not (found := _FENCED.search(document.text)):
        return document
    before, after = document.text[: found.start(1)], document.text[found.end(1) :]
    if _SETTING_OR_DATA.search(before + after):
        return document
    before, after = (re.sub(r"(?m)^(?=.)", "# ", text) for text in (before, after))
    return replace(document, text=before + found[1] + after)


def convert(value: object, kind: type[T], source: str = "", place: str = "") -> T:
    """A plain value as `kind`. `place` is the value's own path in its file."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        fault = _FAULT.fullmatch(str(error))
        assert fault is not None
        cause = " ".join(fault[1].split())[:_LONGEST_CAUSE]
        path = ".".join(part for part in (place, fault[2]) if part).replace(".[", "[")
        raise InputError(cause[:1].lower() + cause[1:], source, path) from None


def to_plain(value: object) -> Any:
    """A typed value as the dicts and lists that reading its JSON would give."""
    return msgspec.json.decode(msgspec.json.encode(value))


def check_format(value: object, expected: str, source: str = "") -> None:
    """Refuse JSON whose `format` is not `expected`, such as "tabletop.record/1"."""
    found = value.get("format") if isinstance(value, dict) else None
    if found == expected:
        return
    if not isinstance(found, str):
        raise InputError(f'expected a JSON object with "format": "{expected}"', source)
    same_kind = found.partition("/")[0] == expected.partition("/")[0]
    advice = "; a newer tabletop may read it" if same_kind else ""
    raise InputError(f"this is {quoted(found)}, not {quoted(expected)}{advice}", source, "format")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise InputError(f"the field {quoted(key)} is given twice in one object")
        fields[key] = value
    return fields


def _short_integer(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise InputError(f"a number has more than the limit of {MAX_DIGITS} digits")
    return int(digits)


def _whole_if_it_can_be(digits: str) -> int | float:
    """JSON Schema counts `3.0` as an integer, and some languages write every number so."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _refuse_constant(name: str) -> None:
    raise InputError(f"{name} is not valid JSON")


def _too_deep() -> InputError:
    return InputError(f"nested deeper than the limit of {MAX_JSON_DEPTH} levels")


def _check_contents(value: object) -> None:
    level = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        inner: list[object] = []
        for item in level:
            if isinstance(item, list):
                inner += item
            elif isinstance(item, dict):
                inner += [*item, *item.values()]
            elif isinstance(item, str) and _SURROGATE.search(item):
                raise InputError(f"{quoted(item)} holds half of a character")
        level = inner
    if level:
        raise _too_deep()
