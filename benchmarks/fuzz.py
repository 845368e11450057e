"""Coverage-guided fuzzing of every reader, seeded with the examples. It needs atheris.

    python -m benchmarks.fuzz READER [SECONDS]

A reader may give a value or a one-line `InputError`. Anything else stops the run, and libFuzzer
saves the input in the current folder.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tabletop"]):
    from tabletop.puzzles import GAME_NAMES, InputError, check_record, parse_position, parse_record
    from tabletop.puzzles.catalog import registered
    from tabletop.puzzles.snap import check_layout, parse_layout, parse_puzzle, read_puzzle
    from tabletop.puzzles.snapshots import parse_deck
    from tabletop.puzzles.snow_tails import parse_course
    from tabletop.puzzles.text import decode_document

    for game in GAME_NAMES:
        registered(game).position_reader()

EXAMPLES = Path(__file__).parent.parent / "examples"
PUZZLE = read_puzzle(EXAMPLES / "dragons.tiles").puzzle
READERS = {
    "tiles": (parse_puzzle, ["*.tiles", "*.txt"]),
    "layout": (lambda text: check_layout(PUZZLE, parse_layout(text, PUZZLE)), ["*.layout"]),
    "deck": (parse_deck, ["*.deck"]),
    "course": (parse_course, ["*.course"]),
    "position": (lambda text: parse_position(text, "", EXAMPLES).legal_moves(), ["*.position"]),
    "record": (lambda text: check_record(parse_record(text)).to_json(), ["*.json"]),
}


def main(reader, seconds="60"):
    read, patterns = READERS[reader]

    def try_one(data):
        try:
            read(decode_document(data).text)
        except InputError as error:
            if "\n" in str(error):
                raise AssertionError("an error of more than one line") from error

    with tempfile.TemporaryDirectory() as corpus:
        for path in (path for pattern in patterns for path in EXAMPLES.glob(pattern)):
            shutil.copy(path, corpus)
        atheris.Setup([sys.argv[0], corpus, f"-max_total_time={seconds}", "-timeout=10"], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
