"""One estimate with its interval and test, as APA writes it."""

import math
from typing import NamedTuple

from regression_core import formatting as fmt
from regression_core.fitting.fit import Fit
from regression_core.predictors.bootstrap import RESAMPLES
from regression_core.predictors.intervals import Intervals
from regression_core.report.analysis import Steps
from regression_core.report.text import B, T, Text, in_units, p_text, two_places


class Estimate(NamedTuple):
    """NaN where undefined. The bootstrap gives no t or p."""

    b: float
    se: float
    t: float
    p: float
    low: float
    high: float
    beta: float = math.nan

    @classmethod
    def of(cls, model: Fit, intervals: Intervals, row: int) -> "Estimate":
        """Row 0 is the intercept."""
        tested = (intervals.se, intervals.t, intervals.p, intervals.low, intervals.high)
        return cls(*(float(values[row]) for values in (model.estimates["b"], *tested, model.estimates["beta"])))

    @property
    def is_tested(self) -> bool:
        return self.se > 0

    @property
    def is_significant(self) -> bool:
        return self.low > 0 or self.high < 0

    def cells(self) -> tuple[str, str, str]:
        """b, SE and the interval share their decimals: two, or as many as the SE needs."""
        if not self.is_tested:
            return in_units(self.b), fmt.UNDEFINED, fmt.UNDEFINED
        values = (self.b, self.se, self.low, self.high)
        if max(map(abs, values)) < fmt.SMALLEST_PLAIN:
            b, se, low, high = map(fmt.number, values)
        else:
            b, se, low, high = (fmt.fixed(value, max(2, fmt.decimals_for(self.se, 2))) for value in values)
        return b, se, f"[{low}, {high}]"

    def text(self, df: int) -> Text:
        b, _, interval = self.cells()
        beta = "" if math.isnan(self.beta) else f", β = {two_places(self.beta)}"
        test = () if math.isnan(self.t) else (", ", T, f"({df}) = {fmt.fixed(self.t)}, ", *p_text(self.p))
        return (B, f" = {b}{f', 95% CI {interval}' * self.is_tested}{beta}", *test)


def about_method(steps: Steps) -> str:
    """Empty for the usual intervals."""
    intervals = steps.intervals
    if intervals.method == "robust":
        return (
            "Standard errors, confidence intervals, and tests of the coefficients were heteroscedasticity-consistent "
            f"(HC3); the tests of whole models{' and of each step' * bool(steps.changes)} were the usual ones."
        )
    if intervals.method == "usual":
        return ""
    skipped = RESAMPLES - intervals.resamples
    return (
        f"Standard errors and percentile confidence intervals came from {fmt.count(RESAMPLES)} bootstrap resamples "
        f"(seed {steps.model.seed}{f'; {fmt.count(skipped)} could not be fitted' * bool(skipped)}), and a coefficient "
        "was called significant if its interval excluded 0; other tests were the usual ones."
    )
