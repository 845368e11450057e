"""How soon the page shows a new answer after a click, in real Chromium.

python -m benchmarks.page [--clicks N] [--seed N]
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from threading import Thread

from playwright.sync_api import Browser, Locator, Page, Playwright, sync_playwright

from tabletop.puzzles.snap import puzzle_text
from tabletop.puzzles.snapshots import board_graph
from tabletop.solver import Settings
from tabletop.solver.dragon import Design, generate
from tests.cli.web.browsing import CHROMIUM, DESKTOP, OFFLINE, Visitor
from tests.cli.web.serving import Server
from tests.support import PROGRAM

_MILLISECONDS_BETWEEN_CLICKS = 250
_CLICKS_A_SET = 5
_ATTRACTIONS = 8
_TICKETS = ("plane", "train 3")
_COMMANDS_TIMED = 3

# From the click until the verdict is back, and a frame with it has been painted.
_TIME_A_CLICK = """target => new Promise(resolve => {
  let wasBusy = false;
  const watcher = new MutationObserver(() => {
    const isBusy = Boolean(document.querySelector(".lead .busy"));
    if (wasBusy && !isBusy) {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
    }
    wasBusy ||= isBusy;
  });
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  const start = performance.now();
  target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
})"""


def timed_click(page: Page, target: Locator) -> float:
    page.wait_for_timeout(_MILLISECONDS_BETWEEN_CLICKS)
    seconds = target.evaluate(_TIME_A_CLICK)
    assert page.locator(".lead .notice.good").count() == 1, page.locator(".lead").inner_text()
    return seconds


def wrong_joins(user: Visitor, folder: Path, clicks: int, rng: Random) -> tuple[list[float], list]:
    """New sets of 36 dominoes, in each of which some random joins are called wrong."""
    times: list[float] = []
    while len(times) < clicks:
        made = generate(Design(), Settings(seed=rng.randrange(10**6), workers=1)).answer
        (folder / "set.tiles").write_text(puzzle_text(made.puzzle))
        user.click("Dragon King")
        user.field("Open a tile set").set_input_files(folder / "set.tiles")
        user.sees("36 tiles on")
        user.click("Solve")
        user.sees("Solved.")
        for _ in range(_CLICKS_A_SET):
            joins = user.page.locator("[data-join]")
            joins.nth(rng.randrange(joins.count())).dispatch_event("click")
            times.append(timed_click(user.page, user.button("Wrong")))
    return times, ["dragon", "solve", user.download("tile set")]


def attractions(user: Visitor, clicks: int, rng: Random) -> tuple[list[float], list]:
    """New routes with two tickets, to each of which random attractions are added one by one."""
    times: list[float] = []
    states = sorted(set(board_graph()) - {"HI", "WA-AK"})
    user.click("Trips")
    while len(times) < clicks:
        start, *stops = rng.sample(states, 1 + _ATTRACTIONS)
        user.click("Clear")
        user.field("Start in").select_option(start)
        for ticket in _TICKETS:
            user.field("Add a ticket").select_option(ticket)
            user.button(f"Remove {ticket}").wait_for()
        for state in stops:
            times.append(timed_click(user.page, user.page.locator(f"[data-state={state}]")))
    return times, ["trip", "route", user.download("deck"), "--from", start, "--top", "4"]


def command_seconds(words: list) -> float:
    start = time.perf_counter()
    subprocess.run([*PROGRAM, *words], check=True, capture_output=True)
    return time.perf_counter() - start


@contextmanager
def chromium(playwright: Playwright, profile: Path) -> Iterator[Browser]:
    """Playwright's own launch starts a new session, which would not share this run's priority."""
    flags = [*OFFLINE, "--headless", "--no-sandbox", "--remote-debugging-port=0"]
    command = [CHROMIUM, *flags, f"--user-data-dir={profile}", "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
            Thread(target=process.stderr.read, daemon=True).start()
            yield playwright.chromium.connect_over_cdp(address)
        finally:
            process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = Random(options.seed)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name,
        sync_playwright() as playwright,
        chromium(playwright, Path(name, "profile")) as browser,
    ):
        folder = Path(name)
        server = Server(folder)
        try:
            while server.client.get("status").json()["warming"]:
                time.sleep(0.2)
            page = browser.new_page(viewport=DESKTOP)
            page.goto(server.address)
            user = Visitor(page, folder)
            rows = {
                "a join of 36 dominoes is wrong": wrong_joins(user, folder, options.clicks, rng),
                "one more attraction": attractions(user, options.clicks, rng),
            }
        finally:
            server.stop()
        print("| click | clicks | median | 90% | worst | the command | median over the command |")
        print("|---|---|---|---|---|---|---|")
        for click, (times, words) in rows.items():
            median, tail = statistics.median(times), statistics.quantiles(times, n=10)[-1]
            command = statistics.median(command_seconds(words) for _ in range(_COMMANDS_TIMED))
            figures = " | ".join(f"{each:.2f} s" for each in (median, tail, max(times), command))
            print(f"| {click} | {len(times)} | {figures} | {median / command:.2f} |")


if __name__ == "__main__":
    main()
