"""Unusual cases in words and tables. `statistics` is always `influence.case_statistics(model)`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtri, ndtri

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.checks.findings import Finding
from regression_core.checks.influence import by_influence, dfbetas
from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.data.original import unpack_rows
from regression_core.fitting.fit import INTERCEPT, Fit
from regression_core.fitting.terms import Term
from regression_core.predictors.chosen import about_tests, chosen_tests, p_values
from regression_core.results.overview import cell_text
from regression_core.results.tables import Cell, Table, reference_note, symbol

LARGE_COOK = 1.0
LARGE_RESIDUAL = 3.29  # passed by 1 in 1,000 normal residuals
CASES_LISTED = 10
MOST_DFBETAS_SAVED = 1_200_000
_COPIES_STAY = " Each case is one copy of a weighted row. Its other copies stay in the model when it is left out."


@dataclass(frozen=True)
class Measure:
    name: str
    spss: str
    meaning: str
    write: Callable[[float], str] = fmt.fixed


MEASURES = {
    "residual": Measure("Residual", "RESID", "e = observed − predicted.", fmt.number),
    "standardised": Measure("Standardised residual", "ZRESID", "e / √MSr: the residual, counted in typical residuals."),
    "studentised": Measure(
        "Studentised residual",
        "SRESID",
        "e / √(MSr·(1 − h)): allows for the case pulling the line towards itself. R calls this one “standardized”.",
    ),
    "deleted": Measure(
        "Deleted residual", "DRESID", "e / (1 − h): the residual from a model fitted without this case.", fmt.number
    ),
    "studentised_deleted": Measure(
        "Studentised deleted residual",
        "SDRESID",
        "The deleted residual divided by its standard error. R calls this one “studentized”.",
    ),
    "leverage": Measure(
        "Leverage (h)", "", "How unusual the predictor values are, from 1/N to 1. The mean is (k + 1) / N.", fmt.bounded
    ),
    "centred_leverage": Measure("Centred leverage", "LEVER", "h − 1/N: the leverage that SPSS saves.", fmt.bounded),
    "mahalanobis": Measure(
        "Mahalanobis distance", "MAHAL", "(N − 1)·(h − 1/N): the squared distance from the predictors' means."
    ),
    "cook": Measure(
        "Cook's distance",
        "COOK",
        "How far all predictions move when this case is left out. It grows with both residual and leverage.",
        lambda value: fmt.fixed(value, 3),
    ),
}


def case_titles(data: Dataset, rows: list[int]) -> list[str]:
    """ "Row 12", with the case's name if it has one, and its row in the file if weights have repeated that."""
    names = data.frame.loc[rows, data.case_names].dropna() if data.case_names in data.frame.columns else {}
    in_file = unpack_rows(data.file.rows) if data.file and data.file.weighting else []

    def title(row: int) -> str:
        about = [str(names[row])] if row in names else []
        about += [f"row {line} of the weighted file" for line in in_file[row - 1 : row]]
        return f"Row {row} ({', '.join(about)})" if about else f"Row {row}"

    return list(map(title, rows))


def case_to_check(model: Fit, statistics: pd.DataFrame) -> int:
    """The row that the page's first sentence is about: the most influential, unless only another stands out."""
    top = by_influence(statistics)[0]
    distances = statistics["standardised"].abs()
    is_harmless = statistics["cook"].iloc[top] <= LARGE_COOK
    return int(distances.idxmax() if is_harmless and distances.max() > _far(model) else statistics.index[top])


def influence_finding(model: Fit, statistics: pd.DataFrame, *, is_weighted: bool = False) -> Finding:
    """Copies of a row hide each other's influence, so weighted data are never given the all-clear."""
    copies = _COPIES_STAY * is_weighted
    row = case_to_check(model, statistics)
    cook, distances = statistics.at[row, "cook"], statistics["standardised"].abs()
    if np.isnan(cook):
        return Finding(
            f"Row {row} alone decides a slope.",
            "No other case is like it, perhaps because it is the only one in its group, so the model fits it exactly.",
        )
    size = f"Cook's distance, {MEASURES['cook'].write(cook)}"
    if cook > LARGE_COOK:
        return Finding(
            f"Row {row} steers the model.", f"It has the largest {size}; above 1 is a reason to look closely.{copies}"
        )
    others = ""
    if far := int((distances > LARGE_RESIDUAL).sum()):
        others = (
            f" {fmt.count(far, 'case lies', 'cases lie')} more than {LARGE_RESIDUAL} typical residuals from the model; "
            "when all is well 1 in 1,000 does."
        )
    if distances[row] > _far(model):
        detail = f"It is {fmt.fixed(distances[row])} typical residuals away, though its {size}, is below 1.{others}"
        return Finding(f"Row {row} lies far from the model.", detail + copies)
    if is_weighted:
        return Finding("The weights hide how much a row of the file steers the model.", copies.strip() + others)
    detail = f"Row {row} has the largest {size}; above 1 is a reason to look closely.{others}"
    return Finding("No single case dominates the model.", detail)


def _far(model: Fit) -> float:
    """Among many cases a few large residuals are normal, so the bar rises with N (Bonferroni)."""
    return max(LARGE_RESIDUAL, float(-ndtri(fmt.ALPHA / 2 / model.n)))


