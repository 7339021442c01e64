import re

import pytest
from playwright.sync_api import expect

from regression_core.course.lessons import LESSONS
from regression_core.course.placeholders import fill
from regression_core.course.study import course_study
from regression_core.results.notation import SYMBOLS
from tests.browser.steps import expect_no_sideways_scroll, go_to, press, reveal, run_ends
from tests.harness import PHONE, settle
from tests.stage import Stage, centre


def button(page, name):
    return page.get_by_role("button", name=name)


def expect_lesson(page, slug):
    expect(page.get_by_role("heading", level=1)).to_have_text(LESSONS[slug].title)
    expect(page).to_have_url(re.compile(rf"[?&]lesson={slug}(&|$)"))
    run_ends(page)


def test_a_student_walks_every_lesson_and_answers_it_wrongly_and_rightly(visit):
    page = visit("/learn")
    for lesson in LESSONS.values():
        expect_lesson(page, lesson.slug)
        wrong = next(choice for choice in lesson.choices if not choice.right)
        for choice, verdict in ((wrong, ".lesson-verdict.other"), (lesson.answer, ".lesson-verdict.right")):
            expect(page.locator(".lesson-formulas")).to_have_count(0)
            run_ends(page)
            page.locator(f".st-key-learn_{lesson.slug}_{lesson.choices.index(choice)} button").click()
            feedback = fill(choice.feedback, course_study(lesson.data)).replace("*", "")
            expect(page.locator(verdict)).to_contain_text(feedback)
            expect(page.locator(".lesson-formulas")).to_be_visible()
            expect(
                page.locator(".st-key-lesson-figure")
                .locator("canvas, .main-svg, .sketch, .track")
                .filter(visible=True)
                .first
            ).to_be_visible()
            run_ends(page)
            if choice is wrong:
                button(page, "Ask me again").click()
        expect(page.locator(".lesson-verdict")).to_have_text([re.compile("^Yes")])
        if lesson.number < len(LESSONS):
            button(page, "Next:").click()
    button(page, "Contents").click()
    expect(page.get_by_text(f"You have done {len(LESSONS)} of {len(LESSONS)}")).to_be_visible()


def test_contents_the_back_button_and_a_visit_to_another_page_keep_the_place(visit):
    page = visit("/learn?lesson=residuals&data=penguins")
    press(page, "Contents")
    button(page, LESSONS["f-ratio"].title).click()
    expect_lesson(page, "f-ratio")
    expect(page.get_by_text("You have done")).to_be_hidden()
    page.go_back()
    expect(page.get_by_text("You have done")).to_be_visible()
    settle(page)
    page.go_back()
    expect_lesson(page, "residuals")
    go_to(page, "Report")
    expect(page.locator(".lesson-title")).to_have_count(0)
    page.get_by_role("link", name="Learn").click()
    expect_lesson(page, "residuals")
    expect(page).to_have_url(re.compile(r"[?&]data=penguins(&|$)"))


def test_the_formula_follows_a_dragged_dot_and_the_next_lesson_starts_afresh(visit):
    page = visit("/learn?lesson=total-sum")
    reveal(page)
    stage = Stage(page)
    stage["panel-total"].press("ArrowRight")
    expect(stage["case-handle"]).to_be_visible()
    stage.frame()
    x, y = centre(stage["case-handle"])
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 60, steps=4)
    page.mouse.up()
    expect(page.get_by_text("The formulas follow your changes")).to_be_visible()
    settle(page)
    stage.settle()
    in_formula = float(page.locator(".lesson-formulas").inner_text().split("=")[-1])
    assert in_formula < 39
    assert abs(float(page.get_by_test_id("ss-total").inner_text()) - in_formula) < 0.06
    button(page, "Next:").click()
    expect(page.get_by_test_id("ss-residual")).to_have_text(re.compile(r"^12(\.0+)?$"))


def test_the_formulas_follow_the_slope_slider_and_the_students_own_line(visit):
    page = visit("/learn?lesson=slope")
    formulas = page.locator(".lesson-formulas")
    reveal(page)
    expect(formulas).to_contain_text("rises")
    page.get_by_role("slider", name="True slope").press("Home")
    expect(formulas).to_contain_text("falls")
    press(page, "Contents")
    button(page, LESSONS["fit-it-yourself"].title).click()
    expect_lesson(page, "fit-it-yourself")
    reveal(page)
    expect(formulas).to_contain_text("+ 0 × X")
    page.locator(".line-handle").filter(visible=True).last.press("ArrowUp")
    expect(formulas).not_to_contain_text("+ 0 × X")


def test_shuffles_pile_up_one_ten_and_five_thousand_at_a_time(visit):
    page = visit("/learn?lesson=shuffle")
    reveal(page)
    for name, total in (("Shuffle once", "2"), ("10 times", "12"), ("5,000 times", "5,000"), ("Shuffle once", "1")):
        button(page, name).click()
        expect(page.locator(".lesson-formulas")).to_have_text(re.compile(f" of {total}$"))
        run_ends(page)


