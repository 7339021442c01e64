import random
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regression_core import Recipe, RegressionError, generate
from regression_core.simulation.populations import noise_for, population_table, true_coefficients, true_r_squared
from regression_core.simulation.recipes import LINK_KEYS, MAX_N, lowest_correlation
from regression_core.simulation.scenarios import SCENARIOS, scenario_of

# Links that are in use: y in row 2, the last predictor in the last row, and the sum of all squared numbers.
PINNED = {
    "n=50&slopes=0&noise=4&seed=1": (56.597465338, 13.198134251, 132311.75829),
    "n=50&slopes=3&noise=2&seed=1": (55.004316824, 13.198134251, 130225.97354),
    "n=100&slopes=0,3&noise=4&seed=1&r=0.7": (57.045255785, 11.611628788, 281203.32983),
    "n=100&slopes=4,-3.2&noise=3&seed=1&r=0.8": (56.435435283, 11.702832497, 274067.83813),
    "n=50&slopes=1,1&noise=4&seed=1&r=0.99": (57.679708285, 13.336196398, 136212.55241),
    "n=30&slopes=2&noise=3&seed=1&shape=outlier": (56.085155106, 12.901311861, 76147.65642),
    "n=80&slopes=1&noise=2&seed=4&shape=curve": (53.613504206, 10.442613617, 216939.10639),
    "n=150&slopes=2&noise=4&seed=1&shape=fan": (56.595937798, 11.217020126, 399805.92126),
    "n=90&slopes=-1.5&noise=2&seed=1&groups=3&gap=14&shift=4": (52.445940592, 14.434985011, 241678.40555),
}
FULL = Recipe(60, (1.5, -2, 0.25), 3, 7, correlation=-0.3, groups=4, gap=2.5, shift=-1)
RECIPES = [scenario.recipe for scenario in SCENARIOS.values()] + [
    replace(FULL, shape=shape) for shape in ("line", "outlier", "curve", "fan")
]


def linked(query):
    return Recipe.from_params(dict(parse_qsl(query)))


def ols(recipe, *predictors):
    terms = " + ".join(predictors or recipe.true_model.predictors)
    return smf.ols(f"y ~ {terms}", generate(recipe).frame).fit()


def scenario(key):
    return SCENARIOS[key].recipe


@pytest.mark.parametrize("query", PINNED)
def test_a_link_gives_the_numbers_it_always_gave(query):
    numbers = generate(linked(query)).frame.select_dtypes("number")
    found = (numbers["y"][2], numbers.iloc[-1, -1], (numbers**2).sum().sum())
    assert found == pytest.approx(PINNED[query], rel=1e-9)


def test_every_scenario_is_pinned():
    assert {scenario.recipe for scenario in SCENARIOS.values()} <= set(map(linked, PINNED))


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_larger_sample_starts_with_the_smaller_one(recipe):
    larger = generate(replace(recipe, n=recipe.n + 37)).frame
    pd.testing.assert_frame_equal(larger.head(recipe.n), generate(recipe).frame, check_exact=True)


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_outcome_and_the_true_line_are_affine_in_the_slopes_and_the_noise(recipe):
    other = replace(recipe, slopes=tuple(slope * -3 + 1 for slope in recipe.slopes), noise=recipe.noise + 5)
    slopes = tuple(0.3 * a + 0.7 * b for a, b in zip(recipe.slopes, other.slopes, strict=True))
    recipes = (recipe, other, replace(recipe, slopes=slopes, noise=recipe.noise + 3.5))
    a, b, mixed = (generate(each).frame for each in recipes)
    np.testing.assert_allclose(mixed["y"], 0.3 * a["y"] + 0.7 * b["y"], atol=1e-10)
    pd.testing.assert_frame_equal(a.drop(columns="y"), b.drop(columns="y"), check_exact=True)
    a, b, mixed = (each.true_line("x1", np.linspace(0, 20, 5)) for each in recipes)
    np.testing.assert_allclose(mixed, 0.3 * a + 0.7 * b, atol=1e-10)


def test_another_predictor_or_correlation_leaves_the_earlier_draws_alone():
    before = generate(FULL).frame
    pd.testing.assert_frame_equal(generate(replace(FULL, slopes=(*FULL.slopes, 0))).frame[before.columns], before)
    assert generate(replace(FULL, correlation=0.8)).frame["x1"].equals(before["x1"])
    assert not generate(replace(FULL, seed=8)).frame["x1"].equals(before["x1"])


@pytest.mark.parametrize("shape", ["line", "curve", "fan"])
def test_a_very_large_sample_finds_the_true_values(shape):
    recipe = replace(FULL, n=MAX_N, shape=shape)
    found = ols(recipe)
    order = ["Intercept", "x1", "x2", "x3", "group[T.B]", "group[T.C]", "group[T.D]"]
    assert (abs(found.params[order] - true_coefficients(recipe)) < 4 * found.HC0_se[order]).all()
    assert found.rsquared == pytest.approx(true_r_squared(recipe), abs=0.01)


