"""Files: what is refused, and that every format gives the pixels as they are displayed."""

import io
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tabletop.puzzles import InputError
from tabletop.solver.dragon.photo import Photo, load_photo

ORIENTATION, GPS = 0x0112, 0x8825


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def shown(photo):
    return np.asarray(Image.open(io.BytesIO(photo.preview())))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "size", "corner"),
    [
        (1, (96, 64), (0, 0)),
        (3, (96, 64), (-1, -1)),
        (6, (64, 96), (0, -1)),
        (8, (64, 96), (-1, 0)),
    ],
)
def test_a_photo_is_turned_as_the_camera_recorded(kind, orientation, size, corner):
    image = Image.new("RGB", (96, 64))
    image.paste("white", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    photo = Photo(saved(image, kind, exif=exif))
    assert photo.size == size == shown(photo).shape[1::-1]
    assert shown(photo)[corner].min() > 200


def test_a_heic_file_is_turned_once():
    """The file is the image of the test above with orientation 6, and a made-up location."""
    photo = load_photo(Path(__file__).with_name("on-its-side.heic"))
    assert photo.size == (64, 96) == shown(photo).shape[1::-1]
    assert shown(photo)[0, -1].min() > 200
    assert b"Exif" not in photo.preview()


def test_location_data_is_not_kept():
    exif = Image.Exif()
    exif[GPS] = {1: "N", 2: (51.0, 30.0, 0.0)}
    data = saved(Image.new("RGB", (64, 64)), "JPEG", exif=exif, comment=b"at home")
    assert Image.open(io.BytesIO(data)).getexif().get_ifd(GPS)
    preview = Photo(data).preview()
    assert b"Exif" not in preview
    assert b"at home" not in preview


def test_sixteen_bits_are_scaled_and_not_clipped():
    ramp = np.tile(np.linspace(0, 65535, 64).astype(np.uint16), (64, 1))
    assert 110 < shown(Photo(saved(Image.fromarray(ramp), "TIFF")))[32, 32, 0] < 145


@pytest.mark.parametrize(("mode", "color"), [("RGBA", (0, 0, 0, 0)), ("CMYK", 0), ("L", 255)])
def test_other_modes_read_as_they_look(mode, color):
    assert shown(Photo(saved(Image.new(mode, (64, 64), color), "TIFF"))).min() > 250


@pytest.mark.parametrize("data", [b"", b"A1 R.GY.R\n", b"%PDF-1.7", b"\xff\xd8\xff"])
def test_what_is_no_image_is_refused(data):
    with pytest.raises(InputError, match=r"^x\.jpg: .*image"):
        Photo(data, "x.jpg")


@pytest.mark.parametrize("side", [9_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    data = saved(Image.new("L", (64, 64)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(InputError, match="80,000,000 pixels"):
        Photo(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_file_that_is_cut_short_says_so():
    noise = np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8)
    with pytest.raises(InputError, match="damaged or cut short"):
        Photo(saved(Image.fromarray(noise), "JPEG")[:5000]).preview()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.jpg: cannot be read"):
        load_photo(tmp_path / "gone.jpg")


def test_the_module_loads_without_the_extra_and_says_how_to_get_it():
    script = """
import sys
sys.modules.update(cv2=None, PIL=None, scipy=None, numba=None)
from tabletop.puzzles import InputError
from tabletop.solver.dragon.photo import assemble
try:
    assemble([b""])
except InputError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == 'reading photos needs the extra: pip install ".[photo]"\n', done.stderr
