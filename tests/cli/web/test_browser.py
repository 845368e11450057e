"""Each screen's whole job in real Chromium. TABLETOP_SCREENSHOTS names a folder for pictures."""

import json
import re

from playwright.sync_api import expect

from tabletop.puzzles import read_game_file
from tabletop.puzzles.snap import parse_puzzle, read_puzzle
from tests.cli.web.serving import hard_tiles
from tests.support import EXAMPLES, run

MARKUP = "<img src=x onerror=alert(1)>"


def test_an_example_is_solved_laid_judged_and_downloaded(user):
    user.sees("Which box is on your table?")
    user.looks("home")
    user.click("Solve my tiles")
    user.looks("dragon-start")
    user.click("36 dragons")
    user.sees("36 tiles on 9 × 8")
    user.looks("dragon-tiles")
    user.click("Solve")
    user.sees("one of many layouts")
    join = user.page.locator("[data-join]").nth(40)
    wrong = join.get_attribute("data-join")
    join.click()
    user.looks("dragon-solved")
    user.click("Wrong")
    user.sees("Wrong: ")
    expect(user.page.locator(f"[data-join='{wrong}']")).to_have_count(0)

    user.page.locator("[data-join][tabindex='0']").press("ArrowRight")
    right = user.page.locator(":focus").get_attribute("data-join")
    user.page.keyboard.press("Enter")
    user.button("Right").press("Enter")
    user.sees("Right: ")
    expect(user.page.locator(f".right[data-join='{right}']")).to_have_count(2)
    user.has_focus(f"[data-join='{right}']")

    user.click("Lay it tile by tile", "Next tile", "Next tile")
    expect(user.page.locator(".board rect[data-tile]")).to_have_count(3)
    user.looks("dragon-laying")
    user.click("Keep these in place")
    user.sees("3 tiles kept in place")
    tiles, layout = user.download("tile set"), user.download("layout")
    assert run("dragon", "check", tiles, layout).exit_code == 0
    puzzle = read_puzzle(tiles).puzzle
    assert (len(puzzle.joins), len(puzzle.forbidden), len(puzzle.given)) == (1, 1, 3)
    picture = user.download("picture").read_text()
    assert picture.startswith("<svg")
    assert "data-" not in picture

    user.page.locator("[data-join]").first.dispatch_event("click")
    user.sees("The join of")
    user.page.get_by_text("Size and rules").click()
    user.enter("Size", "9x")
    expect(user.page.locator("details [role=alert]")).to_contain_text("not '9x'")
    expect(user.button("Try again")).to_have_count(0)
    user.looks("dragon-bad-size")
    user.enter("Size", "9x8")
    user.sees("Click where two tiles meet")


def test_tiles_are_typed_and_outlive_a_reload_and_a_restart(user, server):
    user.click("Solve my tiles")
    user.field("How many").fill("2")
    user.click("Start typing")
    user.sees("12 edges to go")
    user.has_focus(".sheet")
    user.page.keyboard.type("gg")
    user.sees("10 edges to go")
    user.page.keyboard.press("Backspace")
    user.page.keyboard.press("Backspace")
    user.sees("12 edges to go")
    user.click("Tile 1, edge 1", "Red", "Head", "Blank", "Green", "Knob", "Tail")
    user.sees("9 edges to go")
    user.looks("dragon-typing")
    user.page.keyboard.type("..")
    user.sees("7 edges to go")
    user.page.reload()
    user.sees("Tile 1, edge 6")
    user.has_focus(".sheet")
    user.page.keyboard.type(" y+y1   g-h")
    user.sees("2 tiles on")
    typed = "1 R.G+... 1h 3t\n2 Y+Y...G- 12 6h\n"
    wanted = parse_puzzle(typed, lenient=True).puzzle.tiles
    assert read_puzzle(user.download("tile set")).puzzle.tiles == wanted

    user.page.go_back()
    user.sees("Go on with my 2 tiles")
    user.page.go_forward()
    user.page.reload()
    user.click("Undo")
    with user.page.expect_response("**/work/dragon"):
        user.click("Redo")
    user.waits()
    while json.loads((server.folder / "dragon.json").read_text())["future"]:
        user.page.wait_for_timeout(50)
    server.stop()
    user.click("Hint")
    user.sees("The server has stopped or restarted.")
    user.looks("server-gone")
    server.start()
    user.page.goto(f"{server.address}#/dragon/tiles")
    assert read_puzzle(user.download("tile set")).puzzle.tiles == wanted
    expect(user.button("Undo")).to_be_enabled()


