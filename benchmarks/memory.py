"""The largest things that visitors may do, each on a fresh server under the memory cap."""

import asyncio
import json
import time
from urllib.parse import urlencode

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from benchmarks.cap import Peak, capped
from benchmarks.common import open_page, print_table
from benchmarks.pages import download_ms, go, ready_ms
from benchmarks.student import Student
from regression_core import Dataset, Model
from regression_core.record import saved_bytes
from regression_ui.state.workspace import Workspace
from tests.harness import Server, chromium, settle
from tests.stage import Stage

ROWS = 200_000
GENERATED = {"data": "generated", "n": 100_000, "slopes": "1,2,3,4,5,6,7,8", "noise": 4}
Rows = dict[str, list[float | str]]


def widest_analysis(seed: int) -> bytes:
    """200,000 × 25, with a model of 100 slopes and robust intervals."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(1, 50, (ROWS, 23)) / 2).add_prefix("v")
    frame = frame.assign(**{name: rng.integers(0, 40, ROWS).astype(str) for name in ("school", "town")})
    model = Model("v0", tuple(frame.columns[1:]), interval="robust")
    return saved_bytes(Workspace.of(Dataset.of(frame, "widest"), model).work)


def one_large_model(page: Page, peak: Peak, content: bytes) -> Rows:
    rows: Rows = {}

    def note(name: str, ms: float | str) -> None:
        refusals = page.get_by_text("too little memory").count()
        rows[name] = [ms, peak.megabytes, "refused" if refusals else ""]

    page.set_default_timeout(120_000)
    page.locator("input[type=file]").set_input_files({"name": "a.zip", "mimeType": "text/plain", "buffer": content})
    page.get_by_text("In use: widest").wait_for()
    note("Lab", go(page, "Lab"))
    for _ in range(2):
        stage, start = Stage(page), time.perf_counter()
        stage.chip("v1").press("Enter")
        stage.settle()
        note("A drop", 1000 * (time.perf_counter() - start))
    for name in ("Predictors", "Checks", "Report", "Data"):
        note(name, go(page, name))
        for tab in page.get_by_role("tab", selected=False).all_inner_texts():
            if tab not in ("Examples", "Generate"):
                note(f"{name}: {tab}", ready_ms(page.get_by_role("tab", name=tab, exact=True)))
            if tab == "Cases":
                ready_ms(page.get_by_text("The most unusual cases"))
                note("Every case as CSV", download_ms(page, "CSV"))
            if tab == "Downloads":
                for kind in ("Word", "CSV"):
                    note(f"{name} as {kind}", download_ms(page, kind))
    page.goto(page.url.replace("/data?", "/learn?lesson=r-squared&"))
    settle(page)
    note("A lesson on these data", ready_ms(page.get_by_text("Use my own data")))
    return rows


async def crowd(server: Server, visitors: int, params: dict[str, object], page: str) -> list[float | str]:
    async def attend() -> Student:
        student = Student(server, urlencode(params, doseq=True))
        await student.arrive()
        await student.open(page)
        return student

    start = time.perf_counter()
    students = await asyncio.gather(*(attend() for _ in range(visitors)))
    refused = sum(bool(student.warnings or student.errors) for student in students)
    return [1000 * (time.perf_counter() - start), f"{refused} refused" if refused else ""]


def long_link() -> dict[str, object]:
    names, changes = [f"x{number}" for number in range(1, 9)], []
    while len(changes) < 100:
        changes.append(json.dumps(["term", "centred" if len(changes) // 8 % 2 else "standardised", names[:1]]))
        names = [*names[1:], f"{names[0]} ({'centred' if 'centred' in changes[-1][:20] else 'z'})"]
    return GENERATED | {"change": changes}


def run(seed: int) -> None:
    content, headings = widest_analysis(seed), ["ms", "most MB so far", ""]
    with capped() as (server, peak), chromium() as browser:
        rows = one_large_model(open_page(browser, f"{server.url}/data"), peak, content)
    print_table("200,000 × 25 with 100 slopes", headings, rows)

    crowds = {
        "20 open a link with 100,000 cases and 100 changes": (20, long_link() | {"seed": seed}, "Lab"),
        "60 open Report on 100,000 cases": (60, GENERATED | {"seed": seed}, "Report"),
    }
    rows = {}
    for name, scenario in crowds.items():
        with capped() as (server, peak):
            ms, refused = asyncio.run(crowd(server, *scenario))
            rows[name] = [ms, peak.megabytes, refused]
    print_table("All at once", headings, rows)
