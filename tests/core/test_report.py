import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from docx import Document
from statsmodels.stats.anova import anova_lm

from regression_core import Dataset, Model, load_example, predictors
from regression_core.data import changes
from regression_core.data.changes import CutIntoGroups, Derive, KeepCases
from regression_core.data.conditions import Condition
from regression_core.data.export import xlsx_bytes
from regression_core.report import apa, spss_tables
from regression_core.report.analysis import Analysis
from regression_core.report.document import document
from regression_core.report.figures import Figure
from regression_core.report.provenance import about_the_data
from regression_core.report.saved_data import SavedData
from regression_core.report.syntax import r_syntax, spss_syntax
from regression_core.report.text import Italic
from regression_core.report.word import word_bytes
from regression_core.results.tables import Cell
from tests.core.questionnaire import STEPS, TWO_BLOCKS, by_hand, prepared
from tests.core.report_cases import AWKWARD, BOLD, DEGENERATE, EVERY, GROUP, OUTCOME


def fitted(name):
    data, specification = EVERY[name]
    return data.fit(*specification), data


def texts(row):
    return [cell.text if isinstance(cell, Cell) else cell for cell in row]


def numbers(row):
    return [float(re.sub("[,< ]", "", text).replace("−", "-")) for text in texts(row)[1:] if text]


def written(data, outcome, *names):
    return "".join(apa.paragraph(data.fit(outcome, names), data))


@pytest.fixture(scope="module")
def penguins():
    """Missing values, groups, an interaction and a case left out; and statsmodels' own coding of them."""
    steps = [changes.Derive("interaction", ("bill_depth_mm", "species")), changes.LeaveOut((5,))]
    data = changes.replay(load_example("penguins"), steps)
    model = data.fit("body_mass_g", ["species", "bill_depth_mm", "bill_depth_mm × species"])
    return model, data, smf.ols("body_mass_g ~ species * bill_depth_mm", data.frame.drop(index=5)).fit()


def test_the_spss_tables_hold_the_numbers_of_statsmodels(penguins):
    model, _, other = penguins
    summary, anova, coefficients = spss_tables.all_tables(model)
    expected = [
        [other.rsquared**0.5, other.rsquared, other.rsquared_adj, other.mse_resid**0.5],
        [other.ess, other.df_model, other.mse_model, other.fvalue, max(other.f_pvalue, 0.001)],
        [other.ssr, other.df_resid, other.mse_resid],
        [other.centered_tss, other.nobs - 1],
    ]
    betas = other.params * other.model.exog.std(axis=0) / other.model.endog.std()
    for term in other.params.index:
        beta = [] if term == "Intercept" else [betas[term]]
        test = [other.tvalues[term], max(other.pvalues[term], 0.001)]
        expected.append([other.params[term], other.bse[term], *beta, *test, *other.conf_int().loc[term]])
    for row, values in zip((*summary.rows, *anova.rows, *coefficients.rows), expected, strict=True):
        assert numbers(row) == pytest.approx(values, abs=5.1e-4)


def test_the_working_behind_a_standard_error_gives_that_standard_error(penguins):
    model, _, other = penguins
    for row, se in zip(spss_tables.all_tables(model)[2].rows[1:], other.bse.iloc[1:], strict=True):
        ms_residual, own_squares = numbers(["", *re.search(r"√\(([\d,.]+) / ([\d,.]+)\)", row[2].explanation).groups()])
        assert (ms_residual / own_squares) ** 0.5 == pytest.approx(se, rel=5e-3)


@pytest.mark.parametrize("name", EVERY)
def test_every_number_says_where_it_comes_from_and_none_is_nan(name):
    model, data = fitted(name)
    cells = [cell for table in spss_tables.all_tables(model) for row in table.rows for cell in row[1:] if cell]
    assert all(cell.explanation for cell in cells)
    table = apa.table(model, data)
    everything = f"{cells} {apa.paragraph(model, data)} {table.grid.rows} {table.note}"
    assert not re.search(r"\b(nan|inf|None)\b", everything)


