"""A double click counts once, whether its second half reaches the old screen or the new one."""

from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from regression_core.course.lessons import LESSONS
from tests.harness import settle
from tests.relay import relay

SLUGS = list(LESSONS)


@pytest.fixture(params=["at once", "after the redraw", "slow connection"])
def clicker(request, server, visit):
    """Opens a page, and gives a function that clicks twice on one spot and waits for a heading."""
    slow = request.param == "slow connection"

    def open_page(address):
        page = visit(link.url + address)

        def double_click(name, then):
            heading = page.get_by_role("heading", name=then)
            page.get_by_role("button", name=name).hover()
            with link.answers_held() if slow else nullcontext():
                page.mouse.down()
                page.mouse.up()
                if request.param == "after the redraw":
                    expect(heading).to_be_visible()
                    settle(page)
                page.wait_for_timeout(150 * slow)
                # Nothing seems to happen, so the student clicks anew. Only the server can tell that it is one wish.
                count = 1 if slow else 2
                page.mouse.down(click_count=count)
                page.mouse.up(click_count=count)
                page.wait_for_timeout(300 * slow)
            expect(heading).to_be_visible()
            settle(page)
            expect(heading).to_be_visible()

        return page, double_click

    with relay(server) as link:
        yield open_page


def test_practice_moves_one_exercise_and_finishes_a_set_of_7_with_7(clicker):
    page, double_click = clicker("/practice?set=1-T-7-482913&at=5")
    double_click("Next exercise", then="Exercise 6 of 7")
    double_click("Previous", then="Exercise 5 of 7")
    double_click("Next exercise", then="Exercise 6 of 7")
    double_click("Next exercise", then="Exercise 7 of 7")
    double_click("Finish", then="End of the set")
    expect(page.get_by_text("You solved 0 of 7 exercises.")).to_be_visible()
    double_click("More like these", then="Exercise 1:")


def test_a_double_click_gives_one_hint(clicker):
    page, double_click = clicker("/practice?set=1-S-1-482913")
    double_click("Hint", then="Exercise 1 of 1")
    expect(page.get_by_text("Hint:")).to_have_count(1)


def test_learn_moves_one_lesson_and_answers_nothing_by_accident(clicker):
    page, double_click = clicker(f"/learn?lesson={SLUGS[1]}")
    double_click("Skip", then=LESSONS[SLUGS[2]].title)
    double_click("‹ Back", then=LESSONS[SLUGS[1]].title)
    double_click("I am not sure", then=LESSONS[SLUGS[1]].title)
    double_click("Next:", then=LESSONS[SLUGS[2]].title)
    expect(page.get_by_text("What do you think?")).to_be_visible()
