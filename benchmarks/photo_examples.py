"""Make the example photos and their answers: python -m benchmarks.photo_examples"""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks import photo_tiles
from benchmarks.photo_stage import Stage, photograph
from tabletop.solver import Settings
from tabletop.solver.dragon.photo import assemble

ROOT = Path(__file__).parent.parent


def dragons():
    rng = np.random.default_rng(3)
    stage = Stage("plain", scattered=True, border=0.3, turn=1, keystone=0.04, pixels=1700)
    return photograph(rng, photo_tiles.dominoes(rng), stage)


def squares():
    rng = np.random.default_rng(1)
    return photograph(rng, photo_tiles.head_and_tail(rng), Stage(border=0.2, turn=3, pixels=800))


def side_by_side(*files, height=520):
    images = [Image.open(io.BytesIO(file)) for file in files]
    images = [i.resize((i.width * height // i.height, height), Image.LANCZOS) for i in images]
    return Image.fromarray(np.hstack(images))


def main():
    for make in (squares, dragons):
        name, (data, _) = f"photo-{make.__name__}.jpg", make()
        (ROOT / "examples" / name).write_bytes(data)
        result = assemble([data], Settings(time_limit=None))
        print(name, result, result.reason)
        sheet = side_by_side(result.answer.marked(), result.answer.picture())
        sheet.save(ROOT / "docs" / "images" / name, quality=85)


if __name__ == "__main__":
    main()
