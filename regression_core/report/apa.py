"""A results paragraph and a regression table in APA 7 style."""

from dataclasses import dataclass

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.fitting.comparison import entering_last
from regression_core.fitting.fit import INTERCEPT, Fit
from regression_core.fitting.terms import Term
from regression_core.predictors.meaning import Meaning, meanings
from regression_core.report.provenance import exclusions, series
from regression_core.results import wording
from regression_core.results.tables import Table, reference_note

# Past this many slopes a paragraph cannot be read, and the table has to speak.
MOST_SLOPES_DESCRIBED = 8


class Italic(str):
    """A statistical symbol. APA sets Latin letters in italics and leaves Greek ones upright."""


Text = tuple[str, ...]  # pieces of plain text, some of them Italic

B, F, M, N, P, R, SD, SE, T = map(Italic, ("b", "F", "M", "N", "p", "R", "SD", "SE", "t"))


@dataclass(frozen=True)
class ApaTable:
    """Its header cells may be Italic. The note stands apart, because it mixes both kinds of text."""

    grid: Table
    note: Text


def paragraph(model: Fit, data: Dataset) -> Text:
    sentences = [_design(model), *((sentence,) for sentence in exclusions(model, data))]
    sentences += [(sentence,) for sentence in _dropped_terms(model)]
    if model.df_model:
        sentences.append(_overall(model))
    if model.df_model and not model.is_perfect:
        sentences += _slopes(model, data)
    return tuple(piece for sentence in sentences for piece in (" ", *sentence))[1:]


def table(model: Fit, data: Dataset) -> ApaTable:
    labels = [INTERCEPT, *model.term_labels]
    rows = tuple((label, *_numbers(model, row)) for row, label in enumerate(labels))
    fit: Text = (*_r_squared(model), ". ") if model.df_model else ()
    if model.p_value is not None:
        fit = (*_r_squared(model), ", ", *_model_test(model), ". ")
    remarks = [reference_note(model), *exclusions(model, data), *wording.left_out_predictors(model)]
    return ApaTable(
        Table(
            f"Regression Coefficients for {model.label(model.outcome)}",
            ("Predictor", B, SE, "95% CI", "β", T, P),
            rows,
        ),
        (
            *(Italic("Note."), " ", N, f" = {fmt.count(model.n)}. ", *fit),
            " ".join(["CI = confidence interval.", *filter(None, remarks)]),
        ),
    )


def _design(model: Fit) -> Text:
    outcome, n = model.label(model.outcome), f" = {fmt.count(model.n)})."
    if not model.terms:
        lacking = "usable predictors" if model.predictors else "predictors"
        return (
            f"The model had no {lacking}, so it described {outcome} by its mean (",
            *(M, f" = {_units(model.mean)}, ", SD, f" = {_units(model.standard_error)}, ", N, n),
        )
    labels = [model.label(name) for name in model.positions]
    kind = "simple" if model.df_model == 1 else "multiple"
    return (f"A {kind} linear regression was used to predict {outcome} from {series(labels)} (", N, n)


def _dropped_terms(model: Fit) -> list[str]:
    reasons = (
        ([model.label(name) for name in model.constant], "having the same value in every case"),
        ([term.label(model.columns) for term in model.redundant], "being redundant with other predictors"),
    )
    return [
        f"{series(labels)} {'was' if len(labels) == 1 else 'were'} dropped for {reason}."
        for labels, reason in reasons
        if labels
    ]


def _overall(model: Fit) -> Text:
    outcome = model.label(model.outcome)
    if model.p_value is None:
        return (
            *(f"The model predicted {outcome} exactly, ", R, "² = 1.00. "),
            "With no residual variance, no significance tests or confidence intervals could be computed.",
        )
    return (
        *(f"The model was {_significant(model.p_value)}, ", *_model_test(model)),
        f", and accounted for {fmt.percent(model.r_squared)} of the variance in {outcome}",
        *(" in this sample, " if model.p_value >= fmt.ALPHA else ", ", *_r_squared(model), "."),
    )


def _slopes(model: Fit, data: Dataset) -> list[Text]:
    if model.df_model > MOST_SLOPES_DESCRIBED:
        return [("Table 1 gives the coefficients.",)]
    several, meaning_of = len(model.positions) > 1, meanings(data, model)
    sentences: list[Text] = []
    if several:
        sentences.append(("Each effect was estimated with the other predictors in the model.",))
    for positions in model.positions.values():
        terms = [model.terms[position] for position in positions]
        if several and len(terms) > 1:
            sentences += _joint_test(model, terms[0], meaning_of[terms[0]])
        for term in terms:
            sentences.append((_claim(model, term, meaning_of[term]), ", ", *_slope_test(model, term), "."))
            if mixed_with := meaning_of[term].mixed_with:
                sentences.append((f"This estimate could not be separated from {series(list(mixed_with))}.",))
    return sentences


