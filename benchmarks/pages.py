"""Uploading, every page and tab, and every download, in Chromium on a warm server."""

import time
from collections import defaultdict

from playwright.sync_api import Locator, Page

from benchmarks.common import HEADINGS, SIZES, csv_of, open_page, print_table
from regression_ui.state.address import PAGE_NAMES
from tests.harness import chromium, menu_link, serve
from tests.stage import PENGUINS, Stage

# From the next click until the script has run, every chart is drawn and nothing more happens for 400 ms.
TIME_UNTIL_READY = """() => {
    window.timing = new Promise((done) => addEventListener("pointerup", ({ timeStamp }) => {
        let readyAt = null;
        const look = () => {
            const all = (selector) => [...document.querySelectorAll(selector)];
            const ready = all('[data-test-script-state="notRunning"]').length
                && !all('[data-testid="stSkeleton"]').length
                && all('[data-testid="stPlotlyChart"]').every((chart) => chart.querySelector(".main-svg"))
                && all('[class*=stage] .stBidiComponentIsolated').every((host) => host.shadowRoot?.childElementCount);
            readyAt = ready ? (readyAt ?? performance.now()) : null;
            if (ready && performance.now() - readyAt > 400) done(readyAt - timeStamp);
            else requestAnimationFrame(look);
        };
        requestAnimationFrame(() => requestAnimationFrame(look));
    }, { once: true, capture: true }));
}"""
FIGURE_SHOWN = """() => document.querySelector('.st-key-lab-stage .stBidiComponentIsolated')?.shadowRoot
    ?.querySelector('[data-animating]') && performance.now()"""


def ready_ms(target: Locator) -> float:
    target.page.evaluate(TIME_UNTIL_READY)
    target.click()
    return target.page.evaluate("window.timing")


def go(page: Page, name: str) -> float:
    return ready_ms(menu_link(page, name))


def download_ms(page: Page, label: str) -> float | str:
    button = page.get_by_test_id("stDownloadButton").get_by_role("button").filter(has_text=label).first
    if button.is_disabled():
        return "past its limit"
    start = time.perf_counter()
    with page.expect_download() as download:
        button.click()
    download.value.path()
    return 1000 * (time.perf_counter() - start)


def upload_ms(page: Page, content: bytes) -> float:
    """From the file entering the uploader to the figure, with the click on "Open in the Lab"."""
    page.evaluate("addEventListener('change', () => window.chosenAt ??= performance.now(), true)")
    page.locator("input[type=file]").set_input_files({"name": "survey.csv", "mimeType": "text/csv", "buffer": content})
    page.wait_for_function("document.body.innerText.includes('In use: survey.csv')")
    page.get_by_text("Open in the Lab").first.click()
    return page.wait_for_function(FIGURE_SHOWN).json_value() - page.evaluate("window.chosenAt")


def tour(page: Page) -> dict[str, float | str]:
    """Every page with up to ten predictors in the model. Predictors is where this visitor first needs Plotly."""
    stage = Stage(page)
    while len(stage.predictors()) < 10 and stage["shelf"].get_by_test_id("chip").count():
        stage["shelf"].get_by_test_id("chip").first.click()
    stage.settle()
    timings: dict[str, float | str] = {}
    for name in ("Predictors", "Checks", "Report", "Data", "Learn", "Practice", "Lab"):
        timings[name] = go(page, name)
        if tabs := page.get_by_role("tab", selected=False).all_inner_texts():
            slowest = max(ready_ms(page.get_by_role("tab", name=tab, exact=True)) for tab in tabs)
            timings[f"{name}, slowest other tab"] = slowest
        if name == "Report":
            ready_ms(page.get_by_role("tab", name="Downloads"))
            timings |= {f"Report as {kind}": download_ms(page, kind) for kind in ("Word", "HTML", "CSV", "Excel")}
        elif name == "Data":
            ready_ms(page.get_by_test_id("stPopoverButton").filter(has_text="Save"))
            timings["The whole analysis"] = download_ms(page, "The whole analysis")
            timings |= {f"Data as {kind}": download_ms(page, kind) for kind in ("CSV", "Excel")}
            page.keyboard.press("Escape")
        elif name == "Practice":
            ready_ms(page.get_by_text("Share or print a set"))
            timings |= {kind: download_ms(page, kind) for kind in ("Worksheet", "Answer key")}
            page.get_by_role("dialog").get_by_role("button", name="Close").click()
    timings["Lab's Plotly figure"] = ready_ms(page.get_by_text("Zoom in and download the figure"))
    return timings


def run(seed: int) -> None:
    with serve() as server, chromium() as browser:
        for name in ("", *PAGE_NAMES):
            open_page(browser, f"{server.url}/{name}").context.close()

        timings = defaultdict(list, {"Upload to figure": ["–"]})
        for size in (None, *SIZES):
            page = open_page(browser, server.url + ("/data" if size else PENGUINS))
            if size:
                timings["Upload to figure"].append(upload_ms(page, csv_of(*size, seed)))
            for name, value in tour(page).items():
                timings[name].append(value)
            page.context.close()
        print_table("Click to ready, ms", ["penguins", *HEADINGS], timings)
