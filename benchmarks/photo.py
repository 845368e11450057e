"""How often `dragon photo` is right, and whether it is ever confident and wrong.

python -m benchmarks.photo [FAMILY...] [--seeds 1000:1010] [--real FOLDER] [--verbose]

A FAMILY is the start of some families' names. `--save FOLDER` keeps the photos and marks them.
"""

import argparse
import json
import time
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from benchmarks import photo_tiles
from benchmarks.photo_dominoes import LEVELS, make_photo
from benchmarks.photo_stage import TABLES, Stage, photograph
from tabletop.puzzles.snap.components.tiles import faces_at
from tabletop.solver import Settings
from tabletop.solver.dragon.photo import assemble, load_photo


def _on_the_usual_table(level, art):
    return lambda seed, rng: make_photo(seed, LEVELS[level], art, knobs=seed % 2 == 1)


def _dominoes(**changes):
    def make(seed, rng):
        stage = Stage(TABLES[seed % len(TABLES)], scattered=True, border=1.5, turn=3, pixels=3200)
        cards = photo_tiles.dominoes(rng, knobs=rng.random() < 0.5)
        return photograph(rng, cards, replace(stage, **changes))

    return make


def _squares(side=3, art=None, **changes):
    def make(seed, rng):
        stage = Stage(TABLES[seed % len(TABLES)], gap=rng.uniform(0.04, 0.3), lens=0.03)
        cards = photo_tiles.head_and_tail(rng, side, **(art or {}))
        return photograph(rng, cards, replace(stage, **changes))

    return make


def _cut_squares(seed, rng):
    cards = photo_tiles.cut_squares(rng, *[(3, 3), (4, 3), (4, 4), (2, 2)][seed % 4])
    return photograph(rng, cards, Stage(TABLES[seed % len(TABLES)], gap=0.25))


FAMILIES = {
    **{f"textured-{level}": _on_the_usual_table(level, "textured") for level in LEVELS},
    "faint": _on_the_usual_table("medium", "faint"),
    "plain": _on_the_usual_table("medium", "plain"),
    "dominoes-cloths": _dominoes(),
    "dominoes-clutter-lens": _dominoes(table="wood", clutter=6, lens=0.05, thickness=0.04),
    "dominoes-small": _dominoes(table="wood", pixels=1200),
    "cut-squares": _cut_squares,
    "squares-3x3": _squares(),
    "squares-2x2": _squares(2),
    "squares-4x4": _squares(4),
    "squares-alike": _squares(art={"alike": True}, glare=0.5),
    "squares-pale": _squares(art={"pale": True}, table="pale", thickness=0.005),
    "squares-clutter": _squares(clutter=5, border=1.3, thickness=0.04, lens=0.06),
    "squares-scattered": _squares(scattered=True, keystone=0.15),
    "squares-touching": _squares(gap=0, turn=20, lens=0.01),
    "squares-filling": _squares(gap=0.02, border=0, turn=0, keystone=0, lens=0),
    "squares-small": _squares(pixels=360),
}


@dataclass(frozen=True)
class Outcome:
    found: bool
    """Every tile was found, and nothing else."""
    laid: bool
    right: bool
    confident: bool
    labels: tuple[int, int]
    """How many of the dragons' labels were right, and how many there are."""


def made(family, seed):
    return FAMILIES[family](seed, np.random.default_rng([seed, zlib.crc32(family.encode())]))


