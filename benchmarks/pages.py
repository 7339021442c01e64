"""What a student does on each page, from the click until all is drawn, in Chromium on a warm server."""

import re
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page

from benchmarks.common import csv_of, open_page, print_row, print_table
from regression_core.course.lessons import LESSONS
from regression_ui.state.address import PAGE_NAMES
from tests.harness import chromium, menu_link, serve, settle
from tests.stage import Stage

Timings = Iterator[tuple[str, float]]

SIZES = ((30, 12), (100_000, 20))
PREDICTORS = 8
OWN_DATA_LESSONS = ("r-squared", "p-value", "two-predictors", "t-test")

# From the next click until the script has run, every chart is drawn and nothing more happens for 250 ms.
TIME_UNTIL_READY = """() => {
    window.timing = null;
    addEventListener("pointerup", ({ timeStamp }) => {
        let readyAt = null;
        const look = () => {
            const all = (selector) => [...document.querySelectorAll(selector)];
            const ready = all('[data-test-script-state="notRunning"]').length
                && !all('[data-testid="stSkeleton"]').length
                && all('[data-testid="stPlotlyChart"]').every((chart) => chart.querySelector(".main-svg"))
                && all(':is([class*=-stage], .st-key-histograms) .stBidiComponentIsolated')
                    .every((host) => host.shadowRoot?.childElementCount);
            readyAt = ready ? (readyAt ?? performance.now()) : null;
            if (ready && performance.now() - readyAt > 250) window.timing = readyAt - timeStamp;
            else requestAnimationFrame(look);
        };
        requestAnimationFrame(() => requestAnimationFrame(look));
    }, { once: true, capture: true });
}"""


def ready_ms(target: Locator) -> float:
    target.page.evaluate(TIME_UNTIL_READY)
    target.click()
    return target.page.wait_for_function("window.timing").json_value()


def go(page: Page, name: str) -> float:
    return ready_ms(menu_link(page, name))


def press(page: Page, name: str, role: str = "button") -> float:
    return ready_ms(page.get_by_role(role, name=name).filter(visible=True).first)


def unfold(page: Page, title: str) -> float:
    return ready_ms(page.locator("summary", has_text=title))


def choose(page: Page, label: str, option: str) -> float:
    field = page.get_by_role("combobox", name=label, exact=True)
    field.click()
    field.fill(option)
    return ready_ms(page.get_by_role("option", name=re.compile(f"^{option}$", re.IGNORECASE)))


def download_ms(page: Page, label: str) -> float:
    button = page.get_by_test_id("stDownloadButton").get_by_role("button").filter(has_text=label).first
    start = time.perf_counter()
    with page.expect_download() as download:
        button.click()
    download.value.path()
    return 1000 * (time.perf_counter() - start)


def upload(page: Page, content: bytes) -> Timings:
    with TemporaryDirectory() as folder:  # Playwright takes seconds to hand over a large buffer
        (file := Path(folder, "survey.csv")).write_bytes(content)
        start = time.perf_counter()
        page.locator("input[type=file]").set_input_files(file)
        page.wait_for_function("document.body.textContent.includes('In use: survey.csv')")
    yield "Upload", 1000 * (time.perf_counter() - start)
    settle(page)
    yield "Open in the Lab", press(page, "Open in the Lab")
    stage = Stage(page)
    for number in range(2, PREDICTORS + 1):
        stage.chip(f"v{number}").click()
        stage.settle()


def data(page: Page) -> Timings:
    yield "Data", go(page, "Data")
    yield "How this file was read", unfold(page, "How this file was read")
    press(page, "Prepare", "tab")
    yield "Prepare: a scale's preview", [choose(page, "Items", item) for item in ("v8", "v9", "v10")][-1]
    page.keyboard.press("Escape")
    yield "Prepare: make the scale", press(page, "Make the scale")
    press(page, "Keep cases", "radio")
    choose(page, "Keep cases where", "v9")
    page.get_by_role("textbox", name="Value").fill("14")
    yield "Prepare: keep cases", press(page, "Keep only these")
    yield "Describe", press(page, "Describe", "tab")
    yield "Describe by group", choose(page, "By group", "region")
    yield "Do the groups differ?", unfold(page, "Do the groups differ?")
    press(page, "Save")
    yield "Save the whole analysis", download_ms(page, "The whole analysis")
    page.keyboard.press("Escape")


def analyse(page: Page) -> Timings:
    yield "Predictors", go(page, "Predictors")
    unfold(page, "Robust or bootstrap")
    yield "Robust intervals", press(page, "Robust", "radio")
    press(page, "Usual", "radio")
    yield "Blocks", press(page, "Blocks", "tab")
    yield "A block for each", press(page, "A block for each")
    yield "Predictors: slowest other tab", max(press(page, tab, "tab") for tab in ("Overlap", "Curves", "Predict"))
    yield "Checks", go(page, "Checks")
    yield "Checks: slowest other tab", max(press(page, tab, "tab") for tab in ("Spread", "Normality", "Cases"))
    yield "Report", go(page, "Report")
    yield "Report: slowest other tab", max(press(page, tab, "tab") for tab in ("SPSS tables", "Syntax", "Downloads"))
    for kind in ("Word", "HTML", "CSV"):
        yield f"Report as {kind}", download_ms(page, kind)


def course(page: Page) -> Timings:
    yield "Learn", go(page, "Learn")
    ready_ms(page.get_by_text("Use my own data"))
    for slug in OWN_DATA_LESSONS:
        press(page, "Contents")
        opened = ready_ms(page.locator(f".st-key-learn_open_{slug} button"))
        yield f"Lesson {LESSONS[slug].number} on own data: open or answer", max(opened, press(page, "I am not sure"))
    yield "Exam route", press(page, "Exam route")
    steps = ("Start", "I am not sure", "Next: an exercise", "Hint", "Next lesson")
    yield "Exam route: slowest of five steps", max(press(page, step) for step in steps)
    yield "Practice", go(page, "Practice")
    yield "Share or print a set", press(page, "Share or print a set")
    yield "Worksheet", download_ms(page, "Worksheet")


def tour(browser: Browser, url: str, content: bytes) -> Timings:
    page = open_page(browser, f"{url}/data")
    yield from upload(page, content)
    for part in (data, analyse, course):
        yield from part(page)


def run(seed: int) -> None:
    with serve() as server, chromium() as browser:
        with open_page(browser, server.url) as page:
            for name in PAGE_NAMES:
                go(page, name.capitalize())
        headings = [f"{rows:,} × {columns}" for rows, columns in SIZES]
        print_table(f"Click to ready with {PREDICTORS} predictors, ms", headings, {})
        for steps in zip(*(tour(browser, server.url, csv_of(*size, seed)) for size in SIZES), strict=True):
            print_row(steps[0][0], [ms for _, ms in steps])
