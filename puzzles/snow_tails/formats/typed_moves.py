"""Moves as a player types them, such as `5lr` or `2r 3/4.2`, or as we print them in words."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.questions import Choice, Question, which
from tabletop.puzzles.snow_tails.components.cards import holds, listed, parse_cards
from tabletop.puzzles.snow_tails.rules.driving import Run
from tabletop.puzzles.snow_tails.rules.moves import Move
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.puzzles.snow_tails.rules.wording import move_in_words
from tabletop.puzzles.text import as_typed

_FORM = re.compile(
    r"(?P<value>\d) ?(?P<targets>[lrb]{1,3})"
    r"(?: (?P<path>[flr]+))?"
    r"(?P<early_bonus> bonus| ?\+)?"
    r"(?: (?:to )?(?P<space>\d+/[^\s+]+))?"
    r"(?P<bonus> bonus| ?\+)?"
    r"(?: (?:discards?|d) ?(?P<discard>\d[\d, ]*))?",
    re.IGNORECASE,
)
_CARDS_IN_WORDS = re.compile(
    r"(?:\d+\. )?(?:.*\bplays? )?(\d)((?:,? (?:on|the|and|both|left|right|dogs?|brake)\b)+)(.*)",
    re.IGNORECASE,
)
_CONSEQUENCE = re.compile(
    r"; (?:fells|hits|runs|is|takes) [^;]*|speed \d+,|stands at \S+?(?=;|$)|and the(?= bonus)"
)
_TARGETS = {"l": ("left", "both", "dogs"), "r": ("right", "both", "dogs"), "b": ("brake",)}
_HELP = (
    "type a card and where it goes (l, r, b), then a path or the space to end on, "
    "such as '5lr', '4b FRF', '2r 3/4.2' or '3lr bonus discard 1'"
)
_MOST_CHOICES = 8
_LONGEST_MOVE = 500


class Typed(NamedTuple):
    """A move with whatever was typed of it, and the space to end on if that was typed."""

    move: Move
    label: str | None


def move_text(view: SledView, move: Move) -> str:
    cards = zip("lrb", (move.left, move.right, move.brake), strict=True)
    words = [
        f"{move.cards[0]}{''.join(letter for letter, card in cards if card)}",
        move.path,
        "bonus" * move.bonus,
        f"discard {','.join(map(str, move.discard))}" * bool(move.discard),
    ]
    return " ".join(word for word in words if word)


def move_end(view: SledView, move: Move) -> str:
    return view.course.spaces[view.check(move).end].label


def typed_move(view: SledView, text: str) -> Move:
    """The move that was meant. A path or a discard may be left out when there is no choice."""
    move, label = typed = parse_typed(text)
    if not holds(view.hand, move.cards):
        return move
    ways = _ways(view, typed)
    if not move.path:
        if len({run.end for _, run in ways}) != 1:
            raise _no_single_way(view, typed)
        way = ways[0][0]
        move = replace(move, path=way.path, bonus=move.bonus or way.bonus)
    elif label and ways and view.course.spaces[ways[0][1].end].label != label:
        raise _no_single_way(view, typed)
    discards = _discards(view, move)
    return discards[0] if len(discards) == 1 else move


def question_about(view: SledView, text: str) -> Question | None:
    """Which way the sled went, and then which cards it discards."""
    typed = parse_typed(text)
    if not holds(view.hand, typed.move.cards):
        return None
    ways = _ways(view, typed)
    if len(ways) > 1:
        return which("Which way?", [_way_choice(view, typed.move, *way) for way in ways])
    discards = _discards(view, typed_move(view, text))
    if len(discards) < 2:
        return None
    choices = [
        Choice(",".join(map(str, move.discard)), f"discard {listed(move.discard)}", move)
        for move in discards
    ]
    return which(f"Which card{'s' * (len(discards[0].discard) > 1)} to discard?", choices)


def parse_typed(text: str) -> Typed:
    tidy = " ".join(as_typed(text).split())
    found = _FORM.fullmatch(_in_short(tidy)) if len(tidy) <= _LONGEST_MOVE else None
    targets = found["targets"].casefold() if found else ""
    if not found or len(set(targets)) < len(targets):
        raise InputError(f"{quoted(text)} is not a move: {_HELP}")
    left, right, brake = (int(found["value"]) if letter in targets else None for letter in "lrb")
    discard = tuple(sorted(parse_cards(found["discard"] or "")))
    bonus = bool(found["bonus"] or found["early_bonus"])
    move = Move(left, right, brake, (found["path"] or "").upper(), bonus, discard)
    return Typed(move, found["space"])


def _in_short(text: str) -> str:
    """A move in words as its short form. What is said to come of it is left out."""
    found = _CARDS_IN_WORDS.fullmatch(text.removesuffix("."))
    if found is None:
        return text
    words = re.findall(r"\w+", found[2].casefold())
    targets = "".join(letter for letter, names in _TARGETS.items() if set(names) & set(words))
    rest = re.sub("[:;]", " ", _CONSEQUENCE.sub("", found[3]))
    return " ".join([found[1] + targets, *rest.split()])


def _ways(view: SledView, typed: Typed) -> list[tuple[Move, Run]]:
    """One move for each different thing that the typed words could do, the gentlest first."""
    move, label = typed
    options = sorted(view.options_with(move), key=lambda pair: (pair[1].dents, bool(pair[1].stop)))
    if move.path:
        options = [(way, run) for way, run in options if move.path.startswith(way.path)]
    elif label:
        options = [pair for pair in options if view.course.spaces[pair[1].end].label == label]
    alike = [(way, run) for way, run in options if way.bonus == move.bonus]
    different: dict[object, tuple[Move, Run]] = {}
    for way, run in alike or options:
        outcome = run.end, run.dents, run.stop, frozenset(run.felled)
        different.setdefault(outcome, (replace(way, discard=()), run))
    return list(different.values())


def _discards(view: SledView, move: Move) -> list[Move]:
    """The move with each discard that it could make, when it needs one and names none."""
    return [
        option
        for option, _ in view.options_with(move)
        if option.discard and not move.discard
        if option.bonus == move.bonus and move.path.startswith(option.path)
    ]


def _way_choice(view: SledView, typed: Move, way: Move, run: Run) -> Choice:
    words = move_in_words(view.course, way, run).partition(": ")[2]
    entry = move_text(view, replace(way, bonus=typed.bonus or way.bonus, discard=typed.discard))
    return Choice(way.path, words, entry, view.course.spaces[run.end].label)


def _no_single_way(view: SledView, typed: Typed) -> InputError:
    ways = _ways(view, Typed(replace(typed.move, path=""), None))[:_MOST_CHOICES]
    choices = ", ".join(f"{way.path} to {view.course.spaces[run.end].label}" for way, run in ways)
    if typed.label is None:
        return InputError(f"say which way: {choices}")
    how = f"the path {typed.move.path} does not" if typed.move.path else "those cards cannot"
    return InputError(f"{how} end on {quoted(typed.label)}: {choices}")
