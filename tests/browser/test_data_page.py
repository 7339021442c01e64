import csv
import re

import openpyxl
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect

from regression_core import Recipe, generate, load_example
from tests import files
from tests.browser.steps import choose, expect_no_sideways_scroll, once_stored, press
from tests.harness import PATIENCE_MS, PHONE, settle

AWKWARD = ["cost($) per pay($)", "<b>x</b>", "=1+1", "![a](https://example.org/a.png)"]


def upload(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(page.locator(".st-key-data-current")).to_contain_text(name)
    settle(page)


def expect_r_squared(page, formula, frame):
    expect(page.get_by_test_id("r-squared")).to_have_text(f"{smf.ols(formula, frame).fit().rsquared:.3f}"[1:])


def download(page, kind):
    if not (button := page.get_by_role("button", name=kind, exact=True)).is_visible():
        page.get_by_test_id("stPopoverButton").filter(has_text="Save").click()
    with page.expect_download() as started:
        button.click()
    return started.value.path()


def grid(page):
    """The grid is painted on a canvas. A table for screen readers holds its cells."""
    canvas = page.get_by_test_id("data-grid-canvas")
    expect(canvas.locator("td").first).to_be_attached()
    canvas.scroll_into_view_if_needed()
    return canvas


def click_cell(page, x, row, row_height=35):
    settle(page)
    box = grid(page).bounding_box()
    page.mouse.click(box["x"] + x, box["y"] + 35 + row_height * (row - 0.5))


def select_cell(page, column, row):
    click_cell(page, 25, row)
    for step in range(column + 1):
        expect(page.get_by_test_id(f"glide-cell-{step}-{row - 1}")).to_have_attribute("aria-selected", "true")
        if step < column:
            page.keyboard.press("ArrowRight")


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


@pytest.fixture
def data_page(visit):
    return visit("/data", permissions=["clipboard-read", "clipboard-write"])


@pytest.mark.parametrize("suffix", files.WRITERS)
def test_each_format_goes_from_the_uploader_to_the_lab(data_page, suffix):
    upload(data_page, f"grades.{suffix}", files.WRITERS[suffix]())
    expect(data_page.locator(".data-variable")).to_have_count(3)
    expect(data_page.get_by_role("button", name="Open in the Lab")).to_be_in_viewport()
    press(data_page, "Open in the Lab")
    expect_r_squared(data_page, "grade ~ hours", files.GRADES)
    expect(data_page).to_have_url(re.compile(r"\?data=own$"))


def test_the_server_keeps_no_copy_of_a_file_that_it_has_read(data_page, server):
    upload(data_page, "grades.csv", files.csv())
    metrics = data_page.request.get(f"{server.url}/_stcore/metrics").text()
    assert "cache_memory_bytes" in metrics and not re.search(r"UploadedFileManager.* [1-9]", metrics)


def test_a_saved_analysis_gives_another_visitor_the_same_model(data_page, visit):
    upload(data_page, "grades.csv", files.csv())
    data_page.get_by_label("Rows left out of every model").fill("2")
    data_page.keyboard.press("Enter")
    expect(data_page.locator(".st-key-data-undo")).to_contain_text("Left out row 2")
    saved, other = download(data_page, "The whole analysis"), visit("/data")
    upload(other, "grades.csv", saved.read_bytes())
    press(other, "Open in the Lab")
    expect_r_squared(other, "grade ~ hours", files.GRADES.drop(1))
    press(other, "Undo")
    expect_r_squared(other, "score ~ hours", load_example("exam").frame)


def test_an_example_opens_the_lab_at_once(data_page):
    data_page.locator(".st-key-open_crime button").click()
    expect_r_squared(data_page, "murder ~ poverty", load_example("crime").frame)
    expect(data_page).to_have_url(re.compile("data=crime"))


def test_awkward_names_stay_text_on_the_page_and_in_the_downloads(data_page):
    page, frame = data_page, files.GRADES.assign(more=files.GRADES["hours"] ** 2).set_axis(AWKWARD, axis=1)
    frame["<b>x</b>"] = ["=2+2", "<i>y</i>"] * 4
    upload(page, "$a$ <u>b.csv", files.csv(frame))
    expect(page.locator(".data-variable b")).to_have_text(AWKWARD)
    expect(grid(page).locator("th")).to_contain_text(AWKWARD[:2])

    page.locator(".st-key-fix_1").get_by_role("button").click()
    page.get_by_role("radio", name="Number").click()
    expect(page.get_by_test_id("stAlert")).to_contain_text("“<b>x</b>” holds words such as “=2+2”")
    assert not page.locator(".katex, u, i:text('y'), b:text-is('x'), img[src*=example]").count()

    grid(page).hover(force=True)
    expect(page.get_by_role("button", name="Search")).to_be_visible()
    expect(page.locator('[aria-label^="Download as CSV"]')).to_be_attached()
    expect(page.locator('[aria-label^="Download as CSV"]')).to_be_hidden()

    header, first, *_ = csv.reader(download(page, "CSV").read_text(encoding="utf-8-sig").splitlines())
    assert header == [name.replace("=", "'=") for name in AWKWARD] and first == ["2", "'=2+2", "5.1", "4"]
    with download(page, "Excel").open("rb") as file:
        header, first, *_ = openpyxl.load_workbook(file).active.iter_rows()
    assert [(cell.value, cell.data_type) for cell in (*header, first[1])] == [(n, "s") for n in (*AWKWARD, "=2+2")]


def test_cells_are_edited_one_after_another_and_a_row_is_left_out(data_page):
    page = data_page
    upload(page, "grades.csv", files.csv())
    last = page.locator(".st-key-data-undo")
    for column, row, text in ((2, 1, "1,4"), (4, 2, "9,5")):
        select_cell(page, column, row)
        paste(page, text)
        expect(last).to_contain_text(f"in row {row}")
    select_cell(page, 1, 3)
    page.keyboard.press("Enter")
    expect(last).to_contain_text("3 changes. Last: Left out row 3")

    select_cell(page, 2, 4)
    paste(page, "many")
    expect(page.get_by_test_id("stAlert")).to_contain_text("row 4 cannot be “many”")
    expect(page.get_by_test_id("glide-cell-2-3")).to_have_text("8")

    expected = files.GRADES.copy()
    expected.loc[0, "hours"], expected.loc[1, "grade"] = 1.4, 9.5
    pd.testing.assert_frame_equal(pd.read_csv(download(page, "CSV")), expected.drop(2).reset_index(drop=True))
    page.keyboard.press("Escape")
    press(page, "Back to the original")
    expect(page.get_by_test_id("glide-cell-2-0")).to_have_text("2")


def test_a_typed_table_outlasts_a_look_at_another_tab(data_page):
    page = data_page
    press(page, "Paste or type", "tab")
    click_cell(page, 70, 2, row_height=28)
    expect(page.get_by_test_id("glide-cell-1-1")).to_have_attribute("aria-selected", "true")
    paste(page, "1,4\t2\n2.5\t5\n4\t4,5\n6\t9")
    expect(page.locator(".st-key-typed-table")).to_contain_text("4 cases so far")
    press(page, "Examples", "tab")
    press(page, "Paste or type", "tab")
    press(page, "Use the typed table")
    expect(page.locator(".st-key-data-current")).to_contain_text("4 cases, 2 variables")
    press(page, "Open in the Lab")
    expect_r_squared(page, "y ~ x", pd.DataFrame({"x": [1.4, 2.5, 4, 6], "y": [2, 5, 4.5, 9]}))


def test_another_sheet_of_a_workbook_is_one_choice_away(data_page):
    sheets = {"All": files.rows_of(files.GRADES), "Some": files.rows_of(files.GRADES.head(5))}
    upload(data_page, "book.xlsx", files.xlsx_sheets(sheets))
    data_page.get_by_text("How this file was read").click()
    settle(data_page)
    choose(data_page, "Sheet", "Some")
    expect(data_page.locator(".st-key-data-current")).to_contain_text("5 cases")


def test_generated_data_survive_a_reload_and_reach_the_lab(data_page):
    page = data_page
    press(page, "Generate", "tab")
    page.get_by_text("Strong effect").click()
    expect(page).to_have_url(re.compile("slopes=3"))
    press(page, "Draw a new sample")
    expect(page).to_have_url(re.compile("seed=2"))
    page.reload()
    expect(page.get_by_label("True slope of X1")).to_have_value("3")
    press(page, "Sliders in the Lab")
    expect_r_squared(page, "y ~ x1", generate(Recipe(50, (3,), 2, seed=2)).frame)
    expect(page).to_have_url(re.compile("tool=sliders"))


def test_quick_changes_over_a_slow_connection_touch_no_other_setting(visit):
    held, line = [], {"slow": False}

    def relay(browser_end):
        def to_browser(message):
            if line["slow"]:
                held.append(message)
            else:
                browser_end.send(message)

        line["browser"] = browser_end
        browser_end.connect_to_server().on_message(to_browser)

    address = "/data?data=generated&n=50&slopes=3&noise=6&seed=1"
    page = visit(address, before=lambda page: page.route_web_socket(re.compile("stream"), relay))
    line["slow"] = True
    for slope in ("4", "5"):
        answered = len(held)
        page.get_by_label("True slope of X1").fill(slope)
        page.keyboard.press("Enter")
        for _ in range(PATIENCE_MS // 20):  # until the server has answered, unseen by the browser
            if any(b"slopes=" in message for message in held[answered:]):
                break
            page.wait_for_timeout(20)
    line["slow"] = False
    for message in held:
        line["browser"].send(message)
    settle(page)
    expect(page).to_have_url(re.compile("slopes=5&noise=6&"))


def test_on_a_phone_the_way_to_the_lab_is_in_view_and_no_tab_scrolls_sideways(visit):
    page = visit("/data", PHONE)
    upload(page, "grades.csv", files.csv())
    expect(page.get_by_role("button", name="Open in the Lab")).to_be_in_viewport()
    for tab in page.get_by_role("tab").all():
        tab.click()
        settle(page)
        expect_no_sideways_scroll(page)


def test_a_small_phone_shows_the_tabs_in_one_row_and_an_example_without_scrolling(visit):
    page = visit("/data", PHONE, viewport={"width": 390, "height": 664})
    expect(page.get_by_role("button", name="Open", exact=True).first).to_be_in_viewport(ratio=1)
    for tab in page.get_by_role("tab").all():
        expect(tab).to_be_in_viewport(ratio=0.95)
    assert len({tab.bounding_box()["y"] for tab in page.get_by_role("tab").all()}) == 1


def test_a_skipped_row_is_taken_back_in_after_a_reload_and_undone(data_page):
    page = data_page
    upload(page, "towns.csv", b"Our towns\ntown;x;y\nAll;100;57,5\nA;21;12,5\nB;24;11\nC;15;16\nD;40;18\n")
    current = page.locator(".st-key-data-current")
    expect(current).to_contain_text("4 cases")
    once_stored(page, "tables")
    page.reload()
    expect(current).to_contain_text("4 cases")
    settle(page)
    page.get_by_text("How this file was read").click()
    cells = page.locator('[class*="st-key-reading_grid"]')
    expect(cells.get_by_test_id("glide-cell-2-2")).to_have_text("Skipped")
    expect(cells.get_by_test_id("glide-cell-5-2")).to_have_text("57,5")
    settle(page)
    cells.scroll_into_view_if_needed()
    box = cells.get_by_test_id("data-grid-canvas").bounding_box()
    page.mouse.click(box["x"] + 48 + 36, box["y"] + 35 + 30 * 2.5)
    expect(current).to_contain_text("5 cases")
    expect(cells.get_by_test_id("glide-cell-2-2")).to_have_text("Case")
    page.get_by_role("button", name="Undo").click()
    expect(current).to_contain_text("4 cases")


def test_a_file_past_the_limit_gets_a_sentence_in_place_of_the_last_refusal(data_page):
    page = data_page
    for name, content, words in (
        ("a.pdf", b"%PDF-1.7", "This is a PDF"),
        ("b.csv", bytes(27_000_000), "larger than 25 MB"),
    ):
        page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
        expect(page.get_by_text(words)).to_be_visible()
    expect(page.get_by_text("This is a PDF")).to_be_hidden()
