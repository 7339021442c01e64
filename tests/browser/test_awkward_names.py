"""Names that Markdown, HTML, LaTeX or a spreadsheet would act on stay text, on every page and in every download."""

import csv
import io
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from docx import Document
from playwright.sync_api import expect

from regression_core.course.lessons import LESSONS
from tests import files
from tests.browser.steps import go_to, open_tab, reveal, run_ends
from tests.harness import settle
from tests.stage import Stage, upload

OUTCOME, GROUPED = "cost($) per pay($)", "=1+1"
PREDICTORS = ["<b>x</b>", "www.example.com", ":smile:", "a_b*c*", GROUPED]
NAMES = [*PREDICTORS, OUTCOME]
GROUPS = ["$a$ :red[b]", "<u>c</u>", "=2+2"]
ACTED_ON = ".katex, u, b:text-is('x'), em:text-is('c'), a[href*='example.com'], :text('😄'), .stMarkdownColoredText"


def awkward_file():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.normal(10, 2, (30, len(NAMES))).round(2), columns=NAMES)
    return files.csv(frame.assign(**{GROUPED: GROUPS * 10}))


def assert_text(page, names=()):
    body = page.locator("body")
    for name in names:
        expect(body).to_contain_text(re.compile("\u2060?".join(map(re.escape, name))), use_inner_text=True)
    expect(body).not_to_contain_text(re.compile(r"\\|&lt;|&#|&amp;"), use_inner_text=True)
    expect(page.locator(ACTED_ON)).to_have_count(0)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


@pytest.fixture
def stage(visit):
    stage = upload(visit("/data"), ":smile: <u>.csv", awkward_file())
    for name in PREDICTORS[1:]:
        stage.chip(name).click()
        stage.settle()
    assert stage.predictors() == PREDICTORS
    return stage


def test_names_stay_text_in_the_lab_and_on_the_data_page(stage):
    page = stage.page
    for name in NAMES:
        expect(stage.root).to_contain_text(name)
    assert_text(page)
    go_to(page, "Data")
    expect(page.locator(".data-variable b")).to_have_text(NAMES)
    assert_text(page, GROUPS)


def test_names_stay_text_in_lessons_on_the_students_own_data(stage):
    page = stage.page
    go_to(page, "Learn")
    expect(page.locator(".st-key-lesson-figure").get_by_test_id("stage")).to_be_visible()
    Stage(page)  # the switch stands below it, and moves until it is drawn
    page.get_by_text("Use my own data").click()
    expect(page.locator(".lesson-story")).to_contain_text(OUTCOME)
    settle(page)
    for slug in ("prediction", "by-hand", "degrees-of-freedom", "two-predictors", "t-test"):
        page.get_by_role("button", name="Contents").click()
        page.get_by_text("You have done").wait_for()
        run_ends(page)
        page.locator(f".st-key-learn_open_{slug} button").click()
        expect(page.get_by_role("heading", level=1)).to_have_text(LESSONS[slug].title)
        reveal(page)
        assert_text(page, [OUTCOME])


@pytest.mark.parametrize("name", ["Predictors", "Checks", "Report"])
def test_names_stay_text_on_every_tab_and_in_every_fold(stage, name):
    page = stage.page
    go_to(page, name)
    expect(page.get_by_role("combobox", name="Outcome")).to_have_value(OUTCOME)
    for tab in page.get_by_role("tab").all_inner_texts():
        open_tab(page, tab.strip())
        for fold in page.locator("details:visible").all():
            fold.locator("> summary").click()
            expect(fold).to_have_attribute("open", "")
            settle(page)
        assert_text(page, [*PREDICTORS, ":smile: <u>.csv"])


def test_names_stay_text_in_the_report_downloads(stage):
    page = stage.page
    go_to(page, "Report")
    open_tab(page, "Downloads")
    written = " ".join(paragraph.text for paragraph in Document(io.BytesIO(download(page, "Word"))).paragraphs)
    assert all(name in written for name in NAMES + GROUPS)

    rows = csv.reader(download(page, "CSV").decode("utf-8-sig").splitlines())
    cells = {cell for row in rows for cell in row}
    assert "'=2+2" in cells and not any(cell.startswith("=") for cell in cells)
    book = openpyxl.load_workbook(io.BytesIO(download(page, "Excel")))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert set(GROUPS) <= {cell.value for cell in cells}
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)

    opened = page.context.new_page()
    opened.set_content(download(page, "HTML").decode())
    expect(opened.locator("img")).to_have_count(3)
    assert_text(opened, NAMES + GROUPS)
