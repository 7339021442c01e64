"""Data and models on which every part of the Checks and Report pages is tried."""

from dataclasses import replace

import numpy as np
import pandas as pd

from regression_core import Dataset, Model, Variable
from regression_core.data import changes

OUTCOME, COST, GROUP, BOLD = "=1+1", "cost($) per pay($)", 'it\'s a "group"', "<b>x</b> `y`\\"
GROUPS = ["zeta (reference)", "NA", "=cmd;@x", 'O\'Neil, "Jr." \\', "één\ntwee", "één twee", "007", "é" * 130]


def awkward():
    """Awkward names and groups, missing values, free text, derived and redundant columns, and rows left out."""
    rng = np.random.default_rng(6)
    n = 160
    frame = pd.DataFrame(
        {
            "row": rng.normal(size=n),
            OUTCOME: rng.normal(size=n),
            COST: rng.uniform(1, 9, n),
            GROUP: pd.Categorical.from_codes(np.arange(n) % len(GROUPS), GROUPS),
            BOLD: rng.normal(size=n),
            "with": pd.Categorical.from_codes(rng.integers(0, 2, n), ["2", "1"]),
            "年齢\n(jaren)": rng.normal(size=n),
            "Residual": rng.normal(size=n),
            "flat": 3.0,
        }
    )
    frame[OUTCOME] += 0.5 * frame[COST] + frame[GROUP].cat.codes * frame[BOLD] / 4
    frame["twice"] = 2 * frame[COST]
    for row, name in enumerate([OUTCOME, COST, GROUP, "twice", "flat"], start=10):
        frame.loc[row, name] = np.nan
    steps = [
        changes.Derive("log", (COST,)),
        changes.Derive("centred", (COST,)),
        changes.Derive("square", (f"{COST} (centred)",)),
        changes.Derive("interaction", (BOLD, GROUP)),
        changes.Derive("interaction", ("with", GROUP)),
        changes.LeaveOut((1, 11, 57)),
    ]
    data = Dataset.of(frame, "<i>awkward</i>.csv")
    others = {"when": pd.date_range("2020-01-01", periods=n), "said": ['a, "b"\r\nc', None] * (n // 2)}
    variables = {**data.variables, "when": Variable("when", "date"), "said": Variable("said", "text")}
    return changes.replay(
        replace(data, frame=data.frame.assign(**others), variables=variables, case_names="said"), steps
    )


def _small(**columns):
    return Dataset.of(pd.DataFrame(columns), "small")


def _scaled():
    x, z, e = np.random.default_rng(2).normal(size=(3, 40))
    return _small(y=(x + z + e) * 1e-6, tiny=x * 1e-7, huge=z * 1e10)


def _years():
    year = np.arange(2000.0, 2025)
    return _small(y=np.sin(year) + year / 9, year=year, squared=year**2)


AWKWARD = awkward()
_X = [1.0, 2, 3, 4, 5, 6]
_Y = [2.0, 1, 4, 3, 7, 5]

ORDINARY = {
    "simple": (AWKWARD, Model(OUTCOME, (COST,))),
    "groups": (AWKWARD, Model(OUTCOME, (GROUP,))),
    "interaction": (AWKWARD, Model(OUTCOME, (BOLD, GROUP, f"{BOLD} × {GROUP}", "with", "row", "年齢\n(jaren)"))),
    "interaction without main effects": (AWKWARD, Model(OUTCOME, (f"with × {GROUP}", "Residual"))),
    "derived": (AWKWARD, Model(OUTCOME, (f"ln({COST})", f"{COST} (centred)", f"{COST} (centred)²"))),
    "redundant and constant": (AWKWARD, Model(OUTCOME, (COST, "twice", "flat", BOLD))),
    "no predictor": (AWKWARD, Model(OUTCOME)),
}
BADLY_SCALED = {
    "millionths and billions": (_scaled(), Model("y", ("tiny", "huge"))),
    "years and their square": (_years(), Model("y", ("year", "squared"))),
}
DEGENERATE = {
    "perfect": (_small(y=[2 * x + 1 for x in _X], x=_X), Model("y", ("x",))),
    "perfect but for one case": (_small(y=[*_X[:-1], 50], x=_X), Model("y", ("x",))),
    "two cases": (_small(y=_Y[:2], x=_X[:2]), Model("y")),
    "three cases": (_small(y=_Y[:3], x=_X[:3]), Model("y", ("x",))),
    "four cases": (_small(y=_Y[:4], x=_X[:4]), Model("y", ("x",))),
    "only a constant": (_small(y=_Y, x=[1.0] * 6), Model("y", ("x",))),
    "zero slope": (_small(y=[1.0, 2, 1, 2], x=[0.0, 0, 1, 1]), Model("y", ("x",))),
    "alone in the reference group": (_small(y=_Y, g=list("abbccc")), Model("y", ("g",))),
    "one case makes the outcome vary": (_small(y=[1.0, 1, 1, 1, 1, 9], x=_X), Model("y", ("x",))),
    "a group without spread": (_small(y=[1.0, 1, 1, 4, 5, 9], g=list("aaabbb")), Model("y", ("g",))),
}
EVERY = ORDINARY | BADLY_SCALED | DEGENERATE
