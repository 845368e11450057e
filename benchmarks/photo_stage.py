"""Photographing made tiles: tables and cloths, clutter, card thickness, a tilted camera, a lens."""

from dataclasses import dataclass

import cv2
import numpy as np

from benchmarks.photo_dominoes import CELL, PAD, smooth_noise

TABLES = ("plain", "wood", "granite", "checked", "striped", "planks")


@dataclass(frozen=True)
class Stage:
    """Lengths are in cells."""

    table: str = "wood"
    """One of `TABLES`, or "pale"."""
    gap: float = 0.15
    """Between tiles that lie in rows."""
    scattered: bool = False
    """Each tile at any angle, with room for it."""
    border: float = 0.5
    clutter: int = 0
    thickness: float = 0.015
    turn: float = 8
    """The camera's greatest turn, in degrees."""
    keystone: float = 0.08
    lens: float = 0.0
    """Barrel distortion at the corners, as a share of the way there."""
    glare: float = 0.15
    pixels: int = 1600
    """On the photo's longer side."""


def photograph(rng, cards, stage, moved=None):
    """A JPEG file's bytes, and each card's truth with its `center` and `angle` there.

    `moved` maps the index of a place to how far, in cells, the card there is pushed.
    """
    cards = [cards[index] for index in rng.permutation(len(cards))]
    extent = np.array(cards[0].image.shape[1::-1]) - 2 * PAD
    pitch = (
        np.full(2, np.hypot(*extent) + 0.4 * CELL) if stage.scattered else extent + stage.gap * CELL
    )
    across = int(np.ceil((len(cards) * pitch[1] / pitch[0]) ** 0.5 - 1e-9))
    field = pitch * (across, -(-len(cards) // across))
    seen = field + 2 * stage.border * CELL
    spare = 0.25 * seen.max()
    scene = _table(rng, stage.table, tuple(np.int32(seen + 2 * spare).tolist()))
    origin = spare + stage.border * CELL
    _clutter(rng, scene, stage, origin, field)
    light = rng.uniform(-1, 1, 2)
    axes = []
    for place, card in enumerate(cards):
        loose = 0.1 if stage.scattered else min(stage.gap, 0.3) / 5
        spot = origin + (np.array([place % across, place // across]) + 0.5) * pitch
        spot += (rng.uniform(-loose, loose, 2) + (moved or {}).get(place, 0)) * CELL
        angle = rng.choice([0, 180] if extent[0] != extent[1] else [0, 90, 180, 270])
        angle += rng.uniform(0, 360) if stage.scattered else rng.uniform(-50, 50) * loose
        _lay(scene, card.image, spot, angle, light, stage.thickness * CELL)
        axes.append(
            [spot, spot + 5 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])]
        )
    photo, axes = _camera(rng, scene, stage, spare + seen / 2, seen, np.array(axes))
    truth = [
        card.truth | {"center": at, "angle": np.degrees(np.arctan2(*(ahead - at)[::-1])) % 360}
        for card, (at, ahead) in zip(cards, axes, strict=True)
    ]
    return cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes(), truth


def _table(rng, kind, size):
    small = (size[0] // 3, size[1] // 3)
    y, x = np.mgrid[: small[1], : small[0]] * 3 / CELL
    turn = rng.choice([0, rng.uniform(0, np.pi)])
    u, v = x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)
    grain = cv2.resize(rng.standard_normal((small[1] // 2, 12)), small)[..., None]
    color, period = rng.uniform(30, 220, 3), rng.uniform(0.2, 0.6)
    if kind in ("wood", "planks"):
        table = np.array([70, 120, 175]) * rng.uniform(0.5, 1.25) * (1 + 0.09 * grain)
        if kind == "planks":
            table *= np.where(y % (3 * period + 0.3) < 0.03, 0.45, 1)[..., None]
    elif kind == "granite":
        specks = smooth_noise(rng, small, small[0] // 3, 1)
        table = rng.uniform(45, 150) + 25 * specks + 5 * smooth_noise(rng, small, small[0] // 4)
    elif kind in ("checked", "striped"):
        dye = (u / period % 2 < 1) * 0.5 + (v / period % 2 < 1) * 0.5 * (kind == "checked")
        table = 235 + dye[..., None] * (color - 235)
    else:
        table = (np.array([222, 226, 230]) if kind == "pale" else color) + grain
    return cv2.resize(np.clip(table, 0, 255).astype(np.uint8), size)


def _clutter(rng, scene, stage, origin, field):
    """Coasters, pens and cards, just outside the tiles."""
    for index in range(stage.clutter):
        spot = rng.uniform(0, 1, 2) * field
        axis, far = rng.integers(2), rng.integers(2)
        spot[axis] = field[axis] + 0.75 * CELL if far else -0.75 * CELL
        center, ink = tuple(np.int32(origin + spot).tolist()), rng.uniform(0, 255, 3).tolist()
        if index % 3 == 0:
            cv2.circle(scene, center, int(0.5 * CELL), ink, -1, cv2.LINE_AA)
            cv2.circle(scene, center, int(0.35 * CELL), (40, 50, 70), -1, cv2.LINE_AA)
        else:
            size = np.array((0.1, 1.8) if index % 3 == 1 else (0.8, 1.2)) * CELL
            box = cv2.boxPoints((center, size.tolist(), 90 * int(axis) + rng.uniform(-12, 12)))
            cv2.fillPoly(scene, [np.int32(box)], ink, cv2.LINE_AA)


def _lay(scene, card, spot, angle, light, thickness):
    reach = int(np.hypot(*card.shape[:2]) / 2)
    low = np.maximum(np.int32(spot) - reach, 0)
    region = scene[low[1] : low[1] + 2 * reach, low[0] : low[0] + 2 * reach]
    middle = (np.array(card.shape[1::-1]) - 1) / 2
    pose = cv2.getRotationMatrix2D(middle, -float(angle), 1)
    pose[:, 2] += spot - low - middle
    laid = cv2.warpAffine(card, pose, region.shape[1::-1])
    cover = laid[..., 3].astype(np.float32) / 255
    shadow = cv2.blur(np.roll(cover, np.int32(light * (2 + 2 * thickness)), (0, 1)), (7, 7))
    wall = np.roll(cover, round(thickness), 0)[..., None]
    under = region * (1 - 0.35 * shadow[..., None])
    under += wall * (np.float32((120, 135, 150)) - under)
    region[:] = under + cover[..., None] * (laid[..., :3] - under)


def _camera(rng, scene, stage, middle, seen, points):
    size = np.int32(seen * stage.pixels / seen.max())
    frame = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
    turn = np.radians(rng.uniform(-stage.turn, stage.turn))
    view = frame * seen
    view[:2, 0] *= 1 + rng.uniform(0.3, 1) * stage.keystone
    view *= np.cos(turn) + abs(np.sin(turn))
    view = view @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) + middle
    to_scene = cv2.getPerspectiveTransform(np.float32(frame), np.float32(view))
    flat = np.stack(
        np.meshgrid(*((np.arange(n, dtype=np.float32) + 0.5) / n - 0.5 for n in size)), -1
    )
    bent = flat * (1 + 2 * stage.lens * (flat**2).sum(-1, keepdims=True))
    if (shrink := seen.max() / stage.pixels) > 1.3:
        scene = cv2.GaussianBlur(scene, (0, 0), 0.4 * shrink)
    source = cv2.perspectiveTransform(np.float32(bent), to_scene)
    photo = cv2.remap(scene, source, None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)

    gain = 1 + flat @ np.float32(rng.uniform(-0.2, 0.2, 2)) - 0.25 * (flat**2).sum(-1)
    glare = stage.glare * np.exp(
        -((flat - np.float32(rng.uniform(-0.3, 0.3, 2))) ** 2).sum(-1) / 0.008
    )
    photo = photo * (gain * (1 - glare))[..., None] + 255 * glare[..., None]
    photo = cv2.GaussianBlur(photo, (0, 0), 0.5 + stage.pixels / 3000)
    photo += 3 * rng.standard_normal(photo.shape, np.float32)

    straight = found = cv2.perspectiveTransform(points, np.linalg.inv(to_scene))
    for _ in range(10):
        found = straight / (1 + 2 * stage.lens * (found**2).sum(-1, keepdims=True))
    return np.clip(photo, 0, 255).astype(np.uint8), (found + 0.5) * size - 0.5
