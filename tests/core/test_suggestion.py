import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model
from regression_core.data.suggestion import suggest_model


def data_with(*names, **columns):
    rng = np.random.default_rng(0)
    return Dataset.of(pd.DataFrame({name: rng.normal(size=12) for name in names} | columns), "data")


@pytest.mark.parametrize(
    ("names", "outcome", "predictor"),
    [
        (["a", "b", "c"], "c", "a"),
        (["y", "score", "x"], "y", "x"),
        (["age", "ExamScore", "study_hours", "height"], "ExamScore", "study_hours"),
        (["studentnummer", "tentamencijfer", "lengte", "studieuren"], "tentamencijfer", "studieuren"),
        (["Progress", "Duration (in seconds)", "Q1", "Q2", "LocationLatitude"], "Q2", "Q1"),
        (["post_score", "pre_score"], "post_score", "pre_score"),
        (["stress", "age"], "stress", "age"),
    ],
)
def test_names_suggest_the_outcome_and_the_predictor(names, outcome, predictor):
    assert suggest_model(data_with(*names)) == Model(outcome, (predictor,))


def test_constant_binary_and_mostly_empty_columns_are_passed_over():
    data = data_with("a", "b", score=[1.0] * 12, passed=[0, 1] * 6, grade=[1, 2, 4] + [np.nan] * 9)
    assert suggest_model(data) == Model("b", ("a",))


def test_groups_predict_where_no_number_can():
    assert suggest_model(data_with("a", g=["u", "v"] * 6)) == Model("a", ("g",))


def test_a_lone_column_gets_no_predictor():
    assert suggest_model(data_with("a", same=[1.0] * 12)) == Model("a")


def test_an_outcome_is_found_among_a_thousand_columns():
    assert suggest_model(data_with("income", *(f"v{i}" for i in range(999)))) == Model("income", ("v0",))


def test_a_survey_tools_own_columns_are_offered_last():
    data = Dataset.of(pd.DataFrame({"Progress": [100, 80], "Q1": [1, 2], "Finished": [1, 0], "Q2": [3, 5]}), "survey")
    assert data.names() == ["Q1", "Q2", "Progress", "Finished"]
