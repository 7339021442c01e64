"""Seeded random sequences of actions, across pages and degenerate data."""

import json
import random
import re

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model, Recipe, RegressionError, generate, load_example
from regression_core.data import changes
from regression_core.results import wording
from regression_ui.stage.session import StageSession
from regression_ui.state.address import PAGE_NAMES
from regression_ui.state.workspace import Workspace
from regression_ui.text import markdown
from tests.messages import answers, send, state_in

NEVER_SHOWN = re.compile(r"\b(nan|NaN|inf)\b")
TEXT_ELEMENTS = ("markdown", "caption", "html", "info", "warning", "success")
TABS = {
    "predictors": (
        "predictors-tab",
        "Slopes|Overlap|Blocks|Curves and interactions|Predict",
    ),
    "checks": ("checks_tab", "Linearity|Spread|Normality|Independence|Cases"),
    "report": ("report_tab", "APA write-up|SPSS tables|Downloads|Syntax"),
    "data": ("data_tab", "Examples|Generate|Paste or type|See and fix|Prepare|Describe"),
}


def awkward(n, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=n)
    columns = {
        "cost($) per pay($)": x,
        "<b>x</b>": 2 * x + 1,
        "=1+1": 7.0,
        "tiny": rng.normal(size=n) * 1e-8,
        "huge": rng.normal(5, 1, n) * 1e11,
        "stamp": 1.7e9 + np.arange(n),
        "rating": rng.integers(1, 4, n),
        "gappy": np.where(rng.random(n) < 0.5, np.nan, x**2),
        "alone": ["*one*", *["rest"] * (n - 1)],
        "group": rng.choice(["a", "b", "c", None], n),
        "endless": [np.inf, *rng.normal(size=n - 1)],
        "y": x + rng.normal(size=n),
    }
    return Dataset.of(pd.DataFrame(columns), "awkward")


def some_data(chance):
    seed = chance.randrange(1000)
    if chance.random() < 0.6:
        return awkward(chance.choice([3, 4, 6, 25]), seed)
    noise = chance.choice([0.0, 3.0])
    return chance.choice([load_example("longley"), generate(Recipe(chance.choice([3, 12]), (0.0, 1.0), noise, seed))])


def change_something(workspace, chance):
    data, (outcome, predictors) = workspace.data, workspace.model
    names, roll = data.names(), chance.random()
    try:
        if roll < 0.15:
            outcome = chance.choice(data.names("number"))
        elif roll < 0.3:
            kind = chance.choice(["square", "log", "centred", "standardised", "interaction"])
            term = changes.Derive(kind, tuple(chance.sample(names, 1 + (kind == "interaction"))))
            workspace.change(term)
            predictors = (*predictors, term.name)
        elif roll < 0.36:
            workspace.change(changes.LeaveOut((chance.choice(data.frame.index.tolist()),)))
        else:
            predictors = chance.sample(names, chance.choice([0, 1, 1, 2, 3]))
    except RegressionError:
        return
    workspace.set_model(Model(outcome, tuple(predictors)))


@pytest.mark.parametrize("seed", range(100))
def test_the_stage_answers_any_sequence_of_gestures_with_the_present_numbers(seed):
    chance = random.Random(seed)
    session = StageSession(workspace := Workspace.of(some_data(chance)))
    for _ in range(25):
        change_something(workspace, chance)
        state = state_in(session)
        state["tool"] = chance.choice(["", "", "", "own-line", "sliders"])
        state["axis"] = chance.choice(["", "", "cases", *(f"x:{name}" for name in state["predictors"])])
        row, edits = chance.choice(workspace.data.frame.index.tolist()), state["whatIf"]
        if state["tool"] == "sliders":
            state["whatIf"] = {"moved": [], "added": [], "removed": []}
        elif chance.random() < 0.4:
            added = [len(workspace.data.frame) + len(edits["added"]) + 1, row]
            kind, edit = chance.choice([("moved", [row, state["outcome"], 3.0]), ("removed", row), ("added", added)])
            edits[kind].append(edit)
        send(session, state)

        head, *ahead = answers(session)
        assert not NEVER_SHOWN.search(json.dumps([head, ahead]))
        for step in [head | {"predictors": state["predictors"]}, *ahead]:
            if "problem" not in step["picture"]:
                model = workspace.work.shown.fit(state["outcome"], step["predictors"])
                assert step["picture"]["words"]["summary"] == wording.summary(model)


@pytest.mark.parametrize("seed", range(20))
def test_no_page_shows_a_traceback_a_nan_or_an_earlier_models_cases(open_app, seed):
    chance = random.Random(seed)
    workspace = Workspace.of(some_data(chance))
    for _ in range(12):
        change_something(workspace, chance)
        page = chance.choice([*PAGE_NAMES, "lab", "predictors", "predictors", "checks", "report"])
        state = {TABS[page][0]: chance.choice(TABS[page][1].split("|"))} if page in TABS else {}
        app = open_app(page, workspace.data, workspace.model, state=state)
        for _ in range(2):
            shown = " ".join(str(element.proto) for kind in TEXT_ELEMENTS for element in app.get(kind))
            assert not app.exception and not app.error
            assert not NEVER_SHOWN.search(shown), (page, workspace.model)
            assert "<b>x</b>" not in shown
            now = app.session_state["workspace"]
            if counted := [
                caption.value for caption in app.caption if caption.value.startswith(markdown(now.data.name) + "\\. N")
            ]:
                assert markdown(wording.cases_used(now.work.fit(), now.data)) in counted[0]
            else:
                assert page not in ("predictors", "checks", "report") or app.warning
            if buttons := [button for button in app.button if not button.disabled]:
                chance.choice(buttons).click().run()
