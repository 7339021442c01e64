"""What surrounds every page: the theme, the name, the menu and the frame of a course page."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from regression_core.data.examples import EXAMPLES
from regression_ui.widgets.shell import NAME, PURPOSE
from tests.harness import DESKTOP, PHONE, menu_link, settle
from tests.stage import Stage

GRADES = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"hours,grade\n1,4\n2,6\n3,7\n4,7\n"}
LIGHT_TOTAL, DARK_TOTAL = "rgb(0, 120, 90)", "rgb(63, 207, 164)"


def test_colours_follow_the_system_while_the_page_is_open(visit):
    page = visit(color_scheme="dark")
    expect(page.get_by_test_id("ss-total")).to_have_css("color", DARK_TOTAL)
    page.emulate_media(color_scheme="light")
    expect(page.get_by_test_id("ss-total")).to_have_css("color", LIGHT_TOTAL)


@pytest.mark.parametrize(("system", "asked", "colour"), [("light", "dark", DARK_TOTAL), ("dark", "light", LIGHT_TOTAL)])
def test_colours_follow_the_theme_that_a_link_asks_for(visit, system, asked, colour):
    page = visit(f"/?embed=true&embed_options={asked}_theme", color_scheme=system)
    expect(page.get_by_test_id("ss-total")).to_have_css("color", colour)


def phone(width=390, height=664):
    return PHONE | {"viewport": {"width": width, "height": height}}


def controls(page):
    return page.locator(":is(.st-key-header, .st-key-menu) :is(a, button):visible")


@pytest.fixture
def course_page(tmp_path, server):
    """The address of a page that frames the app. The app is on 127.0.0.1, so `localhost` is another site."""
    site = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=site.serve_forever, daemon=True).start()

    def framing(address, host):
        (tmp_path / "index.html").write_text(f'<iframe src="{server.url}{address}" width="800" height="600"></iframe>')
        return f"http://{host}:{site.server_port}/"

    yield framing
    site.shutdown()
    site.server_close()


def test_the_name_and_five_entries_fit_every_screen_and_leave_the_rest_to_the_lab(visit):
    page = visit()
    for width, height in ((1920, 1080), (1024, 768), (768, 1024), (844, 390), (640, 360), (390, 664), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".brand")).to_have_text(NAME + PURPOSE)
        assert page.locator(".brand p").evaluate("words => words.scrollWidth <= words.clientWidth")
        expect(controls(page)).to_have_text(
            ["Undo", "Redo", "Lab", "Data", "Learn", "Practice", "Analyse"], use_inner_text=True
        )
        boxes = [part.bounding_box() for part in (page.locator(".brand p"), *controls(page).all())]
        boxes.sort(key=lambda box: (box["y"] > height / 2, box["x"]))
        rows = [[box for box in boxes if (box["y"] > height / 2) == at_foot] for at_foot in (False, True)]
        for row, edge in zip(rows, (width, width - 85), strict=True):  # Community Cloud's badge has the corner
            sides = [side for box in row for side in (round(box["x"]), round(box["x"] + box["width"]))]
            assert [0, *sides, edge] == sorted([0, *sides, edge]), width
        assert bool(rows[1]) == (width < 400)

        lab_height = page.evaluate(
            """() => {
                const probe = document.body.appendChild(document.createElement("div"));
                probe.style = "position: fixed; height: var(--lab-height)";
                return probe.offsetHeight;
            }"""
        )
        floor = page.locator(".st-key-menu").bounding_box()["y"] if rows[1] else height
        assert 4 < floor - page.get_by_test_id("stage").bounding_box()["y"] - lab_height < 12


def test_the_first_screen_shows_nothing_from_the_icon_font(visit):
    """Streamlit starts to fetch that font by itself, but no part of this screen waits for it."""
    page = visit()
    expect(menu_link(page, "Report")).to_be_visible()
    expect(page.get_by_test_id("stIconMaterial")).to_have_count(0)


def test_on_a_phone_the_group_closes_after_a_choice_even_of_the_same_page(visit):
    page = visit("/?data=penguins", phone())
    for _ in range(2):
        menu_link(page, "Report").tap()
        expect(page).to_have_title(f"Report · {NAME}")
        settle(page)
        expect(page.get_by_role("link", name="Checks", exact=True)).to_have_count(0)
        assert "/report?data=penguins" in page.url


def test_the_menu_carries_the_model_and_gives_the_back_button_no_extra_stop(visit):
    page = visit("/?data=penguins")
    stage = Stage(page)
    for name in ("sex", "species"):
        stage.chip(name).click()
        page.wait_for_url(f"**x={name}**")
    lab = page.url
    menu_link(page, "Data").focus()
    expect(menu_link(page, "Data")).to_have_attribute("href", f"data?{urlsplit(lab).query}")
    menu_link(page, "Data").click()
    page.wait_for_url("**/data?*x=species*")
    page.go_back()
    expect(page).to_have_url(lab)
    expect(stage.root).to_be_visible()
    settle(page)

    menu_link(page, "Learn").click()
    page.wait_for_url("**lesson=**")
    settle(page)
    stops = page.evaluate("history.length")
    menu_link(page, "Learn").click()
    settle(page)
    assert page.evaluate("history.length") == stops


def test_the_group_works_by_keyboard(visit):
    page = visit()
    page.get_by_role("button", name="Analyse").press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Predictors")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Predictors")).to_have_count(0)
    expect(page.get_by_role("button", name="Analyse")).to_be_focused()


@pytest.mark.parametrize(
    ("cells", "answer"), [("a\tb\n1\t2\n2\t5\n3\t4", "In use: Pasted"), ("a\tb\nx\ty\nz\tw", "numeric outcome")]
)
def test_on_a_phone_the_answer_to_pasted_cells_comes_into_view(visit, cells, answer):
    page = visit("/data", phone())
    page.get_by_role("tab", name="Paste or type").tap()
    box = page.get_by_role("textbox", name="Paste cells")
    expect(box).to_have_css("font-size", "16px")
    box.fill(cells)
    page.get_by_role("button", name="Use the pasted cells").tap()
    expect(page.get_by_text(answer)).to_be_visible()
    settle(page)
    page.wait_for_function(
        "answer => { const { top, bottom } = answer.getBoundingClientRect(); return top > 44 && bottom < 620; }",
        arg=page.get_by_text(answer).element_handle(),
    )


def test_each_example_has_a_picture_of_its_own(visit):
    pictures = visit("/data").locator(".data-pictured img")
    expect(pictures).to_have_count(len(EXAMPLES))
    drawn = pictures.evaluate_all("all => all.filter(image => image.naturalWidth).map(image => image.src)")
    assert len(set(drawn)) == len(EXAMPLES)


def test_an_embedded_app_has_no_menu_on_any_page_that_it_leads_to(visit):
    page = visit("/data?embed=true", {"viewport": {"width": 800, "height": 600}})
    page.locator(".st-key-open_wellbeing button").click()
    page.get_by_role("button", name="Show me").click()
    for _ in range(7):
        page.get_by_role("button", name="Next").press("Enter")
    page.get_by_role("button", name="First lesson").click()
    expect(page).to_have_title(f"Learn · {NAME}")
    settle(page)
    page.reload()
    expect(controls(page)).to_have_text(["Undo", "Redo", "New tab"], use_inner_text=True)
    assert "embed=true" in page.url
    whole_app = page.get_by_role("link", name="New tab").get_attribute("href")
    assert "/learn?" in whole_app and "data=wellbeing" in whole_app and "embed" not in whole_app


def test_a_frame_on_another_site_offers_a_tab_where_the_upload_works(browser, course_page):
    with browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.goto(course_page("/data?embed=true", "localhost"))
        frame = page.frame_locator("iframe")
        with context.expect_page() as opened:
            frame.get_by_role("link", name="Upload in a new tab").click()
        expect(frame.get_by_test_id("stFileUploader")).to_be_hidden()
        opened.value.locator("input[type=file]").set_input_files(GRADES)
        expect(opened.value.get_by_text("In use: a.csv")).to_be_visible()
        expect(opened.value.get_by_text("Upload in a new tab")).to_be_hidden()


def test_a_lecture_in_a_frame_answers_the_clicker_without_a_click(browser, course_page):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(course_page("/?embed=true&lecture=1", "localhost"))
        step = page.frame_locator("iframe").get_by_test_id("lecture-step")
        expect(step).to_contain_text("1/8")
        page.keyboard.press("PageDown")
        expect(step).to_contain_text("2/8")


def test_a_frame_on_the_same_site_keeps_its_uploader(browser, course_page):
    with browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.goto(course_page("/data?embed=true", "127.0.0.1"))
        frame = page.frame_locator("iframe")
        expect(frame.get_by_test_id("stFileUploader")).to_be_visible()
        frame.locator("input[type=file]").set_input_files(GRADES)
        expect(frame.get_by_text("In use: a.csv")).to_be_visible()