def test_a_typo_is_marked_and_repaired_and_hints_follow(user, tmp_path):
    def open_tiles(text):
        (tmp_path / "mine.tiles").write_text(text)
        user.click("Start")
        user.field("Open a tile set").set_input_files(tmp_path / "mine.tiles")

    user.click("Solve my tiles")
    open_tiles("A RRRR\nB RRR\n")
    user.sees("mine.tiles, line 2")
    animals = (EXAMPLES / "animals.tiles").read_text()
    open_tiles(animals.replace("E [pig+ pig+ cat-", f'"{MARKUP}" [pig+ pig+ cta-'))
    user.sees("Likely typos")
    expect(user.page.locator(".tile:has(.badge) .doubted")).to_have_count(1)
    expect(user.page.locator("main img")).to_have_count(0)
    user.looks("dragon-typo")
    user.click("Solve")
    user.sees(f"Tile {MARKUP}, edge 3: cat- in place of cta-")
    user.looks("dragon-impossible")
    user.click("Change it")
    user.sees("Solved.")

    user.click("Hint", "Lay it")
    expect(user.field("Column")).to_have_value("1")
    user.field("Open a layout").set_input_files(EXAMPLES / "animals-stuck.layout")
    user.sees("5 tiles on your table")
    user.click("Give me a hint")
    user.sees("Lift 1 tile: F.")
    user.click("I have done that", "Give me a hint")
    user.sees("with rotation")
    user.looks("dragon-hint")
    user.click("I have done that")
    user.sees("5 tiles on your table")


