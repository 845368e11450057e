"""Snow Tails: courses, decks and the referee of a race."""

from tabletop.puzzles.snow_tails.components.cards import parse_deck, shuffled_deck
from tabletop.puzzles.snow_tails.components.course import TRACK_NOTE, Course
from tabletop.puzzles.snow_tails.components.course_lines import course_names
from tabletop.puzzles.snow_tails.components.layout import CourseWarning
from tabletop.puzzles.snow_tails.components.pieces import piece_names
from tabletop.puzzles.snow_tails.formats.course_file import load_course, parse_course
from tabletop.puzzles.snow_tails.rules.moves import Move
from tabletop.puzzles.snow_tails.rules.race import Race
from tabletop.puzzles.snow_tails.rules.setup import Options, Setup
from tabletop.puzzles.snow_tails.rules.time_trial import time_trial
from tabletop.puzzles.snow_tails.rules.view import SledView

__all__ = [
    "TRACK_NOTE",
    "Course",
    "CourseWarning",
    "Move",
    "Options",
    "Race",
    "Setup",
    "SledView",
    "course_names",
    "load_course",
    "parse_course",
    "parse_deck",
    "piece_names",
    "shuffled_deck",
    "time_trial",
]
