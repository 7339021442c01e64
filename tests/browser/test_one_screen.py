"""The stage on phones, on projectors and in a course page's frame."""

import pytest
from playwright.sync_api import expect

from regression_core import load_example
from regression_core.course.lessons import LESSONS
from tests.browser.test_keeping import stored
from tests.harness import PHONE, settle
from tests.oracle import ols
from tests.stage import Stage, centre

EXAM = load_example("exam").frame
FIVE = ["hours", "anxiety", "lectures", "shoe_size", "programme"]
PANELS = ["panel-total", "panel-residual", "panel-model"]
SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}
BADGE = (130, 46)  # the width and height that Community Cloud covers, at the bottom right

# The names of the parts that are off the screen, cut off by a box around them, or covered.
OUT_OF_VIEW = """parts => parts.filter(part => {
    const { left, right, top, bottom, width } = part.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
    return !width || edges.some(edge => !part.contains(part.getRootNode().elementFromPoint(...edge)));
}).map(part => part.dataset.variable ?? part.dataset.testid ?? part.textContent)"""
IN_CORNER = """(controls, [across, up]) => controls.filter(control => {
    const { right, bottom } = control.getBoundingClientRect();
    return right > innerWidth - across && bottom > innerHeight - up;
}).map(control => control.textContent)"""


def resize(stage, width, height):
    stage.page.set_viewport_size({"width": width, "height": height})
    stage.frame()
    stage.frame()


def out_of_view(stage, *test_ids):
    wanted = ", ".join([*(f"[data-testid={name}]" for name in test_ids), ".zone .chip"])
    return stage.root.locator(wanted).evaluate_all(OUT_OF_VIEW)


def visible_panels(stage):
    return [name for name in PANELS if stage[name].is_visible()]


@pytest.mark.parametrize(
    ("address", "touch", "sizes"),
    [
        ("/", True, [(360, 640), (390, 664), (844, 390)]),
        ("/?embed=true", False, [(800, 600)]),
        ("/", False, [(1024, 768), (1920, 1080)]),
    ],
)
def test_the_panels_the_ratios_and_the_model_share_one_screen(visit, address, touch, sizes):
    stage = Stage(visit(address, has_touch=touch))
    for count in (1, 2, 5):
        for name in FIVE[len(stage.predictors()) : count]:
            stage.chip(name).press("Enter")
        stage.settle()
        assert stage.predictors() == FIVE[:count]
        for size in sizes:
            resize(stage, *size)
            assert out_of_view(stage, *PANELS, "r-squared", "f-ratio", "shelf") == [], (count, size)
            assert min(stage[name].bounding_box()["height"] for name in PANELS) > 130, (count, size)
            controls = stage.root.locator("button, select").filter(visible=True)
            assert controls.evaluate_all(IN_CORNER, BADGE) == [], (count, size)
            if touch:
                expect(stage["outcome-slot"].locator("select")).to_have_css("font-size", "16px")


def test_a_tapped_panel_fills_the_space_and_a_finger_drags_its_dots(visit):
    stage = Stage(visit("/", SMALL_PHONE), "touch")
    small = stage["panel-total"].bounding_box()
    assert stage["panel-total"].locator("canvas").evaluate("canvas => canvas.width / canvas.clientWidth") == 2
    stage.pointer.tap((small["x"] + small["width"] - 20, small["y"] + small["height"] - 30))
    expect(stage["panel-model"]).to_be_hidden()
    stage.press("SSr")
    assert visible_panels(stage) == ["panel-residual"]
    box = stage["panel-residual"].bounding_box()
    assert box["width"] > 2 * small["width"] and box["height"] > 1.4 * small["height"]

    dot, before = stage.select_case(), stage.numbers()
    stage.page.keyboard.press("Escape")
    stage.pointer.down(dot)
    stage.pointer.move_by(0, -60)
    stage.pointer.up()
    stage.settle()
    assert stage.numbers()["r-squared"] < before["r-squared"]
    assert centre(stage["case-handle"]) == pytest.approx((dot[0], dot[1] - 60), abs=3)
    expect(stage.button("Remove point")).to_be_visible()
    assert stage["panel-residual"].bounding_box() == box
    assert out_of_view(stage, "panel-residual", "r-squared", "f-ratio", "status", "what-if") == []
    stage.press("All")
    assert visible_panels(stage) == PANELS