def case_values(model: Fit, data: Dataset, row: int) -> Table:
    """What was typed for this case in the model's variables and in their sources, beside the other cases' range."""
    used = {source for name in (model.outcome, *model.predictors) for source in data.lineage(name)}
    names = [name for name, variable in data.variables.items() if name in used and not variable.derived]
    others = model.used & (data.frame.index != row)
    rows = []
    for name in sorted(names, key=lambda name: name not in data.lineage(model.outcome)):
        value, rest = data.frame.at[row, name], data.frame[name][others].dropna()
        if data.variables[name].kind == "category":
            usual = f"{fmt.count(int((rest == value).sum()))} in this group"
        else:
            usual = f"{cell_text(float(rest.min()))} to {cell_text(float(rest.max()))}" if len(rest) else ""
        rows.append((data.label(name), cell_text(value) or "missing", usual))
    return Table("", ("Its values", f"Row {row}", "The other cases"), tuple(rows))


def with_and_without(model: Fit, without: Fit, asked: Model | None = None) -> Table:
    """The model's main numbers side by side. A term that needs the case has no value without it."""
    tests = chosen_tests(model, asked)

    def slope(fitted: Fit, ps: Floats, term: Term) -> str:
        if term not in fitted.terms:
            return fmt.UNDEFINED
        position = fitted.terms.index(term) + 1
        b, p = float(fitted.estimates["b"][position]), float(ps[position])
        return fmt.number(b) if np.isnan(p) else f"{fmt.number(b)} ({fmt.p_statement(p)})"

    both, p_without = (model, without), p_values(without, tests.method)
    note = about_tests(asked, tests.method)
    if reference_note(without) not in ("", reference_note(model)):
        note = f"Without it: {reference_note(without)} {note}".strip()
    rows = [
        (symbol("R²"), [fmt.bounded(fitted.r_squared) for fitted in both]),
        (symbol("F"), [fmt.fixed(fitted.f_ratio) for fitted in both]),
        (symbol("b0", INTERCEPT), [fmt.number(fitted.intercept) for fitted in both]),
    ]
    for term in dict.fromkeys((*model.terms, *without.terms)):
        rows.append(
            (symbol("b", term.label(model.columns)), [slope(model, tests.p, term), slope(without, p_without, term)])
        )
    return Table("", ("", "With it", "Without it"), tuple((name, *values) for name, values in rows), note)


def case_measures(model: Fit, statistics: pd.DataFrame, position: int) -> Table:
    """Every measure for one case, with its name in SPSS and a rule of thumb."""
    limits = {
        "standardised": f"±{LARGE_RESIDUAL}",
        "leverage": fmt.bounded(min(1.0, 3 * (model.df_model + 1) / model.n)),
        "mahalanobis": fmt.fixed(float(chdtri(model.df_model, 0.001))) if model.df_model else "",
        "cook": fmt.fixed(LARGE_COOK, 0),
    }
    values = statistics.iloc[position]
    return Table(
        f"Row {statistics.index[position]}: residuals and distances",
        ("Measure", "Value", Cell("Large from", "Rules of thumb: a reason to look, not to delete."), "In SPSS"),
        tuple(
            (Cell(measure.name, measure.meaning), measure.write(values[key]), limits.get(key, ""), measure.spss)
            for key, measure in MEASURES.items()
        ),
    )


def case_dfbetas(model: Fit, position: int) -> Table:
    plain, scaled = (dfbetas(model, np.array([position]), standardised=flag).iloc[0] for flag in (False, True))
    labels = [INTERCEPT, *model.term_labels]
    return Table(
        f"Row {model.rows[position]}: its effect on each b",
        (
            "Term",
            Cell("DFBETA", "b with this case minus b without it."),
            Cell("Standardised", "The same, counted in standard errors. SDBETA in SPSS, dfbetas() in R."),
        ),
        tuple(zip(labels, map(fmt.number, plain), map(fmt.fixed, scaled), strict=True)),
        f"Standardised: beyond ±{fmt.fixed(2 / model.n**0.5)} (2/√N) stands out; ±1 moves b by a whole SE.",
    )


def most_unusual(data: Dataset, statistics: pd.DataFrame, key: str) -> Table:
    """The cases that lie furthest from 0 on one measure."""
    sizes = statistics[key].abs().fillna(np.inf)
    listed = statistics.loc[sizes.nlargest(CASES_LISTED).index]
    shown = list(dict.fromkeys([key, "standardised", "studentised_deleted", "leverage", "mahalanobis", "cook"]))
    return Table(
        "",
        ("Case", *(Cell(MEASURES[name].name, MEASURES[name].meaning) for name in shown)),
        tuple(
            (title, *(MEASURES[name].write(values[name]) for name in shown))
            for title, (_, values) in zip(case_titles(data, list(listed.index)), listed.iterrows(), strict=True)
        ),
    )


def saves_dfbetas(model: Fit) -> bool:
    return model.n * (model.df_model + 1) <= MOST_DFBETAS_SAVED


def all_cases(model: Fit, data: Dataset, statistics: pd.DataFrame) -> pd.DataFrame:
    """Every row of the data with its measures, for a download. Rows outside the model say why."""
    columns = [statistics.rename(columns={key: measure.name for key, measure in MEASURES.items()})]
    if saves_dfbetas(model):
        columns.append(dfbetas(model, standardised=True).add_prefix("Standardised DFBETA "))
    frame = pd.concat(columns, axis=1).reindex(data.frame.index)
    frame.insert(0, "Status", case_status(model, data))
    return frame.reset_index(names="Row")


def case_status(model: Fit, data: Dataset) -> pd.Categorical:
    """For each row of the data: "used", "left out", "missing value" or "filtered out"."""
    codes = np.select([model.used, data.included, data.kept], [0, 2, 1], 3)
    return pd.Categorical.from_codes(codes, ["used", "left out", "missing value", "filtered out"])
