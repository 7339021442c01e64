"""A first visit with an empty cache, on a phone's network."""

import statistics

from playwright.sync_api import Browser

from benchmarks.common import print_table
from benchmarks.release import COMMAND, first_release
from tests.harness import DESKTOP, chromium, serve

NETWORK = {"offline": False, "latency": 60, "downloadThroughput": 9e6 / 8, "uploadThroughput": 3e6 / 8}
VISITS = 3
SHOWN = {
    "": """document.querySelector(".st-key-lab-stage .stBidiComponentIsolated")?.shadowRoot
        ?.querySelector('[data-testid="f-ratio"]')?.textContent""",
    "checks": 'document.querySelector(".main-svg")',
}


def arrival_ms(browser: Browser, url: str, name: str, throttled: bool = True) -> float:
    page = browser.new_context(**DESKTOP).new_page()
    if throttled:
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", NETWORK)
    page.goto(f"{url}/{name}", wait_until="commit")
    shown = page.wait_for_function(f"{SHOWN[name]} && performance.now()").json_value()
    page.context.close()
    return shown


def run(_: int) -> None:
    rows: dict[str, list[float | str]] = {}
    with first_release() as folder, chromium() as browser:
        ways = {
            "`regression-lab` and `run.py`": serve(command=COMMAND),
            "`streamlit run app.py`": serve(),
            "The first release": serve(folder / "app.py", cwd=folder),
        }
        for way, serving in ways.items():
            with serving as server:
                for name in SHOWN:
                    arrival_ms(browser, server.url, name, throttled=False)  # warms the server
                visits = ([arrival_ms(browser, server.url, name) for _ in range(VISITS)] for name in SHOWN)
                rows[way] = list(map(statistics.median, visits))
    print_table("First visit at 9 Mbit/s and 60 ms: median time to the figure, ms", ["Lab", "Checks"], rows)
