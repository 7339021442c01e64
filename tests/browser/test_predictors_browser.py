"""The Predictors page in a real browser."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose, expect_no_sideways_scroll, open_tab
from tests.harness import DESKTOP, PHONE, menu_link, settle
from tests.relay import relay

ADDRESS = "/predictors?data=exam&y=score&x=hours&x=lectures&x=programme"


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_tab_opens_on_a_chart_with_room_for_its_data(visit, device):
    page = visit(ADDRESS, device)
    expect(page.get_by_role("tab")).to_have_count(5)
    for name in page.get_by_role("tab").all_inner_texts():
        expect(page.get_by_role("tab", name=name, exact=True)).to_be_in_viewport(ratio=0.95)
        open_tab(page, name)
        area = page.locator(".nsewdrag:visible")
        expect(area).to_be_in_viewport()
        page.wait_for_function("document.querySelector('.nsewdrag').getBoundingClientRect().width > 120")
        expect_no_sideways_scroll(page)


def test_the_table_follows_the_chosen_intervals(visit):
    page = visit(ADDRESS)
    page.get_by_text("Coefficients: b, SE").click()
    expect(page.get_by_role("rowheader", name="Programme: Sociology")).to_be_visible()
    page.get_by_text("Robust or bootstrap intervals").click()
    page.get_by_text("Robust (HC3)", exact=True).click()
    expect(page.locator("caption")).to_contain_text("robust (HC3) standard errors")
    expect(page.get_by_text("robust F(2, 25)")).to_be_visible()
    page.get_by_text("Bootstrap", exact=True).click()
    expect(page.locator("caption")).to_contain_text("percentile intervals")


def test_a_new_interaction_reaches_the_link_and_the_lab(visit):
    page = visit("/predictors")
    open_tab(page, "Curves and interactions")
    choose(page, "With", "Programme")
    page.get_by_role("button", name="Add to the model").click()
    expect(page.get_by_text("Test of Hours studied × Programme")).to_be_visible()
    expect(page.locator(".legendtext")).to_have_text(["Education", "Psychology", "Sociology"])
    expect(page).to_have_url(re.compile("interaction"))
    lab = visit(page.url.replace("/predictors", "/"))
    expect(lab.get_by_test_id("model-zone").locator('[data-variable="hours × programme"]')).to_be_visible()


def test_moving_a_predictor_to_another_block_changes_the_steps(visit):
    page = visit(ADDRESS)
    open_tab(page, "Blocks")
    choose(page, "Hours studied", "Block 2")
    expect(page).to_have_url(re.compile("x=lectures&x=programme&x=hours&blocks=2%2C1"))
    page.reload()
    settle(page)
    open_tab(page, "Blocks")
    expect(page.get_by_text("Block 1, Lectures attended and Programme, adds")).to_be_visible()
    expect(page.get_by_role("combobox", name="Hours studied", exact=True)).to_have_value("Block 2")


@pytest.mark.parametrize("pause", [0, 250])
def test_a_double_click_squares_one_variable(visit, pause):
    page = visit("/predictors")
    open_tab(page, "Curves and interactions")
    page.get_by_role("radio", name="Square").click()
    settle(page)
    page.get_by_role("button", name="Add to the model").dblclick(delay=pause)
    expect(page).to_have_url(re.compile("x=hours%C2%B2"))
    settle(page)
    assert parse_qs(urlsplit(page.url).query)["x"] == ["hours", "hours²"]


def test_a_typed_case_is_predicted_and_kept_while_another_tab_is_open(visit):
    page = visit("/predictors")
    open_tab(page, "Predict")
    box = page.get_by_role("textbox", name="Hours studied")
    box.fill("60,5")
    box.press("Enter")
    expect(page.get_by_text("For Hours studied = 60.5")).to_be_visible()
    expect(page.get_by_text("This is an extrapolation")).to_be_visible()
    open_tab(page, "Slopes")
    open_tab(page, "Predict")
    expect(box).to_have_value("60,5")


def test_the_pickers_show_the_model_on_one_page_after_another(visit):
    page = visit("/predictors?data=exam&y=anxiety&x=programme")
    for name, tab in (("Checks", "Cases"), ("Report", "Syntax"), ("Predictors", "Blocks"), ("Report", "Syntax")):
        menu_link(page, name).click()
        expect(page.get_by_role("tab", name=tab)).to_be_visible()
        settle(page)
        expect(page.get_by_role("combobox", name="Outcome")).to_have_value("Test anxiety")
        expect(page.get_by_test_id("stMultiSelect")).to_contain_text("Programme")


def test_no_choice_of_a_predictor_or_a_block_is_lost_on_a_slow_connection(visit, server):
    with relay(server) as link:
        page = visit(link.url + ADDRESS)
        open_tab(page, "Blocks")
        link.delay = 0.4
        for label, block in (
            ("Hours studied", 2),
            ("Lectures attended", 2),
            ("Programme", 1),
            ("Lectures attended", 3),
        ):
            page.get_by_role("combobox", name=label, exact=True).click()
            page.get_by_role("option", name=f"Block {block}").last.click()
            page.wait_for_timeout(500)  # the answer to one choice arrives after the next was made
        expect(page.get_by_text("Block 3, Lectures attended, adds")).to_be_visible()

        link.delay = 0
        page = visit(f"{link.url}/report?data=crime")
        link.delay = 0.4
        page.get_by_role("combobox", name="Predictors").click()
        for _ in range(4):
            page.get_by_role("option").last.click()
            page.wait_for_timeout(500)
        expect(page).to_have_url(re.compile("x=poverty&x=urban&x=white&x=single&x=hs_grad"))
