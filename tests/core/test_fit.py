import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from regression_core import RegressionError, compare, contribution, fit, load_example
from tests.harness import ROOT
from tests.oracle import ols

SMALL = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6], "y": [2, 4, 5, 4, 5, 9]})


def random_frame(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(25, 120))
    scale = 10.0 ** rng.integers(-3, 4, 3)
    frame = pd.DataFrame(rng.normal(2, 1, (n, 3)) * scale, columns=["a", "b", "y"])
    frame["g"] = rng.permutation(np.array(["p", "q", "r"])[np.arange(n) % 3])
    frame["y"] += scale[2] * (frame["a"] / scale[0] + (frame["g"] == "q"))
    return frame.mask(rng.random(frame.shape) < 0.04)


def test_importing_the_core_loads_no_streamlit_plotly_or_scipy_stats():
    script = (
        "import importlib, pkgutil, sys, regression_core\n"
        "for module in pkgutil.walk_packages(regression_core.__path__, 'regression_core.'):\n"
        "    importlib.import_module(module.name)\n"
        "print(sorted({'streamlit', 'plotly', 'regression_ui', 'scipy.stats'} & set(sys.modules)))"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert result.stdout.strip() == "[]"


def test_a_small_fit_equals_exact_fractions():
    x, y = ([Fraction(int(value)) for value in SMALL[name]] for name in "xy")
    mean_x, mean_y = sum(x) / 6, sum(y) / 6
    b1 = sum((a - mean_x) * (b - mean_y) for a, b in zip(x, y, strict=True)) / sum((a - mean_x) ** 2 for a in x)
    ss_total = sum((b - mean_y) ** 2 for b in y)
    ss_model = sum((b1 * (a - mean_x)) ** 2 for a in x)
    model = fit(SMALL, "y", ["x"])
    exact = [mean_y - b1 * mean_x, b1, ss_total, ss_model, 4 * ss_model / (ss_total - ss_model)]
    found = [*model.coefficients["b"], model.ss_total, model.ss_model, model.f_ratio]
    assert found == pytest.approx([float(value) for value in exact], rel=1e-14)


@pytest.mark.parametrize("seed", range(25))
def test_random_models_with_groups_and_gaps_equal_statsmodels(seed):
    frame = random_frame(seed)
    model, expected = fit(frame, "y", ["g", "a", "b"]), ols(frame, "y", ["g", "a", "b"])
    assert (model.n, model.df_model, model.df_residual) == (expected.nobs, expected.df_model, expected.df_resid)
    assert [model.ss_total, model.ss_model, model.ss_residual, model.ms_model, model.ms_residual] == pytest.approx(
        [expected.centered_tss, expected.ess, expected.ssr, expected.mse_model, expected.mse_resid], rel=1e-9
    )
    assert [model.r_squared, model.adjusted_r_squared, model.f_ratio, model.p_value] == pytest.approx(
        [expected.rsquared, expected.rsquared_adj, expected.fvalue, expected.f_pvalue], rel=1e-7
    )
    table = np.column_stack([expected.params, expected.bse, expected.tvalues, expected.pvalues, expected.conf_int()])
    np.testing.assert_allclose(model.coefficients[["b", "se", "t", "p", "ci_low", "ci_high"]], table, rtol=1e-6)
    betas = expected.params * expected.model.exog.std(axis=0) / expected.model.endog.std()
    np.testing.assert_allclose(model.coefficients["beta"].iloc[1:], betas.iloc[1:], rtol=1e-7)
    pd.testing.assert_series_equal(model.cases["fitted"], expected.fittedvalues, check_names=False)


@pytest.mark.parametrize("seed", range(10))
def test_order_and_units_change_no_test(seed):
    frame = random_frame(seed)
    model = fit(frame, "y", ["a", "b", "g"])
    other = fit(frame.assign(a=frame["a"] * 1e9 + 5e9, y=frame["y"] * 1e-6)[::-1], "y", ["g", "b", "a"])
    assert (other.r_squared, other.f_ratio) == pytest.approx((model.r_squared, model.f_ratio), rel=1e-8)
    assert model.ss_model + model.ss_residual == pytest.approx(model.ss_total, rel=1e-12)


def test_longley_has_its_certified_values():
    # NIST Statistical Reference Datasets
    longley = sm.datasets.longley.load_pandas()
    model = fit(longley.data, "TOTEMP", list(longley.exog))
    assert model.f_ratio == pytest.approx(330.285339234588, rel=1e-11)
    assert model.intercept == pytest.approx(-3482258.63459582, rel=1e-10)


def test_a_nearly_dependent_polynomial_keeps_every_power():
    x = np.linspace(-9, -3, 80)
    frame = pd.DataFrame({f"x{power}": x**power for power in range(1, 11)} | {"y": np.sin(3 * x)})
    model = fit(frame, "y", [f"x{power}" for power in range(1, 11)])
    assert model.df_model == 10
    assert model.fitted == pytest.approx(np.polynomial.Chebyshev.fit(x, frame["y"], 10)(x), abs=1e-5)


def test_an_interaction_with_groups_equals_statsmodels():
    frame = random_frame(1)
    model = fit(frame, "y", ["g", "a", "ag"], interactions={"ag": ("a", "g")})
    expected = sm.formula.ols("y ~ g + a + a:g", frame.astype({"g": object})).fit()
    np.testing.assert_allclose(model.coefficients["b"], expected.params)


def test_no_predictor_is_the_mean():
    model = fit(SMALL, "y", [])
    assert (model.ss_model, model.ss_residual, model.f_ratio, model.p_value) == (0, model.ss_total, None, None)
    assert model.coefficients["se"].iloc[0] == pytest.approx(SMALL["y"].sem())


@pytest.mark.parametrize("offset", [0, 1e9])
def test_a_perfect_fit_has_no_f(offset):
    x = np.array([0.1, 0.7, 1.3, 2.9, 3.3]) + offset
    model = fit(pd.DataFrame({"x": x, "y": 0.3 * x}), "y", ["x"])
    assert (model.r_squared, model.ss_residual, model.f_ratio) == (1, 0, None)
    assert model.slopes == pytest.approx([0.3], rel=1e-6)


def test_an_exactly_flat_line_has_slope_zero():
    model = fit(pd.DataFrame({"x": [0.1, 0.2, 0.3], "y": [0.7, 0.1, 0.7]}), "y", ["x"])
    assert (model.slopes[0], model.f_ratio, model.p_value) == (0, 0, 1)


@pytest.mark.parametrize("copy", [lambda x: x * 1.8 + 32, lambda x: x / 3 + 1.7e9, lambda x: x])
def test_a_redundant_predictor_is_named_and_costs_no_df(copy):
    frame = SMALL.assign(again=copy(SMALL["x"]), z=[3, 1, 4, 1, 5, 9])
    model = fit(frame, "y", ["x", "again", "z"])
    assert [term.name for term in model.redundant] == ["again"]
    assert list(model.coefficients.index) == ["Intercept", "x", "z"]
    assert model.f_ratio == pytest.approx(ols(frame, "y", ["x", "z"]).fvalue)


@pytest.mark.parametrize("values", [7, 0, "one group", [0.3, 0.1 + 0.2] * 3])
def test_a_constant_predictor_is_named_and_costs_no_df(values):
    model = fit(SMALL.assign(flat=values), "y", ["flat", "x"])
    assert (model.constant, model.df_model) == (("flat",), 1)


def test_groups_are_compared_with_the_first_declared_or_alphabetical_one():
    groups = ["b", "b", "C", "C", "a", "a"]
    assert list(fit(SMALL.assign(g=groups), "y", ["g"]).coefficients.index) == ["Intercept", "g: b", "g: C"]
    declared = pd.Categorical(groups, ["unused", "C", "a", "b"])
    assert fit(SMALL.assign(g=declared), "y", ["g"]).reference_group("g") == "C"


def test_any_dataframe_will_do():
    frame = SMALL.astype({"x": "Int64", "y": object}).set_axis(list("abcdef")).assign(high=[False] * 3 + [True] * 3)
    frame.loc["b", "x"] = pd.NA
    model = fit(frame, "y", ["x", "high"])
    assert list(model.cases.index) == list("acdef")
    assert model.r_squared == pytest.approx(ols(frame.astype(float), "y", ["x", "high"]).rsquared)


@pytest.mark.parametrize(
    ("frame", "predictors", "sentence"),
    [
        (SMALL.assign(y=3), ["x"], "same “y”"),
        (SMALL.assign(x=[1, 2, np.inf, 4, 5, 6]), ["x"], "“x” has an infinite value in row 2"),
        (SMALL.assign(x=SMALL["x"] * 1e200), ["x"], "too large"),
        (SMALL.head(2), ["x"], "too few cases"),
        (SMALL.head(3).assign(a=[1, 5, 2], b=[7, 1, 1], c=[0, 0, 4]), ["x", "a", "b", "c"], "too few cases"),
        (SMALL.head(0), ["x"], "No case"),
        (SMALL.assign(x=np.nan), ["x"], "No case has a value for “x”"),
        (SMALL, ["nope"], "no variable called “nope”"),
        (SMALL, ["y"], "is the outcome"),
        (SMALL.assign(y=list("abcabc")), ["x"], "must be a number"),
        (SMALL.assign(x=pd.date_range("2020", periods=6)), ["x"], "neither plain numbers nor groups"),
        (pd.DataFrame({"y": range(200), "g": [f"g{i % 51}" for i in range(200)]}), ["g"], "at most 50"),
        (pd.DataFrame(np.eye(200)).add_prefix("c").assign(y=range(200)), [f"c{i}" for i in range(101)], "limit is 100"),
    ],
)
def test_what_cannot_be_fitted_gets_a_sentence(frame, predictors, sentence):
    with pytest.raises(RegressionError, match=sentence):
        fit(frame, "y", predictors)


def test_models_are_compared_on_the_cases_they_share():
    frame = load_example("penguins").frame
    simple, full = ["flipper_length_mm"], ["flipper_length_mm", "sex", "species"]
    step = compare(fit(frame, "body_mass_g", simple), fit(frame, "body_mass_g", full))
    smaller, larger = ols(frame.dropna(), "body_mass_g", simple), ols(frame, "body_mass_g", full)
    assert (step.f_change, step.p_value, step.df_change) == pytest.approx(larger.compare_f_test(smaller))
    assert step.r_squared_change == pytest.approx(larger.rsquared - smaller.rsquared)
    assert step.simpler.n == 333


def test_one_comparison_gives_f_and_each_terms_test():
    model = fit(random_frame(3), "y", ["a", "b"])
    assert compare(model.with_predictors([]), model).f_change == pytest.approx(model.f_ratio)
    assert contribution(model, "b").f_change == pytest.approx(model.coefficients.loc["b", "t"] ** 2)


def test_models_that_are_not_nested_are_not_compared():
    frame = random_frame(0)
    with pytest.raises(RegressionError, match="holds every predictor"):
        compare(fit(frame, "y", ["a"]), fit(frame, "y", ["b"]))


def test_models_of_different_data_are_not_compared():
    with pytest.raises(RegressionError, match="same data"):
        compare(fit(random_frame(0), "y", ["a"]), fit(random_frame(1), "y", ["a", "b"]))
