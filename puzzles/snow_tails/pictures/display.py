"""The pictures of a course, a plan, a state and a view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rich.text import Text

from tabletop.puzzles.pictures.svg import Svg
from tabletop.puzzles.pictures.text import ANY_TERMINAL, Terminal, printable
from tabletop.puzzles.snow_tails.components.cards import listed
from tabletop.puzzles.snow_tails.components.course import TRACK_NOTE, Course
from tabletop.puzzles.snow_tails.pictures.scene import (
    RIVAL_COLOR,
    course_scene,
    race_scene,
    rival_letters,
    view_scene,
)
from tabletop.puzzles.snow_tails.pictures.svg import Caption, scene_drawing
from tabletop.puzzles.snow_tails.pictures.terminal import STYLES, scene_picture
from tabletop.puzzles.snow_tails.rules.moves import Mat, Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.view import LETTERS, SledView
from tabletop.puzzles.snow_tails.rules.wording import ORDINALS
from tabletop.puzzles.words import counted

TURNS_KEY = "A number marks the end of each turn; a gold ring means that it took a dent."


def course_picture(
    course: Course, labels: bool, links: bool, *, terminal: Terminal = ANY_TERMINAL
) -> Text:
    return scene_picture(course_scene(course, labels=labels or links, links=links), terminal)


def course_drawing(course: Course, labels: bool, links: bool, data_spaces: bool) -> Svg:
    scene = course_scene(course, labels=labels or links, links=links)
    captions: list[Caption] = [(str(line), None) for line in (TRACK_NOTE, *course.warnings)]
    return scene_drawing(scene, f"Snow Tails: {course.name}", captions, data_spaces=data_spaces)


def plan_picture(states: Sequence[Race], *, terminal: Terminal = ANY_TERMINAL) -> Text:
    return scene_picture(race_scene(states), terminal)


def plan_drawing(
    states: Sequence[Race], title: str, turns: int | None, *, data_spaces: bool
) -> Svg:
    """The first `turns` of a plan, on the page that the whole plan takes."""
    scene = race_scene(states)
    if turns is not None:
        scene = replace(race_scene(states[: turns + 1]), least_finish_rows=scene.finish_rows)
    return scene_drawing(scene, title, [(TURNS_KEY, None)], data_spaces=data_spaces)


def state_picture(state: Race, *, terminal: Terminal = ANY_TERMINAL) -> Text:
    lines = [Text(printable(text), STYLES[player]) for text, player in _standings(state)]
    return Text("\n").join([scene_picture(race_scene([state]), terminal), *lines])


def state_drawing(states: Sequence[Race]) -> Svg:
    last = states[-1]
    stage = f"round {last.round}"
    if last.outcome:
        stage = f"won by {last.players[last.finishers[0]]}" if last.finishers else "all wrecked"
    key: list[Caption] = [(TURNS_KEY, None)] if len(states) > 1 else []
    title = f"Snow Tails on {last.course.name}: {stage}"
    return scene_drawing(race_scene(states), title, [*_standings(last), *key])


def view_picture(
    view: SledView,
    moves: Sequence[Move] = (),
    labels: bool = False,
    links: bool = False,
    *,
    terminal: Terminal = ANY_TERMINAL,
) -> Text:
    scene = replace(view_scene(view, moves), labels=labels or links, links=links)
    lines = (Text(printable(line)) for line in (_own_line(view), *_rival_lines(view)))
    return Text("\n").join([scene_picture(scene, terminal), *lines])


def view_drawing(
    view: SledView,
    moves: Sequence[Move] = (),
    labels: bool = False,
    links: bool = False,
    data_spaces: bool = False,
) -> Svg:
    # Whoever takes clicks on the spaces needs those that the rivals can reach too.
    scene = view_scene(view, moves, every_sled=data_spaces)
    scene = replace(scene, labels=labels or links, links=links)
    captions: list[Caption] = [(_own_line(view), 0)]
    captions += [(line, RIVAL_COLOR) for line in _rival_lines(view)]
    captions += [
        (f"{rank}. {view.describe(move)}", trail.color)
        for rank, (move, trail) in enumerate(zip(moves, reversed(scene.trails), strict=True), 1)
    ]
    title = f"Snow Tails on {view.course.name}"
    return scene_drawing(scene, title, captions, data_spaces=data_spaces)


def _standings(race: Race) -> list[tuple[str, int]]:
    lines = []
    for player, name in enumerate(race.players):
        view = race.view(player)
        if player in race.finishers:
            rank = f"finished {ORDINALS[race.finishers.index(player)]}"
        else:
            rank = ORDINALS[view.place - 1]
        lines.append((f"{LETTERS[player]} {name}: {_condition(view, rank)}", player))
    return lines


def _own_line(view: SledView) -> str:
    return f"@ You: {_condition(view, ORDINALS[view.place - 1])}."


def _rival_lines(view: SledView) -> Iterator[str]:
    known = {rival.space: rival for rival in view.others}
    for letter, space in rival_letters(view).items():
        name, facts = "Rival", [f"at {view.course.spaces[space].label}"]
        if rival := known.get(space):
            name = name if rival.name == letter else rival.name
            facts += [_mat_in_words(rival.mat)] if rival.mat else []
            facts += [counted(rival.dents, "dent")] if rival.dents else []
        yield f"{letter} {name}: {'; '.join(facts)}."


def _mat_in_words(mat: Mat) -> str:
    return f"dogs {mat.left} and {mat.right}, brake {mat.brake}"


def _condition(view: SledView, rank: str) -> str:
    if view.space is None:
        return "wrecked"
    where = view.course.spaces[view.space].label
    mat = _mat_in_words(view.mat)
    return f"{rank}, at {where}; {mat}; {counted(view.dents, 'dent')}; hand {listed(view.hand)}"
