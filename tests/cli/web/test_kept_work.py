"""Work that a release's page saved still opens on each screen, with its undo history.

The files in `kept` are as users have them on disk, so they are never edited.
"""

import shutil
from pathlib import Path

KEPT = Path(__file__).parent / "kept"


def test_each_screen_takes_up_its_saved_work(user, server):
    def opens(route, text):
        user.page.goto(f"{server.address}#/{route}")
        user.sees(text)

    shutil.copytree(KEPT, server.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    user.page.reload()
    opens("dragon/hint", "5 tiles on your table")
    opens("dragon/photo", "8 tiles found")
    user.click("Undo")
    user.sees("9 tiles found")
    opens("trips", "2 attractions from Nevada in 6 turns, with 1 ticket")
    user.sees("Avoid Idaho")
    opens("trips/table", "2 of 6 picked")
    opens("races/plan", "3 turns from slot 2, 8 past the line, 1 dent")
    opens("races/table", "hand 1, 2, 3, 4, 5")
    user.looks("race-kept")
