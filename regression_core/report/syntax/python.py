"""The model in pandas and statsmodels."""

import numpy as np

from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.report.saved_data import CSV_NAME
from regression_core.report.syntax.plan import Product, own_parts, plan_of, wrapped

# statsmodels counts the terms from X's singular values, and overlooks a small one beside a huge one.
_SAFE_RANGE = 1e8


def python_syntax(model: Fit, data: Dataset) -> str:
    plan = plan_of(model, data)
    texts = {column.header: "str" for column in plan.needed if column.text_bytes}
    lines = [
        f"# Put this script in the same folder as {CSV_NAME}.",
        *(f"# {remark}" for remark in plan.remarks),
        "import pandas as pd",
        "import statsmodels.api as sm",
        "",
        "data = pd.read_csv(",
        f"    {CSV_NAME!r},",
        *([f"    dtype={texts!r},"] if texts else []),
        "    keep_default_na=False,",
        "    na_values=[''],",
        ")",
        "",
    ]
    if plan.left_out:
        lines += [
            wrapped(f"left_out = {list(plan.left_out)}"),
            f"data = data[~data[{plan.columns[0].header!r}].isin(left_out)]",
        ]
    lines += [
        "# Keep the cases that have a value for every variable in the model.",
        f"data = data.dropna(subset={[column.header for column in plan.needed]!r})",
        "",
        "# One column for each b. A reference group gets none.",
        "X = pd.DataFrame({'const': 1.0}, index=data.index)",
        *(f"X[{term.name!r}] = {_values(term)}" for term in plan.terms),
        "",
        f"regression = sm.OLS(data[{plan.outcome.header!r}].astype(float), X)",
    ]
    if _is_badly_scaled(model):
        lines += [
            "# The columns differ so much in size that statsmodels could miscount them.",
            f"regression.df_model, regression.df_resid = {model.df_model}, len(X) - {model.df_model + 1}",
        ]
    return "\n".join([*lines, "model = regression.fit(method='qr')", "print(model.summary())", ""])


def _values(term: Product) -> str:
    return " * ".join(
        f"data[{column.header!r}].astype(float)"
        if group is None
        else f"(data[{column.header!r}] == {group!r}).astype(float)"
        for column, group in term.factors
    )


def _is_badly_scaled(model: Fit) -> bool:
    parts = model.decomposition
    sizes = np.append(np.hypot(parts.lengths / model.n**0.5, parts.means), 1)
    return bool(sizes.max() / sizes.min() > _SAFE_RANGE * own_parts(model)[1])
