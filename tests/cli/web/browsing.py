"""The system's Chromium, and a page driven as a person would drive it."""

import shutil

from playwright.sync_api import expect

from tests.cli.web.serving import PATIENCE

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
DESKTOP, PHONE = {"width": 1280, "height": 860}, {"width": 375, "height": 740}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=CHROMIUM, args=OFFLINE, timeout=PATIENCE * 1000
    )


class Visitor:
    def __init__(self, page, folder, screenshots=None):
        self.page, self._folder, self._screenshots = page, folder, screenshots

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def click(self, *names):
        for name in names:
            link = self.page.get_by_role("link", name=name, exact=isinstance(name, str))
            self.button(name).or_(link).first.click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def enter(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)
        self.waits()

    def waits(self):
        expect(self.page.locator("[aria-busy=true], .busy, .stale")).to_have_count(0)

    def has_focus(self, selector):
        expect(self.page.locator(selector).and_(self.page.locator(":focus"))).to_have_count(1)

    def download(self, what):
        with self.page.expect_download() as started:
            self.click(f"Download {what}")
        path = self._folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def looks(self, name):
        """Check that the screen fits both widths, and save its pictures if they are wanted."""
        for size in (PHONE, DESKTOP):
            self.page.set_viewport_size(size)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"]
            if self._screenshots:
                path = f"{self._screenshots}/{name}-{size['width']}.png"
                self.page.screenshot(path=path, full_page=True)
