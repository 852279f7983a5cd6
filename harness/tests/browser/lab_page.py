"""Works the lab's page at the speed of a person."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

# In milliseconds. A script's click is over before the page can change under it, and a person's not.
PRESS = 120
KEYSTROKE = 40
# Playwright is not told of Firefox's downloads, so they are looked for here.
FIREFOX_DOWNLOADS = tempfile.TemporaryDirectory()


class Lab:
    def __init__(self, page, url):
        self.page = page
        self.url = url

    def open(self, address=""):
        self.page.goto(f"{self.url}#{address}")

    def shown(self, selector):
        return self.page.locator(f".view:not([hidden]) {selector}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).first.click(delay=PRESS)

    def visit(self, view):
        self.page.get_by_role("navigation").get_by_text(view).click(delay=PRESS)

    def field(self, name, within=""):
        """Unfolds whatever hides a field, by clicks."""
        field = self.shown(f"{within} [name={name}]").first
        self.unfold(field)
        return field

    def unfold(self, element):
        expect(element).to_be_attached()
        folded = element.locator("xpath=ancestor::details[not(@open)]/summary")
        while folded.count():
            folded.first.click()

    def type(self, name, text, within=""):
        """The field keeps the focus, as it does for a person."""
        field = self.field(name, within)
        field.fill("")
        field.press_sequentially(text, delay=KEYSTROKE)

    def tick(self, algorithm, is_ticked=True):
        box = self.shown(f"[name=algorithms][value={algorithm}]")
        self.unfold(box)
        box.set_checked(is_ticked)

    def centre(self, row, column, side):
        """Where the middle of a square is in the window."""
        box = self.shown("rect.light").bounding_box()
        x = box["x"] + box["width"] * (column + 0.5) / side
        y = box["y"] + box["height"] * (row + 0.5) / side
        return x, y

    def drag(self, column, from_row, to_row, side):
        start = self.centre(from_row, column, side)
        end = self.centre(to_row, column, side)
        for point, action in [(start, self.page.mouse.down), (end, self.page.mouse.up)]:
            self.page.mouse.move(*point, steps=4)
            action()
            self.page.wait_for_timeout(PRESS)

    def touch(self, start, *moves):
        """Makes one gesture. Each argument is a moment: a list with the (x, y) of each finger."""
        session = self.page.context.new_cdp_session(self.page)
        events = [("touchStart", start), *(("touchMove", move) for move in moves), ("touchEnd", [])]
        for kind, fingers in events:
            points = [{"x": x, "y": y} for x, y in fingers]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe_up(self, x, y):
        """Scrolls the page with one finger, and waits until it stands still."""
        self.page.evaluate("window.hasStopped = false")
        self.page.evaluate("addEventListener('scrollend', () => { window.hasStopped = true; })")
        # A real finger does not move in a straight line.
        self.touch([(x, y)], *([(x + 2, y - 20 * step)] for step in range(6)))
        # The page glides on after a swipe. A tap at that time would miss its place.
        self.page.wait_for_function("() => window.hasStopped && scrollY > 0")

    def command(self):
        return self.shown(".command").inner_text().removeprefix("harness ")

    def python_result(self):
        """Runs the Python that the view shows, and gives the value of its last line."""
        *lines, last = self.shown(".python").inner_text().splitlines()
        names = {}
        exec("\n".join(lines), names)
        return eval(last, names)


def is_firefox(page):
    return page.context.browser.browser_type.name == "firefox"


def saved_by(button):
    """The name and the bytes of the file that a click saves."""
    if is_firefox(button.page):
        return saved_in_firefox_by(button)
    with button.page.expect_download() as download:
        button.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def saved_in_firefox_by(button):
    button.click()
    for _ in range(600):
        button.page.wait_for_timeout(100)
        # Until the download is whole, an empty file holds its name, beside a ".part" file.
        files = list(Path(FIREFOX_DOWNLOADS.name).iterdir())
        if len(files) == 1 and files[0].suffix != ".part" and (contents := files[0].read_bytes()):
            files[0].unlink()
            return files[0].name, contents
    raise AssertionError("nothing was saved")
