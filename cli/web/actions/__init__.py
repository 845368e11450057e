"""All that the page can ask for, by name. An action takes a typed request and gives JSON fields.

A call is quick, uses only the referees, and runs in the server. A job runs in a worker process:
the solvers, and the readers of uploaded files. No action hands a request's text to a function that
takes a path.
"""

from tabletop.cli.web.actions import dragon, follow, photo, races, tiles, trips
from tabletop.cli.web.messages import Action

CALLS: dict[str, Action] = {
    "tiles.new": tiles.new,
    "tiles.edit": tiles.edit,
    "tiles.show": tiles.show,
    "dragon.step": dragon.step,
    "dragon.judge": dragon.judge,
    "dragon.keep": dragon.keep,
    "dragon.lay": dragon.lay,
    "trip.card": trips.card,
    "trip.show": trips.show,
    "race.course": races.course,
    "race.shuffle": races.shuffle,
    "race.step": races.step,
    "follow.new": follow.new,
    "follow.enter": follow.enter,
    "follow.show": follow.show,
}
JOBS: dict[str, Action] = {
    "tiles.open": tiles.open_file,
    "dragon.open": dragon.open_layout,
    "dragon.solve": dragon.solve,
    "dragon.hint": dragon.hint,
    "dragon.causes": dragon.causes,
    "photo.keep": photo.keep,
    "photo.read": photo.read,
    "trip.open": trips.open_file,
    "trip.solve": trips.solve,
    "race.open": races.open_file,
    "race.plan": races.plan,
    "follow.open": follow.open_file,
    "follow.advise": follow.advise,
}
