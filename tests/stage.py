"""The stage as a user handles it, with real pointer events. For browser tests and benchmarks."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.harness import settle

PENGUINS = "/?data=penguins&y=body_mass_g&x=flipper_length_mm"
NUMBERS = {
    "ss-total": "centered_tss",
    "ss-model": "ess",
    "ss-residual": "ssr",
    "r-squared": "rsquared",
    "f-ratio": "fvalue",
}


def generated(n, slopes="2", more=""):
    return f"/?data=generated&n={n}&slopes={slopes}&noise=4&seed=7{more}"


def as_printed(text):
    """Equal to any value that rounds to this text."""
    plain = text.replace(",", "").replace("−", "-")
    return pytest.approx(float(plain), abs=0.500001 * 10 ** -len(plain.partition(".")[2]))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Pointer:
    """A mouse, finger or pen, driven through the browser's own input pipeline."""

    def __init__(self, page, kind="mouse"):
        self.page, self.kind = page, kind
        self.input = page.context.new_cdp_session(page)
        self.place, self.has_moved, self.first_tap = (0, 0), False, None

    def _send(self, phase):
        x, y = self.place
        if self.kind == "touch":
            points = [] if phase == "End" else [{"x": x, "y": y}]
            self.input.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points})
        else:
            name = {"Start": "mousePressed", "Move": "mouseMoved", "End": "mouseReleased"}[phase]
            state = {"button": "left", "buttons": int(phase != "End"), "clickCount": 1, "pointerType": self.kind}
            self.input.send("Input.dispatchMouseEvent", {"type": name, "x": x, "y": y, **state})

    def down(self, place):
        self.place, self.has_moved = place, False
        self._send("Start")

    def move(self, to, steps=5):
        (x, y), (to_x, to_y) = self.place, to
        for step in range(1, steps + 1):
            self.place = (x + (to_x - x) * step / steps, y + (to_y - y) * step / steps)
            self._send("Move")
        self.has_moved = True

    def move_by(self, dx, dy, steps=5):
        self.move((self.place[0] + dx, self.place[1] + dy), steps)

    def up(self):
        if self.kind == "touch" and self.has_moved:
            self.page.wait_for_timeout(120)  # a finger that leaves at speed starts a fling, which eats the next tap
        self._send("End")

    def tap(self, place):
        self.down(place)
        self.up()

    def tap_at(self, place, seconds):
        """A finger's tap, stamped this long after the pointer's first such tap."""
        self.first_tap = self.first_tap or time.time()
        for phase, points in (("Start", [{"x": place[0], "y": place[1]}]), ("End", [])):
            event = {"type": f"touch{phase}", "touchPoints": points, "timestamp": self.first_tap + seconds}
            self.input.send("Input.dispatchTouchEvent", event)


class Stage:
    def __init__(self, page, pointer="mouse"):
        self.page, self.pointer = page, Pointer(page, pointer)
        self.root = page.get_by_test_id("stage")
        self.settle()

    def __getitem__(self, test_id):
        return self.root.get_by_test_id(test_id)

    def settle(self):
        """Wait for Python's answer to the last gesture, and for the animation."""
        expect(self.root).to_have_attribute("data-settled", "true")
        self.frame()
        expect(self.root).to_have_attribute("data-animating", "false")

    def frame(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def chip(self, name):
        return self.root.locator(f"[data-testid=chip][data-variable={json.dumps(name, ensure_ascii=False)}]")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """A toolbar button, by this stage's pointer. A small screen keeps most of them under Tools."""
        if self.button("Tools").is_visible() and not self.button(name).is_visible():
            self.press("Tools")
        self.button(name).evaluate("button => button.scrollIntoView({block: 'center'})")
        self.pointer.tap(centre(self.button(name)))
        self.frame()

    def undo(self):
        """The page's Undo, and the wait for what it does."""
        self.page.get_by_role("button", name="Undo", exact=True).click()
        expect(self.page.get_by_role("button", name="Redo", exact=True)).to_be_enabled()
        settle(self.page)
        self.settle()

    def predictors(self):
        return self["model-zone"].get_by_test_id("chip").evaluate_all("chips => chips.map(c => c.dataset.variable)")

    def hold(self, name, over):
        """Carry a chip to the far end of a place, without letting go."""
        box = self[over].bounding_box()
        self.pointer.down(centre(self.chip(name)))
        self.pointer.move((box["x"] + box["width"] - 12, box["y"] + box["height"] - 4))

    def drop(self, name, on):
        self.hold(name, on)
        self.pointer.up()

    def select_case(self, panel="panel-residual", steps=1):
        """Arrow to a case, and return where its dot is."""
        if self["lecture-step"].is_visible():
            self.page.keyboard.press("End")
        self[panel].evaluate("panel => panel.scrollIntoView({block: 'center'})")
        self[panel].focus()
        for _ in range(steps):
            self.page.keyboard.press("ArrowUp")
        self.frame()
        return centre(self["case-handle"])

    def numbers(self):
        return {name: self[name].text_content() for name in NUMBERS}

    def assert_shows(self, result):
        """The five numbers are those of a statsmodels result, to the digits printed."""
        shown = {name: as_printed(text) for name, text in self.numbers().items()}
        assert {name: getattr(result, attribute) for name, attribute in NUMBERS.items()} == shown


def upload(page, name, content):
    """From the Data page to the stage, with this file in it."""
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
    expect(page.get_by_text(f"In use: {name}")).to_be_visible()
    page.get_by_text("Open in the Lab").first.click()
    return Stage(page)