def _joint_test(model: Fit, term: Term, meaning: Meaning) -> list[Text]:
    test, label = entering_last(model, term.predictor), model.label(term.predictor)
    if test.p_value is None:
        return []
    if len(term.factors) > 1:
        subject = f"The overall interaction {label}"
    elif meaning.kind == "inseparable":
        subject = f"The joint test of the coefficients of {label}"
    else:
        subject = f"The overall effect of {label}{_where(model, meaning)}"
    result = _f_test(test.df, model.df_residual, test.f_ratio, test.p_value)
    return [(f"{subject} was {_significant(test.p_value)}, ", *result, ".")]


def _claim(model: Fit, term: Term, meaning: Meaning) -> str:
    """What one slope says, without claiming a direction that it does not have."""
    b, p = (_estimate(model, term, key) for key in ("b", "p"))
    outcome, label, factor = model.label(model.outcome), term.label(model.columns), term.factors[0]
    if len(term.factors) > 1:
        return f"The interaction {label} was {_significant(p)}"
    where = _where(model, meaning)
    if meaning.kind == "difference":
        verb = (
            "did not differ significantly" if p >= fmt.ALPHA else f"was significantly {'higher' if b > 0 else 'lower'}"
        )
        return (
            f"{outcome} {verb} when {model.label(factor.column)} was {factor.group} "
            f"rather than {model.reference_group(factor.column)}{where}"
        )
    if meaning.kind == "tangent":
        return f"The slope of {label}{where} was {_significant(p)}"
    if meaning.kind != "slope":
        return f"The coefficient of {label}{where} was {_significant(p)}"
    if p >= fmt.ALPHA:
        return f"{label} was not significantly associated with {outcome}{where}"
    return f"{label} was significantly and {'positively' if b > 0 else 'negatively'} associated with {outcome}{where}"


def _where(model: Fit, meaning: Meaning) -> str:
    levels = [
        f"the mean of {model.label(each.variable)}"
        if each.value is None
        else f"{model.label(each.variable)} = {each.value}"
        for each in meaning.where
    ]
    return f" (at {series(levels)})" if levels else ""


def _slope_test(model: Fit, term: Term) -> Text:
    b, _, interval, beta, t, _ = _numbers(model, model.terms.index(term) + 1)
    return (
        *(B, f" = {b}, 95% CI {interval}, β = {beta}, "),
        *(T, f"({model.df_residual}) = {t}, ", *_p(_estimate(model, term, "p"))),
    )


def _numbers(model: Fit, row: int) -> tuple[str, ...]:
    """b, SE, 95% CI, β, t and p. The first three share their decimals: two, or as many as the SE needs."""
    value = {key: float(column[row]) for key, column in model.estimates.items()}
    beta = _two(value["beta"]) if row else ""
    if model.is_perfect:
        return (_units(value["b"]), fmt.UNDEFINED, fmt.UNDEFINED, beta, fmt.UNDEFINED, fmt.UNDEFINED)
    in_units = [value[key] for key in ("b", "se", "ci_low", "ci_high")]
    if max(map(abs, in_units)) < fmt.SMALLEST_PLAIN:
        b, se, low, high = map(fmt.number, in_units)
    else:
        b, se, low, high = (fmt.fixed(number, max(2, fmt.decimals_for(value["se"], 2))) for number in in_units)
    return (b, se, f"[{low}, {high}]", beta, fmt.fixed(value["t"]), fmt.p_value(value["p"]))


def _model_test(model: Fit) -> Text:
    return _f_test(model.df_model, model.df_residual, model.f_ratio, model.p_value)


def _f_test(df_effect: int, df_error: int, f_ratio: float | None, p: float | None) -> Text:
    return (F, f"({df_effect}, {df_error}) = {fmt.fixed(f_ratio)}, ", *_p(p))


def _r_squared(model: Fit) -> Text:
    return (R, f"² = {_two(model.r_squared)}, adjusted ", R, f"² = {_two(model.adjusted_r_squared)}")


def _p(p: float | None) -> Text:
    return (P, fmt.p_statement(p).removeprefix("p"))


def _significant(p: float) -> str:
    return "statistically significant" if p < fmt.ALPHA else "not statistically significant"


def _estimate(model: Fit, term: Term, key: str) -> float:
    return float(model.estimates[key][model.terms.index(term) + 1])


def _units(value: float) -> str:
    return fmt.number(value, digits=2, decimals=2)


def _two(value: float) -> str:
    """Two decimals, or three where two would round a small value to nothing."""
    return fmt.bounded(value, 3 if 0.0005 <= abs(value) < 0.005 else 2)