def test_the_paragraph_for_a_simple_regression_is_in_apa_style():
    data = load_example("penguins")
    text = apa.paragraph(data.fit("body_mass_g", ["flipper_length_mm"]), data)
    assert "".join(text) == (
        "A simple linear regression was used to predict Body mass (g) from Flipper length (mm) (N = 342). "
        "Listwise deletion removed 2 cases with missing values. The model was statistically significant, "
        "F(1, 340) = 1,070.74, p < .001, and accounted for 76% of the variance in Body mass (g), R² = .76, "
        "adjusted R² = .76. Flipper length (mm) was significantly and positively associated with Body mass (g), "
        "b = 49.69, 95% CI [46.70, 52.67], β = .87, t(340) = 32.72, p < .001."
    )
    assert [piece for piece in text if isinstance(piece, Italic)] == list("NFpRRbtp")


def test_with_an_interaction_the_paragraph_says_where_a_slope_holds(penguins):
    model, data, other = penguins
    text = "".join(apa.paragraph(model, data))
    assert "(at Species = Adelie), b =" in text
    assert "was Gentoo rather than Adelie (at Bill depth (mm) = 0)" in text
    assert f"F(2, 335) = {anova_lm(other, typ=3).loc['species:bill_depth_mm', 'F']:.2f}" in text
    assert "The case in row 5 was excluded." in text


def test_beside_its_square_a_slope_is_said_to_hold_at_one_point():
    data, curve = predictors.with_term(load_example("exam"), Model("score"), "square", ["hours"])
    assert "The slope of Hours studied (at Hours studied = 0) was" in "".join(apa.paragraph(data.fit(*curve), data))
    data, curve = predictors.with_term(data, curve, "centred", ["hours"])
    assert "(centred) (at the mean of Hours studied) was" in "".join(apa.paragraph(data.fit(*curve), data))


def test_a_model_that_is_not_significant_claims_no_direction():
    text = written(load_example("exam"), "score", "shoe_size")
    assert "was not statistically significant" in text and "was not significantly associated" in text
    assert not re.search("positively|negatively", text)


def test_a_negative_slope_and_a_lower_group_are_called_that():
    data = load_example("penguins")
    assert "significantly and negatively" in written(data, "body_mass_g", "bill_depth_mm")
    assert "significantly lower when Species was Gentoo" in written(data, "bill_depth_mm", "species")


@pytest.mark.parametrize(
    "name, said, unsaid",
    [
        ("derived", "The coefficient of", "associated"),
        ("perfect", "predicted y exactly", "significant,"),
        ("no predictor", "by its mean", "F("),
        ("only a constant", "The variable x was dropped for having the same value", "F("),
        ("redundant and constant", "Twice was dropped for being redundant", "Twice was significantly"),
        ("interaction", "Table 1 gives the coefficients.", "β ="),
    ],
)
def test_an_unusual_model_is_described_as_it_is(name, said, unsaid):
    text = "".join(apa.paragraph(*fitted(name)))
    assert said in text and unsaid not in text


def test_a_tiny_slope_is_not_rounded_to_nothing():
    model, data = fitted("millionths and billions")
    assert "10⁻¹⁶" in apa.table(model, data).grid.rows[2][1]


def test_the_word_file_holds_the_text_the_tables_and_every_row_left_out():
    data = changes.apply(AWKWARD, changes.LeaveOut(tuple(range(20, 60))))
    model = data.fit(OUTCOME, [BOLD])
    document = Document(io.BytesIO(word_bytes(model, data)))
    text = " ".join(paragraph.text for paragraph in document.paragraphs)
    assert f"{', '.join(map(str, range(20, 59)))}, and 59 were excluded" in text
    (results,) = (paragraph for paragraph in document.paragraphs if paragraph.text.startswith("A simple"))
    assert {run.text for run in results.runs if run.italic} == set("NFpRbt")
    grids = [[[cell.text for cell in row.cells] for row in grid.rows] for grid in document.tables]
    for table in (apa.table(model, data).grid, *spss_tables.all_tables(model)):
        assert [*map(texts, (table.header, *table.rows))] in grids


