"""The results about predictors in plain words. Plain text: whoever shows it must escape it."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.predictors.hierarchy import Step
from regression_core.predictors.intervals import F_NAMES, Intervals
from regression_core.predictors.shares import Shares
from regression_core.predictors.structure import entangled

# A β that moves less than this has not changed in a way worth a sentence.
SMALL_SHIFT = 0.05


def names(model: Fit, variables: Iterable[str], most: int = 4) -> str:
    return fmt.listing(map(model.label, variables), most)


def about_intervals(model: Fit, intervals: Intervals) -> str:
    if model.is_perfect:
        return "The model fits every case exactly, so the slopes have no intervals and no tests."
    clear, known = int(intervals.excludes_zero[1:].sum()), int(np.isfinite(intervals.low[1:]).sum())
    if not known:
        return "These data give no interval for the slopes."
    if known == 1:
        verdict = "stays clear of 0, so a true slope of 0 is implausible"
        return f"The 95% interval {verdict if clear else 'includes 0, so the data cannot rule out a true slope of 0'}."
    if clear == known:
        return "Every 95% interval stays clear of 0, so for each b a true slope of 0 is implausible."
    if not clear:
        return "Every 95% interval includes 0, so for no single b can the data rule out a true slope of 0."
    return (
        f"The 95% interval stays clear of 0 for {clear} of the {known} slopes. "
        "Where the dot is white it includes 0: there the data cannot rule out a true slope of 0."
    )


def about_groups(model: Fit, intervals: Intervals) -> list[str]:
    """One overall F for each predictor with groups."""
    found = []
    for name, test in intervals.overall.items():
        sources = model.columns.sources(name)
        reference = f" (reference group: {model.reference_group(name)})" if len(sources) == 1 else ""
        partners = [
            source
            for other in model.predictors
            if other != name and name in model.columns.sources(other)
            for source in model.columns.sources(other)
            if source != name
        ]
        where = f" This tests the groups only where {names(model, partners)} is 0 or at its reference." * bool(partners)
        if test.f_ratio is not None:
            result = fmt.f_statement(F_NAMES[intervals.method], test.df, model.df_residual, test.f_ratio, test.p_value)
            found.append(f"{model.label(name)} as a whole{reference}: {result}.{where}")
    return found


def about_shares(model: Fit, result: Shares) -> list[str]:
    explained = f"R² is {fmt.bounded(model.r_squared)}."
    if len(result.unique) == 1:
        return [f"{explained} With one predictor all of that is unique: add a second to see them overlap."]
    unique = fmt.bounded(sum(result.unique.values()))
    if result.shared > 0:
        split = (
            f"The predictors' unique parts come to {unique}. The rest, {fmt.bounded(result.shared)}, is shared: "
            "they overlap there, and none of them can claim it."
        )
    elif result.shared < 0:
        split = (
            f"The predictors' unique parts come to {unique}, which is more than that, so the shared part is "
            "negative and its bar runs backward. These parts are not slices of one pie."
        )
    else:
        split = "The predictors' unique parts add up to exactly that."
    found = [f"{explained} {split}"]
    for name in result.strengthened[:3]:
        found.append(
            f"{model.label(name)} explains {fmt.bounded(result.alone[name])} alone, but adds "
            f"{fmt.bounded(result.unique[name])} to the others. That is suppression: they remove variation that hid it."
        )
    return found


def about_entanglement(data: Dataset, model: Fit) -> str:
    """Empty unless a variable enters through several predictors."""
    if not (variables := entangled(data, model)):
        return ""
    return (
        f"Several predictors are made from {names(model, variables)}. They overlap by construction, and their "
        "separate figures can depend on where 0 is or on the reference group. Blocks tests them in a fair order."
    )


def about_alone_and_together(model: Fit, table: pd.DataFrame) -> list[str]:
    """A sentence for each slope, the largest shift first. `table` is `alone_and_together`."""
    if len(model.predictors) == 1:
        return ["With one predictor, alone and together are the same: add a second, and see whether this b holds."]
    shifts = []
    for label, row in zip(model.term_labels, table.itertuples(), strict=True):
        shift = abs(row.beta - row.beta_alone)
        if shift < SMALL_SHIFT:
            verdict = "hardly changes"
        elif row.b * row.b_alone < 0:
            verdict = "changes sign"
        else:
            verdict = "moves toward 0" if abs(row.b) < abs(row.b_alone) else "moves away from 0"
        shifts.append((shift, f"{label}: b {verdict}, from {fmt.number(row.b_alone)} alone to {fmt.number(row.b)}."))
    return [sentence for _, sentence in sorted(shifts, key=lambda pair: -pair[0])]


def about_added_variable(model: Fit, position: int, partial: float) -> str:
    label, outcome = model.term_labels[position], model.label(model.outcome)
    line = f"The line has the model's own slope, b = {fmt.number(float(model.slopes[position]))}"
    if model.df_model == 1:
        return f"With nothing else in the model, this is the ordinary scatterplot around both means. {line}."
    cloud = (
        ""
        if math.isnan(partial)
        else f", and the dots have a correlation of {fmt.bounded(partial)}: the partial correlation"
    )
    return f"This is {outcome} against {label}, after taking out of both what the other terms predict. {line}{cloud}."


def about_correlations(model: Fit, table: pd.DataFrame) -> list[str]:
    """`table` is `term_correlations`."""
    labels, r, vif = model.term_labels, table["zero_order"].to_numpy(), table["vif"].to_numpy()
    closest, worst = int(np.abs(r).argmax()), int(vif.argmax())
    outcome, size = model.label(model.outcome), fmt.bounded(r[closest])
    if model.df_model == 1:
        return [f"{labels[0]} and {outcome} correlate r = {size}. With one predictor, r equals β and r² equals R²."]
    return [
        f"{labels[closest]} has the strongest correlation with {outcome}: r = {size}.",
        f"{labels[worst]} overlaps most with the other terms: they predict {fmt.percent(1 - 1 / vif[worst])} of its "
        f"variation. Its VIF is {fmt.fixed(vif[worst])}, so its standard error is {fmt.fixed(vif[worst] ** 0.5)} times "
        "what it would be without overlap.",
    ]


def about_steps(model: Fit, steps: Sequence[Step]) -> list[str]:
    found = []
    for number, step in enumerate(steps, 1):
        text = f"Block {number}, {names(model, step.block, 3)}, "
        if step.df_change == 0:
            text += "adds nothing new"
        else:
            text += f"adds ΔR² = {fmt.bounded(step.r_squared_change)}"
        if step.f_change is not None:
            text += ", " + fmt.f_statement("F-change", step.df_change, step.df_residual, step.f_change, step.p_change)
        found.append(text + ".")
    return found


def about_order(model: Fit, steps: Sequence[Step], reverse: Sequence[Step]) -> str:
    """The block whose share depends most on the order. `reverse` has the same blocks, last first."""
    if len(steps) == 1:
        return "With one block there is no order of entry. Use two or more predictors, in different blocks."
    mine, other = max(
        zip(steps, reversed(reverse), strict=True), key=lambda two: abs(two[0].ss_change - two[1].ss_change)
    )
    first, second = fmt.bounded(mine.r_squared_change), fmt.bounded(other.r_squared_change)
    if first == second:
        return f"The reverse order gives the same shares, and the same R² of {fmt.bounded(model.r_squared)}."
    return (
        f"The share of {names(model, mine.block, 3)} is {first} in your order and {second} in the reverse order. "
        f"R² ends at {fmt.bounded(model.r_squared)} either way: the order only moves the credit."
    )


def early_terms(data: Dataset, model: Fit, steps: Sequence[Step]) -> str:
    """Empty unless a square or an interaction enters before what it is made from."""
    entry = {name: number for number, step in enumerate(steps) for name in step.block}
    early = [
        name
        for name in entry
        if (derived := data.variables[name].derived)
        and any(entry.get(part, 0) > entry[name] for part in derived.sources)
    ]
    return f"Enter {names(model, early)} after its parts, or it takes credit for what they explain." if early else ""
