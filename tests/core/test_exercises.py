"""A student who sees only what is displayed, and works in exact fractions, gets every exercise right."""

import re
from dataclasses import fields, is_dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from regression_core.exercises import KINDS, ChoiceQuestion, ExerciseSet, NumberQuestion, Verdict, mark
from regression_core.exercises.texts import STATEMENTS

SEEDS = range(100_000, 100_100)
KEYS = [kind.key for kind in KINDS]


@cache
def exercises(key):
    kinds = tuple(kind for kind in KINDS if kind.key == key)
    return [exercise for seed in SEEDS for exercise in ExerciseSet(kinds, seed, 4).all()]


def read(text):
    return Fraction(text.replace(",", "").replace("−", "-").replace("< ", "").replace("> ", ""))


def written(value, decimals):
    value = Fraction(value)
    return str((Decimal(value.numerator) / value.denominator).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP))


def noted(value, digits=3):
    """Rounded to so many significant digits."""
    return Fraction(written(value, digits - 1 - Decimal(float(value)).adjusted()))


def read_equation(text):
    intercept, terms = re.fullmatch(r".* = (\S+)( .*)", text).groups()
    slopes = re.findall(r" ([+−]) (\S+) × ([^+−]+?)(?= [+−]|$)", terms)
    return read(intercept), {name: read(sign + size) for sign, size, name in slopes}


def count_slopes(prompt):
    names = re.split(r", | and ", re.search(r" from (.*?)\. ", prompt)[1])
    return sum(int(groups[1]) - 1 if (groups := re.search(r"(\d) groups", name)) else 1 for name in names)


# Each solver returns the right answers, and for some questions where the best-known wrong routes end.


def solve_predict(exercise):
    intercept, slopes = read_equation(exercise.given)
    values = {name: read(re.search(rf"{name} = (\d+)", exercise.prompt)[1]) for name in slopes}
    observed = read(re.search(r"is (\S+)\.$", exercise.prompt)[1])
    predicted = intercept + sum(slopes[name] * values[name] for name in slopes)
    wrong = [("residual", predicted - observed, "predicted minus observed"), ("predicted", predicted - intercept, "b0")]
    return {"predicted": predicted, "residual": observed - predicted}, wrong


def solve_sums(exercise):
    intercept, slopes = read_equation(exercise.given)
    _, x, y = (np.array([read(cell) for cell in column]) for column in zip(*exercise.tables[0].rows, strict=True))
    mean, fitted = sum(y) / len(y), intercept + slopes["X"] * x
    distances = {"ss_total": y - mean, "ss_residual": y - fitted, "ss_model": fitted - mean}
    sums = {key: sum(each**2) for key, each in distances.items()}
    assert sums["ss_total"] == sums["ss_model"] + sums["ss_residual"], "the line shown is the least-squares line"
    assert len(y) in (5, 6) and all(value.denominator == 1 for value in (mean, *y, *fitted))
    wrong = [(key, total, "forg[oe]t to square") for key, d in distances.items() for total in (sum(abs(d)), sum(d))]
    wrong.append(("r2", sums["ss_residual"] / sums["ss_total"], "SSr over SSt"))
    return {"mean": mean, **sums, "r2": sums["ss_model"] / sums["ss_total"]}, wrong


