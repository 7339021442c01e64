"""From a questionnaire's items to a hierarchical write-up, in a real browser."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from regression_core import load_example
from tests import files
from tests.browser.steps import choose, expect_no_sideways_scroll, go_to, open_list, open_tab
from tests.harness import DESKTOP, PHONE, settle
from tests.oracle import ols
from tests.stage import Stage, centre, upload

ITEMS = ["Q1 I feel tense", "Q2 I feel calm (reversed)", "Q3 I worry a lot", "Q4 I cope well (reversed)"]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_scale_and_a_filter_reach_the_link_and_the_report(visit, device):
    page = visit("/data?data=wellbeing", device)
    open_tab(page, "Prepare")
    open_list(page, "Items")
    for item in ITEMS:
        page.get_by_role("option", name=item).click()
        settle(page)
    page.keyboard.press("Escape")
    expect(page.get_by_text("Check whether to reverse")).to_be_visible()
    for item in ITEMS[1::2]:
        page.get_by_test_id("stCheckbox").get_by_text(item).click()
        settle(page)
    open_tab(page, "Describe")
    open_tab(page, "Prepare")  # the form is as it was left
    expect(page.get_by_text("items are usually taken to hang together")).to_be_visible()
    expect_no_sideways_scroll(page)
    page.get_by_role("textbox", name="Name of the new variable").fill("strain")
    page.get_by_role("button", name="Make the scale").dblclick(delay=100)
    settle(page)
    expect(page.get_by_role("button", name="Remove", exact=True)).to_have_count(1)

    page.get_by_role("radio", name="Keep cases").click()
    choose(page, "Keep cases where", "Sleep (hours)")
    page.get_by_role("textbox", name="Value").fill("5,5")
    page.get_by_role("button", name="Keep only these").click()
    expect(page.get_by_text("4 rows filtered out")).to_be_visible()
    expect(page).to_have_url(re.compile("keep"))
    open_tab(page, "Describe")
    choose(page, "Variable", "strain")
    choose(page, "By group", "Housing")
    expect(page.get_by_role("img", name="Histogram of strain")).to_have_count(3)
    expect_no_sideways_scroll(page)

    report = visit(page.url.replace("/data", "/report").replace("x=stress", "x=sleep&x=strain&blocks=1,1"), device)
    expect(report.get_by_text("116, 4 filtered out")).to_be_visible()
    expect(report.locator(".apa-paragraph").first).to_contain_text(
        re.compile("Strain was computed.*Step 2 added strain")
    )


def test_names_that_javascript_objects_have_stay_names(visit):
    names = ["constructor", "__proto__", "toString"]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 4)).round(2), columns=[*names, "y"])
    stage = upload(visit("/data"), "names.csv", files.csv(frame))
    for name in names[1:]:
        stage.chip(name).click()
        stage.settle()
    page = stage.page
    go_to(page, "Predictors")
    open_tab(page, "Overlap")
    expect(page.locator(".ytick")).to_have_text(names)


def test_a_dot_is_dragged_along_a_scale_and_out_of_the_filter(visit):
    steps = '&change=["scale","both",["stress_1","stress_3"],[],0,0,"mean",2]&change=["keep",["both"],["<="],[4.5]]'
    stage = Stage(visit(f"/?data=wellbeing&y=both&x=wellbeing{steps}"))
    frame = load_example("wellbeing").frame.assign(both=lambda items: (items["stress_1"] + items["stress_3"]) / 2)
    kept = ols(frame[frame["both"] <= 4.5], "both", ["wellbeing"])
    stage.assert_shows(kept)
    n, before = int(kept.nobs), stage.numbers()
    for rise, cases in ((-12, n), (400, n - 1)):
        stage.pointer.down(stage.select_case() if cases == n else centre(stage["case-handle"]))
        stage.pointer.move_by(0, -rise)
        stage.pointer.up()
        stage.settle()
        assert stage.numbers() != before
        expect(stage["cases-used"]).to_have_text(f"N = {cases}, {120 - cases} filtered out")
