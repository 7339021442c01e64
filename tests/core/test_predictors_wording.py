"""Sentences and tables about predictors. The data follow a known equation exactly, so each number is known."""

from contextlib import suppress
from itertools import product

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model, RegressionError, load_example
from regression_core import predictors as pr
from regression_core.predictors import line_sentences, sentences, tables
from regression_core.predictors.interpretations import intercept_interpretation, interpretations, proviso
from regression_core.predictors.simple_slopes import first_view, simple_slopes

GRID = pd.DataFrame(product([1.0, 2, 4, 5], [0.0, 3, 6], "ab", ["no", "yes"]), columns=["x", "z", "g", "h"])
GRID = GRID.assign(b=(GRID.g == "b") * 1.0, yes=(GRID.h == "yes") * 1.0, twice=2 * GRID.x)


def built(equation, predictors, *terms):
    data, model = Dataset.of(GRID.assign(y=GRID.eval(equation)), "grid"), Model("y", tuple(predictors))
    for kind, *sources in terms:
        data, model = pr.with_term(data, model, kind, sources)
    return data, data.fit(*model)


def read(*recipe):
    return dict(interpretations(*built(*recipe)))


def test_plain_slopes_are_read_in_their_units_and_groups_against_the_reference():
    assert read("7 + 2*x - 3*b", "xzg") == {
        "x": "When x is 1 higher, predicted y is 2.00 higher.",
        "z": "When z is 1 higher, predicted y is the same.",
        "g: b": "Predicted y is 3.00 lower for b than for a.",
    }


def test_only_a_model_with_other_variables_claims_to_hold_them_equal():
    assert "equal" in proviso(*built("x + z", "xz"))
    assert "equal" not in proviso(*built("x*x", "x", ("square", "x")))


def test_in_an_interaction_each_b_is_read_where_its_partner_is_zero():
    assert read("2*x + 3*b + 4*x*b", "", ("interaction", "g", "x")) == {
        "g: b": "Predicted y is 3.00 higher for b than for a, if x is 0.",
        "x": "When x is 1 higher, predicted y is 2.00 higher, if g is a.",
        "g: b × x": "The slope of x is 4.00 higher for b than for a.",
    }


def test_after_centring_zero_is_called_the_mean():
    found = read("2*x + z - 0.5*x*z", "", ("interaction", "x", "z"), ("centred", "z"))
    assert found["x"] == "When x is 1 higher, predicted y is 0.500 higher, if z is at its mean (3.00)."
    assert found["x × z (centred)"] == "The slope of x is 0.500 lower when z (centred) is 1 higher."


def test_an_interaction_of_groups_is_a_difference_between_differences():
    found = read("b + 5*b*yes", "", ("interaction", "g", "h"))
    assert found["g: b × h: yes"] == "The difference b − a is 5.00 higher for yes than for no."
    assert found["g: b"].endswith("if h is no.")


def test_beside_its_square_a_b_is_the_slope_at_one_point():
    found = read("10*x - x*x", "", ("square", "x"))
    assert found["x"] == "The curve has a slope of 10.0 per 1 on x, if x is 0. Elsewhere its slope differs."
    assert found["x²"] == "The line bends downward: with each 1 more on x its slope falls by 2.00, which is twice b."
    centred = read("10*x - x*x", "", ("square", "x"), ("centred", "x"))
    assert "slope of 4.00 per 1 on x (centred), if x is at its mean (3.00)" in centred["x (centred)"]


def test_logs_are_read_per_doubling_and_z_scores_per_standard_deviation():
    assert "twice as large, predicted y is 3.00 higher" in read("3 * log(x) / log(2)", "x", ("log", "x"))["ln(x)"]
    sd = GRID.x.std()
    expected = f"one standard deviation ({sd:.2f}) higher, predicted y is {2 * sd:.2f} higher"
    assert expected in read("2*x", "x", ("standardised", "x"))["x (z)"]


def test_a_b_that_cannot_change_alone_gets_no_interpretation():
    data, _ = built("x + log(x) + z", "x", ("log", "x"))
    found = dict(interpretations(data, data.fit("y", ["x", "ln(x)", "z"])))
    assert "no meaning by itself" in found["x"] and "no meaning by itself" in found["ln(x)"]
    assert found["z"] == "When z is 1 higher, predicted y is 1.00 higher."


def test_a_b_that_carries_a_left_out_predictor_says_so():
    found = read("x + z", ["x", "z", "twice"])
    assert "mixed up with twice" in found["x"]
    assert "mixed up" not in found["z"]


def test_the_intercept_says_when_zero_lies_outside_the_data():
    assert intercept_interpretation(*built("7 + z + b", "zg")) == "b0 = 7.00 is the predicted y, if z is 0 and g is a."
    assert "outside the data" in intercept_interpretation(*built("7 + x", "x"))


@pytest.fixture
def exam():
    data = load_example("exam")
    return data, data.fit("score", ["hours", "lectures", "anxiety", "programme"])


