"""The generated scripts are run, and what they print is held to the app's numbers."""

import csv
import io
import re
import runpy
import subprocess
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model
from regression_core.data.changes import CutIntoGroups, KeepCases, MoveCases, Recode, SetReference, Subtract, replay
from regression_core.data.conditions import Condition
from regression_core.report.analysis import Analysis
from regression_core.report.saved_data import CSV_NAME, SavedData
from regression_core.report.syntax import python_syntax, r_syntax, spss_syntax
from regression_core.results.preparation import prepared_variables
from regression_core.results.reliability import reliability
from tests.core.questionnaire import ADULTS, STEPS, STRESS, TWO_BLOCKS, prepared
from tests.core.report_cases import BADLY_SCALED, DEGENERATE, ORDINARY
from tests.oracle import ols

installed = pytest.mark.r_and_pspp
pytestmark = pytest.mark.filterwarnings("ignore")  # statsmodels' summary warns about small and badly scaled samples

MORE_STEPS = (
    *STEPS,
    replace(STRESS, name="total", score="sum"),
    Recode("points", "study", ("Arts", "Law", "O'Neil"), ("1", "-2.5", "4"), "number"),
    SetReference("age group", "25 or more"),
    MoveCases((12, 13), ("gain", "total"), (1.25, 9.0)),
    KeepCases.of([*ADULTS.conditions, Condition("stress", "!=", 3.0), Condition("stress", "<=", 4.5)]),
)
MODERATED = prepared().with_term("interaction", ["stress", "support"])
WORKS = {
    "two blocks": prepared(),
    "moderated": MODERATED,
    "robust": MODERATED.with_model(replace(MODERATED.model, interval="robust")),
    "bootstrap": MODERATED.with_model(replace(MODERATED.model, interval="bootstrap", seed=7)),
    "every step": prepared(Model("gain", ("age group", "points", "total"), (1, 2)), MORE_STEPS),
}
PLAIN = ORDINARY | BADLY_SCALED | {name: case for name, case in DEGENERATE.items() if name != "perfect"}
WRITERS = {"python": python_syntax, "r": r_syntax, "pspp": spss_syntax}
PROGRAMS = ["python", pytest.param("r", marks=installed), pytest.param("pspp", marks=installed)]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives what the script prints. The prepared columns are emptied first, so it has to make them itself."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run_script(program, data, model):
        fit = data.fit(*model)
        rows = list(csv.reader(io.StringIO(SavedData(fit, data).csv().decode("utf-8-sig"))))
        made = [rows[0].index(name) for name in prepared_variables(data)]
        with (tmp_path / CSV_NAME).open("w", encoding="utf-8-sig", newline="") as file:
            emptied = (["" if place in made else cell for place, cell in enumerate(row)] for row in rows[1:])
            csv.writer(file).writerows([rows[0], *emptied])
        script = WRITERS[program](fit, data, model)
        if program == "pspp":
            script = re.sub(r"  /CRITERIA=TOL.*\n", "", script)  # as its comment tells PSPP's users to
        (tmp_path / "script").write_text(script, encoding="utf-8")
        if program == "python":
            runpy.run_path("script")
            return capsys.readouterr().out
        command = ["Rscript", "script"] if program == "r" else ["pspp", "-O", "format=csv", "script"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert done.returncode == 0 and "error:" not in done.stdout.replace("standard error:", ""), (
            done.stdout + done.stderr
        )
        return done.stdout

    return run_script


def assert_prints(output, *values, within=1e-9):
    """One line holds all the values in this order, each rounded to the two or more decimals that it is printed with."""

    def matches(text, value):
        digits, _, power = text.lower().partition("e")
        decimals = len(digits.partition(".")[2])
        is_precise = decimals >= 2 or float(value).is_integer() or abs(value) > 100 or power
        return is_precise and abs(float(text) - value) <= 0.5001 * 10 ** (int(power or 0) - decimals) + within

    for line in output.splitlines():
        printed = iter(re.findall(r"-?\d*\.?\d+(?:[eE][-+]?\d+)?", line))
        if all(any(matches(text, value) for text in printed) for value in values):
            return
    pytest.fail(f"{values} is not in:\n{output}")


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("name", WORKS)
def test_a_script_prepares_the_data_and_reproduces_every_step(run, program, name):
    work = WORKS[name]
    output, analysis = run(program, work.data, work.model), Analysis.of(work.fit(), work.data, work.model)
    steps = analysis.steps
    alpha = reliability(work.data, work.data.variables["stress"].prepared).alpha
    assert_prints(output.partition("Cronbach's Alpha" if program == "pspp" else "Alpha of stress")[2][:30], alpha)
    assert len(steps.models) == len(work.model.blocks) > 1
    for change in steps.changes[1:]:
        assert_prints(output, change.r_squared_change)
        assert_prints(output, change.f_change)
    for fit, _ in steps.models.values():
        assert_prints(output, fit.r_squared)
        for row in fit.coefficients.itertuples():
            assert_prints(output, row.b, row.se, row.t)

    if name == "bootstrap" and program == "pspp":
        assert "PSPP cannot bootstrap" in spss_syntax(work.fit(), work.data, work.model)
        return
    slopes = [slope for each in analysis.simple_slopes for slope in each.slopes]
    assert len(slopes) == 3 * ("stress × support" in work.model.predictors)
    estimates = [(slope.b, slope.se, slope.low, slope.high) for slope in slopes]
    if work.model.interval != "usual":
        for fit, each in steps.models.values():
            estimates += zip(fit.estimates["b"], each.se, each.low, each.high, strict=True)
    for b, se, low, high in estimates:
        # R draws other resamples. The SE of a 2.5th percentile of 2,000 is about 0.06 SD.
        assert_prints(output, b, se, low, high, within=se * (0.35 if (name, program) == ("bootstrap", "r") else 1e-9))


@pytest.mark.parametrize("name", PLAIN)
def test_python_gives_the_same_numbers_for_awkward_data(run, name):
    data, model = PLAIN[name]
    run("python", data, model)
    result, fit = runpy.run_path("script")["model"], data.fit(*model)
    assert (result.nobs, result.df_resid) == (fit.n, fit.df_residual)
    assert result.rsquared == pytest.approx(fit.r_squared, abs=1e-9)
    np.testing.assert_allclose(result.bse, fit.estimates["se"], rtol=1e-4)
    np.testing.assert_allclose(result.params / fit.estimates["se"], fit.estimates["t"], atol=1e-6)


@installed
@pytest.mark.parametrize("program", ["r", "pspp"])
@pytest.mark.parametrize("name", ORDINARY)
def test_r_and_pspp_give_the_same_numbers_for_awkward_names(run, program, name):
    data, model = ORDINARY[name]
    output = run(program, data, model)
    for t in data.fit(*model).estimates["t"]:
        assert_prints(output, t, within=5e-4)  # R rounds t twice


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_script_puts_a_case_on_a_limit_where_the_app_does(run, program):
    rng = np.random.default_rng(3)
    pre = rng.integers(10, 80, 90)
    frame = pd.DataFrame({"pre": pre, "post": pre + rng.choice([9, 10, 12, 13, 14], 90), "y": rng.normal(size=90)}) / 10
    steps = (
        Subtract("gain", "post", "pre"),
        CutIntoGroups("much", "gain", (1.3,)),
        KeepCases(("gain",), (">=",), (1.0,)),
    )
    data, model = replay(Dataset.of(frame, "grades"), steps), Model("y", ("much",))
    output = run(program, data, model)
    for t in data.fit(*model).estimates["t"]:
        assert_prints(output, t, within=5e-4)


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("order", ["x twice z", "flat x z", "x z twice"])
def test_a_block_without_a_slope_keeps_its_number(run, program, order):
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(30, 3)), columns=["y", "x", "z"])
    data, names = Dataset.of(frame.assign(twice=2 * frame["x"], flat=1.0), "blocks"), tuple(order.split())
    model, numbers = Model("y", names, (1, 1, 1), "robust"), [str(names.index(name) + 1) for name in "xz"]
    script, output = WRITERS[program](data.fit(*model), data, model), run(program, data, model)
    assert re.findall(r"(?m)^[#*] Model (\d)\.$", script)[:2] == numbers
    assert program != "pspp" or f"Model {numbers[1]}: change" in output
    assert_prints(output, ols(frame, "y", ["x", "z"]).compare_f_test(ols(frame, "y", ["x"]))[0])


