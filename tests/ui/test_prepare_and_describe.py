"""The Prepare and Describe tabs, driven as a student would."""

import re

import pandas as pd
import pytest

from regression_core import Dataset
from regression_core.results.description import histograms
from regression_ui.figures.histograms import histograms_html
from regression_ui.state.workspace import Workspace
from tests.core.questionnaire import prepared, raw
from tests.core.report_cases import AWKWARD, GROUP
from tests.ui.test_predictors_page import html, labelled, words


@pytest.fixture
def step(open_app):
    """Opens one of the forms. AppTest does not send back which tab is open, so each run sets it."""

    def open_form(kind, data=None):
        state = {"data_tab": "Prepare", "prepare_kind": kind}
        app = open_app("data", data or Dataset.of(raw(), "survey"), state=state)

        def do(widgets, label, value=None):
            widget = labelled(app.get(widgets), label)
            widget.click() if widgets == "button" else widget.set_value(value)
            app.session_state["data_tab"] = "Prepare"
            assert not app.run().exception and not app.error
            return app

        return do

    return open_form


def frame(app):
    return app.session_state["workspace"].data.frame


def test_a_difference_is_made_under_a_suggested_name_and_removed_again(step):
    do = step("Difference")
    assert "Choose two numbers." in words(do("button", "Make the difference"))
    do("selectbox", "Take", "after")
    do("selectbox", "Minus", "before")
    app = do("button", "Make the difference")
    assert frame(app)["after − before"].tolist() == (raw()["after"] - raw()["before"]).tolist()
    assert "after − before" not in frame(do("button", "Remove"))


def test_a_number_is_cut_at_points_with_a_decimal_comma(step):
    do = step("Cut")
    do("selectbox", "Number", "age")
    assert "Preview.** 3 groups" in words(do("text_input", "A new group starts at", "25, 19,5"))
    groups = frame(do("button", "Make the groups"))["age (groups)"].cat.categories
    assert list(groups) == ["Under 19.5", "19.5 to under 25", "25 or more"]


def test_answers_in_words_become_numbers_for_several_items_in_one_step(step):
    answers = pd.DataFrame({"y": [1.0, 3, 2, 5], "a": ["No", "Yes", "?", "No"], "b": ["Yes", "Yes", "No", "No"]})
    do = step("Recode", Dataset.of(answers, "words"))
    do("multiselect", "Categories", ["a", "b"])
    for group, typed in (("No", "0"), ("Yes", "1"), ("?", "")):
        do("text_input", group, typed)
    app = do("button", "Recode")
    assert frame(app)[["a (recoded)", "b (recoded)"]].fillna(-1).T.to_numpy().tolist() == [[0, 1, -1, 0], [1, 1, 0, 0]]
    assert list(frame(do("button", "Undo"))) == ["y", "a", "b"]


def test_a_missing_code_in_a_reversed_scale_is_refused_and_the_form_stays(step):
    do = step("Scale")
    do("multiselect", "Items", ["q1", "q2"])
    do("checkbox", "q2", True)
    do("text_input", "Highest possible answer", "5")
    app = do("button", "Make the scale")
    assert "“q1” is 99 in row 10" in words(app) and labelled(app.multiselect, "Items").value == ["q1", "q2"]


def test_cases_are_kept_by_group(step):
    do = step("Keep cases")
    do("selectbox", "Keep cases where", "study")
    kept = (raw()["study"] == "Law").sum()
    assert f"This keeps {kept} of 160 cases" in words(do("multiselect", "Is one of", ["Law"]))
    assert do("button", "Keep only these").session_state["workspace"].data.included.sum() == kept


@pytest.mark.parametrize("data, by", [(AWKWARD, GROUP), (prepared().data, "faculty")], ids=["awkward", "prepared"])
def test_every_variable_is_described_by_group(open_app, data, by):
    app = open_app("data", workspace=Workspace.of(data))
    for name in data.names("number", "category"):
        if name != by:
            state = {"data_tab": "Describe", "describe_variable": name, "describe_by": by, "describe_groups": True}
            for key, value in state.items():
                app.session_state[key] = value
            assert not app.run().error and app.get("bidi_component") and "All cases" in html(app), name
            assert not re.search(r"\b(nan|inf|None)\b|<b>x", html(app)), name
            assert ("Holm" in html(app)) == (data.variables[name].kind == "number" and name != "flat"), name


def test_a_histograms_bars_are_as_high_as_their_counts_and_names_stay_text():
    frame = pd.DataFrame({"<i>x": [1, 2, 2, 3, 3, 3, 3], "flat": 7.0, "g": ["<u>a"] * 2 + ["b"] * 5})
    data = Dataset.of(frame, "ratings")
    drawn = histograms_html(histograms(data, "<i>x"))
    corners = re.findall(r",([\d.]+)", re.search(r'class="area solid" d="([^"]+)"', drawn)[1])
    heights = [100 - float(top) for top in corners[1::4]]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 2, 4], rel=1e-3)
    assert "&lt;u&gt;a: 2<" in histograms_html(histograms(data, "g"))
    for name, by in (("<i>x", "g"), ("flat", None), ("g", None)):
        assert not re.search(r"<[iu]>|\b(nan|inf)\b", histograms_html(histograms(data, name, by)))
