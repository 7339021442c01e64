import re

import numpy as np
import pandas as pd
import pytest
from statsmodels.formula.api import ols

from regression_core import Dataset, Model, RegressionError, load_example
from regression_core.course.lessons import LESSONS, read_lessons
from regression_core.course.lines import in_units
from regression_core.course.placeholders import PLACEHOLDERS, check_question, fill
from regression_core.course.study import course_study, own_study
from regression_core.course.tables import by_hand, formula_sheet, glossary
from regression_core.formatting import short
from regression_core.results.notation import SYMBOLS

PUBLISHED_SLUGS = """line prediction slope slope-and-correlation residuals residual-sum total-sum fit-it-yourself
all-lines model-sum by-hand r-squared anscombe noise-predictors degrees-of-freedom f-ratio shuffle f-above-one p-value
sample-size two-predictors holding-constant standard-error t-test confidence-interval"""


def course_text():
    return re.sub(
        r"\{\w+\}", "#", "\n".join(text for lesson in LESSONS.values() for text in (*lesson.passages, *lesson.formulas))
    )


def read(text):
    return float(text.replace("−", "-").replace(",", ""))


def test_every_published_address_still_has_its_lesson():
    assert set(PUBLISHED_SLUGS.split()) <= set(LESSONS)


def test_no_number_but_0_and_1_is_typed_into_a_lesson():
    assert set(re.findall(r"(?<![a-zA-Z])\d[\d.,]*\d|(?<![a-zA-Z\d])\d", course_text())) == {"0", "1"}


def test_every_placeholder_is_used():
    used = {
        name
        for lesson in LESSONS.values()
        for text in (*lesson.passages, *lesson.formulas)
        for name in re.findall(r"\{(\w+)\}", text)
    }
    assert used == set(PLACEHOLDERS)


def test_every_term_and_symbol_is_in_bold_where_it_first_appears():
    text = course_text().replace("R squared", "")
    bold = [match.span() for match in re.finditer(r"\*\*.+?\*\*", text)]
    # "The mean", "a square" and the like are ordinary words before they are terms.
    everyday = {"square", "explains", "mean", "model", "predictor"}
    terms = {text[start + 2 : end - 2] for start, end in bold} - everyday
    for term in terms | set(SYMBOLS):
        first = re.search(rf"(?<![\w'-]){re.escape(term)}(?![\w-])", text)
        assert not first or any(start <= first.start() < end for start, end in bold), term


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_fills_in_and_does_not_print_its_answer_above_the_question(lesson):
    study = course_study(lesson.data)
    check_question(lesson, study)
    filled = [fill(text, study.with_(count=10)) for text in (*lesson.passages, *lesson.formulas)]
    assert not re.search(r"[{}—]|\b(nan|inf)\b", " ".join(filled))
    assert len({choice.feedback for choice in lesson.choices}) == len(lesson.choices)
    answer = re.escape(fill(lesson.answer.text, study))
    assert not re.search(rf"(?<![\w.]){answer}(?!\.?\w)", " ".join([lesson.title, *filled[:2]]))


def test_the_right_answer_is_not_usually_in_one_place():
    places = np.bincount([lesson.choices.index(lesson.answer) for lesson in LESSONS.values()])
    assert places.max() < len(LESSONS) / 2


@pytest.mark.parametrize(
    ("slug", "answer"),
    [("prediction", "7"), ("residuals", "−2"), ("r-squared", ".700"), ("degrees-of-freedom", "4"), ("f-ratio", "9.33")],
)
def test_the_numeric_answers_are_those_worked_by_hand(slug, answer):
    assert fill(LESSONS[slug].answer.text, course_study("small-group")) == answer


@pytest.mark.parametrize("term", ["ANOVA table", "α", "three groups", "X + e"])
def test_what_the_exercises_take_for_granted_is_taught(term):
    assert term in course_text()


def test_in_standard_deviations_the_slope_is_printed_with_the_digits_of_r():
    study = course_study("small-group")
    standardised = study.with_(model=in_units(study.model, "Standard deviations"))
    assert fill("{b1} {r} {r_with_zero}", standardised) == "0.837 .837 0.837"


def test_a_negative_number_gets_brackets_after_an_operator_only():
    assert fill("{case_residual} + {case_residual}", course_study("small-group")) == "−2 + (−2)"


@pytest.mark.parametrize(
    ("value", "text"), [(40.00000000000001, "40"), (0.5, "0.5"), (1 / 3, "0.333"), (0, "0"), (1e-7, "1.00 × 10⁻⁷")]
)
def test_numbers_have_no_idle_zeros_and_a_small_one_is_not_zero(value, text):
    assert short(value) == text


@pytest.mark.parametrize("study", [course_study("small-group"), course_study("class-hours")])
def test_the_columns_of_the_by_hand_table_add_up_to_the_three_sums(study):
    *rows, totals = ([read(cell) for cell in row[3:]] for row in by_hand(study).rows)
    model = study.model
    assert totals == pytest.approx([0, 0, 0, model.ss_total, model.ss_model, model.ss_residual], rel=1e-3)
    assert np.sum(rows, axis=0) == pytest.approx(totals, abs=0.06)


