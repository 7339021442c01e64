"""Guess R² from a picture."""

import math

from regression_core import formatting as fmt
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise, Plot, Solution
from regression_core.exercises.samples import fitted, scores
from regression_core.exercises.steps import fields_of
from regression_core.exercises.texts import Story
from regression_core.exercises.writer import Writer
from regression_core.formatting import share_by_hand

# In percentage points. Options any closer could not be told apart by eye.
SPACING = 25
RESEMBLES = 0.05


def make(chooser: Chooser, story: Story) -> Exercise:
    name, n = chooser.pick(list(story.predictors)), chooser.whole(40, 70)
    percent = SPACING * chooser.whole(0, 3) + chooser.whole(4, 21)
    x = scores(chooser, n)
    # Noise with its own chance slope taken out gives exactly the R² that is wanted.
    noise = fitted(story, chooser.normal(n), {name: x})[1].residuals
    signal = story.predictors[name] * (x - x.mean()) / x.std()
    y = 50 + math.sqrt(percent) * signal + math.sqrt(100 - percent) * noise / noise.std()
    data, model = fitted(story, y, {name: x})

    writer = Writer("guess", story, **fields_of(model), r=fmt.bounded(model.estimates["beta"][1], 2))
    options = [value / 100 for value in range(percent % SPACING, 100, SPACING)]
    feedback = {share_by_hand(option): _feedback(option, percent / 100) for option in options}
    return Exercise(
        writer.say("prompt"),
        (writer.choice("guess", share_by_hand(model.r_squared), feedback),),
        Solution(Plot(data, model, "sums"), writer.say("caption")),
        picture=Plot(data, model),
    )


def _feedback(option: float, r_squared: float) -> str:
    if abs(option - math.sqrt(r_squared)) < RESEMBLES:
        return "root"
    if abs(option - (1 - r_squared)) < RESEMBLES:
        return "residual_share"
    return "too_high" if option > r_squared else "too_low"