@pytest.mark.parametrize("r", [lowest_correlation(8), 0, 0.6, 0.999])
def test_eight_predictors_have_the_correlation_asked_for(r):
    recipe = Recipe(50_000, (1,) * 8, correlation=r)
    found = generate(recipe).frame[list(recipe.predictors)].corr().to_numpy()
    np.testing.assert_allclose(found[np.triu_indices(8, 1)], r, atol=0.02)


@pytest.mark.parametrize("shape", ["line", "curve", "fan"])
def test_without_noise_every_case_is_on_the_true_line(shape):
    recipe = Recipe(noise=0, shape=shape)
    frame = generate(recipe).frame
    np.testing.assert_allclose(frame["y"], recipe.true_line("x1", frame["x1"].to_numpy()))


def test_a_target_r_squared_becomes_the_noise_that_gives_it():
    assert noise_for(Recipe(slopes=(2,)), 0.5) == 4  # the slope times the SD of x1
    assert ols(replace(FULL, n=MAX_N, noise=noise_for(FULL, 0.3))).rsquared == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize(
    ("recipe", "target", "words"),
    [(Recipe(), 0, "above 0"), (Recipe(slopes=(0,)), 0.5, "every slope"), (Recipe(shape="curve"), 0.9, r"\.333")],
)
def test_an_impossible_target_is_explained(recipe, target, words):
    with pytest.raises(RegressionError, match=words):
        noise_for(recipe, target)


def test_the_table_sets_true_values_beside_the_estimates():
    recipe = scenario("simpson")
    rows = population_table(recipe, generate(recipe).fit(*recipe.true_model)).rows
    assert [row[1] for row in rows[:5]] == ["51.0", "−1.50", "14.0", "28.0", "2.00"]
    assert rows[1][2] == f"−{-ols(recipe).params['x1']:.2f}"


def test_any_recipe_survives_a_link_exactly():
    chance = random.Random(3)
    for _ in range(200):
        slopes = tuple(chance.uniform(-1, 1) * 10 ** chance.randint(-20, 6) for _ in range(chance.randint(1, 8)))
        recipe = replace(chance.choice(RECIPES), slopes=slopes, correlation=chance.uniform(-0.1, 0.9))
        assert Recipe.from_params(recipe.to_params()) == recipe
        assert set(recipe.to_params()) <= set(LINK_KEYS)


@pytest.mark.parametrize(
    "wrong",
    [
        *("n=2", "n=100001", "n=1e3", "n=ten", "seed=-1", f"seed={2**32}", "noise=-1", "noise=nan", "noise=inf"),
        *("slopes=1,,2", "slopes=1e300", "slopes=nan", "slopes=" + ",".join("1" * 9), "slopes=1,1,1&r=-0.5", "r=1"),
        *("groups=1", "groups=7", "groups=-2", "gap=inf", "shift=nan", "shape=spiral"),
    ],
)
def test_a_wrong_setting_in_a_link_gets_a_sentence(wrong):
    with pytest.raises(RegressionError, match=r"^[A-Z].*\.$"):
        linked(f"n=50&slopes=2&noise=4&seed=1&{wrong}")


def test_a_missing_setting_is_named():
    with pytest.raises(RegressionError, match="“seed”"):
        linked("n=50&slopes=2&noise=4")


def test_a_scenario_is_recognised_in_any_sample_but_not_with_another_truth():
    assert scenario_of(replace(scenario("confounder"), n=999, seed=5)) == "confounder"
    assert scenario_of(replace(scenario("confounder"), correlation=0)) is None


def test_the_scenarios_with_one_predictor_show_what_they_tell():
    assert ols(scenario("no-effect")).f_pvalue > 0.05
    assert ols(scenario("strong-effect")).rsquared == pytest.approx(0.9, abs=0.03)
    frame = generate(scenario("outlier")).frame
    assert ols(scenario("outlier")).params["x1"] < 0.5 < 1.5 < smf.ols("y ~ x1", frame.drop(1)).fit().params["x1"]
    assert ols(scenario("curve")).rsquared < 0.2 < 0.8 < ols(scenario("curve"), "x1", "I(x1**2)").rsquared
    fan = ols(scenario("fan"))
    high = fan.model.exog[:, 1] > 10
    assert fan.resid[high].std() > 1.5 * fan.resid[~high].std()
    assert fan.HC0_se["x1"] > fan.bse["x1"]


def test_the_scenarios_with_two_predictors_show_what_they_tell():
    assert ols(scenario("confounder"), "x1").pvalues["x1"] < 0.001 < 0.05 < ols(scenario("confounder")).pvalues["x1"]
    x1, x2, both = (ols(scenario("suppressor"), *names) for names in (["x1"], ["x2"], []))
    assert x2.f_pvalue > 0.05 and both.rsquared > 2 * (x1.rsquared + x2.rsquared)
    twins = ols(scenario("near-duplicates"))
    assert twins.f_pvalue < 0.001 and twins.pvalues[["x1", "x2"]].min() > 0.05
    assert ols(scenario("simpson")).params["x1"] < -1 < 1 < ols(scenario("simpson"), "x1").params["x1"]
