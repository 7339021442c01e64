"""Thirty simulated students. The values are pinned by share links: do not change the recipe."""

import numpy as np
import pandas as pd

from regression_core import draws

N = 30
SEED = 124


def exam_frame() -> pd.DataFrame:
    """Hours matter most, lectures overlap with hours, anxiety lowers the score and shoe size is noise."""
    effort, attending, worry, feet, luck = (draws.normal(SEED, stream, N) for stream in range(5))
    hours = np.clip(16 + 6.5 * effort, 1, None).round(1)
    anxiety = np.clip(40 + 12 * worry, 0, 80).round()
    programme = np.arange(N) % 3
    score = 58 + 1.2 * hours - 0.36 * anxiety + np.array([0, 6, -2])[programme] + 4.5 * luck
    return pd.DataFrame(
        {
            "score": score.round(),
            "hours": hours,
            "lectures": np.clip(8 + 2.4 * effort + 1.5 * attending, 0, 14).round(),
            "anxiety": anxiety,
            "shoe_size": (41 + 2.6 * feet).round(),
            "programme": np.array(["Education", "Psychology", "Sociology"])[programme],
        }
    )
