"""The views of several predictors, handled with real pointer events."""

import math
import re
import struct

import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect

from regression_core import load_example
from tests.harness import DESKTOP, PHONE
from tests.oracle import ols
from tests.stage import Stage, as_printed, centre, generated

EXAM = load_example("exam").frame
PLANE = "/?data=exam&y=score&x=hours&x=anxiety"


def spot(stage, across, down, panel="panel-residual"):
    box = stage[panel].bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def share_widths(stage):
    widths = stage["share"].evaluate_all("all => all.map(s => [s.dataset.variable, parseFloat(s.style.width) / 100])")
    return dict(widths)


def test_a_chip_dropped_on_a_panel_makes_a_plane_that_turns_and_keeps_its_turn(visit):
    page = visit("/?data=exam&y=score&x=hours")
    stage = Stage(page)
    stage.drop("anxiety", "panel-model")
    expect(stage.root).to_have_attribute("data-view", "plane")
    expect(stage.chip("hours")).to_contain_text("b = 1.07 (was 1.27), p < .001")
    stage.settle()
    before, numbers = stage.select_case(), stage.numbers()

    stage.pointer.down(spot(stage, 0.3, 0.15))
    stage.pointer.move_by(100, 20)
    stage.pointer.up()
    page.wait_for_url("**turn=80*25")
    assert math.dist(centre(stage["case-handle"]), before) > 20
    stage["panel-total"].press("a")
    page.wait_for_url("**turn=75*25")
    assert stage.numbers() == numbers

    x, y = stage.select_case()
    stage.pointer.down((x, y))
    stage.pointer.move_by(0, -40)
    stage.frame()
    previewed = stage.numbers()
    assert centre(stage["case-handle"]) == pytest.approx((x, y - 40), abs=1.5)
    stage.pointer.up()
    stage.settle()
    assert stage.numbers() == previewed != numbers
    stage.press("Predicted value")
    expect(stage.root).to_have_attribute("data-view", "predicted")


@pytest.mark.parametrize("pointer", ["mouse", "touch"])
def test_passing_over_a_chip_reorders_and_resting_on_it_makes_an_interaction(visit, pointer):
    stage = Stage(visit(PLANE, DESKTOP | {"has_touch": True}), pointer)
    whole, alone = ols(EXAM, "score", ["hours", "anxiety"]), ols(EXAM, "score", ["anxiety"]).rsquared
    x, y = centre(stage.chip("hours"))
    stage.pointer.down(centre(stage.chip("anxiety")))
    stage.pointer.move((x, y - 20), steps=2)
    stage.pointer.up()
    stage.settle()
    assert share_widths(stage) == pytest.approx({"anxiety": alone, "hours": whole.rsquared - alone}, abs=1e-5)
    stage.assert_shows(whole)

    stage.pointer.down(centre(stage.chip("hours")))
    stage.pointer.move((x, y))
    expect(stage["status"]).to_contain_text("Let go to add the interaction")
    stage.pointer.up()
    stage.settle()
    stage.assert_shows(smf.ols("score ~ hours * anxiety", EXAM).fit())


def test_a_chips_menu_works_by_tap_and_by_key(visit):
    page = visit("/?data=exam&y=score&x=hours&x=programme")
    stage = Stage(page)
    stage.chip("hours").get_by_test_id("chip-more").click()
    at_once = "button => { button.click(); return button.getRootNode().querySelector('.message').textContent }"
    assert stage.button("Add its square").evaluate(at_once) == "Squaring Hours studied…"
    stage.settle()
    expect(stage["status"]).not_to_contain_text("Squaring")
    stage.chip("programme").press("m")
    page.keyboard.press("Enter")
    stage.settle()
    stage.assert_shows(smf.ols("score ~ hours * programme + I(hours ** 2)", EXAM).fit())
    expect(stage.root).to_have_attribute("data-view", "group-lines")
    expect(stage.chip("programme")).to_be_focused()


def test_against_the_previous_model_shows_f_change_and_is_saved_as_a_slide(visit):
    page = visit(PLANE)
    stage = Stage(page)
    stage.press("Against previous")
    stage.settle()
    simpler, fuller = ols(EXAM, "score", ["hours"]), ols(EXAM, "score", ["hours", "anxiety"])
    assert simpler.ssr == as_printed(stage["against-total"].inner_text())
    assert fuller.compare_f_test(simpler)[0] == as_printed(stage["f-change"].inner_text())
    expect(stage["ss-total"]).to_be_hidden()
    with page.expect_download() as download:
        stage.button("Save image").click()
    assert struct.unpack(">II", download.value.path().read_bytes()[16:24]) == (2560, 1440)


