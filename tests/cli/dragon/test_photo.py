"""`tabletop dragon photo`, from files to files."""

import pytest

from tests.support import EXAMPLES, run, run_json

pytest.importorskip("cv2")
Image = pytest.importorskip("PIL.Image")


def test_a_turned_photo_with_a_location_gives_files_that_check_reads(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x8825] = 6, {1: "N", 2: (51.0, 30.0, 0.0)}
    upright = Image.open(EXAMPLES / "photo-dragons.jpg")
    photo = tmp_path / "phone.jpg"
    upright.rotate(90, expand=True).save(photo, exif=exif, quality=95)
    names = {"--tiles": "t.tiles", "-o": "l.json", "--picture": "p.png", "--marked": "m.jpg"}
    options = [word for flag, name in names.items() for word in (flag, tmp_path / name)]
    code, answer = run_json("dragon", "photo", photo, *options, "--time-limit", 900)
    assert (code, answer["status"], answer["confident"]) == (0, "estimate", True)
    assert (answer["width"], answer["height"], len(answer["placements"])) == (9, 8, 36)
    assert {tile["photo"] for tile in answer["tiles"]} == {str(photo)}
    assert run("dragon", "check", tmp_path / "t.tiles", tmp_path / "l.json").exit_code == 0
    marked = Image.open(tmp_path / "m.jpg")
    assert marked.size == upright.size
    assert not marked.getexif()
    assert not Image.open(tmp_path / "p.png").getexif()


def test_an_empty_table_is_an_error_with_the_marked_photo(tmp_path):
    Image.new("RGB", (120, 90), "tan").save(tmp_path / "table.png")
    code, answer = run_json(
        "dragon", "photo", tmp_path / "table.png", "--marked", tmp_path / "m.png"
    )
    assert (code, answer["status"], answer["tiles"]) == (2, "error", [])
    assert "table.png: no tiles were found; lay all the tiles" in answer["reason"]
    assert (tmp_path / "m.png").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([EXAMPLES / "dragons.tiles"], "dragons.tiles: this is no JPEG"),
        ([EXAMPLES / "photo-squares.jpg", "--size", "3"], "a size is width x height"),
        ([EXAMPLES / "photo-squares.jpg", "--picture", "a.gif"], "must end in .png"),
    ],
)
def test_bad_arguments_are_refused_before_the_work(words, cause):
    code, answer = run_json("dragon", "photo", *words)
    assert code == 2
    assert cause in answer["reason"]
