"""The built-in data sets. Keys, column names and values are pinned by share links, so they never change."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pandas as pd

from regression_core.data.dataset import Dataset
from regression_core.data.examples.exam import exam_frame
from regression_core.data.examples.wellbeing import wellbeing_frame
from regression_core.data.model import Model
from regression_core.errors import RegressionError

DEFAULT_EXAMPLE = "exam"
_FOLDER = Path(__file__).parent
_SIMULATED = {"exam": exam_frame, "wellbeing": wellbeing_frame}


@dataclass(frozen=True)
class Example:
    """An entry in catalogue.toml."""

    title: str
    story: str
    to_try: str
    source: str
    outcome: str
    predictor: str
    labels: Mapping[str, str]
    licence: str | None = None
    case_names: str | None = None

    @property
    def credit(self) -> str:
        return f"Source: {self.source}." + (f" Licence: {self.licence}." if self.licence else "")


EXAMPLES = {
    key: Example(**entry)
    for key, entry in tomllib.loads((_FOLDER / "catalogue.toml").read_text(encoding="utf-8")).items()
}


@cache
def load_example(key: str) -> Dataset:
    if key not in EXAMPLES:
        raise RegressionError(f"There is no example called “{key}”.")
    example = EXAMPLES[key]
    frame = _SIMULATED[key]() if key in _SIMULATED else pd.read_csv(_FOLDER / f"{key}.csv")
    data = Dataset.of(frame, example.title, example.labels, example.case_names)
    return replace(data, start=Model(example.outcome, (example.predictor,)))