def judge(assembly, truth):
    """A picture is right if it has the original's joins; squares, if every half meets its other."""
    laid, confident = assembly.layout is not None, assembly.confident
    matched = _matched(assembly.tiles, truth)
    if matched is None:
        return Outcome(False, laid, False, confident, (0, 0))
    sides = len(truth[0].get("edges", "...."))
    true_edge = {
        (name, c): (index, (c + turns * sides // 4) % sides)
        for name, (index, turns) in matched.items()
        for c in range(sides)
    }
    places = [(p.tile, p.x, p.y, p.rotation) for p in assembly.layout.placements] if laid else []
    joins = {frozenset(map(true_edge.get, join)) for join in _joins(places, sides)}
    if "x" in truth[0]:
        original = [(n, t["x"], t["y"], t["rotation"]) for n, t in enumerate(truth)]
        right = joins == _joins(original, sides)
    else:
        shown = [[truth[index]["edges"][c] for index, c in join] for join in joins]
        right = laid and all(a == b.swapcase() for a, b in shown)
    agree = [
        label == truth[true_edge[tile.name, c][0]]["edges"][true_edge[tile.name, c][1]]
        for tile in (assembly.tiles if sides == 6 else ())
        for c, label in enumerate(tile.edges)
    ]
    return Outcome(True, laid, right, confident, (sum(agree), len(agree)))


def _matched(tiles, truth):
    """For each tile, the true one at its place, and the quarter turns between their own frames."""
    matched = {}
    for tile in tiles:
        apart = [np.hypot(*np.subtract(true["center"], tile.center)) for true in truth]
        index, side = int(np.argmin(apart)), np.hypot(*np.subtract(*tile.corners[1:3]))
        if apart[index] < 0.15 * side:
            matched[tile.name] = (index, round((tile.angle - truth[index]["angle"]) / 90) % 4)
    is_whole = len({index for index, _ in matched.values()}) == len(truth) == len(tiles)
    return matched if is_whole else None


def _joins(places, sides):
    at = {face: (n, c) for n, *place in places for c, face in enumerate(faces_at(sides, *place))}
    return {frozenset([edge, at[b, a]]) for (a, b), edge in at.items() if (b, a) in at}


REAL_SQUARES = {
    "squares-on-granite.jpg": "HbAE ebAh BbAh ahEe bhAe bhAE aEBH aHEb aBEh",
    "squares-touching.png": "sFfI ShIf FIiH FfIH iIHF IHFi isIf hiHS fsSI",
    "squares-birds.jpg": "cBOO pOcb opCc PbCp BoPO cBcO CObp pbOp POpB",
    "squares-planets.jpg": "SMSm jJeS SmjE SmJe mESM esSe jeJm jMSe sJmM",
}
"""Model-labelled, in reading order. The last two have no solution as pictured."""


def real_squares(folder, name, *, hand_held):
    """`hand_held` turns the picture 15 degrees, with 10% keystone and a border."""
    image = cv2.imread(str(Path(folder) / name))
    size = np.array(image.shape[1::-1])
    frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    corners, turn = frame.astype(float), np.radians(15 * hand_held)
    if hand_held:
        corners[:2, 0] += np.array([0.05, -0.05]) * size[0]
        corners = corners @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        corners += 0.1 * size - corners.min(0)
    matrix = cv2.getPerspectiveTransform(np.float32(frame), np.float32(corners))
    extent = np.int32(corners.max(0) + corners.min(0)).tolist()
    image = cv2.warpPerspective(image, matrix, extent, borderValue=(195, 200, 200))
    cells = [[(x + 0.5) / 3, (y + 0.5) / 3] for y in range(3) for x in range(3)]
    centers = cv2.perspectiveTransform(np.array([cells]) * size, matrix)[0]
    truth = [
        {"center": center, "angle": np.degrees(turn), "edges": list(edges)}
        for center, edges in zip(centers, REAL_SQUARES[name].split(), strict=True)
    ]
    return cv2.imencode(".png", image)[1].tobytes(), truth


def real_jigsaw_is_right(folder):
    """Whether each piece has the neighbors that the answer file gives it, and `confident`."""
    answer = json.loads((Path(folder) / "jigsaw-answer.json").read_text())
    photos = map(load_photo, sorted(Path(folder).glob("jigsaw-*.tiff")))
    assembly = assemble(photos, Settings(workers=1, time_limit=None)).answer
    cells = []
    for tile, at in zip(assembly.tiles, assembly.layout.placements, strict=True):
        own = [p for p in answer if assembly.photos[tile.photo].name.endswith(p["photo"])]
        true = min(own, key=lambda piece: np.hypot(*np.subtract(piece["center"], tile.center)))
        cells.append([complex(at.x, at.y), complex(true["x"], true["y"])])
    found, true = (np.array(cells) - cells[0]).T
    is_turn = any(np.allclose(found * 1j**turns, true) for turns in range(4))
    return len(cells) == len(answer) and is_turn, assembly.confident


def run(label, cases, options):
    outcomes, seconds = [], []
    for name, (data, truth) in cases:
        started = time.process_time()
        result = assemble([data], Settings(workers=1, time_limit=None))
        seconds.append(time.process_time() - started)
        outcomes.append(judge(result.answer, truth))
        if options.verbose:
            print(f"  {name} {seconds[-1]:.1f} s {outcomes[-1]} {result.reason}", flush=True)
        if options.save:
            (options.save / f"{name}.jpg").write_bytes(data)
            (options.save / f"{name}-marked.png").write_bytes(result.answer.marked())
    right, labels = np.sum([outcome.labels for outcome in outcomes], axis=0)
    counts = [
        len(outcomes),
        sum(o.found for o in outcomes),
        sum(o.right for o in outcomes),
        sum(o.laid and not o.right for o in outcomes),
        sum(o.confident for o in outcomes),
        sum(o.confident and not o.right for o in outcomes),
        f"{right / labels:.2%}" if labels else "",
        f"{np.median(seconds):.1f}, {max(seconds):.1f}",
    ]
    print(f"| {label} | {' | '.join(map(str, counts))} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*")
    parser.add_argument("--seeds", default="1000:1010")
    parser.add_argument("--real", type=Path, help="a folder of the real photos, to run instead")
    parser.add_argument("--save", type=Path)
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    print(
        "| Family | Photos | Tiles found | Right | Wrong | Confident | Confident and wrong |",
        end="",
    )
    print(" Labels | CPU seconds: median, worst |")
    if options.real:
        for name, held in ((name, held) for held in (False, True) for name in REAL_SQUARES):
            label = name + ", hand-held" * held
            run(label, [(label, real_squares(options.real, name, hand_held=held))], options)
        print("jigsaw: right {}, confident {}".format(*real_jigsaw_is_right(options.real)))
    for family in () if options.real else FAMILIES:
        if family.startswith(tuple(options.families) or ""):
            seeds = range(*map(int, options.seeds.split(":")))
            run(family, ((f"{family}-{seed}", made(family, seed)) for seed in seeds), options)


if __name__ == "__main__":
    main()
