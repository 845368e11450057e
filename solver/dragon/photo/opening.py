"""Opening an image file's bytes with Pillow, which is loaded only then."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from tabletop.puzzles.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 80_000_000

_FORMATS = ("JPEG", "PNG", "TIFF", "HEIF", "WEBP", "BMP")


@cache
def require_extra() -> None:
    """Load the packages of the extra `photo`, or raise `InputError` with how to install them."""
    try:
        for package in ("PIL.Image", "cv2", "scipy"):
            import_module(package)
        import_module("pi_heif").register_heif_opener()
    except ImportError:
        raise InputError('reading photos needs the extra: pip install ".[photo]"') from None


@contextmanager
def opened(data: bytes, name: str) -> Iterator["Image"]:
    """The photo in Pillow, with each of Pillow's failures as an `InputError`."""
    require_extra()
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="PIL")
            with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
                yield image
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_many_pixels(name) from None
    except UnidentifiedImageError:
        raise InputError("this is no JPEG, PNG, TIFF or HEIC image", name) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError):
        raise InputError("the image is damaged or cut short; copy it again", name) from None


def too_many_pixels(name: str) -> InputError:
    return InputError(f"it has more than the limit of {MAX_PIXELS:,} pixels; shrink it", name)
