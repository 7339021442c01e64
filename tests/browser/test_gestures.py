import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from regression_core import Recipe, generate, load_example
from tests.harness import DESKTOP, PHONE, menu_link, settle
from tests.oracle import ols
from tests.stage import Stage, as_printed, centre, generated

EXAM = load_example("exam").frame
FIRST = EXAM["hours"].idxmin()
WAYS = ["mouse", "touch", "keyboard"]


@pytest.fixture
def open_stage(visit):
    """A stage for one way of working, whose `sent` lists the browser's messages to the server."""

    def open_for(way, address="/", **options):
        sent = []
        listen = lambda page: page.on("websocket", lambda socket: socket.on("framesent", lambda m: sent.append(m)))  # noqa: E731
        page = visit(address, PHONE if way == "touch" else DESKTOP, before=listen, **options)
        stage = Stage(page, "touch" if way == "touch" else "mouse")
        stage.sent = sent
        if way == "keyboard":
            stage.press = lambda name: stage.button(name).press("Enter")
        return stage

    return open_for


def value(text):
    return float(text.replace(",", "").replace("−", "-"))


def observed(stage):
    return value(re.search(r"y = (−?[\d.]*\d)", stage["status"].inner_text())[1])


@pytest.mark.parametrize("way", WAYS)
def test_following_a_case_shows_its_own_arithmetic(open_stage, way):
    stage = open_stage(way)
    dot = stage.select_case()
    if way != "keyboard":
        stage.page.keyboard.press("Escape")
        expect(stage["case-handle"]).to_be_hidden()
        stage.pointer.tap(dot) if way == "touch" else stage.page.mouse.move(*dot)
    result = ols(EXAM, "score", ["hours"])
    y, fitted, mean = (
        round(float(v), 1) for v in (EXAM.loc[FIRST, "score"], result.fittedvalues[FIRST], EXAM["score"].mean())
    )
    expect(stage["status"]).to_contain_text(f"Row {FIRST} ")
    expect(stage["status"]).to_contain_text(
        f"{y - mean:.1f} = {fitted - mean:.1f} + ({y - fitted:.1f})".replace("-", "−")
    )
    expect(stage["status"]).to_contain_text("Negative residual")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("predictors", [["hours"], ["hours", "programme"]])
def test_a_moved_point_is_followed_live_in_silence_and_can_be_undone(open_stage, way, predictors):
    stage = open_stage(way, "/?" + "&".join(f"x={name}" for name in predictors))
    page, real = stage.page, ols(EXAM, "score", predictors)
    dot = stage.select_case()
    row = int(re.search(r"Row (\d+)", stage["status"].inner_text())[1])
    messages = len(stage.sent)
    if way == "keyboard":
        page.keyboard.down("Shift")
        for _ in range(12):
            page.keyboard.down("ArrowUp")
    else:
        stage.pointer.down(dot)
        stage.pointer.move_by(0, -70)
    stage.frame()
    edited = EXAM.copy()
    edited.loc[row, "score"] = observed(stage)
    assert edited.loc[row, "score"] > EXAM.loc[row, "score"] + 5
    stage.assert_shows(ols(edited, "score", predictors))
    assert len(stage.sent) == messages

    page.keyboard.up("ArrowUp") if way == "keyboard" else stage.pointer.up()
    page.keyboard.up("Shift")
    expect(stage["p-value"]).to_contain_text("p ")
    stage.assert_shows(ols(edited, "score", predictors))
    expect(stage["what-if"]).to_contain_text(f"real R² = {real.rsquared:.3f}".replace("0.", "."))
    stage.undo()
    stage.assert_shows(real)


def test_with_one_predictor_a_point_also_moves_sideways(open_stage):
    stage = open_stage("mouse")
    before = stage.numbers()
    stage.pointer.down(dot := stage.select_case())
    stage.pointer.move_by(300, 0)
    stage.frame()
    during = stage.numbers()
    assert centre(stage["case-handle"]) == pytest.approx((dot[0] + 300, dot[1]), abs=2)
    assert during["ss-total"] == before["ss-total"]
    assert value(during["r-squared"]) < value(before["r-squared"]) - 0.1
    stage.pointer.up()
    stage.settle()
    assert stage.numbers() == during