def test_a_photo_is_read_and_corrected(user):
    user.click("Solve my tiles")
    user.field("Choose photos").set_input_files(EXAMPLES / "animals.tiles")
    user.sees("animals.tiles: ")
    user.field("Open a tile set").set_input_files(EXAMPLES / "photo-squares.jpg")
    user.sees("Confident.")
    user.click("Tile 5")
    user.looks("photo")
    handles = user.page.locator(".handle")
    handles.first.hover()
    corners = [
        (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for box in (h.bounding_box() for h in handles.all())
    ]
    before = user.page.locator(".outline").get_attribute("points")
    user.page.mouse.down()
    user.page.mouse.move(corners[0][0] + 3, corners[0][1] + 2)
    user.page.mouse.up()
    user.sees("9 tiles found")
    assert user.page.locator(".outline").get_attribute("points") != before

    user.click("Remove this tile")
    user.sees("8 tiles found")
    user.click("Add a missed tile")
    user.looks("photo-adding")
    user.page.evaluate("scrollTo(0, 0)")
    for corner in corners:
        user.page.mouse.click(*corner)
    user.sees("9 tiles found")
    user.sees("Confident.")

    groups = user.page.locator(".group")
    label = user.field("Edge 1").input_value()
    same = groups.filter(has=user.page.locator(f"strong:text-is('{label}')")).locator("img")
    pictures = {image.get_attribute("src") for image in same.all()}
    user.enter("Edge 1", "Z")
    expect(groups).to_have_count(9)
    user.has_focus("#edge-0")
    # Each answer letters the groups afresh, so the two parts are known by their pictures.
    one, other = (
        group.locator("strong").inner_text()
        for group in groups.all()
        if group.locator("img").first.get_attribute("src") in pictures
    )
    user.field(f"{one} is the same as").select_option(other)
    expect(groups).to_have_count(8)
    user.waits()
    user.field("A pairs with").select_option("b")
    expect(user.page.locator(".notice.warn")).to_be_visible()
    user.click("Undo")
    user.page.reload()
    user.sees("Confident.")
    user.click("Tile 7, edge 3")
    user.has_focus("#edge-2")
    user.sees("Tile 7")
    tiles, layout = user.download("tile set"), user.download("layout")
    assert run("dragon", "check", tiles, layout).exit_code == 0
    assert user.download("picture").read_bytes().startswith(b"\xff\xd8")
    user.click("Use these tiles", "Solve")
    user.sees("Solved.")


def test_a_trip_changes_with_each_click(user):
    user.click("Plan a trip")
    user.sees("Click the state where you start.")
    user.looks("trip-empty")
    user.click("Nevada", "Wyoming", "Texas")
    user.sees("2 attractions from Nevada in 5 turns")
    user.field("Add a ticket").select_option("plane")
    user.sees("in 3 turns, with 1 ticket")
    user.enter("Add an attraction", "Texs")
    user.sees("did you mean")
    user.enter("Add an attraction", f"{MARKUP}: OR")
    user.sees("3 attractions from Nevada in 4 turns")
    user.click("Avoid", "Idaho")
    user.field("Return to the start").check()
    user.sees("Avoid Idaho")
    user.page.locator(".option").nth(1).click()
    expect(user.page.locator(".option").nth(1)).to_have_attribute("aria-pressed", "true")
    expect(user.page.locator("main img")).to_have_count(0)
    user.looks("trip")
    assert run("game", "check", user.download("record")).exit_code == 0
    turns = re.search(r"in \d+ turns", user.page.locator(".notice.good").inner_text())[0]
    words = ("--from", "NV", "--avoid", "ID", "--return")
    assert turns in run("trip", "route", user.download("deck"), *words).output
    user.click("Texas")
    user.sees("Impossible.")
    user.page.keyboard.press("Control+z")
    user.sees(turns)
    user.field("Open a deck or a record").set_input_files(EXAMPLES / "vacation.deck")
    user.sees("8 attractions from Nevada")


def test_the_map_takes_each_click_and_a_number_is_mended_in_its_place(user):
    def marked(mark):
        return user.page.locator(f".{mark}[data-state]")

    mouse = user.page.mouse
    user.click("Plan a trip", "Nevada", "Avoid", "Utah")
    expect(marked("start")).to_have_attribute("data-state", "NV")
    expect(marked("avoid")).to_have_attribute("data-state", "UT")
    user.looks("trip-begun")
    user.click("Attraction")
    code = user.page.locator("text:text-is('RI')").bounding_box()
    mouse.click(code["x"] + 4, code["y"] + 4)
    user.sees("1 attraction from Nevada")

    user.button("Kansas").hover()
    mouse.down()
    user.field("Return to the start").dispatch_event("click")
    user.waits()
    mouse.up()
    user.sees("2 attractions from Nevada")

    user.enter("Attractions to see", "0")
    expect(user.page.locator(".rest [role=alert]")).to_contain_text("not 0")
    expect(marked("visit")).to_have_count(2)
    user.enter("Attractions to see", "")
    user.enter("Turns at most", "1e30")
    user.sees("Proved best.")
    user.field("Add a ticket").press("ArrowDown")
    user.page.keyboard.press("Escape")
    user.waits()
    expect(user.page.locator(".items li")).to_have_count(2)


def test_a_hand_is_followed_with_advice(user):
    user.click("Follow a hand", "Add a player")
    user.looks("hand-setup")
    user.enter("Player 2", "You")
    user.click("Begin the hand")
    expect(user.page.get_by_role("alert")).to_have_text("'You' is listed twice.")
    user.click("Undo", "Begin the hand", "Colorado")
    user.sees("Which 6 cards")
    user.enter("A card that is not listed", "Lighthouse: ME")
    user.sees("1 of 6 picked")
    user.click("The Alamo (TX)", "train 3", "plane", "Yellowstone (ID,MT,WY)")
    user.looks("hand-cards")
    user.field("Find a card").fill("denali")
    user.click("Denali (AK)")
    user.sees("turns to go")
    user.looks("hand-advice")
    user.click("Wyoming", "Drive to Wyoming and visit Yellowstone")
    user.sees("did you draw")
    user.enter("Or type it", "Nothing of the kind")
    expect(user.page.get_by_role("alert")).to_be_visible()
    user.click("train 2")
    user.sees("What did Player 2 do")
    expect(user.field("Or type it")).to_have_value("")
    user.page.locator("[data-state=KS]").click()
    user.click("Kansas, with an attraction")
    user.sees("turns to go")
    view = read_game_file(user.download("game")).view
    assert (view.space, view.played, view.rivals[0].space) == ("WY", 1, "KS")
    assert "Lighthouse" in [card.name for card in view.hand]

    user.page.locator("[data-state=TX]").click()
    user.click(re.compile("^Fly to Texas .* visit The Alamo$"))
    user.sees("Which 2 cards did you draw?")
    user.looks("hand-draw")
    user.click("Blocked by Player 2 with airport")
    user.sees("Which card did you draw?")


def test_a_course_is_built_and_its_plan_is_stepped_through(user):
    user.click("Pick a course")
    user.sees("Snow Tails: nutcracker")
    user.looks("course")
    user.click("Start from nothing", "Add Corner right", "Add Chasm", "Add Straight")
    user.click("Remove piece 2", "Move piece 2 up")
    course = user.download("course")
    user.click("Find the best plan")
    user.field("Slot").select_option("2")
    user.sees("3 turns from slot 2, 7 past the line, 4 dents")
    user.click("Step through it", "Next turn")
    user.sees("Play 1 on the brake.")
    user.looks("plan")
    assert run("game", "check", user.download("record")).exit_code == 0
    assert "3 turns from slot 2, 7 past" in run("sled", "plan", course, "--slot", "2").output
    user.enter("The 20 cards, top first", "1 2 3")
    expect(user.page.locator(".rest [role=alert]")).to_contain_text("four each of 1 to 5")
    user.click("Shuffle")
    user.sees("Proved best.")
    user.click("Course")
    user.field("Open a course or a record").set_input_files(EXAMPLES / "bridge.course")
    expect(user.button("Add Bridge")).to_be_visible()


def test_a_race_is_followed_by_clicks_alone(user):
    user.click("Follow a race", "Add a player", "Begin the race", "Space 0/2.0")
    user.sees("Which slot did Player 2 take?")
    user.click("Slot 2")
    user.sees("Which 5 cards")
    user.click("1", "2", "3", "4", "4")
    user.sees("Where did Player 2")
    user.looks("race-rival")
    user.click("Space 1/1.2")
    user.sees("turns to go")
    user.click("4", "Left dog", "Right dog")
    user.looks("race-advice")
    user.click("Space 1/2.4")
    user.sees("Which 2 cards did you draw?")
    user.click("5", "5")
    user.sees("turns to go")
    saved = user.download("game")
    assert read_game_file(saved).view.hand == (1, 2, 3, 5, 5)
    user.page.locator(".option.best").click()
    user.sees("did you draw?")
    user.click("New race")
    user.field("Open a game").set_input_files(saved)
    user.sees("turns to go")
    user.click("Take back the last entry")
    user.sees("Which 2 cards did you draw?")


def test_several_saplings_are_felled_by_clicks(user):
    user.click("Pick a course", "Start from nothing", "Add Saplings a", "Add Straight")
    user.click("Race it at the table", "Add a player", "Begin the race", "Slot 3")
    user.sees("Which slot did Player 2 take?")
    user.click("Slot 1")
    user.sees("cards are in your hand?")
    user.enter("Or type it", "1 2 3 4 5")
    user.sees("Where did Player 2")
    user.click("Space 2/2.1")
    user.sees("Which saplings")
    saplings = [each.get_attribute("aria-label") for each in user.page.locator(".offered").all()]
    user.click(*saplings[:3], saplings[0])
    user.looks("race-saplings")
    user.click("2 saplings fell")
    expect(user.page.locator("main")).to_contain_text("Which move")
    assert len(read_game_file(user.download("game")).view.felled) == 2


def test_long_work_shows_its_best_so_far_and_stops(user, tmp_path):
    (tmp_path / "hard.tiles").write_text(hard_tiles())
    user.click("Solve my tiles")
    user.field("Open a tile set").set_input_files(tmp_path / "hard.tiles")
    user.sees("256 tiles on")
    user.click("Solve")
    expect(user.page.locator(".board svg")).to_be_visible()
    user.looks("dragon-working")
    user.click("Stop")
    user.sees("This is the fullest legal layout that was found.")
    assert json.loads(user.download("layout").read_text())["placements"]
