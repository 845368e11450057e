"""Moves as a player types them: `5lr`, `4b FRF`, `2r 3/4.2`, `3lr bonus discard 1`."""

import re

from msgspec.structs import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.snow_tails.components.cards import holds, parse_cards
from tabletop.puzzles.snow_tails.rules.moves import Move
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.puzzles.text import as_typed

_FORM = re.compile(
    r"(?P<value>\d) ?(?P<targets>[lrb]{1,3})"
    r"(?: (?P<path>[flr]+)| (?P<space>\d+/\S+))?"
    r"(?P<bonus> bonus| ?\+)?"
    r"(?: (?:discard|d) ?(?P<discard>\d[\d, ]*))?",
    re.IGNORECASE,
)
_HELP = (
    "type a card and where it goes (l, r, b), then a path or the space to end on, "
    "such as '5lr', '4b FRF', '2r 3/4.2' or '3lr bonus discard 1'"
)
_MOST_CHOICES = 8


def move_text(view: SledView, move: Move) -> str:
    cards = zip("lrb", (move.left, move.right, move.brake), strict=True)
    words = [
        f"{move.cards[0]}{''.join(letter for letter, card in cards if card)}",
        move.path,
        "bonus" * move.bonus,
        f"discard {','.join(map(str, move.discard))}" * bool(move.discard),
    ]
    return " ".join(word for word in words if word)


def typed_move(view: SledView, text: str) -> Move:
    """The move that was meant. A path may be left out when all lead to the same."""
    found = _FORM.fullmatch(" ".join(as_typed(text).split()))
    targets = found["targets"].casefold() if found else ""
    if not found or len(set(targets)) < len(targets):
        raise InputError(f"{quoted(text)} is not a move: {_HELP}")
    left, right, brake = (int(found["value"]) if letter in targets else None for letter in "lrb")
    discard = tuple(sorted(parse_cards(found["discard"] or "")))
    move = Move(left, right, brake, (found["path"] or "").upper(), bool(found["bonus"]), discard)
    if move.path or not holds(view.hand, move.cards):
        return move
    return replace(move, path=_path_for(view, move, found["space"]))


def _path_for(view: SledView, move: Move, label: str | None) -> str:
    options = sorted(
        view.options_with(move),
        key=lambda option: (option[0].bonus != move.bonus, option[1].dents, bool(option[1].stop)),
    )
    paths: dict[str, str] = {}
    for option, run in options:
        if option.bonus == options[0][0].bonus:
            paths.setdefault(view.course.spaces[run.end].label, option.path)
    if label is None and len(paths) == 1:
        return next(iter(paths.values()))
    if label in paths:
        return paths[label]
    choices = ", ".join(f"{path} to {end}" for end, path in list(paths.items())[:_MOST_CHOICES])
    problem = "say which way" if label is None else f"those cards cannot end on {quoted(label)}"
    raise InputError(f"{problem}: {choices}")
