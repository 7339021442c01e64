"""The curve of chance that the stage draws F on. It depends on the degrees of freedom alone."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.course.chance import critical_f, f_density
from regression_core.fitting.sums import Anova

POINTS = 48
REACH = 2.0  # times the critical F


@dataclass(frozen=True)
class Chance:
    end: float
    heights: Floats  # from 0 to 1, evenly spaced up to `end`
    critical: float
    critical_label: str


@lru_cache(maxsize=256)
def chance_of(df_model: int, df_residual: int) -> Chance:
    degrees = Anova(df_model + df_residual + 1, df_model, 1, 0, 1)
    critical = critical_f(degrees)
    end = REACH * critical
    # With one df the curve has no top, so it starts just past 0.
    density = f_density(degrees, np.linspace(0, end, POINTS).clip(end / POINTS / 2))
    return Chance(end, density / density.max(), critical, fmt.fixed(critical))
