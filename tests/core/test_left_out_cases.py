"""A case that is left out counts for nothing: every description equals that of the data without it."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model
from regression_core.predictors import with_term
from regression_core.predictors.interpretations import intercept_interpretation, interpretations
from regression_core.report.syntax import r_syntax
from regression_core.results.overview import profile

FRAME = pd.DataFrame(
    {"y": [2, 4, 3, 7, 6, 1], "x": [1, 2, 3, 4, 5, 999], "z": [1, 2, np.nan, 2, 1, np.nan], "g": list("bcbcba")}
)
LEFT_OUT = replace(Dataset.of(FRAME, "all"), left_out=frozenset({6}))


@pytest.mark.parametrize("name", FRAME.columns)
def test_ranges_bars_groups_and_missing_counts(name):
    assert profile(LEFT_OUT, name) == profile(Dataset.of(FRAME[:5], "without"), name)


def test_a_missing_code_is_no_longer_pointed_out():
    assert Dataset.of(FRAME, "all").suspected_codes("x") == (999,)
    assert LEFT_OUT.suspected_codes("x") == ()


def test_the_mean_and_sd_that_explain_a_standardised_variable():
    data, chosen = with_term(LEFT_OUT, Model("y", ("x",)), "standardised", ["x"])
    model = data.fit(*chosen)
    assert "one standard deviation (1.58)" in interpretations(data, model)[0].sentence
    assert "at its mean (3.00)" in intercept_interpretation(data, model)
    assert "filtered out play no part in their means and SDs" in r_syntax(model, data)
