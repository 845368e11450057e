"""From a file's bytes to RGB pixels, and back. Only pixels pass, so no metadata is kept."""

import io
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageOps

from tabletop.puzzles.errors import InputError, unknown
from tabletop.solver.dragon.photo.geometry import Array, shrunk
from tabletop.solver.dragon.photo.opening import opened

if TYPE_CHECKING:
    from tabletop.solver.dragon.photo.photos import Photo

WORKING_SIZE = 4100
_FORMATS = {"png": "PNG", "jpeg": "JPEG", "jpg": "JPEG", "tiff": "TIFF", "tif": "TIFF"}


def decode(photo: "Photo", longest: int = WORKING_SIZE) -> Array:
    """The photo as it is displayed, with no side longer than `longest`."""
    with opened(photo.data, photo.name) as image:
        factor = min(1, longest / max(image.size))
        image.draft("RGB", (int(image.width * factor) + 1, int(image.height * factor) + 1))
        ImageOps.exif_transpose(image, in_place=True)
        return shrunk(_rgb(image), longest)[0]


def encode(image: Array, file_format: str) -> bytes:
    if file_format.lower() not in _FORMATS:
        raise InputError(unknown("image format", file_format, _FORMATS))
    file = io.BytesIO()
    kind = _FORMATS[file_format.lower()]
    options = {"JPEG": {"quality": 88}, "PNG": {"compress_level": 3}}.get(kind, {})
    Image.fromarray(image).save(file, kind, **options)
    return file.getvalue()


def _rgb(image: Image.Image) -> Array:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip a scan's 16 bits to 8, not scale them.
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        gray = (deep * (255 / max(float(deep.max()), 1e-6))).astype(np.uint8)
        return np.dstack([gray] * 3)
    if image.has_transparency_data:
        clear = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
