"""A solo trip on the map, with its conditions."""

from collections.abc import Collection, Mapping, Sequence

from tabletop.puzzles.snapshots.components.board import SPACES, in_order
from tabletop.puzzles.snapshots.components.cards import Ticket
from tabletop.puzzles.snapshots.pictures.svg import GOLD, GREEN, RED, MapDrawing
from tabletop.puzzles.snapshots.rules.conditions import Conditions, may_end_in


def trip_drawing(
    title: str,
    captions: Sequence[str],
    *,
    start: str,
    sights: Collection[str],
    conditions: Conditions,
    travel: Sequence[tuple[str, str, Ticket | None]] = (),
    stops: Mapping[str, str] | None = None,
    tagged: bool = False,
) -> str:
    """The SVG text. `travel` has each turn's origin, destination and ticket; `stops` has badges."""
    fills = dict.fromkeys(sights, GOLD) | dict.fromkeys(conditions.avoid, RED) | {start: GREEN}
    if phrases := conditions.in_words():
        captions = [*captions, f"Conditions: {'; '.join(phrases.values())}."]
    drawing = MapDrawing(title, fills, captions, tagged=tagged)
    for origin, end, ticket in travel:
        drawing.travel(origin, end, ticket)
    for space, text in (stops or {}).items():
        drawing.stop(space, text, solid=space in sights)
    drawing.explain(GREEN, "start")
    drawing.explain(GOLD, "attraction played" if travel else "attraction")
    for space in in_order(conditions.avoid):
        drawing.cross_out(space)
    for space in SPACES if conditions.end or conditions.returns else ():
        if may_end_in(conditions, start, space):
            drawing.ring(space)
    return drawing.svg.to_text()
