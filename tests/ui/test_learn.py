import gc
import re
import weakref

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model, load_example
from regression_core.course.lessons import LESSONS
from regression_core.course.study import course_study
from regression_ui.figures.charts.lessons_chance import pile_chart
from regression_ui.sections.learn import prose
from regression_ui.sections.learn.figures import FIGURES
from regression_ui.sections.learn.progress import Place

MARKUP = "<b>cost($) per *pay*($) {n}</b>"


def page_text(app):
    return " ".join(element.proto.body for element in app.get("html") if "<style" not in element.proto.body)


def open_lesson(app, slug):
    app.session_state["progress"].put("learn", Place(slug, own_data=True))
    return app.run()


def awkward_data(scale, offset, n):
    random = np.random.default_rng(n)
    x, z, noise = random.normal(size=(3, n))
    frame = pd.DataFrame({MARKUP: offset + x * max(scale, 1), "z": z, "y": (5 - x + z / 2 + noise) * scale})
    frame.loc[0, "y"] = np.nan
    return Dataset.of(frame, MARKUP), Model("y", (MARKUP, "z"))


def test_every_figure_belongs_to_a_lesson_and_every_lesson_has_one():
    assert {lesson.figure for lesson in LESSONS.values()} == set(FIGURES)


def test_formulas_and_feedback_wait_for_an_answer_and_go_when_asked_again(open_app):
    app = open_app("learn", lesson="f-ratio")
    assert "lesson-formulas" not in page_text(app)
    assert "<table>" not in page_text(app)
    app.button(key="learn_f-ratio_0").click().run()
    assert "<td>9.33</td></tr>" in page_text(app)
    assert "That compares the whole sums" in page_text(app)
    assert "upside down" not in page_text(app)
    assert "lesson-formulas" in page_text(app)
    app.button(key="learn_f-ratio_again").click().run()
    assert "lesson-formulas" not in page_text(app)


def test_an_unknown_lesson_gets_a_sentence_and_the_first_lesson(open_app):
    app = open_app("learn", lesson="nothing")
    assert "does not exist" in app.info[0].value
    assert LESSONS["line"].title in page_text(app)


@pytest.mark.parametrize(
    ("data", "model"),
    [
        awkward_data(1e-6, 0, 8),
        awkward_data(1e9, 2e12, 2_500),
        (load_example("exam"), Model("score", ("programme",))),
    ],
    ids=["millionths", "billions", "groups"],
)
def test_every_lesson_runs_on_own_data_or_says_why_not(open_app, data, model):
    app = open_app("learn", data, model)
    next(toggle for toggle in app.toggle if toggle.label == "Use my own data").set_value(True).run()
    for lesson in (lesson for lesson in LESSONS.values() if lesson.own_data):
        open_lesson(app, lesson.slug)
        suits = lesson.own_data == "model" or len(model.predictors) == 2
        assert bool(app.info) != suits, lesson.slug
        assert ("invented" not in page_text(app).lower()) == suits, lesson.slug
        app.button(key=f"learn_{lesson.slug}_unsure").click().run()
        assert not (app.exception or app.error or app.warning), lesson.slug
        assert not re.search(r"\b(nan|inf)\b|—|<b>cost", page_text(app)), lesson.slug
    workspace = app.session_state["workspace"]
    assert (workspace.data, workspace.model, workspace.history.past, workspace.record.view.tool) == (
        data,
        model,
        (),
        "",
    )


def test_a_lesson_on_own_data_lets_go_of_them_with_the_workspace(open_app):
    app = open_lesson(open_app("learn", *awkward_data(1, 0, 20)), "total-sum")
    workspace = app.session_state["workspace"]
    held = weakref.ref(workspace.data)
    workspace.confirm(workspace.record.table_key)
    workspace.let_go()
    gc.collect()
    assert held() is None


def test_a_variables_name_is_never_read_as_markup():
    data, model = awkward_data(1, 0, 8)
    study = course_study("small-group").with_(data=data, model=data.fit(*model))
    assert prose.paragraphs("*{predictor}*", study) == "<p><em>&lt;b&gt;cost($) per *pay*($) {n}&lt;/b&gt;</em></p>"


def test_symbols_explain_themselves_once_and_letters_in_words_do_not():
    html = prose.paragraphs("It isn't SSt or Σe, and SSt is {n}: a p-value.", course_study("small-group"))
    assert re.findall(r'data-explanation="[^"]+">(\w+)<', html) == ["SSt", "Σ", "e"]


def test_the_tail_that_is_p_stands_tall_enough_to_see():
    study = course_study(LESSONS["p-value"].data).with_(count=5_000)
    chart = pile_chart(study, 300, curve=True, tail=study.model.f_ratio, close_up=True)
    assert max(chart.data[0].y) > 0.1 * chart.layout.yaxis.range[1] and "cut off" in chart.layout.title.text
