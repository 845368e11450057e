"""Labels in a player's words."""

from tabletop.puzzles.snap.components.tiles import BLANK, color_of, is_signed

COLOR_NAMES = {
    "R": "red",
    "Y": "yellow",
    "G": "green",
    "B": "blue",
    "O": "orange",
    "P": "purple",
    "C": "cyan",
    "M": "magenta",
    "N": "brown",
    "L": "lime",
    "V": "violet",
    "S": "silver",
}
"""The letters that dragons are painted with. The box has the first three."""

# In another set, any other letter may as well stand for a bird or a cat.
SPOKEN = {BLANK: "blank"} | {letter: COLOR_NAMES[letter] for letter in "RYG"}


def label_words(label: str) -> str:
    """`R` as "red", `.+` as "blank knob", and a label that the box does not have as it is."""
    color = SPOKEN.get(color_of(label))
    if color is None:
        return label
    return color + {"+": " knob", "-": " socket"}[label[-1]] if is_signed(label) else color
