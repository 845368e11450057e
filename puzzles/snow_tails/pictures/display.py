"""The pictures of a state and of a view of a race."""

from collections.abc import Sequence

from rich.text import Text

from tabletop.puzzles.pictures.svg import Svg
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal, printable
from tabletop.puzzles.snow_tails.components.cards import listed
from tabletop.puzzles.snow_tails.pictures.scene import SLED_LETTERS, race_scene, view_scene
from tabletop.puzzles.snow_tails.pictures.svg import Caption, scene_drawing
from tabletop.puzzles.snow_tails.pictures.terminal import STYLES, scene_picture
from tabletop.puzzles.snow_tails.rules.moves import Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.view import SledView
from tabletop.puzzles.snow_tails.rules.wording import ORDINALS
from tabletop.puzzles.words import counted

TURNS_KEY = "A number marks the end of each turn; a gold ring means that it took a dent."


def state_picture(state: Race, *, terminal: Terminal = ANY_TERMINAL) -> Text:
    lines = [Text(printable(text), STYLES[player]) for text, player in _standings(state)]
    return Text("\n").join([scene_picture(race_scene([state])), *lines])


def state_drawing(states: Sequence[Race]) -> Svg:
    last = states[-1]
    stage = f"round {last.round}"
    if last.outcome:
        stage = f"won by {last.players[last.finishers[0]]}" if last.finishers else "all wrecked"
    key: list[Caption] = [(TURNS_KEY, None)] if len(states) > 1 else []
    title = f"Snow Tails on {last.course.name}: {stage}"
    return scene_drawing(race_scene(states), title, [*_standings(last), *key])


def view_picture(
    view: SledView, moves: Sequence[Move] = (), *, terminal: Terminal = ANY_TERMINAL
) -> Text:
    return Text("\n").join([scene_picture(view_scene(view, moves)), Text(_own_line(view))])


def view_drawing(view: SledView, moves: Sequence[Move] = ()) -> Svg:
    scene = view_scene(view, moves)
    choices = zip(moves, reversed(scene.trails), strict=True)
    captions: list[Caption] = [
        (f"{rank}. {view.describe(move)}", trail.color)
        for rank, (move, trail) in enumerate(choices, 1)
    ]
    title = f"Snow Tails on {view.course.name}"
    return scene_drawing(scene, title, [(_own_line(view), 0), *captions])


def _standings(race: Race) -> list[tuple[str, int]]:
    lines = []
    for player, name in enumerate(race.players):
        view = race.view(player)
        if player in race.finishers:
            rank = f"finished {ORDINALS[race.finishers.index(player)]}"
        else:
            rank = ORDINALS[view.place - 1]
        lines.append((f"{SLED_LETTERS[player]} {name}: {_condition(view, rank)}", player))
    return lines


def _own_line(view: SledView) -> str:
    rivals = " R is a rival." if view.rivals else ""
    return f"@ You: {_condition(view, ORDINALS[view.place - 1])}.{rivals}"


def _condition(view: SledView, rank: str) -> str:
    if view.space is None:
        return "wrecked"
    left, right, brake = view.mat
    where = view.course.spaces[view.space].label
    mat = f"dogs {left} and {right}, brake {brake}"
    return f"{rank}, at {where}; {mat}; {counted(view.dents, 'dent')}; hand {listed(view.hand)}"
