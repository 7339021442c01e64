"""Read group means from the slopes of dummies."""

import pandas as pd

from regression_core import formatting as fmt
from regression_core.data.dataset import Dataset
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise, Plot, Solution
from regression_core.exercises.samples import whole_residuals
from regression_core.exercises.texts import Story
from regression_core.exercises.writer import Writer, stands_apart
from regression_core.fitting.fit import Fit
from regression_core.formatting import by_hand
from regression_core.report.spss_tables import CONSTANT
from regression_core.results.tables import Table

GROUP_SIZE = 5


def make(chooser: Chooser, story: Story) -> Exercise:
    groups = chooser.shuffled(story.groups)  # the first is the reference
    data, model = _draw(chooser, story, groups)
    b0, (b1, b2) = model.intercept, model.slopes.tolist()
    reference, first, second = groups
    writer = Writer(
        "dummies",
        story,
        grouping=story.grouping,
        groups=fmt.listing(story.groups),
        reference=reference,
        first=first,
        second=second,
        b0=by_hand(b0),
        b1=by_hand(b1),
        b2=by_hand(b2),
    )
    rows = tuple(zip((CONSTANT, first, second), map(by_hand, (b0, b1, b2)), strict=True))
    routes = _wrong_routes(b0, b1, b2)
    return Exercise(
        writer.say("prompt"),
        (
            writer.choice("reference", reference, dict.fromkeys(story.groups, "wrong")),
            writer.number("reference_mean", b0, routes["reference_mean"]),
            writer.number("group_mean", b0 + b2, routes["group_mean"]),
            writer.number("group_difference", b2 - b1, routes["group_difference"]),
        ),
        Solution(Plot(data, model, "residuals"), writer.say("caption")),
        tables=(Table("Coefficients", ("Model", "B"), rows),),
    )


def _draw(chooser: Chooser, story: Story, groups: list[str]) -> tuple[Dataset, Fit]:
    """Cases whose group means have one decimal."""
    while True:
        b0 = chooser.whole(250, 600) / 10
        b1, b2 = (chooser.pick((-1, 1)) * chooser.whole(15, 95) / 10 for _ in groups[1:])
        answers = {"reference_mean": b0, "group_mean": b0 + b2, "group_difference": b2 - b1}
        routes = _wrong_routes(b0, b1, b2)
        if abs(b2 - b1) > 1 and all(stands_apart(value, routes[key]) for key, value in answers.items()):
            break
    y = [mean + e for mean in (b0, b0 + b1, b0 + b2) for e in whole_residuals(chooser, range(GROUP_SIZE), 5)]
    members = pd.Categorical([group for group in groups for _ in range(GROUP_SIZE)], groups)
    data = Dataset.of(pd.DataFrame({story.outcome: y, story.grouping: members}), "Invented data")
    return data, data.fit(story.outcome, [story.grouping])


def _wrong_routes(b0: float, b1: float, b2: float) -> dict[str, dict[str, float]]:
    return {
        "reference_mean": {"zero": 0, "all_added": b0 + b1 + b2, "grand_mean": b0 + (b1 + b2) / 3},
        "group_mean": {"slope": b2, "all_added": b0 + b1 + b2, "sign": b0 - b2, "other_row": b0 + b1},
        "group_difference": {"slope": b2, "reversed": b1 - b2, "added": b1 + b2},
    }