@pytest.fixture(scope="module")
def two_models():
    return [
        smf.ols(f"gain ~ band + faculty{more}", by_hand().dropna(subset="stress")).fit()
        for more in ("", " + stress + support")
    ]


@pytest.mark.parametrize(
    ("predictors", "kept", "described"),
    [
        (("support",), (), []),
        (("stress × support",), (), ["Stress"]),
        (("band",), (), ["Stress", "Band"]),
        (("support",), (Condition("gain", ">=", 0.0),), ["Gain"]),
    ],
)
def test_only_the_prepared_variables_that_a_result_rests_on_are_described(predictors, kept, described):
    more = (CutIntoGroups("band", "stress", (3.0,)), Derive("interaction", ("stress", "support")), KeepCases.of(kept))
    data = prepared(Model("after"), (*STEPS, *more)).data
    fit = data.fit("after", predictors)
    for text in ("".join(apa.paragraph(fit, data)), " ".join(about_the_data(fit, data)), r_syntax(fit, data)):
        assert ("alpha" in text or "α" in text) == ("Stress" in described)
    assert re.findall(r"(\w+) was computed", "".join(apa.paragraph(fit, data))) == described


def test_each_step_gets_a_sentence_and_a_model_in_the_tables(two_models):
    work, (first, second) = prepared(), two_models
    f_change, p, _ = second.compare_f_test(first)
    gain = second.rsquared - first.rsquared
    text = "".join(apa.paragraph(work.fit(), work.data, work.model))
    assert (
        "Stress was computed as the mean of 4 items (q1, q2, q3, comment), with q2 reversed on a scale from 1 to 5"
        in text
    )
    assert "Only cases where age was at least 18 and study was Law or Arts or O'Neil were kept" in text
    assert "Step 1 entered age group and faculty, which" in text
    assert f"ΔR² = {f'{gain:.2f}'[1:]}, F-change(2, {second.df_resid:.0f}) = {f_change:.2f}, p < .001." in text
    assert not re.search(r"\. [a-z]", text)
    summary, anova, coefficients = spss_tables.all_tables(work.fit(), work.model)
    assert numbers(summary.rows[1])[4:] == pytest.approx(
        [gain, f_change, 2, second.df_resid, max(p, 0.001)], abs=5.1e-4
    )
    assert [numbers(row)[0] for row in anova.rows[1::4]] == pytest.approx([first.ess, second.ess], abs=5.1e-4)
    for table, slack in ((coefficients, 5.1e-4), (apa.table(work.fit(), work.data, work.model).grid, 5.1e-3)):
        assert [row for row in table.rows if len(row) == 1] == [("Model 1",), ("Model 2",)]
        slopes = [numbers(row[:2])[0] for row in table.rows if row[1:]]
        assert slopes == pytest.approx([*first.params, *second.params], abs=slack)


def test_the_report_uses_the_chosen_intervals_or_says_why_not(two_models):
    work, robust = prepared(), two_models[1].get_robustcov_results("HC3", use_t=True)
    asked, (low, high) = replace(TWO_BLOCKS, interval="robust"), robust.conf_int()[-1]
    text = "".join(apa.paragraph(work.fit(), work.data, asked)).replace("−", "-")
    assert "(HC3)" in text and f"95% CI [{low:.2f}, {high:.2f}]" in text and f") = {robust.tvalues[-1]:.2f}, p" in text
    assert numbers(spss_tables.all_tables(work.fit(), asked)[2].rows[-1])[1] == pytest.approx(
        robust.bse[-1], abs=5.1e-4
    )
    text = "".join(apa.paragraph(work.fit(), work.data, replace(asked, interval="bootstrap", seed=3)))
    assert f"{predictors.bootstrap(work.fit(), 3).high[-1]:.2f}]" in text and "(seed 3)" in text and "t(" not in text
    data, model = DEGENERATE["alone in the reference group"]
    refused = data.fit(*model), data, replace(model, interval="robust")
    assert "HC3" not in "".join(apa.paragraph(*refused)) and "could not be computed" in r_syntax(*refused)


