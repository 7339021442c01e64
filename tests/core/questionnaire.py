"""A raw questionnaire, and the steps from there to a model in two blocks."""

import numpy as np
import pandas as pd

from regression_core import Dataset, Model, Work
from regression_core.data.changes import CutIntoGroups, KeepCases, LeaveOut, MakeScale, MissingCodes, Recode, Subtract
from regression_core.data.conditions import Condition
from regression_core.record import OwnData, Record

ITEMS = ("q1", "q2", "q3", "comment")
STRESS = MakeScale("stress", ITEMS, ("q2",), 1, 5, "mean", 3)
ADULTS = KeepCases.of([Condition("age", ">=", 18.0), Condition("study", "in", groups=("Law", "Arts", "O'Neil"))])
STEPS = (
    MissingCodes(("q1",), (99.0,)),
    STRESS,
    Subtract("gain", "after", "before"),
    Recode("faculty", "study", ("Arts", "Law", "Maths", "O'Neil"), ("Arts", "Other", "", "other"), "category"),
    CutIntoGroups("age group", "age", (21.0, 25.0)),
    ADULTS,
    LeaveOut((2, 3, 4)),
)
TWO_BLOCKS = Model("gain", ("age group", "faculty", "stress", "support"), (2, 2))


def raw(n=160):
    rng = np.random.default_rng(4)
    trait, support, before = rng.normal(size=(3, n))
    items = np.clip(np.round(3 + trait + 0.7 * rng.normal(size=(4, n))), 1, 5)
    items[1] = 6 - items[1]
    items[rng.uniform(size=items.shape) < 0.08] = np.nan
    items[0, 9] = 99
    after = before - trait + support + trait * support / 2 + rng.normal(size=n) * (1 + np.abs(support))
    age = np.where(np.arange(n) % 31 == 7, np.nan, rng.integers(16, 30, n))
    study = rng.choice(["Arts", "Law", "Maths", "O'Neil"], n)
    columns = {"age": age, "study": study, "support": support, "before": before, "after": after}
    return pd.DataFrame(dict(zip(ITEMS, items, strict=True)) | columns, index=range(1, n + 1))


def prepared(model=TWO_BLOCKS, steps=STEPS):
    return Work.open(Record(OwnData("survey"), steps, model), Dataset.of(raw(), "survey"))


def by_hand():
    """The kept cases after the same steps, in plain pandas."""
    frame = raw().replace({"q1": {99: np.nan}})
    items = frame[list(ITEMS)].assign(q2=6 - frame["q2"])
    frame["stress"] = items.mean(axis=1).where(items.count(axis=1) >= 3)
    frame["gain"] = frame["after"] - frame["before"]
    frame["faculty"] = frame["study"].map({"Arts": "Arts", "Law": "Other", "O'Neil": "Other"})
    frame["band"] = pd.cut(frame["age"], [0, 21, 25, 99], right=False)
    return frame[(frame["age"] >= 18) & (frame["study"] != "Maths")].drop(index=[2, 3, 4], errors="ignore")
