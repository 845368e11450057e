"""Telling a saved game from the other files that a screen opens."""

import re
from contextlib import suppress

from tabletop.cli.web.messages import Upload
from tabletop.puzzles import InputError, Record, parse_record
from tabletop.puzzles.front_end import decode_document

_FORMAT = re.compile(r'"format"\s*:\s*"tabletop\.(\w+)')


def text_of(file: Upload) -> str:
    return decode_document(file.content, file.name).text


def format_of(file: Upload) -> str:
    """What a JSON file of ours says that it is, such as `record`; for any other file, nothing."""
    with suppress(InputError):
        if found := _FORMAT.search(text_of(file)):
            return found[1]
    return ""


def record_in(file: Upload, game: str) -> Record | None:
    if format_of(file) != "record":
        return None
    record = parse_record(text_of(file), file.name)
    check_game(record.game, game, file)
    return record


def check_game(found: str, wanted: str, file: Upload) -> None:
    if found != wanted:
        raise InputError(f"this is a game of {found}, and this screen is for {wanted}", file.name)