def test_an_added_point_lands_under_the_pointer_in_every_view(visit):
    page = visit("/?data=exam&y=score")
    stage = Stage(page)
    # The predicted value leans towards a new point, as it should, so there the point is put near the line.
    for chips, reach in [
        ([], 16),
        (["programme"], 3),
        (["hours"], 3),
        (["programme", "anxiety"], 3),
        (["lectures"], 16),
    ]:
        for name in chips:
            stage.chip(name).press("Enter")
        stage.settle()
        stage.press("Add a point")
        stage.pointer.tap(place := spot(stage, 0.48, 0.52))
        stage.settle()
        assert math.dist(centre(stage["case-handle"]), place) < reach, stage.root.get_attribute("data-view")
        stage.press("Reset")
        stage.settle()


def test_the_second_slope_and_the_correlation_slide_to_what_python_gives(visit):
    stage = Stage(visit(generated(60, "2,1", "&y=y&x=x1&x=x2&tool=sliders")))
    for name in ("slope2", "correlation"):
        before = stage.numbers()
        stage.pointer.down(centre(stage.root.locator(f"input[name={name}]")))
        stage.pointer.move_by(25, 0)
        previewed = stage.numbers()
        stage.pointer.up()
        stage.settle()
        assert stage.numbers() == previewed != before


WHOLE_LABELS = """track => [...track.querySelectorAll("span")].flatMap((label) => {
    const [box, room] = [label, label.parentElement].map((element) => element.getBoundingClientRect());
    const inside = box.right <= room.right + 0.5 && box.bottom <= room.bottom + 0.5;
    return box.top >= room.bottom - 0.5 ? [] : [inside ? label.textContent.trim() : "cut"];
}).sort()"""


@pytest.mark.parametrize(
    ("device", "labels"),
    [(DESKTOP, ["+ Test anxiety", "Hours studied", "left over"]), (PHONE, ["Hours studied", "left over"])],
)
def test_a_label_on_the_bar_is_whole_or_absent(visit, device, labels):
    stage = Stage(visit(PLANE, device | {"reduced_motion": "reduce"}))
    stage.page.evaluate("document.fonts.ready")
    assert stage.root.locator(".track").evaluate(WHOLE_LABELS) == labels


def test_a_phone_has_the_picture_of_f_among_the_details(visit):
    stage = Stage(visit(PLANE, PHONE), "touch")
    expect(stage["f-picture"]).to_be_hidden()
    stage.press("Details")
    expect(stage["f-picture"]).to_be_visible()


def test_a_lecture_has_the_sentence_in_its_status_line_once_f_is_revealed(visit):
    stage = Stage(visit("/?data=exam&y=score&x=hours"))
    stage.press("Lecture")
    stage.chip("anxiety").click()
    stage.settle()
    expect(stage["status"]).not_to_contain_text("F fell")
    stage.page.keyboard.press("End")
    expect(stage["status"]).to_contain_text("F fell")
    stage.page.keyboard.press("n")
    expect(stage["status"]).not_to_contain_text("F fell")


def test_l_starts_a_lecture_after_a_click_on_a_switch(visit):
    page = visit(PLANE)
    page.get_by_text("Zoom in and download the figure").click()
    expect(page.get_by_test_id("stPlotlyChart")).to_contain_text("SSr = 1,106.5")
    page.keyboard.press("l")
    expect(page.get_by_test_id("lecture-step")).to_be_visible()


def test_shares_keep_the_students_own_order_at_rest_and_under_a_dragged_case(visit):
    names = ["anxiety", "lectures", "hours"]  # the hall shares a picture in the data's order
    stage = Stage(visit("/?data=exam&y=score&x=" + "&x=".join(names)))
    r_squared = [ols(EXAM, "score", names[:count]).rsquared for count in range(4)]
    shares = {name: r_squared[at + 1] - r_squared[at] for at, name in enumerate(names)}
    assert share_widths(stage) == pytest.approx(shares, abs=1e-5)
    expect(stage.root.locator("[data-testid=share][data-variable=anxiety]")).to_have_accessible_name(
        re.compile("Alone, Test anxiety")
    )
    stage.pointer.down(stage.select_case())
    stage.pointer.move_by(0, -60)
    stage.frame()
    previewed = share_widths(stage)
    stage.pointer.up()
    stage.settle()
    assert share_widths(stage) == pytest.approx(previewed, abs=1e-3) != shares
