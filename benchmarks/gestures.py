"""Drops and drags in Chromium, with real pointer events, timed inside the page."""

import math
import statistics
from collections import defaultdict

from playwright.sync_api import Page

from benchmarks.common import HEADINGS, SIZES, csv_of, open_page, print_table
from tests.harness import ROOT, chromium, serve, settle
from tests.relay import relay
from tests.stage import PENGUINS, Stage, centre, generated, upload

DROPS = 20
DRAG_MOVES = 150
DRAG_SIZES = (30, 200, 2_000)

# From the release to just after the first frame in which an element's text is no longer what it was before the
# gesture began. A message posted from an animation frame arrives when that frame has been rendered.
TIME_NEXT_RELEASE = """([host, selector]) => {
    const scope = () => (host ? document.querySelector(host).shadowRoot : document);
    const text = () => [...scope().querySelectorAll(selector)].map((element) => element.textContent).join();
    const before = text();
    window.timing = new Promise((done, fail) => addEventListener("pointerup", ({ timeStamp }) => {
        setTimeout(() => fail(new Error("The numbers did not change.")), 5000);
        const look = () => {
            if (!text() || text() === before) return requestAnimationFrame(look);
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => done(performance.now() - timeStamp);
            port2.postMessage(0);
        };
        requestAnimationFrame(look);
    }, { once: true, capture: true }));
}"""
STAGE_NUMBERS = ['.st-key-lab-stage [data-testid="stBidiComponentIsolated"]', '[data-testid="f-ratio"]']

