import re

from playwright.sync_api import expect

from regression_core.course.lessons import LESSONS
from regression_core.exercises import KINDS, ChoiceQuestion, ExerciseSet
from tests.browser.steps import expect_no_sideways_scroll, go_to, press
from tests.harness import PHONE, settle
from tests.relay import relay

EVERY_KIND = ExerciseSet(KINDS, 482913, len(KINDS))
ADDRESS = f"/practice?set={EVERY_KIND.code}"


def box(page, question):
    return page.locator(f".st-key-question-{question.key}")


def give(page, question, entry):
    if isinstance(question, ChoiceQuestion):
        box(page, question).get_by_text(entry, exact=True).click()
    else:
        box(page, question).get_by_role("textbox").fill(entry)


def wrong_answer(question):
    if isinstance(question, ChoiceQuestion):
        return next(pair for pair in question.options.items() if pair[0] != question.answer)
    return f"{question.mistakes[0].value:.3f}", question.mistakes[0].feedback


def task(page):
    return page.locator(".st-key-practice-card .practice-content")


def test_every_kind_is_answered_wrongly_and_then_rightly_on_a_phone(visit):
    page = visit(ADDRESS, PHONE)
    for number, exercise in enumerate(EVERY_KIND.all(), start=1):
        expect(page.get_by_role("heading", name=f"Exercise {number} of {len(KINDS)}")).to_be_in_viewport()
        last = exercise.questions[-1]
        entry, feedback = wrong_answer(last)
        give(page, last, entry)
        press(page, "Check")
        expect(box(page, last)).to_contain_text(feedback)

        for question in exercise.questions:
            dutch = question.answer.translate(str.maketrans(".,", ",."))
            give(page, question, question.answer if isinstance(question, ChoiceQuestion) else dutch)
        press(page, "Check")
        for question in exercise.questions:
            expect(box(page, question)).to_contain_text("✓ Right")

        press(page, "Worked solution")
        expect(page.get_by_role("heading", name="Worked solution")).to_be_in_viewport()
        expect(page.locator(".practice-solution")).to_contain_text(last.working)
        expect(page.locator(".practice-solution figure")).to_have_count(int(exercise.solution.figure is not None))
        expect_no_sideways_scroll(page, '[data-testid="stMain"], .lab-table')
        press(page, "Continue" if number % 2 == 0 else re.compile("Next exercise|Finish"))

    # Three end on a question with two options, where the second try has no choice.
    expect(page.get_by_text("You solved 7 of 10 exercises.")).to_be_visible()
    expect(page.get_by_role("row", name="Guess R² 1 1 0")).to_be_visible()


def test_enter_checks_and_the_score_survives_a_visit_to_the_lesson(visit):
    page = visit(ADDRESS)
    for question in EVERY_KIND.exercise(1).questions:
        give(page, question, question.answer)
    page.keyboard.press("Enter")
    expect(page.get_by_text("All right. Well done.")).to_be_visible()

    page.get_by_role("link", name="Lesson for this topic").click()
    expect(page.get_by_role("heading", name=LESSONS[KINDS[0].lesson].title)).to_be_visible()
    expect(task(page)).to_have_count(0)
    settle(page)
    go_to(page, "Practice")
    press(page, "Score: 1 of 1")
    expect(page.get_by_role("row", name="Predict a value 1 1 1")).to_be_visible()


def test_typed_answers_outlast_the_lesson_link_which_opens_its_own_lesson(visit):
    page = visit("/learn?lesson=f-ratio")
    page.get_by_role("link", name="Practice", exact=True).click()
    fields = page.get_by_role("textbox")
    for place, entry in enumerate(("12,5", "-3")):
        fields.nth(place).press_sequentially(entry)
        page.get_by_role("link", name="Lesson for this topic").click(delay=50)
        expect(page.get_by_role("heading", name=LESSONS[KINDS[0].lesson].title)).to_be_visible()
        expect(task(page)).to_have_count(0)
        settle(page)
        if place:
            page.go_back()
        else:
            page.get_by_role("link", name="Practice", exact=True).click()
        expect(fields.nth(place)).to_have_value(entry)
        settle(page)
    expect(fields.first).to_have_value("12,5")
    expect(page.locator(".practice-note")).to_have_count(0)


def test_slow_typing_on_a_slow_connection_loses_no_key_and_only_enter_checks(visit, server):
    with relay(server) as link:
        page = visit(f"{link.url}/practice?set=1-PS-2-482913")
        link.delay = 0.15
        page.get_by_role("textbox").first.click()
        page.keyboard.type("16,4", delay=350)
        page.keyboard.press("Tab")
        expect(page.locator(".practice-note")).to_have_count(0)
        page.keyboard.type("-4\n")
        expect(page.locator(".practice-note.again")).to_contain_text("predicted minus observed")
        page.keyboard.press("Home")
        page.keyboard.press("Delete")
        expect(page.locator(".practice-note.earlier")).to_contain_text("predicted minus observed")
        page.keyboard.press("Enter")
        expect(page.get_by_text("All right. Well done.")).to_be_visible()


def test_back_and_reload_keep_the_exercise(visit):
    page = visit("/practice?data=penguins")
    first = task(page).text_content()
    press(page, "Next exercise")
    expect(page).to_have_url(re.compile("at=2"))
    expect(task(page)).not_to_have_text(first)
    second = task(page).text_content()

    page.go_back()
    expect(task(page)).to_have_text(first)
    settle(page)
    press(page, "Next exercise")
    expect(page).to_have_url(re.compile("at=2"))
    page.reload()
    expect(task(page)).to_have_text(second)
    expect(page).to_have_url(re.compile("data=penguins"))


def test_a_lecturer_shares_a_set_and_prints_the_same_exercises(visit):
    page = visit("/practice?topic=sums")
    press(page, "Share or print a set")
    dialog = page.get_by_role("dialog")
    dialog.get_by_text("Guess R²").click()
    expect(dialog.locator("code")).to_contain_text("set=1-SG-10-")
    settle(page)
    link = dialog.locator("code").inner_text().strip()

    files = {}
    for name in ("Worksheet", "Answer key"):
        with page.expect_download() as download:
            dialog.get_by_role("button", name=name).click()
        files[name] = download.value.path().read_text(encoding="utf-8")

    student = visit(link)
    shown = task(student).text_content()
    paper = student.context.new_page()
    paper.set_content(files["Worksheet"])
    expect(paper.locator(".practice-content").first).to_have_text(shown)
    expect(paper.locator("section")).to_have_count(10)

    paper.set_content(files["Answer key"])
    answers = paper.locator("section").first.locator("> p b").all_inner_texts()
    expect(student.get_by_role("textbox")).to_have_count(len(answers))
    for field, entry in zip(student.get_by_role("textbox").all(), answers, strict=True):
        field.fill(entry)
    press(student, "Check")
    expect(student.get_by_text("All right. Well done.")).to_be_visible()

    press(student, "Share or print a set")
    expect(student.get_by_role("dialog").locator("code")).to_have_text(link)
