"""The analysis in base R."""

from collections.abc import Iterable
from itertools import pairwise

from regression_core.data.dataset import Dataset
from regression_core.data.model import Model
from regression_core.data.prepared import DECIMALS
from regression_core.fitting.fit import Fit
from regression_core.formatting import exact
from regression_core.predictors.bootstrap import RESAMPLES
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
    Source,
    model_names,
    own_parts,
    plan_of,
)

# lm() drops a term whose own part is below 1e-7 of its length.
_NEAR_TOLERANCE = 1e-6

_ALPHA = """alpha <- function(items) {
  v <- cov(na.omit(items))
  ncol(v) / (ncol(v) - 1) * (1 - sum(diag(v)) / sum(v))
}"""
_HC3 = """bread <- summary(model)$cov.unscaled
  meat <- crossprod(model.matrix(model) * resid(model) / (1 - hatvalues(model)))
  covariance <- bread %*% meat %*% bread"""
_TESTED = """estimates <- function(model, weights) {{
  {covariance}
  b <- drop(weights %*% coef(model))
  se <- sqrt(rowSums((weights %*% covariance) * weights))
  df <- model$df.residual
  margin <- qt(0.975, df) * se
  cbind(b, se, t = b / se, p = 2 * pt(-abs(b / se), df), low = b - margin, high = b + margin)
}}"""
_BOOTSTRAP = """estimates <- function(model, weights) {{
  set.seed({seed})
  x <- model.matrix(model)
  y <- model.response(model.frame(model))
  draws <- rbind(replicate({resamples}, {{
    rows <- sample(nrow(x), replace = TRUE)
    drop(weights %*% coef(lm.fit(x[rows, , drop = FALSE], y[rows])))
  }}))
  ends <- t(apply(draws, 1, quantile, c(0.025, 0.975), na.rm = TRUE))
  cbind(b = drop(weights %*% coef(model)), se = apply(draws, 1, sd, na.rm = TRUE), ends)
}}"""


def r_syntax(model: Fit, data: Dataset, asked: Model | None = None) -> str:
    """`asked` gives the blocks and the kind of interval."""
    plan = plan_of(model, data, asked)
    alphas = [f'cat("Alpha of {score.name}:", alpha(data[{_texts(score.items)}]), "\\n")' for score in plan.scores]
    left_out = [
        wrapped(f"left_out <- c({', '.join(map(str, plan.left_out))})"),
        f"data <- data[!(data${plan.row} %in% left_out), ]",
    ]
    conditions = [f"data <- data[which({_check(check)}), ]" for check in plan.conditions]
    needed = _texts(column.name for column in plan.needed)
    lines = [
        f"# Set R's working directory to the folder that holds {CSV_NAME}.",
        *(f"# {remark}" for remark in plan.remarks),
        f'file <- read.csv({_quoted(CSV_NAME)}, fileEncoding = "UTF-8-BOM",',
        '                 check.names = FALSE, colClasses = "character", na.strings = "")',
        "data <- data.frame(\n  " + ",\n  ".join(map(_column, plan.read)) + "\n)",
        *section(layout.PREPARE, [line for step in plan.making for line in _making(step)]),
        *section(layout.KEEP, conditions),
        *section(layout.LEFT_OUT, left_out * bool(plan.left_out)),
        *section(layout.ALPHA, [_ALPHA, *alphas] * bool(alphas)),
        *section(layout.COMPLETE, [wrapped(f"data <- data[complete.cases(data[{needed}]), ]")]),
        *section(layout.TERMS, [f"data${term.name} <- {_values(term)}" for term in plan.built]),
        *_models(model, plan),
        *_intervals(plan),
    ]
    return "\n".join([*lines, ""])