def test_the_lessons_on_several_predictors_show_the_labs_views(visit):
    page = visit("/learn?lesson=two-predictors")
    stage = page.get_by_test_id("stage")
    reveal(page)
    expect(stage).to_have_attribute("data-view", "plane")
    button(page, "Predicted value").click()
    expect(stage).to_have_attribute("data-view", "predicted")

    button(page, "Next:").click()
    expect_lesson(page, "holding-constant")
    button(page, "Skip").click()
    expect_lesson(page, "groups")
    reveal(page)
    expect(stage).to_have_attribute("data-view", "groups")
    page.get_by_text("Programme and hours").click()
    expect(stage).to_have_attribute("data-view", "group-lines")
    expect(page.locator(".lesson-formulas")).to_contain_text("× Hours studied")

    button(page, "Next:").click()
    reveal(page)
    Stage(page)
    page.wait_for_function("document.getAnimations().length === 0")
    hours, lectures = (page.locator(f'[data-testid="share"][data-variable="{x}"]') for x in ("hours", "lectures"))
    assert hours.bounding_box()["x"] < lectures.bounding_box()["x"]
    page.get_by_text("Lectures first").click()
    expect(page.locator(".lesson-formulas")).to_contain_text(re.compile(r"Lectures attended \+ Hours studied = \.391"))
    expect(page.get_by_test_id("r-squared")).to_have_text(".606")

    button(page, "Next:").click()
    reveal(page)
    expect(page.get_by_test_id("panel-total")).to_contain_text("29.80")
    expect(page.locator(".lesson-formulas")).to_contain_text("= 13.98")


def test_on_a_phone_the_figure_precedes_the_question_and_the_next_lesson_opens_at_its_top(visit):
    page = visit("/learn?lesson=by-hand", PHONE)
    tops = [page.locator(f".st-key-lesson-{part}").bounding_box()["y"] for part in ("intro", "figure", "question")]
    assert tops == sorted(tops)
    reveal(page)
    expect(page.locator(".lesson-verdict")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("heading", level=1)).not_to_be_in_viewport()
    expect_no_sideways_scroll(page, ".lab-table")
    button(page, "Next:").tap()
    expect_lesson(page, "r-squared")
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    symbol = page.locator(".lesson-text .explained").first
    symbol.tap()
    assert SYMBOLS["SSm"].meaning in symbol.evaluate("symbol => getComputedStyle(symbol, '::after').content")


@pytest.mark.parametrize("slug", ["prediction", "slope", "all-lines", "sample-size", "holding-constant", "t-test"])
def test_a_slider_moves_the_figure_and_the_formulas_while_it_is_held(visit, slug):
    page = visit(f"/learn?lesson={slug}")
    reveal(page)
    figure, formulas = page.locator(".live-figure"), page.locator(".lesson-formulas")
    before = figure.inner_html(), formulas.inner_html()
    box = page.get_by_role("slider").first.bounding_box()
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + box["height"] / 2, steps=4)
    assert figure.inner_html() != before[0] and formulas.inner_html() != before[1]
    page.mouse.up()


def test_no_slope_and_no_noise_give_a_flat_line_that_outlasts_a_new_sample(visit):
    page = visit("/learn?lesson=slope")
    reveal(page)
    page.get_by_role("slider", name="Noise").press("Home")
    for _ in range(4):
        page.get_by_role("slider", name="True slope").press("ArrowLeft")
    button(page, "New sample").click()
    settle(page)
    expect(page.locator(".lesson-formulas")).to_contain_text("the line stays level")
    assert len(set(re.findall(r",([\d.]+)", page.locator(".moving path.model").get_attribute("d")))) == 1


@pytest.mark.parametrize("address", ["/learn", "/learn?lesson=exam", "/practice"])
def test_the_first_screen_draws_no_chart_and_no_icon(visit, address):
    page = visit(address, PHONE)
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    expect(page.locator('.js-plotly-plot, [data-testid="stIconMaterial"]:visible')).to_have_count(0)


@pytest.mark.parametrize("sheet", ["formulas", "glossary"])
def test_the_formula_sheet_and_the_glossary_each_print_on_one_page(visit, sheet):
    page = visit(f"/learn?lesson={sheet}")
    expect(page.get_by_role("row", name="Model sum of squares")).to_be_visible()
    page.wait_for_function("document.fonts.status === 'loaded'")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1


def test_a_lesson_and_a_set_fit_a_course_pages_frame(visit):
    frame = {"viewport": {"width": 800, "height": 600}}
    page = visit("/learn?lesson=r-squared&embed=true", frame)
    reveal(page)
    for part in (page.locator(".lesson-formulas"), button(page, "Next:")):
        expect(part).to_be_in_viewport(ratio=1)
    page = visit("/practice?set=1-R-3-482913&embed=true", frame)
    expect(page.locator(".st-key-practice-card")).to_be_in_viewport(ratio=1)