def test_an_interaction_gets_its_simple_slopes(penguins):
    model, data, other = penguins
    slope = other.t_test("bill_depth_mm + species[T.Gentoo]:bill_depth_mm = 0")
    expected = f"Where Species was Gentoo, the slope was statistically significant, b = {slope.effect[0]:.2f}, 95% CI"
    assert expected in "".join(apa.paragraph(model, data))
    assert "The effect of Bill depth (mm) holds at Species = Adelie." in "".join(apa.table(model, data).note)


@pytest.mark.parametrize("interval", ["usual", "robust", "bootstrap"])
@pytest.mark.parametrize("name", EVERY)
def test_any_model_has_a_document_in_blocks_without_a_nan(name, interval):
    data, model = EVERY[name]
    asked = replace(model.with_blocks([model.predictors[-1:], model.predictors]), interval=interval)
    blocks = document(Analysis.of(data.fit(*asked), data, asked))
    assert not re.search(r"\b(nan|inf|None)\b", str([block for block in blocks if not isinstance(block, Figure)]))
    assert sum(isinstance(block, Figure) for block in blocks) >= 2


def test_a_control_character_in_a_name_does_not_break_the_word_file():
    data = Dataset.of(pd.DataFrame({"y\x01": [1.0, 3, 2, 5], "x\x0b": [1.0, 2, 3, 4]}), "odd\x00")
    document = Document(io.BytesIO(word_bytes(data.fit("y\x01", ["x\x0b"]), data)))
    assert document.tables[2].rows[2].cells[0].text == "x "


def test_the_saved_data_keep_every_row_and_overwrite_no_column():
    model, data = fitted("redundant and constant")
    saved = SavedData(model, data)
    table = pd.read_csv(io.BytesIO(saved.csv()), index_col="row_2")
    assert table.index[table["status"] == "left out"].tolist() == [1, 11, 57]
    assert table.index[table["status"] == "missing value"].tolist() == [12, 14, 15]
    np.testing.assert_array_equal(table["row"], data.frame["row"])
    np.testing.assert_array_equal(table["residual"].dropna(), model.residuals)
    np.testing.assert_allclose((table["predicted"] + table["residual"]).dropna(), model.observed)
    assert len(saved.csv().splitlines()) == len(data.frame) + 1

    sheet = pd.read_excel(
        io.BytesIO(xlsx_bytes(saved.frame())), engine="openpyxl", keep_default_na=False, na_values=[""]
    )
    np.testing.assert_allclose(sheet["predicted"], table["predicted"], rtol=1e-15)
    assert OUTCOME in sheet and sheet[GROUP].nunique() == 8


def test_the_r_syntax_quotes_names_and_groups():
    script = r_syntax(*fitted("interaction"))
    assert r"""file[["it's a \"group\""]]""" in script and r'''== "O'Neil, \"Jr.\" \\"''' in script
    assert "left_out <- c(1, 11, 57)" in script
    assert '== "zeta' not in script


def test_the_spss_syntax_has_valid_names_quoted_groups_and_short_lines():
    script = spss_syntax(*fitted("interaction"))
    declared = re.findall(r"^    (\S+) [AF]\d|^COMPUTE (\S+)", script.partition("MATRIX.")[0], flags=re.MULTILINE)
    names = ["".join(pair).lower() for pair in declared]
    assert len(set(names)) == len(names) > 30 and "with" not in names
    assert all(re.fullmatch(r"[a-z]\w{0,63}", name, flags=re.ASCII) for name in names)
    assert """(it_s_a_group = 'O''Neil, "Jr." \\')""" in script
    assert "SELECT IF NOT ANY(row_2, 1, 11, 57)." in script
    assert max(len(line.encode()) for line in script.splitlines()) <= 256


def test_the_syntax_keeps_a_nearly_redundant_term_that_the_program_would_drop():
    assert "TOLERANCE" in spss_syntax(*fitted("years and their square"))
    assert "TOLERANCE" not in spss_syntax(*fitted("simple"))
    data = Dataset.of(pd.DataFrame({"y": [1.0, 3, 2, 5], "time": 1e9 + np.arange(4)}), "clock")
    assert "tol = " in r_syntax(data.fit("y", ["time"]), data)