@pytest.mark.parametrize("y", [[2, 4, 6, 8, 10], [1, 2, 3, 2, 1]], ids=["exact", "flat"])
def test_formulas_still_work_when_dots_are_dragged_into_an_exact_or_a_flat_line(y):
    data = Dataset.of(pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": y}), "Dragged")
    study = course_study("small-group").with_(data=data, model=data.fit("y", ["x"]))
    for slug in ("line", "slope", "residual-sum", "total-sum", "fit-it-yourself", "model-sum", "r-squared"):
        assert not re.search("—|nan|inf|10⁻", fill(" ".join(LESSONS[slug].formulas), study)), slug


def test_a_lesson_about_one_line_takes_the_first_numeric_predictor_and_says_so():
    study = own_study(LESSONS["line"], load_example("exam"), Model("score", ("programme", "anxiety", "hours")))
    assert study.model.predictors == ("anxiety",)
    assert "left out" in study.story


@pytest.mark.parametrize(
    ("slug", "y", "predictors", "reason"),
    [
        ("line", [1, 3, 2, 5, 4], (), "1 numeric predictor"),
        ("shuffle", [1, 3, 2, 5, 4], (), "a predictor"),
        ("two-predictors", [1, 3, 2, 5, 4], ("x",), "2 numeric predictors"),
        ("line", [2, 4, 6, 8, 10], ("x",), "everything"),
        ("line", [1, 2, 3, 2, 1], ("x",), "nothing"),
        ("line", [1, 3, 2, 5, None], ("x",), "at least 5 cases"),
        ("prediction", [2, 1, 3, 3, 6], ("x",), "come out the same"),
    ],
)
def test_data_that_do_not_suit_a_lesson_get_the_reason(slug, y, predictors, reason):
    data = Dataset.of(pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": y}), "Mine")
    with pytest.raises(RegressionError, match=reason):
        check_question(LESSONS[slug], own_study(LESSONS[slug], data, Model("y", predictors)))


def test_the_glossary_has_every_symbol_with_its_other_names():
    rows = {row[0].text: row for row in glossary().rows}
    assert list(rows) == list(SYMBOLS) and all(row[2] for row in rows.values())
    assert rows["SSm"][2:4] == ("kwadratensom van het model", "Regression") and "SSR" in rows["SSm"][5]
    assert "SSE" in rows["SSr"][5] and "SSy" in rows["SSr"][5]
    assert {row[0].text for row in formula_sheet().rows} == {key for key in SYMBOLS if SYMBOLS[key].formula}


@pytest.mark.parametrize("term", ["SSt", "SSr", "SSm", "R²", "Adjusted R²", "F-ratio", "p-value", "t-test", "F-change"])
def test_a_title_leads_with_the_term_that_an_exam_uses(term):
    assert any(lesson.title.startswith(term) for lesson in LESSONS.values())


def test_a_long_and_wide_model_runs_on_a_stated_sample(monkeypatch):
    monkeypatch.setattr("regression_core.course.study.MOST_VALUES", 300)
    data = load_example("penguins")
    wide = own_study(LESSONS["shuffle"], data, Model("body_mass_g", ("species", "bill_depth_mm")))
    assert 95 <= wide.model.n <= 100 and wide.model.df_model == 3 and "fixed sample" in wide.story
    monkeypatch.undo()
    assert "sample" not in own_study(LESSONS["shuffle"], data, Model("body_mass_g", ("species",))).story


def test_the_lessons_on_several_predictors_print_what_statsmodels_finds():
    study = course_study("class-hours-sleep")
    simpler, fuller = (ols(f"grade ~ {terms}", study.data.frame).fit() for terms in ("hours", "hours + sleep"))
    assert read(fill("{f_change}", study)) == pytest.approx(fuller.compare_f_test(simpler)[0], abs=0.005)
    assert read(fill("{r2_change}", study)) == pytest.approx(fuller.rsquared - simpler.rsquared, abs=0.0005)
    assert fill("{equation}", course_study("three-groups")) == "6 + 1.5 × Sociology − 1 × Pedagogy"


@pytest.mark.parametrize(("right", "copies", "message"), [("false", 1, "exactly one"), ("true", 2, "Two lessons")])
def test_a_mistake_in_a_lesson_file_is_named(tmp_path, right, copies, message):
    fields = "".join(f'{name} = "a"\n' for name in ("slug", "title", "data", "figure", "intro", "question", "takeaway"))
    lesson = f'[[lesson]]\n{fields}formulas = []\n[[lesson.choice]]\ntext = "a"\nfeedback = "a"\nright = {right}\n'
    (tmp_path / "01.toml").write_text('title = "A"\n' + lesson * copies, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        read_lessons(tmp_path)
