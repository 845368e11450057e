"""The JSON Schema of records, made from the types that read them."""

import json
from typing import Any

import msgspec

from tabletop.puzzles.catalog import GAME_NAMES, game_named
from tabletop.puzzles.game import Game
from tabletop.puzzles.limits import MAX_MOVES, MAX_NAME_LENGTH
from tabletop.puzzles.records import RECORD_FORMAT
from tabletop.puzzles.typed_json import to_plain

_PARTS = ("setup", "options", "move")
# msgspec names a definition after its module, and other schemas may refer to the published name.
_PUBLISHED_NAMES = {".rules.moves.": ".moves.", ".rules.setup.": ".rules."}


def record_schema() -> dict[str, Any]:
    """The shape of a record of any game. Only the referee can say whether it is legal."""
    games = [game_named(name) for name in GAME_NAMES]
    kinds = [kind for g in games for kind in (g.setup_type, g.options_type, g.move_type)]
    text = json.dumps(to_plain(msgspec.json.schema_components(kinds)))
    for actual, published in _PUBLISHED_NAMES.items():
        text = text.replace(actual, published)
    references, definitions = json.loads(text)
    parts = iter(references)
    name = {"type": "string", "minLength": 1, "maxLength": MAX_NAME_LENGTH}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": RECORD_FORMAT,
        "type": "object",
        "properties": {
            "format": {"const": RECORD_FORMAT},
            "game": {"enum": list(GAME_NAMES)},
            "players": {"type": "array", "items": name, "uniqueItems": True},
            "options": {"type": "object"},
            "setup": {"type": "object"},
            "moves": {"type": "array", "maxItems": MAX_MOVES},
        },
        "required": ["format", "game", "players", "setup", "moves"],
        "additionalProperties": False,
        "allOf": [_for_game(game, {part: next(parts) for part in _PARTS}) for game in games],
        "$defs": definitions,
    }


def _for_game(game: Game[Any], parts: dict[str, Any]) -> dict[str, Any]:
    counts = game.player_counts
    fields = {
        "players": {"minItems": counts[0], "maxItems": counts[-1]},
        "options": parts["options"],
        "setup": parts["setup"],
        "moves": {"items": parts["move"]},
    }
    return {"if": {"properties": {"game": {"const": game.name}}}, "then": {"properties": fields}}


if __name__ == "__main__":
    print(json.dumps(record_schema(), indent=1))
