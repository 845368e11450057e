"""Made sets of tiles to photograph. Each tile is a BGRA image, upright, with the truth about it."""

from dataclasses import dataclass

import cv2
import numpy as np

from benchmarks import photo_dominoes
from benchmarks.photo_dominoes import CELL, PAD, smooth_noise


@dataclass(frozen=True)
class Card:
    image: np.ndarray
    """`CELL` pixels a cell, with a clear margin of `PAD`."""
    truth: dict


def dominoes(rng, art="textured", knobs=True):
    pairs, crossing, picture = photo_dominoes.make_set(rng, art)
    cards = []
    for a, b in pairs:
        cover, box = photo_dominoes.outline(picture.shape[:2], a, b, knobs, 0.008)
        truth = photo_dominoes.tile_truth(a, b, crossing, knobs)
        image = np.dstack([picture[box], np.uint8(255 * cover)])
        cards.append(Card(np.rot90(image, truth["rotation"] // 90).copy(), truth))
    return cards


def cut_squares(rng, width, height):
    """Squares cut from one picture of clouds and strokes."""
    size = (width * CELL, height * CELL)
    clouds = sum(smooth_noise(rng, size, n * width) * a for n, a in [(1, 35), (3, 18), (9, 8)])
    picture = np.clip(125 + clouds, 0, 255).astype(np.uint8)
    for _ in range(3 * width * height):
        axes = np.int32(rng.uniform(0.1, 0.7, 2) * CELL).tolist()
        center, turn = np.int32(rng.uniform(0, size)).tolist(), rng.uniform(0, 180)
        cv2.ellipse(picture, center, axes, turn, 0, 200, _color(rng), 5, cv2.LINE_AA)
    cells = [(x, y) for y in range(height) for x in range(width)]
    return [
        square_card(picture[y * CELL :, x * CELL :][:CELL, :CELL], {"x": x, "y": y, "rotation": 0})
        for x, y in cells
    ]


def head_and_tail(rng, side=3, *, pale=False, alike=False, pictures=4):
    """Squares with half a creature at each edge. With `alike`, all creatures share their inks."""
    inks = [_color(rng) for _ in range(3)]
    creatures = [
        _creature(rng, inks if alike else [_color(rng) for _ in range(3)]) for _ in range(pictures)
    ]
    ground = rng.uniform(225, 245) + rng.uniform(-6, 6, 3) if pale else rng.uniform(30, 230, 3)
    mottle = 0 if pale else rng.choice([0, 6, 14])
    cuts = {}
    cards = []
    for y, x in np.ndindex(side, side):
        face = np.clip(ground + mottle * smooth_noise(rng, (CELL, CELL), 7), 0, 255)
        labels = []
        for dx, dy in photo_dominoes.STEPS:
            which, flip = cuts.setdefault((2 * x + dx, 2 * y + dy), rng.integers((pictures, 2)))
            is_head = bool(flip) == (dx + dy > 0)
            labels.append("ABCDEFGH"[which] if is_head else "abcdefgh"[which])
            whole = creatures[which] if is_head else creatures[which][::-1, ::-1]
            half = np.roll(whole, rng.integers(-2, 3), axis=1)[CELL // 2 :]
            face[: CELL // 2] += half[..., 3:] / 255 * (half[..., :3] - face[: CELL // 2])
            face = np.rot90(face).copy()
        cards.append(square_card(np.uint8(face), {"edges": labels}))
    return cards


def square_card(face, truth):
    image = cv2.copyMakeBorder(face, PAD, PAD, PAD, PAD, cv2.BORDER_REPLICATE)
    cover = np.pad(np.full((CELL - 2, CELL - 2), 255, np.uint8), PAD + 1)
    return Card(np.dstack([image, cover]), truth)


def _color(rng):
    return rng.uniform(15, 245, 3).tolist()


def _creature(rng, inks):
    """A beetle or a fish, head down, across the middle of a clear square of two cells' size."""
    size = 2 * CELL
    image = np.zeros((size, size, 4), np.uint8)
    body, marks, limbs = ([*ink, 255] for ink in inks)
    dark, white = (25, 25, 25, 255), (250, 250, 250, 255)

    def at(x, y):
        return round((0.5 + x) * size), round((0.5 + y) * size)

    def oval(x, y, across, down, ink, width=-1):
        axes = (round(across * size), round(down * size))
        cv2.ellipse(image, at(x, y), axes, 0, 0, 360, ink, width, cv2.LINE_AA)

    wide, long, lean = rng.uniform(0.09, 0.19), rng.uniform(0.18, 0.25), rng.uniform(-0.05, 0.05)
    for y in rng.uniform(-0.14, 0.14, rng.integers(0, 4)):
        cv2.line(image, at(-wide - 0.06, y), at(wide + 0.06, y + 0.03), limbs, 9, cv2.LINE_AA)
    fin = rng.uniform(0.04, 0.13)
    tail = np.array([at(lean, -long + 0.08), at(-fin, -long - 0.09), at(fin, -long - 0.09)])
    cv2.fillPoly(image, [tail], limbs, cv2.LINE_AA)
    oval(lean, 0, wide, long, body)
    for x in rng.uniform(-0.6, 0.6, rng.integers(1, 4)) * wide + lean:
        oval(x, rng.uniform(-0.04, 0.04), rng.uniform(0.01, 0.025), 0.6 * long, marks)
    for x, y in rng.uniform(-0.6, 0.6, (rng.integers(0, 8), 2)) * (wide, long):
        oval(x + lean, y, 0.018, 0.018, limbs)
    oval(lean, 0, wide, long, dark, 4)
    head = rng.uniform(0.055, 0.09)
    oval(lean, long, head, head, marks)
    oval(lean, long, head, head, dark, 4)
    for x in (lean - head / 2, lean + head / 2):
        oval(x, long + 0.01, 0.022, 0.022, white)
        oval(x, long + 0.015, 0.01, 0.01, dark)
    return cv2.resize(image, (CELL, CELL), interpolation=cv2.INTER_AREA).astype(np.float32)