def long_questions():
    rng = np.random.default_rng(1)
    start = "To what extent do you agree with the following statement about your current study programme - "
    groups = ["I somewhat agree with this statement", "I somewhat disagree with this statement", "No"]
    columns = {name: rng.normal(size=30) for name in ("comm", "Document", f"{start}It is hard", f"{start}It is fun")}
    data = Dataset.of(pd.DataFrame(columns | {f"{start}I belong": groups[::-1] * 10}), "long")
    return data, Model("comm", tuple(data.variables)[1:])


def test_long_questions_keep_their_ends_and_their_groups():
    data, model = long_questions()
    names = (
        re.search(r"lm\(\w+ ~ (.*?), data", r_syntax(data.fit(*model), data), re.DOTALL)[1].replace("+", " ").split()
    )
    assert [name.split("_")[-1] for name in names[1:]] == ["hard", "fun", "statement", "No"]
    assert "disagree" in names[3] and "belong" in names[4]


@installed
def test_pspp_runs_columns_named_like_commands_and_gives_each_row_its_own_label(run):
    output = run("pspp", *long_questions())
    assert all(f"programme - {end}," in output for end in ("It is hard", "It is fun", "I belong: No"))


def test_without_blocks_or_intervals_the_scripts_stay_short():
    work = prepared(replace(TWO_BLOCKS, blocks=()))
    assert not re.search(
        "MATRIX|estimates|Model 1", "".join(write(work.fit(), work.data) for write in WRITERS.values())
    )
