"""The three sums of squares, and everything that follows from them."""

import math
from dataclasses import dataclass

from scipy.special import fdtrc

from regression_core.arrays import Floats


def sum_of_squares(deviations: Floats) -> float:
    return float(deviations @ deviations)


def f_test(ss_effect: float, df_effect: int, ss_error: float, df_error: int) -> tuple[float | None, float | None]:
    """F and its p. Both are undefined when there is no effect to test or no error to test it against."""
    if df_effect == 0 or ss_error == 0:
        return None, None
    f_ratio = (ss_effect / df_effect) / (ss_error / df_error)
    return f_ratio, float(fdtrc(df_effect, df_error, f_ratio))


@dataclass(frozen=True, eq=False)
class Anova:
    """SSt = Σ(y − ȳ)², split into SSm = Σ(ŷ − ȳ)² and SSr = Σ(y − ŷ)², for n cases and k = df_model slopes."""

    n: int
    df_model: int
    ss_total: float
    ss_model: float
    ss_residual: float

    @property
    def df_total(self) -> int:
        return self.n - 1

    @property
    def df_residual(self) -> int:
        return self.n - self.df_model - 1

    @property
    def ms_model(self) -> float | None:
        return self.ss_model / self.df_model if self.df_model else None

    @property
    def ms_residual(self) -> float:
        return self.ss_residual / self.df_residual

    @property
    def r_squared(self) -> float:
        return min(1.0, self.ss_model / self.ss_total)

    @property
    def r(self) -> float:
        """The multiple correlation R, which is never negative."""
        return math.sqrt(self.r_squared)

    @property
    def adjusted_r_squared(self) -> float:
        return 1 - self.ms_residual / (self.ss_total / self.df_total)

    @property
    def standard_error(self) -> float:
        """The standard error of the estimate: the size of a typical residual."""
        return math.sqrt(self.ms_residual)

    @property
    def f_ratio(self) -> float | None:
        """MSm / MSr."""
        return f_test(self.ss_model, self.df_model, self.ss_residual, self.df_residual)[0]

    @property
    def p_value(self) -> float | None:
        return f_test(self.ss_model, self.df_model, self.ss_residual, self.df_residual)[1]

    @property
    def is_perfect(self) -> bool:
        return self.ss_residual == 0
