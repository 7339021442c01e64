"""Every route to a predictor's test gives the same one, also when terms are redundant."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm

from regression_core import Dataset, compare, contribution, load_example
from regression_core import predictors as pr
from regression_core.predictors import sentences, tables
from regression_core.report import apa
from regression_core.results import wording


@pytest.fixture(scope="module")
def exam():
    frame = load_example("exam").frame
    data = Dataset.of(frame.assign(dummy=(frame.programme == "Psychology") * 1.0), "exam")
    return data, data.fit("score", ["hours", "programme", "dummy"])


def test_a_hand_made_dummy_does_not_change_the_test_of_its_predictor(exam):
    data, model = exam
    theirs = anova_lm(smf.ols("score ~ hours + programme", data.frame).fit(), typ=2).loc["programme"]
    assert contribution(model, "programme").f_change == pytest.approx(theirs.F)
    for text in ("".join(apa.paragraph(model, data)), *sentences.about_groups(model, pr.usual(model))):
        assert "F(2, 26) = 25.23, p < .001" in text
    assert tables.share_table(model, pr.shares(model)).rows[1][-3:] == ("2, 26", "25.23", "< .001")
    assert "could not be separated from dummy." in "".join(apa.paragraph(model, data))


def test_taking_a_predictor_out_names_the_redundant_term_that_takes_over(exam):
    data, model = exam
    text = wording.last_change(compare(data.fit("score", ["hours", "dummy"]), model), False, model.n)
    assert text.endswith("This leaves aside what dummy can supply just as well.")


@pytest.mark.parametrize("seed", range(12))
def test_each_predictors_test_is_that_of_its_printed_slopes(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"y": rng.normal(size=60), "x": rng.normal(size=60), "g": rng.choice(list("abcd"), 60)})
    overlapping = np.where(frame.g == "b", "v", rng.choice(list("uw"), 60))
    frame = frame.assign(twice=2 * frame.x, dummy=(frame.g == "c") * 1.0, h=overlapping, flat=1.0)
    model = Dataset.of(frame, "repeats").fit("y", rng.permutation(frame.columns[1:]).tolist())
    x = np.column_stack([np.ones(model.n), model.design])
    full, shares = sm.OLS(model.observed, x).fit(), pr.shares(model)
    assert len(model.redundant) == 3

    for name in model.predictors:
        step = contribution(model, name)
        without = sm.OLS(model.observed, x[:, [True, *(term.predictor != name for term in model.terms)]]).fit()
        assert (step.simpler.ss_residual, step.ss_change) == pytest.approx((without.ssr, without.ssr - full.ssr))
        if name in shares.tests:
            assert (step.f_change, step.p_value, step.df_change) == pytest.approx(full.compare_f_test(without))
            assert shares.tests[name] == (step.ss_change, step.df_change, step.f_change, step.p_value)
        else:
            assert (step.df_change, step.f_change) == (0, None)


def test_a_model_without_slopes_has_nothing_to_test():
    model = Dataset.of(pd.DataFrame({"y": [1, 3, 2], "flat": 1}), "flat").fit("y", ["flat"])
    assert contribution(model, "flat").f_change is None
