"""The report as one description. Word, the HTML file and the Report page each lay it out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from regression_core import formatting as fmt
from regression_core.checks import assumptions, case_tables, findings, plots
from regression_core.checks.influence import case_statistics
from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.fitting.fit import Fit
from regression_core.predictors import tables
from regression_core.predictors.chosen import about_tests
from regression_core.predictors.correlations import correlation_matrix, term_correlations
from regression_core.predictors.group_means import categories_of, group_means, group_tables
from regression_core.report import apa, figures, spss_tables
from regression_core.report.analysis import Analysis
from regression_core.report.figures import Figure
from regression_core.report.provenance import about_the_data
from regression_core.report.text import ApaTable, Text, plain, running
from regression_core.results import wording
from regression_core.results.tables import Table

MOST_CORRELATED = 10  # a wider matrix does not fit on a page


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: Text


# An ApaTable and a Figure are numbered. A plain Table is a program's output, and is not.
Block = Heading | Paragraph | ApaTable | Figure | Table


def document(analysis: Analysis) -> list[Block]:
    model, data = analysis.fit, analysis.data
    descriptives = _descriptives(model, analysis.steps.model)
    blocks: list[Block] = [
        Heading("Data Preparation"),
        Paragraph(running(about_the_data(model, data))),
        Heading("Descriptive Statistics"),
        *descriptives,
        Heading("The Model"),
        *map(Paragraph, apa.results(analysis, len(descriptives) + 1)),
        *model_tables(analysis),
        *figures.model_figures(analysis),
    ]
    for name in categories_of(model):
        blocks += map(ApaTable.of, group_tables(model, group_means(model, name, analysis.steps.intervals)))
    return [
        *blocks,
        Heading("Assumption Checks"),
        *_checks(model, data),
        Heading("Full Output"),
        Paragraph(running([analysis.steps.refusal, *wording.left_out_predictors(model), wording.equation(model)])),
        *spss_tables.tables_of(analysis.steps),
        figures.sums_figure(model),
    ]


def model_tables(analysis: Analysis) -> list[ApaTable]:
    return [apa.coefficient_table(analysis), *(apa.slope_table(analysis, each) for each in analysis.simple_slopes)]


def numbered(blocks: list[Block]) -> Iterator[tuple[str, Block]]:
    """Each block with its "Table 2" or "Figure 1", if it has one."""
    counts = {"Table": 0, "Figure": 0}
    for block in blocks:
        if word := "Table" if isinstance(block, ApaTable) else "Figure" if isinstance(block, Figure) else "":
            counts[word] += 1
        yield word and f"{word} {counts[word]}", block


def _descriptives(model: Fit, asked: Model) -> list[ApaTable]:
    found = [ApaTable.of(tables.descriptive_table(model), "Descriptive Statistics for the Cases Used")]
    if 0 < model.df_model < MOST_CORRELATED:
        table = tables.correlation_table(model, correlation_matrix(model))
        found.append(ApaTable.of(replace(table, note=f"{table.note} {about_tests(asked)}".strip()), "Correlations"))
    return found


def _checks(model: Fit, data: Dataset) -> list[Block]:
    if model.is_perfect:
        return [Paragraph((findings.PERFECT_FIT,))]
    axis, statistics = plots.predicted_axis(model), case_statistics(model)
    influence = case_tables.influence_finding(model, statistics, is_weighted=data.is_weighted)
    verdicts = (
        {"Linearity": findings.linearity(model, axis), "Spread": findings.spread(model, axis)} if model.terms else {}
    )
    verdicts |= {"Normality": findings.normality(model), "Influential cases": influence}
    tests = (findings.linearity_tests(model, axis), findings.spread_tests(model, axis), findings.normality_tests(model))
    rows = [tuple(map(plain, row)) for table in tests for row in table.rows]
    if data.is_weighted:
        order = "The weights repeat rows, so Durbin-Watson is not given, and Cook's distance is that of one copy."
    else:
        order = "Durbin-Watson matters only if the rows have a real order."
        rows.append(("Durbin-Watson", fmt.fixed(assumptions.durbin_watson(model)), ""))
    rows += [
        ("Largest standardised residual", fmt.fixed(statistics["standardised"].abs().max()), ""),
        ("Largest Cook's distance", fmt.fixed(statistics["cook"].max(skipna=False), 3), ""),
    ]
    if model.df_model > 1:
        rows.append(("Largest VIF", fmt.fixed(term_correlations(model)["vif"].max()), ""))
    note = (
        "The square is that of the predicted values, and Levene's test compares their thirds. "
        f"{order} Independence follows from the design."
    )
    return [
        Paragraph(running(f"{name}: {finding.headline}" for name, finding in verdicts.items())),
        ApaTable.of(Table("Checks on the Residuals and the Predictors", ("Check", "Result", "p"), tuple(rows), note)),
        figures.residual_figure(model, axis),
    ]
