"""The three sums of squares and R², by hand, from five or six cases."""

from regression_core.arrays import Floats
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise, Plot, Question, Solution
from regression_core.exercises.samples import friendly_sample
from regression_core.exercises.steps import Step, ask, fields_of
from regression_core.exercises.texts import Story
from regression_core.exercises.writer import Writer, right_hand_side
from regression_core.fitting.fit import Fit
from regression_core.fitting.sums import sum_of_squares
from regression_core.formatting import by_hand
from regression_core.results.tables import Table, symbol


def make(chooser: Chooser, story: Story) -> Exercise:
    data, model = friendly_sample(chooser, story)
    writer = Writer(
        "sums",
        story,
        **fields_of(model),
        sum_y=by_hand(model.observed.sum()),
        total_squares=_added_squares(model.observed - model.mean),
        residual_squares=_added_squares(model.residuals),
        model_squares=_added_squares(model.explained),
    )
    header = (story.case.capitalize(), f"{model.predictors[0].capitalize()} (X)", f"{story.outcome.capitalize()} (y)")
    return Exercise(
        writer.say("prompt"),
        _questions(writer, model),
        Solution(Plot(data, model, "sums"), writer.say("caption"), _worked_table(model), writer.say("conclusion")),
        given=f"ŷ = {right_hand_side(model, ['X'])}",
        tables=(Table("", header, _rows(model, model.design[:, 0], model.observed)),),
    )


def _questions(writer: Writer, model: Fit) -> tuple[Question, ...]:
    y = model.observed
    total = float(y.sum())
    mean = {"not_divided": total, "n_minus_1": total / model.df_total, "mean_of_x": float(model.design.mean())}
    ss_total = _unsquared(y - model.mean) | {
        "residual": model.ss_residual,
        "model": model.ss_model,
        "variance": model.ss_total / model.df_total,
        "raw_squares": sum_of_squares(y),
    }
    ss_residual = _unsquared(model.residuals) | {"total": model.ss_total, "model": model.ss_model}
    ss_model = _unsquared(model.explained) | {
        "residual": model.ss_residual,
        "added": model.ss_total + model.ss_residual,
        "reversed": model.ss_residual - model.ss_total,
    }
    return (
        writer.number("mean", model.mean, mean),
        writer.number(
            "ss_total_by_hand", model.ss_total, ss_total, follows=lambda own: sum_of_squares(y - own["mean"])
        ),
        writer.number("ss_residual_by_hand", model.ss_residual, ss_residual),
        ask(writer, "ss_model_by_hand", model, Step(lambda c: c.ss_total - c.ss_residual, lambda _: ss_model)),
        ask(writer, "r2", model),
    )


def _unsquared(distances: Floats) -> dict[str, float]:
    return {"not_squared": float(abs(distances).sum()), "cancelled": 0.0}


def _added_squares(distances: Floats) -> str:
    return " + ".join(map(by_hand, distances**2))


def _rows(model: Fit, *columns: Floats) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(by_hand, row)) for row in zip(model.rows, *columns, strict=True))


def _worked_table(model: Fit) -> Table:
    distances = (model.observed - model.mean, model.residuals, model.explained)
    totals = map(by_hand, (model.ss_total, model.ss_residual, model.ss_model))
    return Table(
        "",
        ("Case", symbol("y"), symbol("ŷ"), *map(symbol, ("SSt", "SSr", "SSm"), ("(y − ȳ)²", "(y − ŷ)²", "(ŷ − ȳ)²"))),
        (*_rows(model, model.observed, model.fitted, *(each**2 for each in distances)), ("Sum", "", "", *totals)),
    )
