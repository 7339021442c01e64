"""The Predictors page, driven as a student would."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model, RegressionError, load_example
from regression_core.predictors import with_term
from regression_core.predictors.hierarchy import hierarchy
from regression_core.predictors.tables import step_table
from regression_ui.widgets.tables import table_html

TABS = (
    "Slopes",
    "Overlap",
    "Blocks",
    "Curves and interactions",
    "Predict",
)
EXAM = Model("score", ("hours", "lectures", "programme"))


def run(app, tab, unfold=False):
    """AppTest does not send back which tab and which expanders are open, so each run sets them."""
    app.session_state["predictors-tab"] = tab
    app.run()
    if unfold:
        app.session_state["predictors-tab"] = tab
        for key in [key for key in app.session_state if key.startswith("predictors-fold")]:
            app.session_state[key] = True
        app.run()
    assert not app.exception and not app.error
    return app


def words(app):
    texts = [element.value for kind in ("markdown", "caption", "info", "warning") for element in getattr(app, kind)]
    return re.sub(r"[\\\u2060]", "", " ".join(texts)).replace("\u00a0", " ")


def html(app):
    return " ".join(element.proto.body for element in app.get("html") if "<table" in element.proto.body)


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label.replace("\\", "") == label)


def awkward(predictors, *terms, n=24, outcome="y"):
    rng = np.random.default_rng(1)
    x, z = rng.uniform(1, 9, (2, n))
    columns = {
        "y": x + rng.normal(size=n),
        "x": x,
        "z": np.where(np.arange(n) == 5, np.nan, z),
        "exact": 3 * x - 1,
        "flat": np.full(n, 0.1),
        "tiny": z * 1e-9,
        "huge": rng.normal(size=n) * 1e12,
        "g": np.resize(list("aabbcc"), n),
        "h": np.resize(list("uvuvuu"), n),
        "lone": ["one"] + ["rest"] * (n - 1),
    }
    data, model = Dataset.of(pd.DataFrame(columns), "awkward"), Model(outcome, tuple(predictors))
    for kind, *sources in terms:
        data, model = with_term(data, model, kind, sources)
    return data, model


AWKWARD = {
    "no predictor": awkward([]),
    "only a constant": awkward(["flat"]),
    "perfect fit": awkward(["x", "z", "g"], outcome="exact"),
    "redundant and constant": awkward(["x", "exact", "flat", "z"]),
    "three cases": awkward(["x"], n=3),
    "billionths and trillions": awkward(["tiny", "x"], ("square", "tiny"), outcome="huge"),
    "an empty cell and a group of one": awkward(["lone"], ("interaction", "g", "h")),
    "curves and products": awkward([], ("square", "x"), ("interaction", "x", "z"), ("log", "z")),
}


@pytest.mark.parametrize("case", AWKWARD.values(), ids=AWKWARD)
def test_every_tab_copes_with_an_awkward_model(open_app, case):
    app = open_app("predictors", *case)
    seen = []
    for tab in TABS:
        run(app, tab, unfold=True)
        assert app.get("plotly_chart") or app.info
        assert not app.warning or tab == "Predict"
        seen.append(words(app) + html(app))
    for method in ("robust", "bootstrap"):
        for control in run(app, "Slopes", unfold=True).segmented_control:
            control.set_value(method)
        seen.append(words(run(app, "Slopes", unfold=True)) + html(app))
    assert "<table" in "".join(seen) or not case[0].fit(*case[1]).terms
    assert not re.findall(r"\b(?:nan|inf|None)\b", " ".join(seen))


def test_the_page_opens_on_one_chart_and_a_reading_and_no_table(open_app):
    app = open_app("predictors")
    assert len(app.get("plotly_chart")) == 1 and not html(app)
    assert "When Hours studied is 1 higher, predicted Exam score is 1.27 higher." in words(app)


def test_a_refused_bootstrap_says_why_and_leaves_the_usual_results(open_app):
    app = run(open_app("predictors", *awkward(["x"], n=20_000)), "Slopes", unfold=True)
    app.segmented_control[0].set_value("bootstrap")
    assert "would take too long" in words(run(app, "Slopes"))
    assert app.get("plotly_chart")
    assert "fixed sample of 2,000 cases" in words(run(app, "Overlap", unfold=True))


def test_blocks_follow_the_student_and_survive_a_new_predictor(open_app):
    data = load_example("exam")
    app = run(open_app("predictors", data, EXAM), "Blocks")
    labelled(app.button, "A block for each").click()
    labelled(run(app, "Blocks").selectbox, "Hours studied").select(3)
    run(app, "Blocks")
    run(app, "Slopes")
    app.multiselect[0].select("anxiety")
    run(app, "Blocks", unfold=True)
    model = data.fit("score", [*EXAM.predictors, "anxiety"])
    steps = hierarchy(model, [["lectures"], ["programme", "hours"], ["anxiety"]])
    assert table_html(step_table(model, steps)) in html(app)
    assert app.session_state["workspace"].model.blocks == (1, 2, 1)


def test_a_new_interaction_joins_the_model_and_gets_its_simple_slopes(open_app):
    app = run(open_app("predictors"), "Curves and interactions")
    labelled(app.selectbox, "With").select("programme")
    run(app, "Curves and interactions")
    labelled(app.button, "Add to the model").click()
    run(app, "Curves and interactions", unfold=True)
    assert app.session_state["workspace"].model.predictors == ("hours", "programme", "hours × programme")
    assert "The slope of Hours studied depends on Programme" in words(app)
    assert "Test of Hours studied × Programme: F(2, 24) = " in words(app)
    assert "Sociology" in html(app)


def test_a_term_that_cannot_be_made_leaves_the_data_and_model_alone(open_app):
    data, model = awkward(["huge"])
    with pytest.raises(RegressionError):
        with_term(data, model, "log", ["huge"])
    app = open_app("predictors", data, model)
    app.session_state["predictors-kind"] = "log"
    labelled(run(app, "Curves and interactions").button, "Add to the model").click()
    assert "needs values above 0" in words(run(app, "Curves and interactions"))
    assert (app.session_state["workspace"].data, app.session_state["workspace"].model) == (data, model)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("12,5", "Hours studied = 12.5,"), ("80", "This is an extrapolation"), ("ten", "Type a number")],
)
def test_a_new_case_takes_decimal_commas_and_answers_odd_values(open_app, typed, expected):
    app = run(open_app("predictors"), "Predict")
    app.text_input[0].input(typed)
    assert expected in words(run(app, "Predict"))


def test_an_ambiguous_number_is_not_guessed_and_every_box_stays(open_app):
    app = run(open_app("predictors", load_example("exam"), EXAM), "Predict")
    app.text_input[0].input("1,234")
    run(app, "Predict")
    assert app.warning and not app.get("plotly_chart")
    assert len(app.text_input) == 2


def test_names_that_look_like_markup_stay_text(open_app):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"<b>y</b>": rng.normal(size=20), "cost($) per pay($)": rng.normal(size=20), "g": ["<i>", "*a*"] * 10}
    )
    app = open_app("predictors", Dataset.of(frame, "markup"), Model("<b>y</b>", ("cost($) per pay($)", "g")))
    for tab in TABS:
        run(app, tab, unfold=True)
        prose = " ".join(element.value for element in (*app.markdown, *app.caption))
        assert not re.search(r"(?<!\\)[$<]", prose)
        assert "<i>" not in html(app) and "<b>" not in html(app)
        chart = json.dumps(json.loads(app.get("plotly_chart")[0].proto.spec))
        assert "$" not in chart and "<i>" not in chart and "<b>y" not in chart


def test_the_kind_of_interval_outlives_the_page_and_is_undone_from_another(open_app):
    app = run(open_app("predictors"), "Slopes", unfold=True)
    app.segmented_control[0].set_value("robust")
    run(app, "Slopes").switch_page("pages/checks.py").run().switch_page("pages/predictors.py").run()
    assert "The lines are robust 95% intervals." in words(app)
    labelled(app.switch_page("pages/report.py").run().button, "Undo").click().run()
    assert app.session_state["workspace"].model.interval == "usual" and "change of model" in app.toast[0].value


def test_a_block_that_empties_renumbers_the_pickers_and_none_can_leave_a_gap(open_app):
    app = run(open_app("predictors", load_example("exam"), Model("score", EXAM.predictors, (1, 1, 1))), "Blocks")
    labelled(app.selectbox, "Lectures attended").select(1)
    assert labelled(run(app, "Blocks").selectbox, "Programme").value == 2
    labelled(app.selectbox, "Programme").select(1)
    assert labelled(run(app, "Blocks").selectbox, "Programme").options == ["Block 1", "Block 2"]


def test_the_report_takes_simple_slopes_the_way_round_that_was_chosen(open_app):
    app = run(open_app("predictors", *awkward([], ("interaction", "x", "z"))), "Curves and interactions")
    labelled(app.selectbox, "Along").select("z")
    assert "The slope of z depends on x" in words(run(app, "Curves and interactions"))
    report = app.switch_page("pages/report.py").run()
    assert "Simple Slopes of z at Each Level of x" in html(report)
