"""Find answers in SPSS-style output."""

from dataclasses import replace
from itertools import combinations

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise, Plot, Question, Solution
from regression_core.exercises.samples import fitted, scores
from regression_core.exercises.steps import fields_of
from regression_core.exercises.texts import Story
from regression_core.exercises.writer import Writer
from regression_core.fitting.fit import Fit
from regression_core.formatting import ungrouped
from regression_core.report import spss_tables
from regression_core.report.text import plain
from regression_core.results.tables import Cell, Table

COLUMNS = 6  # as in SPSS's default output, which has no confidence intervals
# So that the column Sig. fits on a phone.
SHORT_HEADINGS = {"Unstandardized B": "B", "Standardized Beta": "Beta"}


def make(chooser: Chooser, story: Story) -> Exercise:
    data, model = _draw(chooser, story)
    # Rows of the Coefficients table, where row 0 is the constant.
    row, tested = chooser.shuffled(range(1, model.df_model + 1))[:2]
    asks_ss_model, tests_model = chooser.whole(0, 1), chooser.whole(0, 2) == 0

    assert model.p_value is not None
    estimates = {key: column.tolist() for key, column in model.estimates.items()}
    significant = (model.p_value if tests_model else estimates["p"][tested]) < fmt.ALPHA
    writer = Writer(
        "output",
        story,
        **fields_of(model) | {"f": fmt.fixed(model.f_ratio, 3)},
        alpha=fmt.bounded(fmt.ALPHA, 2),
        predictor=model.predictors[row - 1],
        tested=model.predictors[tested - 1],
        t=fmt.fixed(estimates["t"][tested], 3),
        tested_p=fmt.p_statement(estimates["p"][tested]),
        significant="significant" if significant else "not significant",
    )
    b = estimates["b"][row]
    not_r_squared = {"root": model.r, "adjusted": model.adjusted_r_squared, "residual_share": 1 - model.r_squared}
    not_n = {"df_total": model.df_total, "df_residual": model.df_residual, "minus_one": model.df_total - 1}
    not_b = {key: estimates[key][row] for key in ("beta", "se", "t")} | {"constant": model.intercept, "sign": -b}
    test = "read_model_test" if tests_model else "read_slope_test"
    return Exercise(
        writer.say("prompt"),
        (
            writer.number(
                "read_r2", model.r_squared, not_r_squared, is_share=True, printed=fmt.bounded(model.r_squared)
            ),
            writer.number("read_n", model.n, not_n),
            _ask_sum(writer, model, bool(asks_ss_model)),
            writer.number("read_slope", b, not_b, printed=fmt.number(b, decimals=3)),
            writer.choice(test, "Yes" if significant else "No", {"Yes": "wrong", "No": "wrong"}),
        ),
        Solution(Plot(data, model, "sums"), writer.say("caption")),
        tables=tuple(map(_unexplained, spss_tables.all_tables(model))),
    )


def _ask_sum(writer: Writer, model: Fit, of_model: bool) -> Question:
    name, value, df, other = (
        ("read_ss_model", model.ss_model, model.df_model, {"residual": model.ss_residual})
        if of_model
        else ("read_ss_residual", model.ss_residual, model.df_residual, {"model": model.ss_model})
    )
    mistakes = other | {"total": model.ss_total, "mean_square": value / df}
    return writer.number(name, value, mistakes, printed=ungrouped(fmt.number(value, decimals=3)))


def _draw(chooser: Chooser, story: Story) -> tuple[Dataset, Fit]:
    names, n = chooser.shuffled(list(story.predictors))[: chooser.whole(2, 3)], chooser.whole(24, 60)
    while True:
        x = {name: scores(chooser, n) for name in names}
        y = 50 + 7 * chooser.normal(n)
        for name in names:
            y += story.predictors[name] * chooser.pick((0.4, 1, 1.6, 2.6)) * (x[name] - 5)
        data, model = fitted(story, y, x)
        if _is_clear(model):
            return data, model


def _is_clear(model: Fit) -> bool:
    """No number can be taken for its neighbour, and no p lies on the edge of significance."""
    assert model.p_value is not None
    shares = (model.r_squared, model.r, model.adjusted_r_squared, 1 - model.r_squared)
    b, *others = (model.estimates[key][1:] for key in ("b", "se", "beta", "t"))
    return (
        model.r_squared > 0.08
        and all(abs(one - other) > 0.02 for one, other in combinations(shares, 2))
        and all(abs(b - other).min() > 0.03 for other in others)
        and abs(b).min() > 0.1
        and not any(0.04 < p < 0.06 for p in (model.p_value, *model.estimates["p"][1:]))
    )


def _unexplained(table: Table) -> Table:
    """Without the cells' explanations, which would give the answers away."""

    def texts(cells: tuple[Cell | str, ...]) -> tuple[str, ...]:
        return tuple(map(plain, cells[:COLUMNS]))

    header = tuple(SHORT_HEADINGS.get(heading, heading) for heading in texts(table.header))
    rows = tuple((name, *map(ungrouped, numbers)) for name, *numbers in map(texts, table.rows))
    return replace(table, header=header, rows=rows, note="")