RECORD_FRAMES = """() => {
    window.frames_ = [];
    const note = (now) => { window.frames_?.push(now); if (window.frames_) requestAnimationFrame(note); };
    requestAnimationFrame(note);
}"""


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def drop_times(stage: Stage, names: list[str], tap: bool = False) -> list[float]:
    """Each chip goes in and then out again. A tap has no preview before it."""
    times = []
    for turn in range(DROPS):
        name = names[turn // 2 % len(names)]
        stage.page.evaluate(TIME_NEXT_RELEASE, STAGE_NUMBERS)
        if tap:
            stage.pointer.down(centre(stage.chip(name)))
        else:
            stage.hold(name, "shelf" if turn % 2 else "model-zone")
        stage.page.wait_for_timeout(80 + 7 * turn % 17)  # releases fall anywhere within a frame
        stage.pointer.up()
        times.append(stage.page.evaluate("window.timing"))
        stage.settle()
    return times


def second_drop_times(stage: Stage, names: list[str]) -> list[float]:
    """The second of two chips, let go before Python has answered the first."""
    times = []
    for turn in range(DROPS // 2):
        first, second = (names[(turn // 2 + step) % len(names)] for step in (0, 1))
        stage.chip(first).evaluate("chip => chip.click()")
        stage.page.evaluate(TIME_NEXT_RELEASE, STAGE_NUMBERS)
        stage.pointer.tap(centre(stage.chip(second)))
        times.append(stage.page.evaluate("window.timing"))
        stage.settle()
    return times


def unprepared_times(stage: Stage) -> list[float]:
    """A new outcome is never answered ahead, so this is what any drop past the budget costs."""
    times = []
    for turn in range(DROPS // 2):
        chip = stage.chip(name := ("v4", "score")[turn % 2])
        chip.scroll_into_view_if_needed()
        stage.page.wait_for_timeout(400)  # scrolling asks Python for the chips now in view
        stage.settle()
        stage.page.evaluate(TIME_NEXT_RELEASE, STAGE_NUMBERS)
        stage.drop(name, "outcome-slot")
        times.append(stage.page.evaluate("window.timing"))
        stage.settle()
    return times


def baseline_times(page: Page) -> list[float]:
    times = []
    for _ in range(DROPS):
        page.evaluate(TIME_NEXT_RELEASE, [None, ".annotation-text"])
        page.get_by_text("species", exact=True).click()
        times.append(page.evaluate("window.timing"))
        settle(page)
    return times


def frame_times(stage: Stage, start: tuple[float, float], reach: tuple[float, float]) -> list[float]:
    """The time between frames while the pointer swings to and fro."""
    stage.pointer.down(start)
    stage.page.evaluate(RECORD_FRAMES)
    for move in range(DRAG_MOVES):
        stage.pointer.move((start[0] + reach[0] * math.sin(move / 7), start[1] + reach[1] * math.sin(move / 5)), 1)
    frames = stage.page.evaluate("() => { const all = window.frames_; window.frames_ = null; return all }")
    stage.pointer.up()
    stage.settle()
    return [later - earlier for earlier, later in zip(frames, frames[1:], strict=False)]  # noqa: RUF007


def drags(stage: Stage) -> dict[str, list[float]]:
    def point() -> list[float]:
        return frame_times(stage, stage.select_case(steps=3), (40, 50))

    def with_tool(tool: str, grip: str, reach: tuple[float, float]) -> list[float]:
        stage.press(tool)
        stage.settle()
        times = frame_times(stage, centre(stage.root.locator(grip).first), reach)
        stage.press(tool)
        stage.settle()
        return times

    frames = {"A point, one predictor": point()}
    frames["A handle of your own line"] = with_tool("Fit it yourself", ".line-handle", (0, 60))
    frames["A chip, previewing"] = frame_times(stage, centre(stage.chip("x3")), (10, 130))
    stage.press("Squares")
    frames["A point, with squares"] = point()
    stage.press("Squares")
    stage.chip("x2").click()
    stage.settle()
    frames["A point, on a plane"] = point()
    box = stage["panel-total"].bounding_box()
    frames["Turning the plane"] = frame_times(stage, (box["x"] + 90, box["y"] + 45), (70, 30))
    frames["The correlation slider"] = with_tool("Sliders", "input[name=correlation]", (40, 0))
    frames["The slope slider"] = with_tool("Sliders", "input[name=slope]", (60, 0))
    frames["The N slider"] = with_tool("Sliders", "input[name=n]", (90, 0))
    return frames


def run(seed: int) -> None:
    with serve() as server, chromium() as browser:
        chips = ["species", "sex", "bill_length_mm", "island", "bill_depth_mm"]
        stage = Stage(open_page(browser, server.url + PENGUINS))
        results = {"Drop": drop_times(stage, chips), "Tap": drop_times(stage, chips, tap=True)}
        stage.page.close()
        with relay(server, round_trip=0.15) as slow:
            stage = Stage(open_page(browser, slow.url + PENGUINS))
            results["Drop, 150 ms added latency"] = drop_times(stage, chips)
            results["Tap, 150 ms added latency"] = drop_times(stage, chips, tap=True)
            results["A second quick tap, 150 ms added latency"] = second_drop_times(stage, chips)
            stage.page.close()
        with serve(ROOT / "benchmarks" / "baseline_app.py") as baseline:
            page = open_page(browser, baseline.url)
            results["Baseline: checkbox and `st.plotly_chart`"] = baseline_times(page)
            page.close()
        summary = {name: [statistics.median(times), percentile(times, 0.95)] for name, times in results.items()}
        print_table("Penguins: release to new numbers, ms", ["median", "95th percentile"], summary)

        by_size = defaultdict(list)
        for size in SIZES:
            stage = upload(open_page(browser, f"{server.url}/data"), "survey.csv", csv_of(*size, seed))
            names = ["region", "v2", "v3"]
            by_size["Drop, median"].append(statistics.median(times := drop_times(stage, names)))
            by_size["Drop, slowest"].append(max(times))
            by_size["Tap, median"].append(statistics.median(drop_times(stage, names, tap=True)))
            by_size["A drop that waits for Python, median"].append(statistics.median(unprepared_times(stage)))
            stage.page.close()
        print_table("Uploads: release to new numbers, ms", HEADINGS, by_size)

        by_n = defaultdict(list)
        for n in (*DRAG_SIZES, 100_000):
            stage = Stage(open_page(browser, server.url + generated(n, "1,1,0.5", f"&seed={seed}")))
            for name, times in drags(stage).items():
                by_n[name].append(percentile(times, 0.95))
            stage.page.close()
        print_table("Dragging: 95th-percentile frame, ms", [f"N = {n:,}" for n in (*DRAG_SIZES, 100_000)], by_n)