def _models(model: Fit, plan: Plan) -> list[str]:
    names, lines = model_names(plan), []
    tolerance = ", tol = 1e-20" if own_parts(model)[1] < _NEAR_TOLERANCE else ""
    for name, (number, size) in zip(names, plan.sizes.items(), strict=True):
        fit = wrapped(f"{name} <- lm({plan.outcome} ~ {' + '.join(plan.entered(size)) or 1}, data = data{tolerance})")
        shown = [f"print(summary({name}))", *[f"print(confint({name}))"] * (plan.interval == "usual")]
        lines += section(plan.title(number), [fit, *shown])
    changes = [
        f'cat("Change in R squared:", summary({after})$r.squared - summary({before})$r.squared, "\\n")\n'
        f"print(anova({before}, {after}))"
        for before, after in pairwise(names)
    ]
    return [*lines, *section(layout.CHANGE, changes)]


def _intervals(plan: Plan) -> list[str]:
    if plan.interval == "usual" and not plan.slopes:
        return []
    remark, function = {
        "usual": (
            "The test and interval of a weighted sum of the b's.",
            _TESTED.format(covariance="covariance <- vcov(model)"),
        ),
        "robust": ("Robust (HC3) intervals.", _TESTED.format(covariance=_HC3)),
        "bootstrap": (
            "Bootstrap intervals. R draws other resamples, so they differ a little from the report's.",
            _BOOTSTRAP.format(seed=plan.seed, resamples=RESAMPLES),
        ),
    }[plan.interval]
    each_b = [
        f"for (fitted in list({', '.join(model_names(plan))})) {{",
        "  each_b <- diag(length(coef(fitted)))",
        "  rownames(each_b) <- names(coef(fitted))",
        "  print(estimates(fitted, each_b), width = 200)",
        "}",
    ]
    weights = ",\n".join(f"  c({', '.join(row)})" for row in plan.slopes.values())
    names = ",\n".join(f"  {_quoted(name)}" for name in plan.slopes)
    slopes = [
        f"weights <- rbind(\n{weights}\n)",
        f"rownames(weights) <- c(\n{names}\n)",
        "print(estimates(model, weights), width = 200)",
    ]
    return [
        *section(remark, [function, *each_b * (plan.interval != "usual")]),
        *section(layout.SLOPES, slopes * bool(weights)),
    ]


def _column(column: Source) -> str:
    values = f"file[[{_quoted(column.header)}]]"
    return f"{column.name} = {values if column.text_bytes else f'as.numeric({values})'}"


def _making(step: Making) -> list[str]:
    target = f"data${step.name}"
    if isinstance(step, Score):
        total = f"rowSums(items, na.rm = TRUE){f' * {len(step.items)}' * step.is_sum}"
        return [
            wrapped(f"items <- data[{_texts(step.items)}]"),
            "answered <- rowSums(!is.na(items))",
            f"{target} <- ifelse(answered >= {step.least}, {total} / answered, NA)",
        ]
    if isinstance(step, Assignment):
        rules = (
            f"{target}[{' & '.join(map(_check, checks))}] <- "
            f"{_quoted(value) if isinstance(value, str) else exact(value)}"
            for checks, value in step.rules
        )
        return [*[f"{target} <- NA"] * step.starts_missing, *rules]
    first = f"data${step.first}" if isinstance(step.first, str) else exact(step.first)
    return [f"{target} <- {first} - data${step.second}"]


def _check(check: Check) -> str:
    if check.relation == "in":
        return f"data${check.name} %in% {_texts(check.groups)}"
    column = f"round(data${check.name}, {DECIMALS})" if check.is_rounded else f"data${check.name}"
    return f"{column} {check.relation} {exact(check.value)}"


def _values(term: Product) -> str:
    return " * ".join(
        f"data${name}" if group is None else f"as.numeric(data${name} == {_quoted(group)})"
        for name, group in term.factors
    )


def _texts(texts: Iterable[str]) -> str:
    return f"c({', '.join(map(_quoted, texts))})"


def _quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    # R refuses a string that holds a mark of writing direction as such.
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'
