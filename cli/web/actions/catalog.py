"""The names that the page offers, which it gets with its HTML."""

from functools import cache

from tabletop.cli.web import limits
from tabletop.cli.web.actions.races import built_in_courses
from tabletop.cli.web.messages import Fields
from tabletop.puzzles import load_material
from tabletop.puzzles.snapshots import Attraction, Board, Ticket
from tabletop.puzzles.snow_tails import TRACK_NOTE, piece_names


@cache
def catalog() -> Fields:
    cards = load_material("snapshots").cards
    return {
        "states": {space["space"]: space["name"] for space in Board().to_json()["spaces"]},
        "attractions": sorted(card.name for card in cards if isinstance(card, Attraction)),
        "tickets": list(dict.fromkeys(card.text for card in cards if isinstance(card, Ticket))),
        "courses": built_in_courses(),
        "pieces": piece_names(),
        "trackNote": TRACK_NOTE,
        "fileBytes": limits.FILE_BYTES,
        "photoBytes": limits.PHOTO_BYTES,
    }
