"""Whatever the student did, every page and download gives the same N, R², F and b."""

import io
import random
import re
from contextlib import suppress

import docx
import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Recipe, RegressionError, load_example, open_saved
from regression_core.record import Record, View
from regression_ui.state.workspace import Workspace
from regression_ui.widgets import downloads
from tests.actions import any_action
from tests.oracle import ols


def after_random_actions(seed):
    chance, mine = random.Random(seed), Dataset.of(load_example("exam").frame, "mine")
    workspace = (Workspace(), Workspace(Record(Recipe(30, (1.0, 2.0)))), Workspace.of(mine))[seed % 3]
    for step in range(1000):
        with suppress(RegressionError):
            any_action(chance, workspace)
            fit, names = workspace.work.fit(), workspace.model.predictors
            # What the oracle can fit from the columns alone.
            is_plain = all(name in workspace.data.frame for name in names) and not (fit.redundant or fit.constant)
            if step > 20 and len(names) > 1 and is_plain and fit.f_ratio and workspace.record.changes:
                workspace.set_view(View())
                return workspace
    raise AssertionError("no model came of it")


def numbers_in(text):
    plain = re.sub(r"</?[a-z][^>]*>", " ", text).replace("\\", "").replace("−", "-").replace("\u2060", "")
    return re.findall(r"-?(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d*\.?\d+)", plain)


def assert_shows(text, values, place):
    """Each value occurs, rounded to as many decimals as are printed, and to at least two digits."""
    printed = [number.replace(",", "") for number in numbers_in(text)]
    for value in values:
        close = (p for p in printed if abs(float(p) - value) <= 0.5001 * 10 ** -len(p.partition(".")[2]))
        assert any("." in number or abs(value) >= 10 for number in close), (place, value)


def page_text(app):
    words = [element.value for kind in ("markdown", "caption") for element in app.get(kind)]
    return " ".join([*words, *(element.proto.body for element in app.get("html"))])


@pytest.mark.parametrize("seed", range(6))
def test_every_page_and_download_describes_the_same_model(open_app, monkeypatch, seed):
    workspace, files = after_random_actions(seed), {}
    monkeypatch.setattr(downloads.memory, "BUDGET", 2**50)
    monkeypatch.setattr(
        downloads.st, "download_button", lambda _, build, name, *__, **___: files.update({name: build()})
    )
    data, (outcome, predictors) = workspace.data, workspace.model
    expected = ols(data.frame[data.included], outcome, predictors)
    slopes = [b for name, b in expected.params.items() if re.fullmatch(r"v\d+", name)]
    whole = [expected.nobs, expected.rsquared, expected.fvalue, *slopes]

    fold = "predictors-fold-Coefficients: b, SE, β, t, p and interval"
    for page, state, values in [
        ("lab", {}, [expected.fvalue, *slopes]),
        ("predictors", {fold: True}, [expected.nobs, *slopes]),
        ("checks", {}, [expected.nobs]),
        ("report", {}, whole),
        ("report", {"report_tab": "SPSS tables"}, whole),
        ("report", {"report_tab": "Downloads"}, []),
        ("data", {}, []),
    ]:
        assert_shows(page_text(open_app(page, workspace=workspace, state=state)), values, (page, state))

    word = docx.Document(io.BytesIO(files["regression-report.docx"]))
    assert_shows(" ".join("".join(p.xpath(".//w:t/text()")) for p in word.element.xpath("//w:p")), whole, "Word")
    assert_shows(re.sub(r"(?s)<(script|style).*?</\1>", "", files["regression-report.html"].decode()), whole, "HTML")
    cases = pd.read_csv(io.BytesIO(files["regression-data.csv"]))
    np.testing.assert_allclose(cases["residual"].dropna(), expected.resid, atol=1e-6)
    (saved,) = (content for name, content in files.items() if name.endswith(".zip"))
    assert open_saved(saved).fit().f_ratio == pytest.approx(expected.fvalue)
