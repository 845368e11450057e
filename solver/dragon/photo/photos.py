"""A photo as a value: the bytes of its file, checked before anything is decoded."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tabletop.puzzles.errors import InputError
from tabletop.puzzles.text import FilePath, read_bytes
from tabletop.solver.dragon.photo.opening import MAX_PIXELS, opened, too_many_pixels

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 250_000_000
MAX_PHOTOS = 24
SMALLEST_SIDE = 48

_ORIENTATION = 0x0112


@dataclass(frozen=True)
class Photo:
    """The bytes of a JPEG, PNG, TIFF, HEIC, WebP or BMP file, and a name for messages.

    One that is no image, or is too large, raises `InputError` without being decoded.
    """

    data: bytes = field(repr=False)
    name: str = "photo"
    size: tuple[int, int] = field(init=False)
    """Width and height in pixels, turned as the camera recorded."""

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise InputError(f"larger than the limit of {MAX_BYTES:,} bytes", self.name)
        with opened(self.data, self.name) as image:
            width, height = image.size
            if width * height > MAX_PIXELS:
                raise too_many_pixels(self.name)
            if min(width, height) < SMALLEST_SIDE:
                raise InputError(f"{width}x{height} pixels is too small to show tiles", self.name)
            # The readers of TIFF and HEIC give the size as it is displayed.
            if image.format not in ("TIFF", "HEIF") and _is_on_its_side(image):
                width, height = height, width
        object.__setattr__(self, "size", (width, height))

    def preview(self, longest: int = 1600) -> bytes:
        """A JPEG that any browser shows: upright, at most `longest` pixels, with no metadata."""
        from tabletop.solver.dragon.photo.pixels import decode, encode

        return encode(decode(self, longest), "jpeg")


def load_photo(path: FilePath) -> Photo:
    """Read a photo's file. The path `-` is standard input."""
    name = os.fspath(path)
    return Photo(read_bytes(path, MAX_BYTES, name), name)


def _is_on_its_side(image: "Image") -> bool:
    from PIL.Image import Image

    # A PNG's own `getexif` decodes the whole image when the header has no EXIF block.
    return Image.getexif(image).get(_ORIENTATION) in (5, 6, 7, 8)