def solve_anova(exercise, note=lambda value: value):
    names = (
        ("ss_model", "k", "ms_model", "f"),
        ("ss_residual", "df_residual", "ms_residual"),
        ("ss_total", "df_total"),
    )
    cells = {
        key: read(cell)
        for keys, row in zip(names, exercise.tables[0].rows, strict=True)
        for key, cell in zip(keys, row[1:], strict=False)
        if cell != "?"
    }
    if " from " in exercise.prompt:
        cells["k"] = Fraction(count_slopes(exercise.prompt))
    sums = [("ss_total", "ss_model", "ss_residual"), ("df_total", "k", "df_residual")]
    products = [("ss_model", "ms_model", "k"), ("ss_residual", "ms_residual", "df_residual")]
    for relation in (*sums, *products) * 3:
        whole, one, other = relation
        for part, rest in ((one, other), (other, one)):
            if part not in cells and {whole, rest} <= set(cells):
                cells[part] = cells[whole] - cells[rest] if relation in sums else cells[whole] / cells[rest]
        if {one, other} <= set(cells):
            value = cells[one] + cells[other] if relation in sums else cells[one] * cells[other]
            assert cells.setdefault(whole, value) == value, "the cells shown agree with each other"
    cells["f"] = note(cells["ms_model"]) / note(cells["ms_residual"])
    cells["r2"] = cells["ss_model"] / cells["ss_total"]
    on_total_df = cells["ss_residual"] / cells["df_total"]
    return cells, [
        ("df_residual", cells["df_total"], "N − 1"),
        ("ms_residual", on_total_df, "N − 1"),
        ("f", cells["ms_model"] / on_total_df, "N − 1"),
        ("f", cells["ss_model"] / cells["ss_residual"], "sums of squares|upside down"),
        ("r2", 1 - cells["r2"], "SSr over SSt"),
    ]


def solve_f_ratio(exercise, note=lambda value: value):
    n, r2 = map(read, re.fullmatch(r"N = (\d+), R² = (\S+)", exercise.given).groups())
    k = count_slopes(exercise.prompt)
    f = note(r2 / k) / note((1 - r2) / (n - k - 1))
    wrong = [("df_residual", n - 1, "N − 1"), ("f", (n - 1) * r2 / (k * (1 - r2)), "N − 1")]
    return {"k": k, "df_residual": n - k - 1, "f": f}, wrong


def solve_output(exercise):
    summary, anova, coefficients = (
        {row[0]: dict(zip(table.header, row, strict=True)) for row in table.rows} for table in exercise.tables
    )
    labels = {question.key: question.label for question in exercise.questions}
    slope = coefficients[labels["b"].removeprefix("Slope b of ")]
    tested = re.search("slope of (.*) significant", labels["test"])
    p = read((coefficients[tested[1]] if tested else anova["Regression"])["Sig."])
    answers = {
        "r2": read(summary["1"]["R Square"]),
        "n": read(anova["Total"]["df"]) + 1,
        "ss_model": read(anova["Regression"]["Sum of Squares"]),
        "ss_residual": read(anova["Residual"]["Sum of Squares"]),
        "b": read(slope["B"]),
        "test": "Yes" if p < 0.05 else "No",
    }
    return answers, [
        ("r2", read(summary["1"]["R"]), "That is R\\."),
        ("r2", read(summary["1"]["Adjusted R Square"]), "adjusted"),
        ("n", answers["n"] - 1, "N − 1"),
        ("b", read(slope["Beta"]), "Beta"),
    ]


def solve_guess(exercise):
    y, x = exercise.picture.data.frame.to_numpy().T
    r_squared = sm.OLS(y, sm.add_constant(x)).fit().rsquared
    (option,) = (option for option in exercise.questions[0].options if abs(read(option) - r_squared) < 0.2)
    assert float(option) == pytest.approx(r_squared)
    return {"r2": option}, []


def solve_slope(exercise):
    b, se = map(read, re.fullmatch(r"b = (\S+), SE = (\S+)", exercise.given).groups())
    n, critical = (read(re.search(pattern, exercise.prompt)[1]) for pattern in (r"of (\d+)", r"t is (\d\.\d+)"))
    df = n - count_slopes(exercise.prompt) - 1
    assert float(critical) == pytest.approx(stats.t.ppf(0.975, int(df)), abs=0.005)
    test = "Yes" if 2 * stats.t.sf(abs(float(b / se)), int(df)) < 0.05 else "No"
    answers = {"df_residual": df, "t": b / se, "ci_low": b - critical * se, "ci_high": b + critical * se, "test": test}
    return answers, [("t", se / b, "upside down"), ("ci_low", b - se, "one SE"), ("df_residual", n - 1, "N − 1")]


