"""Every printed calculation is worked out again in exact fractions, from its own printed terms."""

import math
import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model, RegressionError, load_example
from regression_core.course.arithmetic import with_true_signs
from regression_core.course.lessons import LESSONS
from regression_core.course.placeholders import fill, signed, with_enough_digits
from regression_core.course.study import course_study, own_study
from regression_core.exercises import KINDS, ExerciseSet

NUMBER = r"(\d[\d,]*\.?\d*|\.\d+)(?:e(-?\d+))?"


def plain(side):
    powers = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
    return re.sub(r" × 10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda match: "e" + match[1].translate(powers), side).replace("−", "-")


def value(side):
    code = re.sub(NUMBER, lambda match: f"Fraction('{match[0].replace(',', '')}')", plain(side))
    code = re.sub(r"\[(.+?) / (.+?)\]", r"((\1) / (\2))", code)
    for printed, python in {"×": "*", "÷": "/", "²": "**2", "√": "math.sqrt"}.items():
        code = code.replace(printed, python)
    return eval(code, {"Fraction": Fraction, "math": math})


def checked(text):
    """How many sides of calculations this text holds. Each must round to its result."""
    count = 0
    for clause in re.split(r"[,.:?]\s|\.$", text):
        sides = [side for side in clause.split(" = ") if re.fullmatch(r"[-+×÷/²√()\[\] .,0-9e]{1,999}", plain(side))]
        sides = [side for side in sides if re.search(r"\d", side) and side.count("(") == side.count(")")]
        results = [match for side in sides if (match := re.fullmatch(f"-?{NUMBER}", plain(side)))]
        if results and len(sides) > 1:
            digits, power = results[-1].groups()
            unit = Fraction(10) ** (int(power or 0) - len(digits.partition(".")[2]))
            for side in sides:
                assert abs(value(side) - value(results[-1][0])) <= unit * 0.501, clause
            count += len(sides) - 1
    return count


def printed(lesson, study):
    study = with_enough_digits(lesson.passages, study.with_(count=10, noise_predictors=1))
    lines = [(formula, with_enough_digits([formula], study)) for formula in lesson.formulas]
    return [fill(signed(text, exact), exact) for text, exact in [*((each, study) for each in lesson.passages), *lines]]


def own_data():
    yield load_example("exam"), Model("score", ("hours", "anxiety"))
    yield load_example("penguins"), Model("body_mass_g", ("flipper_length_mm", "bill_depth_mm", "species"))
    for seed in range(24):
        random = np.random.default_rng(seed)
        x, z, noise = random.normal(size=(3, random.choice([7, 40])))
        y = (random.choice([0, 50]) + random.normal() * x + z + noise) * random.choice([1e-6, 1, 30, 1e9])
        frame = pd.DataFrame({"x": (random.choice([0, 2000]) + 3 * x).round(1), "z": z, "y": y})
        yield Dataset.of(frame, "Mine"), Model("y", ("x", "z"))


def test_the_check_itself_refuses_what_does_not_come_out():
    assert checked("Σe = 1² + (−2)² = [10 / 2] = 5") == 2
    for wrong in ("SSm + SSr = 2,212 + 1,739 = 3,950.8 = SSt", "ŷ = 44.8 + 1.27 × 19.5 = 69.5"):
        with pytest.raises(AssertionError):
            checked(wrong)
        assert "≈" in with_true_signs(wrong)


def test_every_calculation_in_the_course_comes_out():
    text = [passage for lesson in LESSONS.values() for passage in printed(lesson, course_study(lesson.data))]
    assert sum(map(checked, text)) > 30
    assert "≈" not in "".join(text)


@pytest.mark.parametrize("lesson", [each for each in LESSONS.values() if each.own_data], ids=lambda each: each.slug)
def test_every_calculation_on_own_data_comes_out(lesson):
    runs = rounded = 0
    for data, model in own_data():
        try:
            text = printed(lesson, own_study(lesson, data, model))
        except RegressionError:
            continue
        runs += 1
        for passage in text:
            checked(passage)
        rounded += "≈" in "".join(text)
    assert runs > 20 and rounded <= 2  # outcomes in the billions are printed to more digits than their terms get


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.key)
def test_every_calculation_in_a_worked_solution_comes_out_or_says_that_it_is_rounded(kind):
    exercises = ExerciseSet((kind,), 123456, 30).all()
    text = [part for each in exercises for part in (each.solution.caption, *(q.working for q in each.questions))]
    assert sum(map(checked, text)) > 0
    assert sum("≈" in part for part in text) < len(exercises) / 2
