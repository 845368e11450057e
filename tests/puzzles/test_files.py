import pytest

from tabletop.puzzles import InputError
from tabletop.puzzles.files import atomic_writer, write_text
from tests.support import posix_only


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    def fill_the_disk():
        with atomic_writer(path) as file:
            file.write("new")
            raise OSError(28, "No space left on device")

    path = tmp_path / "answer"
    path.write_text("old")
    with pytest.raises(InputError, match="answer: cannot be written: no space left"):
        fill_the_disk()
    assert [(found, found.read_text()) for found in tmp_path.iterdir()] == [(path, "old")]


@posix_only
def test_a_link_and_the_permissions_survive(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_text(link, "new")
    assert link.is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o640)
