"""How well a scale's items hang together: Cronbach's α."""

import math
from dataclasses import dataclass

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.data.dataset import Dataset
from regression_core.data.prepared import Scale
from regression_core.fitting.fit import LARGEST_VALUE
from regression_core.fitting.least_squares import OWN_PART
from regression_core.results.tables import Cell, Table


@dataclass(frozen=True)
class Reliability:
    """Among the n cases that answered every item. NaN where it is undefined."""

    alpha: float
    n: int
    item_rest: dict[str, float]  # each item's correlation with the sum of the others
    alpha_without: dict[str, float]


def reliability(data: Dataset, scale: Scale) -> Reliability:
    """Cronbach's α = k / (k − 1) · (1 − Σ item variances / variance of the sum), after reversing."""
    answers = scale.answers(data.frame)
    answers = answers.compress(data.included & (np.abs(answers) < LARGEST_VALUE).all(axis=0), axis=1)
    k, n = answers.shape
    covariance = np.cov(answers) if n > 1 else np.zeros((k, k))
    own, total = covariance.diagonal(), covariance.sum()
    with_rest = covariance.sum(axis=1) - own
    rest = total - own - 2 * with_rest

    def varying(variance: Floats) -> Floats:
        return np.where(variance > OWN_PART * own.sum(), variance, np.nan)

    without = (k - 1) / ((k - 2) or np.nan) * (1 - (own.sum() - own) / varying(rest))
    return Reliability(
        float(k / (k - 1) * (1 - own.sum() / varying(total))),
        n,
        dict(zip(scale.sources, (with_rest / np.sqrt(varying(own) * varying(rest))).tolist(), strict=True)),
        dict(zip(scale.sources, without.tolist(), strict=True)),
    )


def about_reliability(data: Dataset, result: Reliability) -> str:
    if math.isnan(result.alpha):
        return "Cronbach's α cannot be computed: too few cases answered every item, or their sum never varies."
    text = f"Cronbach's α = {fmt.bounded(result.alpha, 2)}, among {fmt.count(result.n, 'case')} with every item."
    # One at a time: an item that was not reversed can make the others look wrong too.
    if against := [item for item, r in result.item_rest.items() if r < 0]:
        worst = data.label(min(against, key=result.item_rest.__getitem__))
        return f"{text} Check whether to reverse {worst}: it goes against the other items."
    return f"{text} From about .70, items are usually taken to hang together."


def reliability_table(data: Dataset, scale: Scale, result: Reliability) -> Table:
    rest = Cell("r with the rest", "The item's correlation with the sum of the other items.")
    return Table(
        "",
        ("Item", rest, Cell("α without it", "Cronbach's α of the other items, among the same cases.")),
        tuple(
            (
                data.label(item) + ", reversed" * (item in scale.reversed_items),
                fmt.bounded(result.item_rest[item], 2),
                fmt.bounded(result.alpha_without[item], 2),
            )
            for item in scale.sources
        ),
    )