def test_the_lead_sentence_counts_the_intervals_that_exclude_zero(exam):
    _, model = exam
    significant = (model.estimates["p"][1:] < 0.05).sum()
    assert f"for {significant} of the 5 slopes" in sentences.about_intervals(model, pr.usual(model))
    noise = model.with_predictors(["shoe_size"])
    assert "cannot rule out" in sentences.about_intervals(noise, pr.usual(noise))


def test_a_categorical_predictor_gets_one_f_and_its_reference_group(exam):
    data, model = exam
    (sentence,) = sentences.about_groups(model, pr.usual(model))
    assert sentence.startswith("Programme as a whole (reference group: Education): F(2, 24) = ")
    data, moderated = pr.with_term(data, Model("score"), "interaction", ["hours", "programme"])
    model = data.fit(*moderated)
    assert "only where Hours studied is 0" in sentences.about_groups(model, pr.usual(model))[0]


def test_suppression_and_a_change_of_sign_are_named():
    frame = GRID.assign(y=2 * GRID.x + np.sin(np.arange(len(GRID))), mixed=GRID.x + GRID.z)
    model = Dataset.of(frame, "suppressed").fit("y", ["mixed", "z"])
    story = " ".join(sentences.about_shares(model, pr.shares(model)))
    assert "shared part is negative" in story and "suppression" in story

    model = load_example("penguins").fit("bill_depth_mm", ["bill_length_mm", "species"])
    assert any(
        "changes sign, from −0.0850" in line
        for line in sentences.about_alone_and_together(model, pr.alone_and_together(model))
    )


def test_an_interaction_that_enters_before_its_parts_draws_a_remark():
    data, model = built("x*z + b", "", ("interaction", "x", "z"))
    assert not sentences.early_terms(data, model, pr.hierarchy(model, [["x", "z"], ["x × z"]]))
    assert "after its parts" in sentences.early_terms(data, model, pr.hierarchy(model, [["x", "x × z"], ["z"]]))


def test_combinations_of_groups_without_cases_are_shown_as_gaps_and_explained():
    data, chosen = pr.with_term(load_example("penguins"), Model("body_mass_g"), "interaction", ["species", "island"])
    model = data.fit(*chosen)
    result = pr.simple_slopes(data, model, *first_view(data, model))
    cells = data.frame.groupby(["island", "species"]).body_mass_g.mean().unstack()
    np.testing.assert_allclose([line.y for line in result.lines], cells)
    assert "too few such cases" in line_sentences.about_lines(model, result)


def test_a_typed_value_is_repeated_in_full(exam):
    _, model = exam
    assert (
        line_sentences.settings(model, {"hours": 12.3456, "programme": "a"})
        == "Hours studied = 12.3456 and Programme = a"
    )


def test_the_bootstrap_table_has_no_t_or_p_and_the_robust_table_has_its_own(exam):
    _, model = exam
    usual, robust, resampled = (tables.interval_table(model, way(model)) for way in (pr.usual, pr.robust, pr.bootstrap))
    assert [cell.text for cell in resampled.header[1:]] == ["b", "SE", "β", "95% CI"]
    assert robust.rows[1][:2] == resampled.rows[1][:2] == usual.rows[1][:2]
    assert float(robust.rows[1][2]) == pytest.approx(pr.robust(model).se[1], abs=5e-4)


@pytest.mark.parametrize("seed", range(25))
def test_an_interpretation_per_unit_is_true_of_the_predictions_whatever_else_is_in_the_model(seed):
    """Wherever a b is read as "1 higher" without conditions, raising that variable by 1 moves ŷ by that b."""
    rng = np.random.default_rng(seed)
    numbers = {name: rng.uniform(1, 9, 80) for name in "yvwxz"}
    data = Dataset.of(pd.DataFrame(numbers).assign(g=rng.choice(list("abc"), 80)), "random")
    chosen = Model("y", tuple("vwxzg"))
    for kind in rng.choice(["interaction", "square", "log", "centred", "standardised"], 3).tolist():
        offered = [name for name in data.names("number", "category") if not data.roots(name) & {"y", "v"}]
        with suppress(RegressionError):
            data, chosen = pr.with_term(
                data, chosen, kind, rng.permutation(offered)[: 1 + (kind == "interaction")].tolist()
            )
    model = data.fit(*chosen)

    case = dict.fromkeys("vwxz", 3.0) | {"g": "b"}
    checked = 0
    for term, b, (label, sentence) in zip(model.terms, model.slopes, interpretations(data, model), strict=True):
        name = label.removesuffix(" (centred)")
        if name in case and sentence.startswith(f"When {label} is 1 higher") and ", if " not in sentence:
            rise = pr.predict(data, model, case | {name: 4.0}).value - pr.predict(data, model, case).value
            assert rise == pytest.approx(b), term
            checked += 1
    assert checked


@pytest.mark.parametrize(("size", "doubted"), [(0.01, True), (5, False)])
def test_an_interaction_that_is_not_significant_is_said_to_be_possibly_chance(size, doubted):
    data, model = built(f"x + {size} * x * z + 3 * yes", ["x", "z"], ("interaction", "x", "z"))
    (sentence,) = line_sentences.about_shape(data, model, simple_slopes(data, model, "x", "z"))
    assert ("Chance alone" in sentence) == doubted
