"""Snow Tails: courses, decks and the referee of a race."""

from tabletop.puzzles.snow_tails.cards import shuffled_deck
from tabletop.puzzles.snow_tails.course import Course
from tabletop.puzzles.snow_tails.course_file import course_names, load_course, parse_course
from tabletop.puzzles.snow_tails.moves import Move
from tabletop.puzzles.snow_tails.race import Race
from tabletop.puzzles.snow_tails.rules import Options, Setup
from tabletop.puzzles.snow_tails.time_trial import time_trial
from tabletop.puzzles.snow_tails.view import SledView

__all__ = [
    "Course",
    "Move",
    "Options",
    "Race",
    "Setup",
    "SledView",
    "course_names",
    "load_course",
    "parse_course",
    "shuffled_deck",
    "time_trial",
]
