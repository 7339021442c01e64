"""The invented students that the lessons are about."""

from functools import cache

import numpy as np
import pandas as pd

from regression_core import draws
from regression_core.data.dataset import Dataset

LABELS = {"grade": "Grade", "hours": "Hours studied", "lectures": "Lectures attended", "sleep": "Hours of sleep"}
CLASS_SIZE = 30
CLASS_SEED = 2856


@cache
def small_group() -> Dataset:
    """Few enough to keep in your head, and chosen so that every prediction and every sum is a whole number."""
    frame = pd.DataFrame(
        {
            "name": ["Anna", "Bram", "Chen", "Dina", "Emma", "Farid"],
            "hours": [2, 4, 6, 10, 12, 14],
            "grade": [4, 2, 6, 8, 6, 10],
        }
    )
    return Dataset.of(frame, "Invented students", LABELS | {"name": "Name"}, case_names="name")


@cache
def whole_class() -> Dataset:
    """Hours matter a lot and sleep a little. Lectures go together with hours, and add nothing of their own."""
    effort, attending, rest, luck = (draws.normal(CLASS_SEED, stream, CLASS_SIZE) for stream in range(4))
    frame = pd.DataFrame(
        {
            "grade": np.clip(6.2 + 1.1 * effort + 0.6 * rest + 0.8 * luck, 1, 10).round(1),
            "hours": np.clip(8 + 3 * effort, 0, None).round(1),
            "lectures": np.clip(8 + 2.2 * effort + 1.7 * attending, 0, 14).round(),
            "sleep": (7 + rest).round(1),
        }
    )
    return Dataset.of(frame, "An invented class", LABELS)


@cache
def three_programmes() -> Dataset:
    """The group means are 6, 7.5 and 5."""
    programmes = ["Psychology", "Sociology", "Pedagogy"]
    frame = pd.DataFrame(
        {
            "grade": [4.5, 6, 5.5, 7, 7, 6.5, 6.5, 8, 7.5, 9, 4, 4, 5.5, 5, 6.5],
            "programme": pd.Categorical(np.repeat(programmes, 5), programmes),
            "hours": [3, 6, 8, 11, 12, 5, 7, 10, 12, 14, 2, 5, 7, 10, 13],
        }
    )
    return Dataset.of(frame, "Invented students", LABELS | {"programme": "Programme"})