def test_a_lecture_shows_the_panel_under_discussion_and_takes_the_rooms_guess(visit):
    stage = Stage(visit("/?x=hours&x=lectures&lecture=1", viewport={"width": 1024, "height": 768}))
    page = stage.page
    for step, panel in enumerate([0, 0, 0, 1, 1, 2]):
        assert visible_panels(stage) == [PANELS[panel]]
        box = stage[PANELS[panel]].bounding_box()
        assert box["width"] * box["height"] > 0.55 * 1024 * 768
        if step == 4:
            bar = stage["guess"].bounding_box()
            stage.pointer.down(centre(stage["guess"]))
            stage.pointer.move((bar["x"] + 0.3 * bar["width"], bar["y"]))
            stage.pointer.up()
        page.keyboard.press("ArrowRight")
    assert visible_panels(stage) == PANELS
    expect(stage["guess"]).to_be_hidden()
    expect(stage["guess-mark"]).to_have_text("Guess: 30%")
    track = stage.root.locator(".track").bounding_box()
    assert centre(stage["guess-mark"]) == pytest.approx(
        (track["x"] + 0.3 * track["width"], track["y"] + track["height"] / 2), abs=2
    )

    stage.chip("anxiety").click()
    stage.settle()
    assert stage.root.locator(".chip .name").evaluate_all("names => names.every(n => n.scrollWidth <= n.clientWidth)")
    stage.press("Undo")
    expect(stage["model-zone"].get_by_test_id("chip")).to_have_count(2)
    stage.assert_shows(ols(EXAM, "score", ["hours", "lectures"]))


def test_show_me_builds_the_figure_blocks_nothing_and_is_quieter_once_seen(visit):
    page = visit("/", SMALL_PHONE)
    stage = Stage(page, "touch")
    expect(stage.button("Show me")).to_contain_class("loud")
    stage.press("Show me")
    texts = []
    for step in range(1, 9):
        expect(stage["tour-step"]).to_have_text(f"{step}/8")
        assert out_of_view(stage, "status", "shelf") == []
        texts.append(stage["status"].inner_text())
        if step == 3:
            stage.pointer.tap(centre(stage.chip("anxiety")))
            stage.settle()
        if step < 8:
            stage.button("Next").press("Enter")
    result = ols(EXAM, "score", ["hours", "anxiety"])
    assert f"SSt = {result.centered_tss:,.1f}" in texts[2] and f"SSr = {result.ssr:,.1f}" in texts[4]
    assert out_of_view(stage, *PANELS, "r-squared", "f-ratio") == []
    stage.press("Close")
    settle(page)
    assert [row["id"] for row in stored(page, "progress")] == ["lab/tour"]  # which "Forget my data" clears
    page.reload()
    expect(stage.button("Show me")).not_to_contain_class("loud")


def test_in_a_lesson_a_finger_drags_a_dot_and_scrolls_anywhere_else(visit):
    page = visit(f"/learn?lesson={next(iter(LESSONS))}", SMALL_PHONE)
    page.get_by_role("button", name="I am not sure").click()
    settle(page)
    stage = Stage(page, "touch")
    dot, box = stage.select_case(), stage["panel-residual"].bounding_box()
    page.keyboard.press("Escape")
    stage.pointer.down(dot)
    stage.pointer.move_by(0, -50)
    stage.pointer.up()
    stage.settle()
    assert centre(stage["case-handle"]) == pytest.approx((dot[0], dot[1] - 50), abs=3)
    assert stage["panel-residual"].bounding_box() == box
    stage.pointer.down((box["x"] + box["width"] - 20, box["y"] + box["height"] - 50))
    stage.pointer.move_by(0, 100, steps=10)
    stage.pointer.up()
    assert stage["panel-residual"].bounding_box()["y"] > box["y"] + 30
