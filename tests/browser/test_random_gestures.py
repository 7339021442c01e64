"""A seeded walk through the Lab's gestures, in bursts that do not wait for Python."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.harness import settle
from tests.relay import relay
from tests.stage import PENGUINS, Stage, centre, generated

BUTTONS = ("Squares", "Fit it yourself", "Sliders", "Keep changes", "Reset", "Reveal the best line", "Remove point")
BUTTONS += ("Against previous", "Predicted value")
NOT_A_NUMBER = re.compile(r"\b(NaN|nan|Infinity|inf|undefined|null|None)\b")

# Notes each text that is painted, and each mark that is painted nowhere.
WATCH_CANVAS = """
window.painted = new Set();
for (const method of ["fillText", "fillRect", "arc", "lineTo"]) {
  const original = CanvasRenderingContext2D.prototype[method];
  CanvasRenderingContext2D.prototype[method] = function (...values) {
    for (const value of values) if (!Number.isFinite(value)) window.painted.add(String(value));
    return original.apply(this, values);
  };
}"""


def places(locator):
    """The centres of what is visible, taken in one go, because an answer may hide it at any moment."""
    return locator.evaluate_all(
        """all => all.map(element => element.getBoundingClientRect()).filter(box => box.width)
            .map(box => [box.x + box.width / 2, box.y + box.height / 2])"""
    )


class Walker:
    """Each gesture does nothing when the stage does not offer it."""

    def __init__(self, stage, seed):
        self.stage, self.keyboard, self.random = stage, stage.page.keyboard, random.Random(seed)

    def step(self):
        gestures = [self.chip, self.chip, self.outcome, self.axis, self.tool, self.tool, self.undo]
        gestures += [self.move_case, self.move_case, self.add_case, self.remove_case, self.handle, self.new_sample]
        gestures += [self.term, self.turn]
        gesture = self.random.choice(gestures)
        gesture()
        self.check_text()
        return gesture.__name__

    def check_text(self):
        text = self.stage.root.evaluate("stage => [stage.innerText, ...window.painted].join(' ')")
        assert not NOT_A_NUMBER.search(text), text

    def any_of(self, selector):
        found = self.stage.root.locator(selector).filter(visible=True).all()
        return self.random.choice(found) if found else None

    def pull(self, place):
        self.stage.pointer.down(place)
        self.stage.pointer.move_by(self.random.uniform(-120, 120), self.random.uniform(-90, 90), steps=2)
        self.check_text()
        if self.random.random() < 0.1:
            self.keyboard.press("Escape")
        self.stage.pointer.up()

    def chip(self):
        name = self.any_of(".chip").get_attribute("data-variable")
        if self.random.random() < 0.5:
            self.stage.pointer.tap(centre(self.stage.chip(name)))
        else:
            self.stage.drop(name, "shelf" if name in self.stage.predictors() else "model-zone")

    def term(self):
        if chip := self.any_of(".zone .chip"):
            chip.press("m")
            for _ in range(self.random.randint(0, 3)):
                self.keyboard.press("ArrowDown")
            self.keyboard.press("Enter")

    def turn(self):
        self.pull(centre(self.stage["panel-model"]))

    def outcome(self):
        self.stage.drop(self.any_of(".chip").get_attribute("data-variable"), "outcome-slot")

    def axis(self):
        if self.any_of("[data-tool=axis]"):
            self.stage.root.locator("[data-tool=axis] select").press(self.random.choice(["Home", "ArrowDown", "End"]))

    def undo(self):
        for place in places(
            self.stage.page.get_by_role("button", name=self.random.choice(["Undo", "Redo"]), exact=True)
        ):
            self.stage.pointer.tap(place)

    def tool(self):
        self.press(self.random.choice([name for name in BUTTONS if self.stage.button(name).is_visible()]))

    def new_sample(self):
        self.press("New sample")

    def press(self, name):
        for place in places(self.stage.button(name)):
            self.stage.pointer.tap(place)

    def select_case(self):
        self.stage["panel-residual"].focus()
        for _ in range(self.random.randint(1, 3)):
            self.keyboard.press("ArrowRight")
        self.stage.frame()

    def move_case(self):
        self.select_case()
        for place in places(self.stage["case-handle"]):
            self.pull(place)

    def remove_case(self):
        self.select_case()
        self.keyboard.press("Delete")

    def add_case(self):
        self.press("Add a point")
        x, y = centre(self.stage["panel-total"])
        self.stage.pointer.tap((x + self.random.uniform(-150, 150), y + self.random.uniform(-70, 70)))

    def handle(self):
        for place in places(self.stage.root.locator(".line-handle, input[type=range]")):
            if self.random.random() < 0.7:
                self.pull(place)


def assert_agrees_with_the_tables(stage):
    settle(stage.page)
    stage.settle()
    expect(stage.root).not_to_contain_class("stale")
    expect(stage.root).not_to_contain_class("live")
    anova = stage.page.get_by_role("table", name="ANOVA")
    if stage["problem"].is_visible() or stage["own-line"].is_visible():
        expect(anova).to_have_count(0)
        return
    numbers = stage.numbers()
    for row, name in (("Total", "ss-total"), ("Residual", "ss-residual"), ("Model", "ss-model"), ("Model", "f-ratio")):
        if numbers[name] != "—":
            cells = anova.get_by_role("row", name=row).get_by_role("cell", name=numbers[name], exact=True)
            expect(cells.first).to_be_visible()


def walk(page, seed, bursts):
    stage = Stage(page)
    walker = Walker(stage, seed)
    for _ in range(bursts):
        print([walker.step() for _ in range(5)])
        assert_agrees_with_the_tables(stage)
        walker.check_text()


@pytest.mark.parametrize(("seed", "address"), [(0, PENGUINS), (1, generated(12, "2,1", "&y=y&x=x1&x=x2&tool=sliders"))])
def test_any_run_of_gestures_comes_to_rest_on_the_numbers_in_the_tables(visit, server, seed, address):
    with relay(server, round_trip=0.15) as slow:
        page = visit(slow.url + address, before=lambda page: page.add_init_script(WATCH_CANVAS))
        walk(page, seed, bursts=6)
        page.close()
