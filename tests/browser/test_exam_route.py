"""A student on a small phone walks the exam route, and believes every mistake that their notes hold."""

import json
import re

from playwright.sync_api import expect

from regression_core.course.lessons import LESSONS
from regression_core.exercises.route import IDEAS, Route, Task
from regression_core.exercises.texts import STATEMENTS
from tests.browser.steps import expect_no_sideways_scroll, once_stored, reveal, run_ends
from tests.browser.test_practice import box, give
from tests.core.test_exam_route import KNOWN_MISTAKES, name_of
from tests.harness import PHONE, settle

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}


def press(page, name):
    """Once the screen is whole. With a finger, presses that follow each other this quickly would count as double."""
    button = page.get_by_role("button", name=name)
    button.wait_for()
    run_ends(page)
    button.click()


def do(page, task, believes):
    exercise = task.exercises.exercise(task.number)
    onward = page.locator(f".st-key-practice-next-{task.exercises.code}-{task.number} button")
    expect(onward).to_be_visible()
    run_ends(page)
    expect(page.locator(".st-key-practice-card h2")).to_be_in_viewport()
    expect_no_sideways_scroll(page)
    if name_of(task) in believes:
        (question,) = exercise.questions
        give(page, question, "True")
        press(page, "Check")
        expect(box(page, question)).to_contain_text(question.options["True"])
    else:
        for question in exercise.questions:
            give(page, question, question.answer)
    onward.click()
    expect(onward).to_have_count(0)


def test_every_known_mistake_is_named_and_comes_back_until_it_is_gone(visit):
    page = visit("/learn", SMALL_PHONE)
    press(page, "Exam route")
    press(page, "Start")
    route = Route(json.loads(once_stored(page, "progress", "route"))[1]["seed"])
    for step in route.steps():
        if isinstance(step, Task):
            do(page, step, KNOWN_MISTAKES)
        else:
            expect(page.get_by_role("heading", name=step.title)).to_be_in_viewport()
            reveal(page)
            press(page, "Next: an exercise")

    cards = page.locator('[class*="st-key-route-idea"]')
    expect(cards).to_have_count(len(KNOWN_MISTAKES))
    for statement in (each for each in STATEMENTS if each.name in KNOWN_MISTAKES):
        expect(cards.filter(has_text=statement.text)).to_contain_text("It is false.")
    press(page, LESSONS["order-of-entry"].title)
    expect(page).to_have_url(re.compile("lesson=order-of-entry"))
    press(page, "Exam route")

    believed = KNOWN_MISTAKES
    for still_believed in (("own-share",), ()):
        shaky = [key for key, idea in IDEAS.items() if set(idea.exercises) & set(believed)]
        expect(cards).to_have_count(len(shaky))
        route = Route(route.seed, route.round + 1, shaky)
        press(page, "Practise these again")
        assert set(believed) <= set(map(name_of, route.review()))
        for task in route.review():
            do(page, task, still_believed)
        believed = still_believed
        once_stored(page, "progress", "learn", f'"step":{len(route.steps()) + 1}')
        settle(page)
        page.reload()
    expect(page.get_by_text("No idea is shaky any more.")).to_be_visible()
