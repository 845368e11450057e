"""Moves as a player types them: in short, such as `3 TX 1`, or in words as we print them."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tabletop.puzzles.errors import InputError, quoted
from tabletop.puzzles.questions import Choice, Question, which
from tabletop.puzzles.snapshots.components.board import NAMES, find_space, parse_space
from tabletop.puzzles.snapshots.components.cards import Attraction, Ticket, label
from tabletop.puzzles.snapshots.formats.unseen import named_in_part
from tabletop.puzzles.snapshots.rules.moves import Move, ends_at
from tabletop.puzzles.snapshots.rules.view import TripView
from tabletop.puzzles.text import as_typed

_SHORT = re.compile(
    r"(?:(\d{1,4})\W*(?:to )?|drive (?:to )?)?(\D+?)(?:\W+visit(?=\W*\d))?\W*(\d{1,4})?"
)
_HOW_TO_TYPE = "type a move as NV, or with cards by number: NV 1, stay 1, 3 TX or 3 TX 1"
_VEHICLES = {
    **dict.fromkeys(("drive", "drives", "drove", "car"), "car"),
    **dict.fromkeys(("stay", "stays", "stayed"), "stay"),
    **dict.fromkeys(("fly", "flies", "flew", "plane"), "plane"),
    **dict.fromkeys(("sail", "sails", "sailed", "boat"), "boat"),
    **dict.fromkeys(("take the train", "takes the train", "took the train", "train"), "train"),
    **dict.fromkeys(("go", "goes", "went"), ""),
}
_VERBS = "|".join(_VEHICLES)
_LEAD_IN = re.compile(rf"^(?:\d+\. )?(?:[^:]*: )?(?=(?:{_VERBS}) (?:to|in) )", re.IGNORECASE)
_RETURN = re.compile(r",? (?:and )?returns? to [\w -]+$", re.IGNORECASE)
_VISIT = re.compile(r"(?:^|,? )(?:and )?(?:visit(?:s|ed)?|play(?:s|ed)?)(?: |$)", re.IGNORECASE)
_TICKET = re.compile(r"(.*?) (?:\((.*)\)|(?:by|with|using) (.*))", re.IGNORECASE)
_GOING = re.compile(rf"(?:({_VERBS})\b ?)?(?:(?:to|in) )?(.*)", re.IGNORECASE)
_LONGEST_MOVE = 1000


class Said(NamedTuple):
    """What some words say of a move. An empty part was left open."""

    vehicle: str
    """One of car, stay, train, plane and boat."""
    space: str
    ticket: str
    visit: str | None
    """None when no attraction was mentioned."""


def move_text(view: TripView, move: Move) -> str:
    numbers = {card.name: str(number) for number, card in enumerate(view.hand, 1)}
    words = (numbers.get(move.ticket), move.destination("stay"), numbers.get(move.visit))
    return " ".join(word for word in words if word)


def move_end(view: TripView, move: Move) -> str:
    return ends_at(move, view.space, view.cards)


def typed_move(view: TripView, text: str) -> Move:
    """Perhaps a ticket's number in the hand, a state or `stay`, then perhaps an attraction's."""
    moves, _ = _meanings(view, text)
    if len(moves) > 1:
        choices = " or ".join(move_text(view, move) for move in moves)
        raise InputError(f"that could be {choices}; type one of those")
    return moves[0]


def question_about(view: TripView, text: str) -> Question | None:
    """Which ticket takes the player there, and then whether to play an attraction on arrival."""
    moves, said = _meanings(view, text)
    legal = view.legal_moves()
    by_other_means = not said.vehicle and bool(moves[0].drive) and moves[0] not in legal
    if by_other_means:
        goal = moves[0].drive, moves[0].visit
        moves = _different(view, [m for m in legal if m.to and (m.to, m.visit) == goal])
    if len({move.ticket for move in moves}) > 1 or (by_other_means and moves):
        tickets = [_ticket_choice(view, move) for move in moves]
        return which(f"Which ticket to {NAMES[moves[0].destination(view.space)]}?", tickets)
    if not moves or (len(moves) == 1 and moves[0].visit):
        return None
    plain = replace(moves[0], visit="")
    visits = [move for move in legal if move.visit and replace(move, visit="") == plain]
    if not visits:
        return None
    choices = [
        Choice("yes" if len(visits) == 1 else _number(view, m.visit), view.describe(m), m)
        for m in visits
    ]
    choices += [Choice("no", view.describe(plain), plain)] if plain in legal else []
    return which(f"Play {' or '.join(move.visit for move in visits)} there?", choices)


def parse_words(text: str) -> Said:
    """Such as "fly to Texas (plane #2), visit The Alamo and return to Ohio", or a part of that."""
    going, *visit = _VISIT.split(_RETURN.sub("", _tidy(text)), maxsplit=1)
    ticket = ""
    if found := _TICKET.fullmatch(going):
        going, ticket = found[1], found[2] or found[3] or ""
    verb = _GOING.fullmatch(going)
    assert verb is not None
    vehicle = _VEHICLES.get((verb[1] or "").casefold(), "")
    if not vehicle and ticket.casefold() in _VEHICLES:
        vehicle, ticket = _VEHICLES[ticket.casefold()], ""
    space = parse_space(verb[2]) if verb[2] else ""
    if not (space or visit or vehicle == "stay"):
        raise InputError("the move names no state")
    return Said(vehicle, space, ticket, visit[0] if visit else None)


def _tidy(text: str) -> str:
    return _LEAD_IN.sub("", " ".join(as_typed(text[:_LONGEST_MOVE]).split()))


def _meanings(view: TripView, text: str) -> tuple[list[Move], Said]:
    """The moves that the text could mean, legal or not. There is at least one."""
    tidy = _tidy(text).casefold()
    for move in view.legal_moves():
        if _tidy(view.describe(move)).casefold() in (tidy, tidy.removesuffix(".")):
            return [move], Said("car", "", move.ticket, move.visit)
    short = _SHORT.fullmatch(tidy[:100])
    if short and (find_space(short[2]) or (short[2] == "stay" and not short[1])):
        ticket, visit = _card_name(view, short[1]), _card_name(view, short[3])
        said = Said("car" * tidy.startswith("drive"), "", ticket, visit)
        return [_move(find_space(short[2]), ticket, visit)], said
    try:
        said = parse_words(text.removesuffix("."))
    except InputError as error:
        raise InputError(f"{error.cause} ({_HOW_TO_TYPE})") from None
    return _different(view, _moves_said(view, said)), said


def _moves_said(view: TripView, said: Said) -> list[Move]:
    attractions = [card for card in view.hand if isinstance(card, Attraction)]
    if said.visit:
        names = _cards_named(view, said.visit)
        attractions = [card for card in attractions if card.name in names]
    space = said.space or view.space
    if not said.space and said.vehicle != "stay" and said.visit and attractions:
        states = attractions[0].states
        near = [move.drive for move in view.legal_moves() if move.drive in states]
        if space not in states and len(near or states) > 1:
            raise InputError(f"say in which state: {', '.join(sorted(near or states))}")
        space = space if space in states else min(near or states)
    visits = [""]
    if said.visit is not None:
        visits = [card.name for card in attractions if space in card.states]
        if not visits and not said.visit:
            raise InputError(f"no attraction in the hand is in {NAMES[space]}")
        visits = visits or _cards_named(view, said.visit)[:1]
    if said.vehicle == "stay" and space != view.space:
        raise InputError(f"a player stays where they are, in {NAMES[view.space]}")
    stays = space == view.space and said.vehicle in ("", "stay") and not said.ticket
    tickets = _tickets_said(view, said, space)
    return [_move(None if stays else space, name, visit) for name in tickets for visit in visits]


def _tickets_said(view: TripView, said: Said, space: str) -> list[str]:
    """Those that fit the words and go there; if none goes there, one for the referee to refuse."""
    if said.ticket:
        names = _cards_named(view, said.ticket)
    elif said.vehicle in ("", "car", "stay"):
        return [""]
    else:
        names = [c.name for c in view.hand if isinstance(c, Ticket) and c.vehicle == said.vehicle]
        if not names:
            raise InputError(f"the hand has no {said.vehicle} ticket")
    going = {move.ticket for move in view.legal_moves() if move.to == space}
    return [name for name in names if name in going] or names[:1]


def _move(space: str | None, ticket: str, visit: str) -> Move:
    if space is None:
        return Move(stay=True, visit=visit)
    return Move(ticket=ticket, to=space, visit=visit) if ticket else Move(drive=space, visit=visit)


def _different(view: TripView, moves: list[Move]) -> list[Move]:
    """One of the moves that differ only in which copy of a ticket they use."""
    kinds: dict[tuple[str, str], Move] = {}
    for move in moves:
        kinds.setdefault((move.ticket and view.cards[move.ticket].text, move.visit), move)
    return list(kinds.values())


def _ticket_choice(view: TripView, move: Move) -> Choice:
    text = label(view.cards[move.ticket])
    return Choice(_number(view, move.ticket), text, move_text(view, move))


def _number(view: TripView, name: str) -> str:
    return str(list(view.cards).index(name) + 1)


def _cards_named(view: TripView, text: str) -> list[str]:
    if text.isdecimal() and len(text) <= 4:
        return [_card_name(view, text)]
    if names := [card.name for card in named_in_part(text, view.hand)]:
        return names
    raise InputError(f"the hand does not hold {quoted(text)}")


def _card_name(view: TripView, number: str | None) -> str:
    if number is None:
        return ""
    if not 1 <= int(number) <= len(view.hand):
        raise InputError(f"there is no card {number} in a hand of {len(view.hand)}")
    return view.hand[int(number) - 1].name
