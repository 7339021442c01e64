"""What the last change of predictors did. It depends on the model before, so it travels apart from the picture."""

from dataclasses import dataclass, field

from regression_core import Dataset, Fit, RegressionError, compare
from regression_core import formatting as fmt
from regression_core.results import wording
from regression_core.results.noticing import noticed, slope_of


@dataclass(frozen=True)
class Change:
    sentence: str = ""  # what is worth noticing
    test: str = ""  # ΔR² and F-change
    hint: str = ""  # on the chip that would make this change
    split: float | None = None  # R² before
    was: list[tuple[str, str]] = field(default_factory=list)  # each b that has changed, as it was


def change_between(before: Fit, after: Fit, data: Dataset) -> Change:
    differing = set(before.predictors) ^ set(after.predictors)
    added = len(after.predictors) > len(before.predictors)
    simpler, fuller = (before, after) if added else (after, before)
    if not differing:
        return Change()
    try:
        step = compare(simpler, fuller)
    except RegressionError:  # one predictor took another's place
        return Change()
    terms = (data.variables[name].derived for name in after.predictors + before.predictors if name in differing)
    product = next((term.kind for term in terms if term and term.is_product), "")
    slopes = ((name, slope_of(before, name), slope_of(after, name)) for name in after.positions)
    written = ((name, fmt.number(was), fmt.number(now)) for name, was, now in slopes if None not in (was, now))
    return Change(
        sentence=noticed(step, added, simpler.n, product),
        test=wording.last_change(step, added, simpler.n),
        hint=f"R² {fmt.signed(fmt.bounded(step.r_squared_change, 2))}" if added else "",
        split=before.r_squared if before.df_model else None,
        was=[(name, was) for name, was, now in written if was != now],
    )
