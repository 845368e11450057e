"""The pictures of a state and of a view of SnapShots."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rich.text import Text

from tabletop.puzzles.pictures.svg import Svg
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal, printable
from tabletop.puzzles.snapshots.components.board import NAMES
from tabletop.puzzles.snapshots.components.cards import AirportClosed, Attraction, Ticket, label
from tabletop.puzzles.snapshots.pictures.svg import GOLD, GREEN, MapDrawing
from tabletop.puzzles.snapshots.pictures.terminal import grid_picture
from tabletop.puzzles.snapshots.rules.checks import Traveler
from tabletop.puzzles.snapshots.rules.moves import Move
from tabletop.puzzles.snapshots.rules.state import TripState
from tabletop.puzzles.snapshots.rules.view import TripView, is_stranded
from tabletop.puzzles.words import counted

_COLORS = ("#b91c1c", "#1d4ed8", "#15803d", "#7e22ce", "#c2410c", "#0f766e")


def state_picture(state: TripState, *, terminal: Terminal = ANY_TERMINAL) -> Text:
    seats = _numbers_by_space(traveler.space for traveler in state.travelers)
    lines = []
    for seat, traveler in enumerate(state.travelers):
        lines.append(_standing(state, seat))
        lines.append(f"   played: {', '.join(traveler.played) or 'nothing'}")
        lines.append(f"   holds: {_hand(traveler)}")
    lines.append(f"The deck has {counted(len(state.deck), 'card')}.")
    return _picture({space: f":{numbers}" for space, numbers in seats.items()}, lines)


def state_drawing(states: Sequence[TripState]) -> Svg:
    last = states[-1]
    taken = [(before.mover, after.last_turn) for before, after in pairwise(states)]
    turns = [(seat, turn) for seat, turn in taken if turn is not None]
    visits = (turn for _, turn in turns if turn.attraction and not turn.block)
    fills = {turn.move.destination(turn.origin): GOLD for turn in visits}
    title = last.outcome.reason if last.outcome else f"{last.players[last.mover]} to move"
    standings = [_standing(last, seat) for seat in range(len(last.players))]
    drawing = MapDrawing(title[0].upper() + title[1:], fills, standings)
    for seat, turn in turns:
        if not isinstance(turn.block, AirportClosed):
            end = turn.move.destination(turn.origin)
            drawing.travel(turn.origin, end, turn.ticket, _COLORS[seat])
    spaces = [traveler.space for traveler in last.travelers]
    for space, numbers in _numbers_by_space(spaces).items():
        drawing.stop(space, numbers, solid=True, color=_COLORS[spaces.index(space)])
    drawing.explain(GOLD, "attraction played")
    return drawing.svg


def view_picture(
    view: TripView, moves: Sequence[Move] = (), *, terminal: Terminal = ANY_TERMINAL
) -> Text:
    marks = dict.fromkeys(_goals(view), "")
    ends = _numbers_by_space(move.destination(view.space) for move in moves)
    marks |= {space: f":{numbers}" for space, numbers in ends.items()}
    marks[view.space] = "*" + marks.get(view.space, "")
    lines = [f"{_progress(view)} (*). Your hand:"]
    lines += [f"  [{number}] {label(card)}" for number, card in enumerate(view.hand, 1)]
    lines += [f"{r.name} is in {NAMES[r.space]} with {r.played} played." for r in view.rivals]
    if is_stranded(view.space, view.hand):
        lines.append("You are stranded: no ticket in your hand leaves Hawaii for good.")
    return _picture(marks, lines)


def view_drawing(view: TripView, moves: Sequence[Move] = (), *, tagged: bool = False) -> Svg:
    captions = [f"{number}. {view.describe(move)}" for number, move in enumerate(moves, 1)]
    fills = dict.fromkeys(_goals(view), GOLD) | {view.space: GREEN}
    drawing = MapDrawing(_progress(view), fills, captions, tagged=tagged)
    for move in moves:
        card = view.cards.get(move.ticket)
        ticket = card if isinstance(card, Ticket) else None
        drawing.travel(view.space, move.destination(view.space), ticket)
    ends = [move.destination(view.space) for move in moves]
    for space, numbers in _numbers_by_space(ends).items():
        drawing.stop(space, numbers, solid=space == ends[0])
    drawing.explain(GREEN, "you are here")
    drawing.explain(GOLD, "attraction in hand")
    return drawing.svg


def _numbers_by_space(spaces: Iterable[str]) -> dict[str, str]:
    numbers: dict[str, list[str]] = {}
    for number, space in enumerate(spaces, 1):
        numbers.setdefault(space, []).append(str(number))
    return {space: ",".join(found) for space, found in numbers.items()}


def _goals(view: TripView) -> set[str]:
    return {state for card in view.hand if isinstance(card, Attraction) for state in card.states}


def _progress(view: TripView) -> str:
    played = f"{view.played} of {counted(view.options.need, 'attraction')} played"
    return f"With {played}, you are in {NAMES[view.space]}"


def _standing(state: TripState, seat: int) -> str:
    traveler = state.travelers[seat]
    played = f"{len(traveler.played)} of {state.options.need} played"
    where = f"{traveler.name} in {NAMES[traveler.space]}"
    return f"{seat + 1}. {where}: {played}, {state.scores[seat]} points"


def _hand(traveler: Traveler) -> str:
    return "; ".join(map(label, traveler.hand)) or "nothing"


def _picture(marks: dict[str, str], lines: Sequence[str]) -> Text:
    return grid_picture(marks).append("\n\n" + "\n".join(map(printable, lines)))