def solve_dummies(exercise):
    (_, b0), (first, b1), (second, b2) = ((name, read(b)) for name, b in exercise.tables[0].rows)
    groups = re.split(r", | and ", re.search(r"groups: (.*?)\. ", exercise.prompt)[1])
    (reference,) = set(groups) - {first, second}
    frame = exercise.solution.figure.data.frame
    means = frame.iloc[:, 0].groupby(frame.iloc[:, 1]).mean()
    assert means[[reference, first, second]].tolist() == pytest.approx([b0, b0 + b1, b0 + b2])
    assert exercise.questions[-1].label == f"Mean of {second} minus mean of {first}"
    answers = {"reference": reference, "reference_mean": b0, "group_mean": b0 + b2, "group_difference": b2 - b1}
    return answers, [("group_mean", b2, "Add the constant"), ("group_difference", b2, "reference group")]


def solve_f_change(exercise, note=lambda value: value):
    before, after = (read(row[1]) for row in exercise.tables[0].rows)
    added = count_slopes(exercise.prompt.replace(" from ", " ").replace(" adds ", " from "))
    k = count_slopes(exercise.prompt) + added
    df = read(re.search(r"of (\d+)", exercise.prompt)[1]) - k - 1
    f = note((after - before) / added) / note((1 - after) / df)
    wrong = [("f_change", after / k / ((1 - after) / df), "as a whole"), ("df_change", k, "all the slopes")]
    return {"r2_change": after - before, "df_change": added, "df_residual": df, "f_change": f}, wrong


SOLVERS = {
    "slope": solve_slope,
    "dummies": solve_dummies,
    "f-change": solve_f_change,
    "predict": solve_predict,
    "sums": solve_sums,
    "anova": solve_anova,
    "f-ratio": solve_f_ratio,
    "output": solve_output,
    "guess": solve_guess,
}


def assert_all_right(exercise, answers, write):
    entries = {key: value if isinstance(value, str) else write(value) for key, value in answers.items()}
    assert {each.verdict for each in mark(exercise, entries).values()} == {Verdict.RIGHT}, (exercise.prompt, entries)


def test_every_kind_with_numbers_has_a_solver():
    assert {*SOLVERS, "true-false"} == set(KEYS)


@pytest.mark.parametrize("key", SOLVERS)
def test_each_exercise_is_solvable_from_what_is_displayed(key):
    for exercise in exercises(key):
        answers, _ = SOLVERS[key](exercise)
        assert_all_right(exercise, answers, lambda value: written(value, 2))
        assert_all_right(exercise, answers, lambda value: written(value, 3).replace(".", ",").replace("-", "−"))
        assert_all_right(exercise, answers, lambda value: written(value, 8))


@pytest.mark.parametrize("key", ["anova", "f-ratio", "f-change"])
@pytest.mark.parametrize("digits", [3, 4])
def test_rounding_that_is_carried_through_the_steps_is_accepted(key, digits):
    for exercise in exercises(key):
        answers, _ = SOLVERS[key](exercise, lambda value: noted(value, digits))
        assert_all_right(exercise, answers, lambda value: written(value, 2))


@pytest.mark.parametrize("key", ["f-ratio", "f-change"])
@pytest.mark.parametrize("decimals", [3, 4, 5])
def test_steps_rounded_to_three_or_more_decimals_are_accepted(key, decimals):
    for exercise in exercises(key):
        answers, _ = SOLVERS[key](exercise, lambda value: Fraction(written(value, decimals)))
        assert_all_right(exercise, answers, lambda value: written(value, 2))


def test_four_decimals_in_the_steps_are_accepted_where_they_move_f_most():
    assert mark(ExerciseSet.from_code("1-F-4-367459").exercise(2), {"f": "32.51"})["f"].verdict is Verdict.RIGHT


def test_every_wrong_route_that_ends_on_a_number_is_named():
    shared = 0
    for exercise in exercises("sums"):
        ss_residual = solve_sums(exercise)[0]["ss_residual"]
        feedback = mark(exercise, {"ss_total": str(ss_residual)})["ss_total"].feedback
        assert "That is SSr" in feedback
        shared += "forgot to square" in feedback
        assert ("forgot to square" in feedback) <= feedback.startswith("More than one slip")
    assert shared


def test_a_prediction_from_two_predictors_has_no_picture_to_read_it_from():
    for exercise in exercises("predict"):
        is_simple = exercise.given.count("×") == 1
        assert bool(exercise.picture) == ("picture" in exercise.prompt) == is_simple
        assert is_simple or "rises whatever the slopes" in exercise.solution.caption


