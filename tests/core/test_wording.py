import re

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, compare, fit, load_example
from regression_core import formatting as fmt
from regression_core.data.what_if import WhatIf
from regression_core.fitting.own_line import own_line
from regression_core.results import wording
from regression_core.results.tables import anova_table, coefficient_table


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (fmt.number(1.0612), "1.06"),
        (fmt.number(-0.0012345), "−0.00123"),
        (fmt.number(0.99996), "1.00"),
        (fmt.number(2.5e-6), "2.50 × 10⁻⁶"),
        (fmt.number(3_200_000_000.4), "3,200,000,000"),
        (fmt.number(4.2e18), "4.20 × 10¹⁸"),
        (fmt.number(float("nan")), "—"),
        (fmt.fixed(-0.001), "0.00"),
        (fmt.fixed(float("inf")), "—"),
        (fmt.sum_of_squares(1306.71, 3454.3), "1,306.7"),
        (fmt.sum_of_squares(0.0123, 3454.3), "0.0123"),
        (fmt.sum_of_squares(12, 40), "12.00"),
        (fmt.sum_of_squares(78_937, 90_000), "78,937.0"),
        (fmt.bounded(0.6218), ".622"),
        (fmt.bounded(-0.25), "−.250"),
        (fmt.bounded(0.999993), ".99999"),
        (fmt.bounded(1), "1.000"),
        (fmt.p_statement(0.0004), "p < .001"),
        (fmt.p_statement(0.0496), "p = .0496"),
        (fmt.p_statement(0.05), "p = .050"),
        (fmt.percent(0.996), "more than 99%"),
        (fmt.listing("abc"), "a, b and c"),
        (fmt.tick(2008, 1), "2008"),
        (fmt.tick(0.30000000000000004, 0.1), "0.3"),
        (fmt.tick(1.5e9, 5e8), "1.5 × 10⁹"),
    ],
)
def test_numbers_are_written_in_apa_style_at_any_size(text, expected):
    assert text == expected


def test_the_printed_equation_predicts_well_even_from_years():
    frame = pd.DataFrame({"year": np.arange(2000, 2012), "y": [3, 4, 4, 6, 5, 7, 9, 8, 9, 12, 11, 13]})
    model = fit(frame, "y", ["year"])
    b0, b1 = map(float, re.findall(r"-?[\d.]+", wording.equation(model).replace(",", "").replace("−", "-")))
    assert b0 + b1 * frame["year"].to_numpy() == pytest.approx(model.fitted, abs=0.05 * frame["y"].std())


@pytest.mark.parametrize("scale", [1e-9, 1e-6, 1, 1e9, 1e15])
@pytest.mark.parametrize("predictors", [[], ["x"], ["exact"], ["flat"], ["x", "twice"], ["g", "x"]])
def test_no_text_holds_nan_inf_or_an_exponent(scale, predictors):
    x, y = np.arange(8.0), np.array([2, 4, 5, 4, 5, 9, 7, 8.0])
    frame = pd.DataFrame({"x": x, "twice": 2 * x, "exact": y / 3, "flat": 1.0, "g": list("aabbccab"), "y": y * scale})
    model = fit(frame, "y", predictors)
    cells = [getattr(c, "text", c) for t in (anova_table(model), coefficient_table(model)) for r in t.rows for c in r]
    text = " ".join([wording.equation(model), wording.summary(model), *wording.left_out_predictors(model), *cells])
    assert not re.search(r"\bnan\b|\binf\b|\de[+-]?\d|None", text)


def test_a_predictor_that_costs_cases_says_so():
    data = load_example("penguins")
    before, after = data.fit("body_mass_g", []), data.fit("body_mass_g", ["sex"])
    assert "9 cases with a missing value dropped out, so SSt changed" in wording.last_change(
        compare(before, after), True, before.n
    )
    assert wording.cases_used(after, data) == "N = 333, 11 left out for missing values"


def test_a_students_line_has_a_gap_that_closes_at_the_best_line():
    model = fit(pd.DataFrame({"x": [0, 1, 2], "y": [0, 2, 1]}), "y", ["x"])
    guess, best = own_line(model, 0, 1), own_line(model, 0.5, 0.5)
    assert (guess.ss_residual, guess.ss_model, guess.excess, guess.gap) == pytest.approx((2, 2, 0.5, 2))
    assert (best.excess, best.gap) == (0, 0)


def test_what_if_changes_leave_the_data_alone_and_keep_row_numbers():
    data = Dataset.of(pd.DataFrame({"x": [1, 2, 3], "g": list("aba"), "y": [4, 5, 6]}), "small")
    before = data.frame.copy()
    edited = WhatIf(((1, "y", 9.5), (4, "x", 7)), ((4, 2),), (3,)).applied_to(data)
    assert edited.frame[edited.included].to_dict("index") == {
        1: {"x": 1, "g": "a", "y": 9.5},
        2: {"x": 2, "g": "b", "y": 5},
        4: {"x": 7, "g": "b", "y": 5},
    }
    pd.testing.assert_frame_equal(data.frame, before)


def test_long_labels_are_cut_in_the_middle_in_a_short_equation_and_whole_in_a_full_one():
    question = "To what extent do you agree with the following statement: "
    frame = pd.DataFrame({f"{question}I sleep well": [1, 2, 3, 5], f"{question}I am happy": [2, 1, 4, 4]})
    model = fit(frame, frame.columns[1], [frame.columns[0]])
    assert re.fullmatch(r"Predicted To what.*….*I am happy = .* × To what.*….*I sleep well", wording.equation(model, 8))
    assert wording.equation(model).count(question) == 2


def test_a_change_in_r_squared_has_a_sign_only_when_it_shows():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "unrelated": [1, -1, -1, 1], "y": [1, 3, 2, 4]})
    for name, expected in [("x", "x out: ΔR² = −.640,"), ("unrelated", "unrelated out: ΔR² = .000,")]:
        assert wording.last_change(compare(fit(frame, "y", []), fit(frame, "y", [name])), False, 4).startswith(expected)
