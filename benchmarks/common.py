"""The data that the benchmarks share, and their tables."""

import numpy as np
import pandas as pd
from playwright.sync_api import Browser, Page

from tests.harness import DESKTOP, settle

# Rows and columns. 100,000 rows of 300 columns is past the limits, so the widest large file has 10,000 rows.
SIZES = ((30, 6), (2_000, 20), (100_000, 20), (10_000, 300))
HEADINGS = [f"{rows:,} × {columns}" for rows, columns in SIZES]


def survey(rows: int, columns: int, seed: int) -> pd.DataFrame:
    """Correlated measurements v1, v2, …, a variable with four groups, a few gaps, and a score."""
    rng = np.random.default_rng(seed)
    values = 20 + 3 * rng.normal(size=(rows, columns - 2)) + 2 * rng.normal(size=(rows, 1))
    frame = pd.DataFrame(values.round(2), columns=[f"v{number}" for number in range(1, columns - 1)])
    frame["score"] = (frame["v1"] - 0.5 * frame["v2"] + rng.normal(50, 4, rows)).round(1)
    frame.loc[rng.random(rows) < 0.02, "v3"] = np.nan
    frame.insert(0, "region", np.array(["north", "east", "south", "west"])[np.arange(rows) % 4])
    return frame


def csv_of(rows: int, columns: int, seed: int) -> bytes:
    return survey(rows, columns, seed).to_csv(index=False).encode()


def open_page(browser: Browser, url: str) -> Page:
    page = browser.new_context(**DESKTOP).new_page()
    page.goto(url)
    settle(page)
    return page


def print_table(title: str, headings: list[str], rows: dict[str, list[float | str]]) -> None:
    print(f"\n| {title} | {' | '.join(headings)} |\n| --- |{' ---: |' * len(headings)}")
    for name, values in rows.items():
        print_row(name, values)


def print_row(name: str, values: list[float | str]) -> None:
    texts = (value if isinstance(value, str) else f"{value:,.{int(value < 100)}f}" for value in values)
    print(f"| {name} | {' | '.join(texts)} |", flush=True)
