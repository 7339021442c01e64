"""A simulated questionnaire. The values are pinned by share links: do not change the recipe."""

import numpy as np
import pandas as pd

from regression_core import draws
from regression_core.arrays import Floats

N = 120
SEED = 7
REVERSED = (2, 4)


def wellbeing_frame() -> pd.DataFrame:
    """Stress lowers wellbeing, and less so with support. Sleep only goes with stress, and housing with support."""
    strain, friends, rest, luck, *slips = (draws.normal(SEED, stream, N) for stream in range(8))
    housing = np.arange(N) % 3
    support = np.clip(4.7 - 0.35 * strain + np.array([-0.6, 0.2, 0.4])[housing] + 1.05 * friends, 1, 7).round(1)
    answers: dict[int, Floats] = {
        item: np.clip(3 + 0.9 * strain + 0.65 * slip, 1, 5).round() for item, slip in enumerate(slips, start=1)
    }
    stress = np.mean(list(answers.values()), axis=0)
    wellbeing = 60 - 7.5 * (stress - 3) + 4 * (support - 4.7) + 3.8 * (stress - 3) * (support - 4.7) + 7.5 * luck
    return pd.DataFrame(
        {
            "wellbeing": np.clip(wellbeing, 0, 100).round(),
            "stress": stress,
            "support": support,
            "sleep": (7.2 - 0.5 * strain + 0.75 * rest).round(1),
            "housing": np.array(["Alone", "With parents", "With students"])[housing],
            **{f"stress_{item}": 6 - answer if item in REVERSED else answer for item, answer in answers.items()},
        }
    )