@pytest.mark.parametrize("way", WAYS)
def test_points_are_added_and_removed_until_reset(open_stage, way):
    stage = open_stage(way)
    stage.select_case()
    stage.page.keyboard.press("Delete") if way == "keyboard" else stage.press("Remove point")
    stage.settle()
    stage.assert_shows(ols(EXAM.drop(FIRST), "score", ["hours"]))

    stage.press("Add a point")
    stage["panel-total"].scroll_into_view_if_needed()
    stage.page.keyboard.press("Enter") if way == "keyboard" else stage.pointer.tap(centre(stage["panel-total"]))
    expect(stage["status"]).to_contain_text("Row 31")
    scores = [*EXAM["score"].drop(FIRST), observed(stage)]
    assert sum((y - sum(scores) / 30) ** 2 for y in scores) == as_printed(stage.numbers()["ss-total"])
    stage.press("Reset")
    stage.settle()
    stage.assert_shows(ols(EXAM, "score", ["hours"]))


def test_what_if_changes_reach_the_report_only_when_kept(open_stage):
    stage = open_stage("mouse")
    page, real = stage.page, stage.numbers()["f-ratio"]
    stage.select_case()
    page.keyboard.press("Delete")
    stage.settle()
    imagined = stage.numbers()["f-ratio"]
    menu_link(page, "Report").click()
    expect(page.get_by_test_id("stMain")).to_contain_text("what-if changes in the Lab are not used")
    expect(page.get_by_test_id("stMain")).to_contain_text(real)

    settle(page)
    page.go_back()
    stage.settle()
    assert stage.numbers()["f-ratio"] == imagined
    stage.press("Keep changes")
    expect(stage["what-if"]).to_be_hidden()
    menu_link(page, "Report").click()
    expect(page.get_by_test_id("stMain")).to_contain_text("N = 29")
    expect(page.get_by_test_id("stMain")).to_contain_text(imagined)

    page.get_by_role("link", name="Lab", exact=True).click()
    stage.settle()
    stage.undo()
    expect(stage["what-if"]).to_be_visible()
    assert stage.numbers()["f-ratio"] == imagined


