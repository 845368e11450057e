"""Following a hand or a race at the table. The page keeps the game as the text of its file."""

from typing import Any, Literal

import tabletop.puzzles.snapshots as trip
import tabletop.puzzles.snow_tails as sled
from tabletop.cli.web.actions.files import check_game, format_of, record_in, text_of
from tabletop.cli.web.actions.races import Track
from tabletop.cli.web.job import Job
from tabletop.cli.web.messages import Fields, Message, Upload
from tabletop.puzzles import Choice, FollowedGame, InputError, View, parse_options, parse_position

_Game = Literal["snapshots", "snow-tails"]
_SUGGESTIONS = 3


class New(Message, frozen=True):
    game: _Game
    players: tuple[str, ...]
    seat: int
    options: tuple[str, ...] = ()
    course: dict[str, Any] | None = None
    deck: tuple[str, ...] | None = None


class Open(Message, frozen=True):
    game: _Game
    file: Upload


class Saved(Message, frozen=True):
    text: str

    def game(self) -> FollowedGame:
        return FollowedGame.from_text(self.text)


class Entry(Saved, frozen=True):
    entry: str | dict[str, Any] | None
    """None takes the last entry back."""


def new(request: New) -> Fields:
    material: sled.Course | trip.Deck | None = None
    if request.course is not None:
        material = Track(request.course).built()
    elif request.deck is not None:
        material = trip.parse_deck("\n".join(request.deck))
    options = parse_options(request.game, request.options)
    try:
        game = FollowedGame.new(
            request.game, request.players, seat=request.seat, material=material, options=options
        )
    except InputError as error:
        # The place that it names is in a record that the user does not see.
        raise InputError(error.cause) from None
    return {"text": game.to_text()}


def open_file(request: Open, _job: Job) -> Fields:
    """A followed game, a position, or a record from the seat of the player to move."""
    file = request.file
    if record := record_in(file, request.game):
        state = record.replay()
        if state.to_move is None:
            raise InputError("this game is over, so there is nothing to follow", file.name)
        game = FollowedGame.from_view(state.view(state.to_move))
    elif format_of(file):
        game = FollowedGame.from_text(text_of(file), file.name)
    else:
        game = FollowedGame.from_view(parse_position(file.content, file.name, files={}))
    check_game(game.game, request.game, file)
    return {"text": game.to_text()}


def enter(request: Entry) -> Fields:
    game = request.game()
    return {"text": (game.undo() if request.entry is None else game.enter(request.entry)).to_text()}


def show(request: Saved) -> Fields:
    game = request.game()
    view, question = game.view, game.question
    fields: Fields = {
        "events": game.events,
        "ending": game.ending,
        "entries": len(game.entries),
        "question": None,
        "hand": _hand(view),
        "position": view.to_text() if view else None,
        "svg": _picture(view) if view else _empty_board(game),
    }
    if question:
        choices = [_choice(each) for each in question.choices]
        if question.kind == "slot":
            slots = _course(game).to_json()["slots"]
            choices = [each | {"ends": slots[int(each["entry"]) - 1]} for each in choices]
        asked = {name: getattr(question, name) for name in ("kind", "text", "example", "count")}
        fields["question"] = asked | {"choices": choices}
    return fields


def advise(request: Saved, job: Job) -> Fields:
    from tabletop import solver

    if (view := request.game().view) is None:
        raise InputError("there is no move to advise on yet")
    advice = solver.advise(view, job.settings(), top=_SUGGESTIONS).answer or ()
    suggestions = [
        {
            "entry": each.move.to_json(),
            "text": view.describe(each.move),
            "outlook": each.outlook,
            "why": each.why,
            "safer": each.safer,
        }
        for each in advice
    ]
    return {"suggestions": suggestions, "svg": _picture(view, [each.move for each in advice])}


def _choice(choice: Choice) -> Fields:
    """`uses` are the buttons that pick it out: its cards, and in a race where they go."""
    entry, uses = choice.entry, []
    if isinstance(entry, sled.Move):
        targets = [name for name in ("left", "right", "brake") if getattr(entry, name)]
        uses = [str(entry.cards[0]), *targets]
    elif isinstance(entry, trip.Move):
        uses = [name for name in (entry.ticket, entry.visit) if name]
    entry = entry if isinstance(entry, str) else entry.to_json()
    fields = {"text": choice.text, "entry": entry, "ends": choice.ends, "uses": uses}
    return fields | {"isBlock": choice.answer.startswith("blocked by ")}


def _hand(view: View[Any] | None) -> list[Fields]:
    if isinstance(view, sled.SledView):
        return [{"name": str(value), "text": ""} for value in view.hand]
    if isinstance(view, trip.TripView):
        return [{"name": card.name, "text": card.text} for card in view.hand]
    return []


def _picture(view: View[Any], moves: list[Any] | None = None) -> str:
    if isinstance(view, sled.SledView):
        return view.course.to_svg(view=view, moves=moves or (), data_spaces=True)
    assert isinstance(view, trip.TripView)
    return view.to_svg(moves or (), tagged=True)


def _empty_board(game: FollowedGame) -> str:
    if game.game == "snapshots":
        return trip.Board().to_svg(tagged=True)
    return _course(game).to_svg(data_spaces=True)


def _course(game: FollowedGame) -> sled.Course:
    return sled.parse_course("\n".join(game.to_json()["beginning"]["material"]))
