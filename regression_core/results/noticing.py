"""The one thing worth noticing when predictors enter or leave a model."""

from regression_core import formatting as fmt
from regression_core.fitting.comparison import Comparison, entering_last
from regression_core.fitting.fit import Fit
from regression_core.results.wording import brief

_AFTER_PRODUCT = {
    "square": "The variable's own b is now only its slope at 0.",
    "interaction": "The b of each part is now its slope where the other is 0, or in the first group.",
}


def slope_of(model: Fit, predictor: str) -> float | None:
    """None unless the predictor has exactly one slope."""
    positions = model.positions.get(predictor, [])
    return float(model.slopes[positions[0]]) if len(positions) == 1 else None


def p_of(model: Fit, predictor: str) -> float | None:
    """For all of a predictor's slopes together."""
    positions = model.positions.get(predictor, [])
    if len(positions) != 1 or model.is_perfect:
        return entering_last(model, predictor).p_value
    return float(model.estimates["p"][1 + positions[0]])


def noticed(step: Comparison, added: bool, n_simpler: int, product: str = "") -> str:
    """`product` is "square" or "interaction" if one came or went, which changes what the other slopes mean."""
    extra = [name for name in step.fuller.predictors if name not in step.simpler.predictors]
    names = fmt.listing((brief(step.fuller.label(name), 30) for name in extra), 2)
    lost = n_simpler - step.fuller.n
    findings = [_turned(step, added, names), _needless(step, added, names)]
    if not lost:  # otherwise the earlier F, on these cases, is not the one that was on screen
        findings.append(_f_against_r_squared(step, added))
    sentence = next(filter(None, () if product else findings), _gain(step, added, names))
    if product and added:
        sentence += f" {_AFTER_PRODUCT[product]}"
    if lost:
        sentence += f" {fmt.count(lost, 'case')} {'dropped out' if added else 'came back'}, so SSt changed."
    return sentence.strip()


def _is_clear(p: float | None) -> bool:
    return p is not None and p < fmt.ALPHA


def _turned(step: Comparison, added: bool, names: str) -> str:
    before, after = (step.simpler, step.fuller) if added else (step.fuller, step.simpler)
    for name in step.simpler.positions:
        was, now = slope_of(before, name), slope_of(after, name)
        # A slope that is nothing but chance on both sides of 0 is no news.
        if was and now and (was < 0) != (now < 0) and any(_is_clear(p_of(fit, name)) for fit in (before, after)):
            signs = "negative to positive" if was < 0 else "positive to negative"
            action = "Adding" if added else "Taking out"
            return f"{action} {names} turned the slope of {brief(after.label(name), 30)} from {signs}."
    return ""


def _needless(step: Comparison, added: bool, names: str) -> str:
    for name in step.simpler.positions:
        alone, together = p_of(step.simpler, name), p_of(step.fuller, name)
        if _is_clear(alone) and together is not None and not _is_clear(together):
            label = brief(step.fuller.label(name), 30)
            if added:
                return f"Next to {names}, {label} adds little of its own: its p rose to {fmt.p_value(together)}."
            return f"Without {names}, {label} matters again: the two overlap."
    return ""


def _f_against_r_squared(step: Comparison, added: bool) -> str:
    few, many = step.simpler.f_ratio, step.fuller.f_ratio
    if few is None or many is None or many >= few or step.r_squared_change < 0.0005:
        return ""
    if added:
        return (
            f"R² rose, yet F fell from {fmt.fixed(few)}: SSm is now cut into {step.fuller.df_model} pieces, "
            "and a piece of SSm shrank faster than a piece of SSr."
        )
    return f"R² fell, yet F rose from {fmt.fixed(many)}: SSm is cut into fewer pieces."


def _gain(step: Comparison, added: bool, names: str) -> str:
    if step.simpler.df_model == 0:
        return ""
    change = fmt.bounded(step.r_squared_change)
    sentence = f"Adding {names} raised R² by {change}" if added else f"Taking out {names} lowered R² by {change}"
    if step.p_value is None:
        return f"{sentence}."
    return (
        f"{sentence}: {'more than chance usually gives' if _is_clear(step.p_value) else 'chance alone could do that'}."
    )