@pytest.mark.parametrize("way", WAYS)
def test_squares_add_ink_and_change_no_number(open_stage, way):
    stage = open_stage(way)
    ink = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
        .filter((value, i) => i % 4 === 3 && value > 0).length"""
    canvas, numbers = stage["panel-total"].locator("canvas"), stage.numbers()
    before = canvas.evaluate(ink)
    stage.press("Squares")
    stage.settle()
    assert canvas.evaluate(ink) > 2 * before
    assert stage.numbers() == numbers


@pytest.mark.parametrize("way", WAYS)
def test_the_students_own_line_has_an_honest_gap_and_no_f(open_stage, way):
    stage = open_stage(way)
    stage.press("Fit it yourself")
    stage.settle()
    expect(stage["f-ratio"]).to_be_hidden()
    start = value(stage["excess"].text_content())
    handle, messages = stage["line-handle"].first, len(stage.sent)
    if way == "keyboard":
        for _ in range(25):
            handle.press("ArrowDown")
    else:
        handle.evaluate("handle => handle.scrollIntoView({block: 'center'})")
        stage.pointer.down(centre(handle))
        stage.pointer.move_by(0, 50)
        stage.frame()
        assert value(stage["excess"].text_content()) < start
        assert len(stage.sent) == messages
        stage.pointer.up()
    stage.settle()

    b0, b1 = map(value, re.findall(r"[\d.]+", stage["equation"].text_content()))
    total, residual, model, excess, gap = (
        value(stage[name].text_content()) for name in ("ss-total", "ss-residual", "ss-model", "excess", "gap")
    )
    assert residual == pytest.approx(((EXAM["score"] - b0 - b1 * EXAM["hours"]) ** 2).sum(), rel=0.01)
    assert excess == pytest.approx(residual - ols(EXAM, "score", ["hours"]).ssr, abs=0.11)
    assert gap == pytest.approx(model + residual - total, abs=0.21)
    stage.press("Reveal the best line")
    expect(stage.root).to_contain_text("Best line: Predicted Exam score = 44.8 + 1.27")


@pytest.mark.parametrize("way", WAYS)
def test_sliders_move_the_figure_during_the_slide(open_stage, way):
    stage = open_stage(way, generated(50, "2,1", "&x=x1&x=x2"))
    stage.press("Sliders")
    stage.settle()
    settings = {"slope": 2.0, "noise": 4.0, "n": 50}

    def expected(seed=7):
        recipe = Recipe(int(settings["n"]), (settings["slope"], 1.0), settings["noise"], seed)
        return ols(generate(recipe).frame, "y", ["x1", "x2"])

    for name, old in settings.items():
        slider, messages = stage.root.locator(f"input[name={name}]"), len(stage.sent)
        if way == "keyboard":
            slider.press("ArrowLeft")
        else:
            box = slider.bounding_box()
            share = slider.evaluate("input => (input.value - input.min) / (input.max - input.min)")
            stage.pointer.down((box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2))
            stage.pointer.move_by(-0.25 * box["width"], 0)
            stage.frame()
            assert len(stage.sent) == messages
        settings[name] = value(slider.get_attribute("aria-valuetext"))
        assert settings[name] < old
        stage.assert_shows(expected())
        if way != "keyboard":
            stage.pointer.up()
        stage.settle()
        stage.assert_shows(expected())

    earlier = stage.numbers()["r-squared"]
    stage.press("New sample")
    stage.settle()
    stage.assert_shows(expected(seed=8))
    expect(stage["status"]).to_contain_text(f"earlier samples: {earlier}")
    assert f"n={settings['n']:.0f}&" in stage.page.url


@pytest.mark.parametrize("way", WAYS)
def test_lecture_mode_fills_the_screen_and_reveals_step_by_step(open_stage, way):
    stage = open_stage(way)
    page = stage.page
    act = lambda key, button: page.keyboard.press(key) if way == "keyboard" else stage.press(button)  # noqa: E731
    act("l", "Lecture")
    stage.settle()
    assert stage.root.bounding_box() == {"x": 0, "y": 0} | page.viewport_size
    parts = {"SSt": "ss-total", "SSr": "ss-residual", "SSm": "ss-model", "R²": "r-squared", "F": "f-ratio"}
    for step in ("The mean", "SSt", "The line", "SSr", "SSm", "R²", "F"):
        if step in parts:
            expect(stage[parts[step]]).to_be_hidden()
        act("PageDown", "Next step")
        expect(stage["lecture-step"]).to_contain_text(step)
        if step in parts:
            expect(stage[parts[step]]).to_be_visible()
    act("h", "Hide hints")
    expect(stage.chip("anxiety").get_by_text("R²")).to_be_hidden()
    act("n", "Hide numbers")
    assert set(stage.numbers().values()) == {"?"}
    act("Escape", "Leave")
    expect(stage["r-squared"]).to_have_text(".560")


@pytest.mark.parametrize(("motion", "animates"), [("no-preference", True), ("reduce", False)])
def test_a_change_animates_unless_motion_is_reduced(open_stage, motion, animates):
    stage = open_stage("mouse", reduced_motion=motion)
    stage.root.evaluate(
        """stage => new MutationObserver(records => {
            window.animated ||= records.some(record => record.oldValue === "true")
        }).observe(stage, {attributeFilter: ["data-animating"], attributeOldValue: true})"""
    )
    stage.chip("anxiety").click()
    stage.settle()
    assert stage.page.evaluate("window.animated") is animates
    expect(stage["announcer"]).to_contain_text(f"R squared is {stage.numbers()['r-squared']}")
    expect(stage["panel-model"]).to_have_accessible_description(re.compile(stage.numbers()["ss-model"]))


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    ("way", "address"),
    [
        ("mouse", "/?x=hours&x=anxiety"),
        ("touch", "/?tool=own-line"),
        ("mouse", generated(30, more="&tool=sliders&lecture=1")),
    ],
)
def test_the_stage_has_no_serious_accessibility_finding(open_stage, scheme, way, address):
    stage = open_stage(way, address, color_scheme=scheme)
    stage.select_case()
    stage.page.keyboard.press("Shift+ArrowUp")
    stage.settle()
    settle(stage.page)
    report = Axe().run(stage.page, context=".st-key-lab-stage").response
    assert [
        (v["id"], v["nodes"][0]["html"]) for v in report["violations"] if v["impact"] in ("serious", "critical")
    ] == []
    assert report["testEngine"]["name"] == "axe-core"


def test_sliders_lead_back_from_data_without_any_variation(open_stage):
    stage = open_stage("mouse", generated(30, "0", "&tool=sliders"))
    noise = stage.root.locator("input[name=noise]")
    noise.press("Home")
    expect(stage["problem"]).to_contain_text("no variation")
    noise.press("End")
    stage.settle()
    recipe = Recipe(30, (0,), value(noise.get_attribute("aria-valuetext")), 7)
    stage.assert_shows(ols(generate(recipe).frame, "y", ["x1"]))


def test_sliders_show_a_setting_in_full_and_say_when_there_is_no_next_sample(open_stage):
    stage = open_stage("mouse", f"/?data=generated&n=30&slopes=0.25&noise=40&seed={2**32 - 1}&tool=sliders")
    expect(stage.root.locator("input[name=slope]")).to_have_attribute("aria-valuetext", "0.25")
    stage.press("New sample")
    expect(stage["status"]).to_contain_text("The seed")


def test_a_clicker_works_whatever_was_clicked_last_and_never_reloads(open_stage):
    stage = open_stage("mouse", generated(30, "2,1", "&x=x1&tool=sliders&lecture=1"))
    page = stage.page
    for step, (control, key) in enumerate(
        [
            (stage.chip("x2"), "ArrowRight"),
            (stage.root.locator("input[name=noise]"), "ArrowDown"),
            (stage["panel-total"], "ArrowDown"),
            (stage.button("Squares"), " "),
        ],
        start=2,
    ):
        control.click()
        stage.settle()
        page.keyboard.press(key)
        expect(stage["lecture-step"]).to_contain_text(f"{step}/8")
    start_button = "new KeyboardEvent('keydown', {key: 'F5', bubbles: true, cancelable: true})"
    assert not page.evaluate(f"document.body.dispatchEvent({start_button})")

    page.keyboard.press("Tab")
    stage.chip("x2").press("ArrowUp")
    assert stage.predictors() == ["x2", "x1"]


def test_a_lecture_goes_on_with_kept_changes(open_stage):
    stage = open_stage("mouse")
    stage.press("Lecture")
    stage.page.keyboard.press("End")
    stage.pointer.tap(centre(stage.button("Add a point")))
    stage.pointer.tap(centre(stage["panel-total"]))
    stage.press("Keep changes")
    expect(stage["what-if"]).to_be_hidden()
    expect(stage["cases-used"]).to_contain_text("N = 31")
    expect(stage["lecture-step"]).to_be_visible()
    expect(stage["f-ratio"]).to_be_visible()


def test_going_back_from_a_lecture_leaves_the_full_screen(open_stage):
    stage = open_stage("mouse")
    stage.press("Lecture")
    stage.page.wait_for_url("**lecture=1")
    stage.page.wait_for_function("document.fullscreenElement")
    stage.page.go_back()
    expect(stage["lecture-step"]).to_be_hidden()
    stage.page.wait_for_function("!document.fullscreenElement")


@pytest.mark.parametrize("view", ["", "&lecture=1"])
def test_every_control_stays_on_a_projector_or_a_phone_held_sideways(open_stage, view):
    stage = open_stage("mouse", generated(30, "2,1", f"&x=x1&x=x2{view}"))
    stage.select_case()
    stage.page.keyboard.press("Delete")
    stage.settle()
    for width, height in [(1920, 1080), (1280, 720), (1024, 768), (844, 390)]:
        stage.page.set_viewport_size({"width": width, "height": height})
        stage.root.evaluate("stage => stage.scrollIntoView()")
        for control in stage.root.locator(".toolbar :is(button, select)").filter(visible=True).all():
            expect(control).to_be_in_viewport(ratio=0.99)