@pytest.mark.parametrize("key", sorted(set(SOLVERS) - {"guess"}))
def test_the_best_known_wrong_routes_are_named(key):
    for exercise in exercises(key):
        asked = {question.key for question in exercise.questions}
        for question, value, name in SOLVERS[key](exercise)[1]:
            if question in asked:
                result = mark(exercise, {question: written(value, 3)})[question]
                assert result.verdict is Verdict.MISTAKE and re.search(name, result.feedback), (question, result)


def is_exact_by_luck(question, entry):
    """A wrong F of 6.2 rounds to 6, and there is no refusing a 6 where F is exactly 6."""
    assert all(abs(mistake.value - question.value) > 0.01 for mistake in question.mistakes)
    return abs(float(entry) - question.value) < 1e-9


@pytest.mark.parametrize("key", KEYS)
def test_no_typical_wrong_route_is_marked_right_however_it_is_rounded(key):
    for exercise in exercises(key):
        for question in exercise.questions:
            if isinstance(question, ChoiceQuestion):
                entries = set(question.options) - {question.answer}
            else:
                entries = {written(mistake.value, places) for mistake in question.mistakes for places in range(5)}
                entries = {entry for entry in entries if not is_exact_by_luck(question, entry)}
            assert entries
            for entry in entries:
                assert mark(exercise, {question.key: entry})[question.key].verdict is not Verdict.RIGHT, (
                    question,
                    entry,
                )


@pytest.mark.parametrize("key", KEYS)
def test_the_solution_prints_answers_that_are_marked_right(key):
    for exercise in exercises(key):
        assert_all_right(exercise, {question.key: question.answer for question in exercise.questions}, str)
        for question in exercise.questions:
            assert isinstance(question, ChoiceQuestion) or question.answer in question.working


def texts_in(thing):
    if isinstance(thing, str):
        yield thing
    elif isinstance(thing, tuple | dict):
        for item in thing.values() if isinstance(thing, dict) else thing:
            yield from texts_in(item)
    elif is_dataclass(thing):
        yield from texts_in(tuple(getattr(thing, f.name) for f in fields(thing) if f.name not in ("data", "model")))


@pytest.mark.parametrize("key", KEYS)
def test_no_text_holds_an_unfilled_name_or_an_undefined_number(key):
    for exercise in exercises(key):
        assert not re.search(r"[{}—]|\b(nan|inf|None)\b", " ".join(texts_in(exercise)))


def test_spss_output_does_not_explain_its_own_answers():
    for table in exercises("output")[0].tables:
        assert all(isinstance(cell, str) for row in (table.header, *table.rows) for cell in row)


def test_the_right_option_is_not_always_in_the_same_place():
    for key, n_options in (("guess", 4), ("output", 2), ("slope", 2), ("dummies", 3), ("true-false", 2)):
        choices = [q for exercise in exercises(key) for q in exercise.questions if not isinstance(q, NumberQuestion)]
        places = np.bincount([list(question.options).index(question.answer) for question in choices])
        assert len(places) == n_options and places.min() > 0.6 * places.mean()


def test_every_statement_has_its_turn_before_one_comes_back():
    statements = ExerciseSet(KINDS[-1:], 123456)
    shown = [statements.exercise(number + 1) for number in range(len(STATEMENTS))]
    truths = {exercise.given: exercise.questions[0].answer for exercise in shown}
    assert truths == {statement.text: str(statement.true) for statement in STATEMENTS}

    working = " ".join(exercise.questions[0].working for exercise in shown)
    assert "F above 1 in 32% of samples at df (1, 48)" in working
    assert "10 noise predictors and N = 30, R² is .34 on average" in working


@pytest.mark.parametrize("key", KEYS)
def test_no_table_or_working_holds_a_comma_that_could_be_read_as_a_decimal_one(key):
    for exercise in exercises(key):
        cells = [cell for table in exercise.tables for row in table.rows for cell in row[1:]]
        assert not re.search(r"\d,\d", " ".join([*cells, *(question.working for question in exercise.questions)]))
