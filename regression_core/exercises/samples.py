"""Invented data for exercises. Stored codes depend on every random choice and condition here."""

from collections.abc import Mapping, Sequence
from operator import mul

import pandas as pd

from regression_core.arrays import Floats
from regression_core.data.dataset import Dataset
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.texts import Story
from regression_core.fitting.fit import Fit


def fitted(story: Story, y: Sequence[float] | Floats, x: Mapping[str, Sequence[float] | Floats]) -> tuple[Dataset, Fit]:
    data = Dataset.of(pd.DataFrame({story.outcome: y, **x}), "Invented data")
    return data, data.fit(story.outcome, list(x))


def scores(chooser: Chooser, n: int) -> Floats:
    """A predictor's values, between 0 and 10."""
    return (5 + 1.8 * chooser.normal(n)).clip(0, 10)


def whole_residuals(chooser: Chooser, x: Sequence[int], largest: int) -> list[int]:
    """Whole numbers that sum to 0 and are uncorrelated with x, whose first and last value must differ.

    Added to any line, they leave that line the least-squares line.
    """
    while True:
        middle = [chooser.whole(-largest, largest) for _ in x[2:]]
        last, remainder = divmod(x[0] * sum(middle) - sum(map(mul, middle, x[1:])), x[-1] - x[0])
        residuals = [-sum(middle) - last, *middle, last]
        if not remainder and max(map(abs, residuals)) <= largest:
            return residuals


def friendly_sample(chooser: Chooser, story: Story) -> tuple[Dataset, Fit]:
    """Five or six cases in which the means, the line and every distance are small whole numbers."""
    name = chooser.pick(list(story.predictors)[:3])
    n = chooser.whole(5, 6)
    while True:
        x = sorted(chooser.shuffled(range(1, 10))[:n])
        if sum(x) % n:
            continue
        slope, mean, mean_x = story.predictors[name] * chooser.whole(1, 2), chooser.whole(10, 24), sum(x) // n
        explained = [slope * (value - mean_x) for value in x]
        residuals = whole_residuals(chooser, x, 4)
        y = [mean + step + residual for step, residual in zip(explained, residuals, strict=True)]
        ss_model, ss_residual = sum(map(mul, explained, explained)), sum(map(mul, residuals, residuals))
        percent = 100 * ss_model // (ss_model + ss_residual)
        # Near 50% the wrong share looks right, and residuals of 0 and 1 alone need no squaring.
        if (25 <= percent < 45 or 55 <= percent < 92) and max(map(abs, residuals)) > 1 and min(y) > 0:
            return fitted(story, y, {name: x})
