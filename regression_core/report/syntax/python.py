"""The analysis in pandas and statsmodels."""

from itertools import pairwise

import numpy as np

from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.data.prepared import DECIMALS
from regression_core.fitting.fit import Fit
from regression_core.formatting import exact
from regression_core.predictors.bootstrap import BATCH, RESAMPLES
from regression_core.report.saved_data import CSV_NAME
from regression_core.report.syntax import layout
from regression_core.report.syntax.layout import section, wrapped
from regression_core.report.syntax.plan import (
    Assignment,
    Check,
    Making,
    Plan,
    Product,
    Score,
    model_names,
    own_parts,
    plan_of,
)

# statsmodels counts the terms from X's singular values, and overlooks a small one beside a huge one.
_SAFE_RANGE = 1e8

_ALPHA = """def alpha(items):
    items, k = items.dropna(), items.shape[1]
    return k / (k - 1) * (1 - items.var().sum() / items.sum(axis=1).var())
"""
_TESTED = """def estimates(model, weights):
    table = {tested}.t_test(weights.to_numpy()).summary_frame()
    return table.set_axis(weights.index)
"""
_BOOTSTRAP = """def estimates(model, weights):
    X, y, n, draws = model.model.exog, model.model.endog, int(model.nobs), []
    for batch in range({batches}):  # the very resamples that Regression Lab drew
        bits = np.random.PCG64([{seed}, batch]).random_raw({batch} * n) >> np.uint64(12)
        for rows in ((bits + 0.5) / 2**52 * n).astype(int).reshape({batch}, n):
            b, _, rank, _ = np.linalg.lstsq(X[rows], y[rows])
            if rank == len(b):
                draws.append(weights.to_numpy() @ b)
    low, high = np.quantile(draws, [0.025, 0.975], axis=0)
    b, se = weights.to_numpy() @ model.params.to_numpy(), np.std(draws, axis=0, ddof=1)
    return pd.DataFrame({{'b': b, 'se': se, 'low': low, 'high': high}}, index=weights.index)
"""


def python_syntax(model: Fit, data: Dataset, asked: Model | None = None) -> str:
    """`asked` gives the blocks and the kind of interval."""
    plan = plan_of(model, data, asked)
    alphas = [f"print('Alpha of {score.name}:', alpha(data[{list(score.items)}]))" for score in plan.scores]
    left_out = [wrapped(f"left_out = {list(plan.left_out)}"), f"data = data[~data[{plan.row!r}].isin(left_out)]"]
    lines = [
        f"# Put this script in the same folder as {CSV_NAME}.",
        *(f"# {remark}" for remark in plan.remarks),
        *["import numpy as np"] * (plan.interval != "usual"),
        "import pandas as pd",
        "import statsmodels.api as sm",
        "",
        f"file = pd.read_csv({CSV_NAME!r}, dtype=str, keep_default_na=False, na_values=[''])",
        "data = pd.DataFrame({",
        *(f"    {c.name!r}: file[{c.header!r}]{'' if c.text_bytes else '.astype(float)'}," for c in plan.read),
        "})",
        *section(layout.PREPARE, [line for step in plan.making for line in _making(step)]),
        *section(layout.KEEP, [f"data = data[{_check(c)}]" for c in plan.conditions]),
        *section(layout.LEFT_OUT, left_out * bool(plan.left_out)),
        *section(layout.ALPHA, [_ALPHA, *alphas] * bool(alphas)),
        *section(layout.COMPLETE, [wrapped(f"data = data.dropna(subset={[c.name for c in plan.needed]}).copy()")]),
        *section(layout.TERMS, [f"data[{term.name!r}] = {_values(term)}" for term in plan.built]),
        *_models(model, plan),
        *_intervals(plan),
    ]
    return "\n".join([*lines, ""])


def _models(model: Fit, plan: Plan) -> list[str]:
    names, lines = model_names(plan), ["", "data['const'] = 1.0"]
    for name, (number, size) in zip(names, plan.sizes.items(), strict=True):
        fit = [wrapped(f"regression = sm.OLS(data[{plan.outcome!r}], data[{['const', *plan.entered(size)]}])")]
        if _is_badly_scaled(model):
            fit += [
                "# The columns differ so much in size that statsmodels could miscount them.",
                f"regression.df_model, regression.df_resid = {size}, len(data) - {size + 1}",
            ]
        fit += [f"{name} = regression.fit(method='qr')", f"print({name}.summary())"]
        lines += section(plan.title(number), fit)
    changes = [
        f"print('Change in R squared:', {after}.rsquared - {before}.rsquared)\n"
        f"print('F, p, df:', *{after}.compare_f_test({before}))"
        for before, after in pairwise(names)
    ]
    return [*lines, *section(layout.CHANGE, changes)]


def _intervals(plan: Plan) -> list[str]:
    if plan.interval == "usual" and not plan.slopes:
        return []
    remark, function = {
        "usual": ("The test and interval of a weighted sum of the b's.", _TESTED.format(tested="model")),
        "robust": ("Robust (HC3) intervals.", _TESTED.format(tested="model.get_robustcov_results('HC3', use_t=True)")),
        "bootstrap": (
            "Bootstrap intervals.",
            _BOOTSTRAP.format(batches=RESAMPLES // BATCH, batch=BATCH, seed=plan.seed),
        ),
    }[plan.interval]
    each_b = [
        f"for fitted in [{', '.join(model_names(plan))}]:",
        "    each_b = pd.DataFrame(np.eye(len(fitted.params)), index=fitted.params.index)",
        "    print(estimates(fitted, each_b).to_string())",
    ]
    weights = [f"    {name!r}: [{', '.join(row)}]," for name, row in plan.slopes.items()]
    slopes = ["weights = pd.DataFrame({", *weights, "}).T", "print(estimates(model, weights).to_string())"]
    return [
        *section(remark, [function, *each_b * (plan.interval != "usual")]),
        *section(layout.SLOPES, slopes * bool(weights)),
    ]


def _making(step: Making) -> list[str]:
    target = f"data[{step.name!r}]"
    if isinstance(step, Score):
        total = f"items.sum(axis=1){f' * {len(step.items)}' * step.is_sum}"
        return [
            wrapped(f"items = data[{list(step.items)}]"),
            f"{target} = ({total} / items.count(axis=1)).where(items.count(axis=1) >= {step.least})",
        ]
    if isinstance(step, Assignment):
        empty = [f"{target} = pd.Series(dtype={'object' if step.is_text else 'float'})"] * step.starts_missing
        rules = (
            f"data.loc[{' & '.join(map(_check, checks))}, {step.name!r}] = {value!r}" for checks, value in step.rules
        )
        return [*empty, *rules]
    first = f"data[{step.first!r}]" if isinstance(step.first, str) else exact(step.first)
    return [f"{target} = {first} - data[{step.second!r}]"]


def _check(check: Check) -> str:
    column = f"data[{check.name!r}]"
    if check.relation == "in":
        return f"{column}.isin({list(check.groups)!r})"
    column += f".round({DECIMALS})" * check.is_rounded
    return f"({column} {check.relation} {exact(check.value)})" + f" & {column}.notna()" * (check.relation == "!=")


def _values(term: Product) -> str:
    return " * ".join(
        f"data[{name!r}]" if group is None else f"(data[{name!r}] == {group!r}).astype(float)"
        for name, group in term.factors
    )


def _is_badly_scaled(model: Fit) -> bool:
    parts = model.decomposition
    sizes = np.append(np.hypot(parts.lengths / model.n**0.5, parts.means), 1)
    return bool(sizes.max() / sizes.min() > _SAFE_RANGE * own_parts(model)[1])
