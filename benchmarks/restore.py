"""How long an upload takes to come back from the browser after a reload."""

import statistics
from collections import defaultdict

from playwright.sync_api import Page

from benchmarks.common import csv_of, open_page, print_table
from tests.harness import chromium, serve, settle
from tests.stage import upload

SIZES = ((2_000, 20), (100_000, 20))
RELOADS = 7

# The times at which the page had loaded, Streamlit had connected, and the stage showed its numbers.
WATCH = """window.timing = new Promise((done) => {
    let connected;
    const look = () => {
        if (document.querySelector('[data-test-connection-state="CONNECTED"]')) connected ??= performance.now();
        const stage = document.querySelector(".st-key-lab-stage .stBidiComponentIsolated")?.shadowRoot;
        const number = stage?.querySelector('[data-testid="f-ratio"]')?.textContent;
        const [{ loadEventEnd }] = performance.getEntriesByType("navigation");
        if (number) done({ loaded: loadEventEnd, connected, shown: performance.now(), number });
        else requestAnimationFrame(look);
    };
    look();
})"""


def reload_times(page: Page) -> dict[str, list[float]]:
    number, times = page.get_by_test_id("f-ratio").text_content(), defaultdict(list)
    page.add_init_script(WATCH)
    for _ in range(RELOADS):
        settle(page)
        page.reload()
        page.get_by_test_id("f-ratio").wait_for()
        timing = page.evaluate("window.timing")
        if timing["number"] != number:
            raise RuntimeError("Other work came back.")
        times["From the reload"].append(timing["shown"])
        times["From the page's load event"].append(timing["shown"] - timing["loaded"])
        times["From the connection"].append(timing["shown"] - timing["connected"])
    page.close()
    return times


def run(seed: int) -> None:
    with serve() as server, chromium() as browser:
        columns = {"An example, from its link": reload_times(open_page(browser, server.url))}
        for size in SIZES:
            stage = upload(open_page(browser, f"{server.url}/data"), "survey.csv", csv_of(*size, seed))
            columns["{:,} × {}".format(*size)] = reload_times(stage.page)
    rows = {
        name: [statistics.median(times[name]) for times in columns.values()] for name in next(iter(columns.values()))
    }
    print_table("Restoring: median time to the Lab's numbers, ms", list(columns), rows)
