"""A model in plain words. The text is plain: whoever shows it must escape the variables' labels in it."""

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.fitting.comparison import Comparison
from regression_core.fitting.fit import Fit

LONGEST_LABEL = 44


def brief(label: str, most: int = LONGEST_LABEL) -> str:
    """A label short enough for a sentence. A product keeps its ×."""
    return " × ".join(fmt.shortened(part, most) for part in label.split(" × "))


def equation(model: Fit, most_terms: int | None = None) -> str:
    """ "Predicted score = 38.1 + 1.06 × hours". `most_terms` shortens it to so many slopes, with brief labels."""
    written = str if most_terms is None else brief
    text = f"Predicted {written(model.label(model.outcome))} = {fmt.number(model.intercept, _digits(model))}"
    for term, slope in list(zip(model.terms, model.slopes.tolist(), strict=True))[:most_terms]:
        label = written(term.label(model.columns))
        if any(factor.group is not None for factor in term.factors):
            label = f"({label})"
        text += f" {fmt.MINUS if slope < 0 else '+'} {fmt.number(abs(slope), _digits(model))} × {label}"
    return text if most_terms is None or model.df_model <= most_terms else f"{text} + …"


def _digits(model: Fit) -> int:
    """Enough digits that the printed equation gives the model's predictions, even with years as a predictor."""
    largest = max([abs(model.intercept), *abs(model.slopes * model.decomposition.means).tolist()])
    return fmt.digits_against(largest, (model.ss_total / model.n) ** 0.5)


def summary(model: Fit) -> str:
    outcome = brief(model.label(model.outcome))
    if model.df_model == 0:
        return f"With no predictor the best guess for {outcome} is its mean: nothing is explained, and there is no F."
    if model.p_value is None:
        return f"The model predicts {outcome} exactly. Nothing is left over to divide by, so there is no F."
    return (
        f"The model accounts for {fmt.percent(model.r_squared)} of the variation in {outcome}. "
        f"With no real relation, an F at least this large would turn up in {how_often(model.p_value)}."
    )


def how_often(p: float) -> str:
    if p < 0.001:
        return "fewer than 1 in 1,000 samples"
    if p < 0.1:
        return f"about {round(p * 1000)} in 1,000 samples"
    return f"about {round(p * 100)} in 100 samples" if p < 0.995 else "nearly every sample"


def left_out_predictors(model: Fit) -> list[str]:
    """A sentence for each reason that something in the model has no slope."""
    sentences = []
    if model.constant:
        names = fmt.listing(map(model.label, model.constant))
        sentences.append(f"Left out, because it is the same for every case used: {names}.")
    if model.redundant:
        names = fmt.listing(term.label(model.columns) for term in model.redundant)
        sentences.append(f"Left out, because it adds nothing to the predictors before it: {names}.")
    return sentences


def cases_used(model: Fit, data: Dataset) -> str:
    """N, and who is not in it. Shown wherever results are."""
    reasons = [f"{fmt.count(data.n_filtered)} filtered out"] if data.n_filtered else []
    if missing := data.n_missing(model):
        reasons.append(f"{fmt.count(missing)} left out for missing values")
    if data.left_out and (rows := data.left_out_rows):
        reasons.append(f"you left out {fmt.rows_text(rows, most=12)}")
    return f"N = {fmt.count(model.n)}{' (weighted)' * data.is_weighted}, {'; '.join(reasons) or 'none left out'}"


def last_change(step: Comparison, added: bool, n_simpler: int) -> str:
    """What adding, or else removing, predictors did. `n_simpler` is the simpler model's N on its own cases."""
    model = step.fuller
    extra = (name for name in model.predictors if name not in step.simpler.predictors)
    names = fmt.listing((brief(model.label(name)) for name in extra), 3)
    change = fmt.bounded(step.r_squared_change)
    if change != fmt.bounded(0):
        change = ("+" if added else fmt.MINUS) + change
    text = f"{names} {'in' if added else 'out'}: ΔR² = {change}"
    if step.f_change is not None:
        text += ", " + fmt.f_statement("F-change", step.df_change, model.df_residual, step.f_change, step.p_value)
    if stand_ins := [term.label(model.columns) for term in step.simpler.terms if term not in model.terms]:
        text += f". This leaves aside what {fmt.listing(map(brief, stand_ins), 3)} can supply just as well"
    if lost := n_simpler - model.n:
        text += (
            f". {fmt.count(lost, 'case')} with a missing value {'dropped out' if added else 'came back'}, "
            f"so SSt changed; the comparison uses the {fmt.count(model.n)} in both models"
        )
    return text + "."
