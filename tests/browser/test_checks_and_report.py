import pandas as pd
import pytest
from docx import Document
from playwright.sync_api import expect

from tests.browser.steps import expect_no_sideways_scroll, go_to, open_tab, run_ends
from tests.harness import PHONE, serve, settle


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def influence_plot(page):
    """Once it is drawn and listens for a pointer."""
    open_tab(page, "Cases")
    plot = page.locator(".st-key-checks_influence .js-plotly-plot")
    expect(plot.locator(".textpoint")).to_contain_text("Row")
    page.wait_for_function("window.pickDot?.signal.aborted === false")
    plot.locator(".point").nth(1).scroll_into_view_if_needed()  # which waits until it holds still
    return plot


def test_a_clicked_case_can_be_left_out_and_the_report_says_so(visit):
    page = visit("/checks?data=exam")
    plot = influence_plot(page)
    dot = plot.locator(".point").nth(1)
    row = plot.evaluate("plot => plot.data[0].customdata[1]")
    dot.hover(force=True)
    expect(plot.locator(".hovertext")).to_have_text(f"Row {row}")
    dot.click(force=True)
    page.get_by_role("button", name=f"Leave out row {row}", exact=True).click()
    expect(page.get_by_text(f"N = 29, you left out row {row}")).to_be_visible()
    expect(page.get_by_role("tab", name="Cases")).to_have_attribute("aria-selected", "true")
    run_ends(page)
    go_to(page, "Report")
    expect(page.locator(".apa-paragraph")).to_contain_text(f"The case in row {row} was excluded.")


def test_a_case_can_be_chosen_with_the_keyboard(visit):
    page = visit("/checks?data=exam")
    open_tab(page, "Cases")
    picker = page.get_by_role("combobox", name="Case, most influential first")
    picker.fill("Row 23")
    expect(page.get_by_role("option").first).to_have_text("Row 23")
    picker.press("Enter")
    expect(page.get_by_role("button", name="Leave out row 23")).to_be_visible()


def test_on_a_phone_a_tap_chooses_a_dot_and_a_swipe_scrolls(visit):
    page = visit("/checks?data=exam", PHONE)
    plot = influence_plot(page)
    for place in (1, 2, 0):
        dot = plot.locator(".point").nth(place)
        dot.scroll_into_view_if_needed()
        row, box = plot.evaluate(f"plot => plot.data[0].customdata[{place}]"), dot.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.touchscreen.tap(x, y)
        expect(page.get_by_role("button", name=f"Leave out row {row}", exact=True)).to_be_attached()
        expect(plot.locator(".textpoint")).to_have_text(f"Row {row}")
        settle(page)
    main, touch = page.get_by_test_id("stMain"), page.context.new_cdp_session(page)
    before = main.evaluate("main => main.scrollTop")
    for step in range(9):
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - 15 * step}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("([main, before]) => main.scrollTop > before + 40", arg=[main.element_handle(), before])


def test_a_download_that_there_is_no_room_for_says_so_in_a_sentence(browser, monkeypatch):
    monkeypatch.setenv("REGRESSION_LAB_MEMORY_MB", "1")
    with serve() as full, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{full.url}/report")
        page.get_by_role("tab", name="Downloads").click()
        page.get_by_role("button", name="Word").click()
        expect(page.get_by_test_id("stToast")).to_contain_text("too little memory")
        assert "too little memory" not in full.log()


def test_cases_can_be_put_back_when_too_few_are_left_for_a_model(visit):
    page = visit(f'/checks?data=exam&change=["out",{list(range(1, 30))}]')
    expect(page.get_by_text("There are too few cases")).to_be_visible()
    page.get_by_role("button", name="Put all back").click()
    expect(page.get_by_text("N = 30, none left out")).to_be_visible()


def test_a_number_in_the_spss_tables_shows_its_working_on_focus(visit):
    page = visit("/report?data=exam")
    open_tab(page, "SPSS tables")
    r_squared = page.locator(".lab-table td .explained").nth(1)
    r_squared.focus()
    assert "R² = SSm / SSt = " in r_squared.evaluate("cell => getComputedStyle(cell, '::after').content")


def test_the_downloads_open_and_the_html_file_asks_for_nothing(visit, tmp_path):
    page = visit("/report?data=penguins")
    open_tab(page, "Downloads")
    assert "342" in Document(download(page, "Word", tmp_path)).paragraphs[2].text
    assert pd.read_csv(download(page, "CSV", tmp_path))["residual"].count() == 342
    assert pd.read_excel(download(page, "Excel", tmp_path), engine="openpyxl")["predicted"].count() == 342

    address = download(page, "HTML", tmp_path).as_uri()
    opened, requests, complaints = page.context.new_page(), [], []
    opened.on("request", lambda request: requests.append(request.url))
    opened.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    opened.on("pageerror", complaints.append)
    opened.goto(address)
    expect(opened.locator("table")).to_have_count(7)
    assert opened.evaluate("[...document.images].map(image => image.naturalWidth)") == [1260] * 3
    assert (requests, complaints) == ([address], [])


@pytest.mark.parametrize("address", ["/checks", "/report"])
def test_no_tab_is_wider_than_a_phone(visit, address):
    page = visit(f"{address}?data=penguins&y=body_mass_g&x=flipper_length_mm&x=species", PHONE)
    expect(page.get_by_role("heading", level=1)).to_have_text(address[1:].capitalize())
    expect(page.get_by_role("tab").first).to_be_visible()
    for name in page.get_by_role("tab").all_inner_texts():
        open_tab(page, name.strip())
        expect_no_sideways_scroll(page)
