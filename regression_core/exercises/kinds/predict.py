"""Predict one case's outcome from an equation, and find its residual."""

from operator import mul

from regression_core import formatting as fmt
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise, Plot, Solution
from regression_core.exercises.samples import fitted, whole_residuals
from regression_core.exercises.texts import Story
from regression_core.exercises.writer import Writer, right_hand_side
from regression_core.formatting import SLACK, by_hand

N = 8


def make(chooser: Chooser, story: Story) -> Exercise:
    plot = _draw(chooser, story)
    model, case = plot.model, plot.case
    values = model.design[case].tolist()
    y, predicted, residual = (float(column[case]) for column in (model.observed, model.fitted, model.residuals))
    writer = Writer(
        "predict",
        story,
        n=fmt.count(model.n),
        scores=fmt.listing(f"{name} = {by_hand(value)}" for name, value in zip(model.predictors, values, strict=True)),
        substituted=right_hand_side(model, [by_hand(value) for value in values]),
        b0=by_hand(model.intercept),
        y=by_hand(y),
        predicted=by_hand(predicted),
    )
    routes = _wrong_predictions(model.intercept, model.slopes.tolist(), values) | {"observed": y}
    # Two predictors have no line of their own to draw, and an axis of predicted values would give the answer away.
    is_simple = model.df_model == 1
    return Exercise(
        writer.say("prompt" if is_simple else "prompt_two"),
        (
            writer.number("predicted", predicted, routes),
            writer.number(
                "residual",
                residual,
                {"reversed": predicted - y, "squared": residual**2},
                follows=lambda own: y - own["predicted"],
            ),
        ),
        Solution(
            Plot(plot.data, model, "residuals", case),
            writer.say("caption" if is_simple else "caption_two"),
            conclusion=writer.say("conclusion_above" if residual > 0 else "conclusion_below"),
        ),
        given=f"Predicted {story.outcome} = {right_hand_side(model)}",
        picture=plot if is_simple else None,
        is_harder=not is_simple,
    )


def _wrong_predictions(intercept: float, slopes: list[float], values: list[float]) -> dict[str, float]:
    rest = sum(map(mul, slopes[1:], values[1:]))
    routes = {
        "no_intercept": sum(map(mul, slopes, values)),
        "added_first": (intercept + slopes[0]) * values[0] + rest,
        "swapped": slopes[0] + intercept * values[0] + rest,
    }
    if min(slopes) < 0:
        routes["slope_sign"] = intercept + sum(map(mul, map(abs, slopes), values))
    return routes


def _draw(chooser: Chooser, story: Story) -> Plot:
    """Data whose least-squares equation has at most one decimal. One exercise in three has two predictors."""
    names = chooser.shuffled(list(story.predictors)[:3])[: chooser.pick((1, 1, 2))]
    while True:
        x = [sorted(chooser.shuffled(range(1, 11))[:N])]
        residuals = whole_residuals(chooser, x[0], 5)
        case = chooser.whole(0, N - 1)
        # With a value of 1 or a residual of 1, multiplying or squaring would make no difference.
        if x[0][case] < 2 or abs(residuals[case]) < 2:
            continue
        x += [_uncorrelated_with(chooser, residuals) for _ in names[1:]]
        intercept = chooser.whole(8, 40)
        slopes = [story.predictors[name] * chooser.whole(11, 29) / 10 for name in names]
        y = [intercept + sum(map(mul, slopes, row)) + e for *row, e in zip(*x, residuals, strict=True)]
        if min(*y, y[case] - residuals[case]) > 1 + SLACK:
            data, model = fitted(story, [round(value, 1) for value in y], dict(zip(names, x, strict=True)))
            if model.df_model == len(names):
                return Plot(data, model, "line", case)


def _uncorrelated_with(chooser: Chooser, residuals: list[int]) -> list[int]:
    while True:
        values = [chooser.whole(2, 9) for _ in residuals]
        if sum(map(mul, values, residuals)) == 0:
            return values
