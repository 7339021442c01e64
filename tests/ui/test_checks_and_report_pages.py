import html
import io
import re

import numpy as np
import pandas as pd
import pytest
from docx import Document

from regression_core import Dataset, Model, load_example
from regression_core.report.word import word_bytes
from regression_ui.sections.report.html_file import html_bytes
from tests.core.questionnaire import prepared
from tests.core.report_cases import EVERY

TABS = {
    "checks": ("Linearity", "Spread", "Normality", "Independence", "Cases"),
    "report": ("APA write-up", "SPSS tables", "Downloads", "Syntax"),
}


def open_tab(app, page, tab):
    app.session_state[f"{page}_tab"] = tab
    for expander in ("checks_tests", "checks_numbers", "checks_unusual"):
        app.session_state[expander] = True
    return app.run()


def shown(app):
    words = [element.value for kind in ("markdown", "caption", "info", "warning") for element in app.get(kind)]
    return " ".join([*words, *(element.proto.body for element in app.get("html"))]).replace("\\", "")


def press(app, label):
    app.session_state["checks_tab"] = "Cases"
    return next(button for button in app.button if button.label == label).click().run()


@pytest.mark.parametrize("page", TABS)
@pytest.mark.parametrize("name", EVERY)
def test_every_tab_shows_any_model_without_an_error_or_a_nan(open_app, page, name):
    app = open_app(page, *EVERY[name])
    seen = set()
    for tab in TABS[page]:
        open_tab(app, page, tab)
        assert not app.exception and not app.error and not app.warning, tab
        assert not re.search(r"\b(nan|inf|None)\b|<b>x", " ".join(e.proto.body for e in app.get("html"))), tab
        assert not re.search(r"\b(nan|inf|None)\b", shown(app)), tab
        seen.add(shown(app))
    assert len(seen) == (1 if (page, name) == ("checks", "perfect") else len(TABS[page]))


def test_the_residuals_can_be_plotted_against_each_predictor(open_app):
    app = open_app("checks", load_example("penguins"), Model("body_mass_g", ("flipper_length_mm", "species")))
    picker = app.selectbox[1]
    assert picker.options == ["Against: Predicted values", "Against: Flipper length (mm)", "Against: Species"]
    picker.select("species").run()
    assert "Groups need no straight line" in shown(app)


def test_another_simulated_sample_changes_only_the_grey_plot(open_app):
    app = open_app("checks")
    before = [chart.proto.spec for chart in app.get("plotly_chart")]
    next(button for button in app.button if "sample" in button.label).click().run()
    after = [chart.proto.spec for chart in app.get("plotly_chart")]
    assert after[0].partition('"layout"')[0] == before[0].partition('"layout"')[0]
    assert after[1] != before[1]


def test_a_case_that_is_left_out_is_listed_and_can_be_put_back(open_app):
    app = open_tab(open_app("checks"), "checks", "Cases")
    app.session_state["checks_tab"] = "Cases"
    next(box for box in app.selectbox if box.label.startswith("Case")).select(7).run()
    press(app, "Leave out row 7")
    assert "N = 29, you left out row 7" in shown(app)
    press(app, "Put row 7 back")
    assert "N = 30, none left out" in shown(app)


def test_a_case_that_the_model_cannot_spare_cannot_be_left_out(open_app):
    app = open_tab(open_app("checks", *EVERY["three cases"]), "checks", "Cases")
    assert "there is no model" in shown(app)
    assert next(button for button in app.button if button.label.startswith("Leave out")).disabled


def test_the_page_opens_on_the_case_that_its_headline_names_and_shows_its_values(open_app):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 100))
    x[67], y[67], x[78], y[78] = 0, 6.25, 4, 2.5
    app = open_tab(
        open_app("checks", Dataset.of(pd.DataFrame({"y": y, "x": x}), "far"), Model("y", ("x",))), "checks", "Cases"
    )
    assert next(box for box in app.selectbox if box.label.startswith("Case")).options[0] == "Row 79"
    assert "Row 68 lies far" in shown(app) and "<td>6.25</td>" in shown(app)
    assert "Leave out row 68" in [button.label for button in app.button]


def test_word_and_html_hold_the_same_words_and_pictures():
    work = prepared().with_term("interaction", ["stress", "faculty"])
    word, page = Document(io.BytesIO(word_bytes(work.fit(), work.data, work.model))), html_bytes(work).decode()
    written = "".join(word.element.xpath("//w:t/text()")).removeprefix("Results")
    shown = html.unescape(re.sub("<[^>]*>", "", page.partition("</h1>")[2]))
    assert "".join(written.split()) == "".join(shown.split())
    assert all(part in written for part in ("Cronbach's α", "Correlations", "Model 2", "Simple Slopes", "Shapiro-Wilk"))
    assert len(word.inline_shapes) == page.count("<img") == 3
