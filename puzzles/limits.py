"""The sizes past which input is refused. Each is far above real use."""

from tabletop.puzzles.errors import InputError

MAX_FILE_BYTES = 4_000_000
MAX_UNPACKED_BYTES = 16_000_000
MAX_SHEETS = 50
MAX_SHEET_CELLS = 1_000_000
MAX_LINES = 50_000
MAX_LINE_LENGTH = 20_000
MAX_JSON_DEPTH = 20
MAX_DIGITS = 18
MAX_NAME_LENGTH = 200
MAX_TILES = 2_500
MAX_BOARD_SIDE = 200
MAX_LABELS = 4_000
MAX_COORDINATE = 10_000
MAX_CARDS = 2_000
MAX_COURSE_PIECES = 500
MAX_MOVES = 20_000


def check_limit(amount: int, limit: int, what: str) -> None:
    """Refuse an amount past its limit; `what` is a plural such as "tiles"."""
    if amount > limit:
        raise InputError(f"{amount:,} {what} is more than the limit of {limit:,}")
