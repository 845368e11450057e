"""The color of the dragon that crosses each connection, and whether it is a knob or a socket."""

from dataclasses import dataclass

import numpy as np

from tabletop.puzzles.snap.components.tiles import BLANK
from tabletop.solver.dragon.photo.geometry import Array, lengths
from tabletop.solver.dragon.photo.seams.edges import Edges

_HUES = {"R": 33, "O": 62, "Y": 90, "G": 140, "C": 200, "B": 275, "P": 320}
"""Hue angles in CIELAB. The box has red, yellow and green; other sets may have the rest."""
_CHANNELS = np.array([0.5, 1, 1])
_DISTINCT = 16
_SAME_INK = 22


@dataclass(frozen=True)
class Labels:
    names: list[str]
    sureness: Array
    """From 0 for a toss-up to 1."""


def read_labels(edges: Edges) -> Labels:
    """An ink is a color that many connections show in their middle and not at their two ends."""
    colors = (edges.near + edges.far) / 2
    along = edges.curves[..., 0]
    points = along.shape[1]
    middle = np.median(colors[:, round(0.4 * points) : round(0.6 * points)], axis=1)
    flanks = np.median([colors[:, : points // 6], colors[:, -points // 6 :]], axis=2)
    contrast = lengths((flanks - middle) * _CHANNELS)
    inks = _inks(middle, contrast.min(0) > _DISTINCT)
    letters, sureness = [BLANK] * len(middle), np.ones(len(middle))
    if inks:
        away = lengths((middle[:, None] - np.array(list(inks.values()))) * _CHANNELS)
        # Glare washes an ink out, so it need only be much nearer than the background beside it.
        odds = np.minimum(_SAME_INK + 0.2 * contrast.min(0) - away.min(1), contrast.max(0) - 9)
        nearest = np.array(list(inks))[away.argmin(1)]
        letters = np.where(odds > 0, nearest, BLANK).tolist()
        sureness = np.clip(np.abs(odds) / 8, 0, 1)
    signs = [("", "+", "-")[sign] for sign in edges.signs]
    return Labels([letter + sign for letter, sign in zip(letters, signs, strict=True)], sureness)


def _inks(middle: Array, stands_out: Array) -> dict[str, Array]:
    """Mean shift over the colors that stand out, the commonest first, each named by its hue."""
    rest = middle[stands_out & (lengths(middle[:, 1:]) > 18)]
    inks: dict[str, Array] = {}
    explained = 0
    while len(rest):
        apart = lengths((rest[:, None] - rest) * _CHANNELS)
        members = apart[(apart < 0.6 * _SAME_INK).sum(1).argmax()] < _SAME_INK
        ink = np.median(rest[members], axis=0)
        hue = np.degrees(np.arctan2(ink[2], ink[1]))
        off = {
            k: abs((hue - h + 180) % 360 - 180) + 12 * (k not in "RYG") for k, h in _HUES.items()
        }
        letter = min(off, key=lambda name: off[name])
        like_it = lengths((middle - ink) * _CHANNELS) < _SAME_INK
        is_enough = members.sum() >= (1 if letter in "RYG" else 4)
        if is_enough and letter not in inks and stands_out[like_it].mean() > 0.6:
            inks[letter] = ink
            explained += int(members.sum())
        rest = rest[~members]
    # An ordinary jigsaw has a few such patches by chance, and no dragons.
    return inks if explained >= max(0.15 * len(middle), 4 * len(inks)) else {}
