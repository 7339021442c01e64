"""Judging one estimate by its standard error."""

import numpy as np
from scipy.special import stdtr, stdtrit

from regression_core.arrays import Floats
from regression_core.formatting import ALPHA


def critical_t(df: int) -> float:
    """How many standard errors a 95% interval reaches to each side."""
    return float(stdtrit(df, 1 - ALPHA / 2))


def two_sided_p(t: Floats | float, df: int) -> Floats:
    return 2 * stdtr(df, -np.abs(t))


def t_test(estimate: Floats, se: Floats, df: int) -> tuple[Floats, Floats, Floats]:
    """t, its p, and half the width of the interval."""
    t = estimate / se
    return t, two_sided_p(t, df), critical_t(df) * se
