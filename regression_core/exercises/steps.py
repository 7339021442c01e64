"""The steps between the cells of an ANOVA table, and the wrong routes beside each.

The answers come from `Anova`. A step's own formula only follows a student's rounded or wrong numbers through it.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

from regression_core import formatting as fmt
from regression_core.exercises.exercise import NumberQuestion
from regression_core.exercises.texts import QUESTIONS
from regression_core.exercises.writer import Writer
from regression_core.fitting.sums import Anova
from regression_core.formatting import by_hand, share_by_hand
from regression_core.results.wording import how_often


@dataclass(frozen=True)
class Cells:
    """An ANOVA table's numbers, under the keys of the questions that ask for them."""

    n: float
    k: float
    df_residual: float
    df_total: float
    ss_model: float
    ss_residual: float
    ss_total: float
    ms_model: float
    ms_residual: float
    f: float
    r2: float

    @classmethod
    def of(cls, model: Anova) -> "Cells":
        assert model.ms_model is not None and model.f_ratio is not None  # no exercise has an empty or perfect model
        counts = (model.n, model.df_model, model.df_residual, model.df_total)
        sums = (model.ss_model, model.ss_residual, model.ss_total)
        return cls(*counts, *sums, model.ms_model, model.ms_residual, model.f_ratio, model.r_squared)


@dataclass(frozen=True)
class Step:
    formula: Callable[[Cells], float]
    mistakes: Callable[[Cells], dict[str, float]]
    carried: Callable[[Cells], list[float]] = lambda _: []


def as_noted(value: float) -> tuple[float, ...]:
    """A step's result as a careful student may note it down: in full, or to three or more significant digits."""
    fewest = fmt.decimals_for(value, 3)
    return (value, *(fmt.rounded(value, fewest + extra) for extra in range(3)))


def to_decimals(share: float) -> tuple[float, ...]:
    """A step on shares as a student may note it down: to three decimals, or to the four that the feedback advises."""
    return fmt.rounded(share, 3), fmt.rounded(share, 4)


def wrong_df_in_f(c: Cells) -> dict[str, float]:
    return {"n_minus_1": c.f * (c.n - 1) / c.df_residual, "n_minus_k": c.f * (c.n - c.k) / c.df_residual}


STEPS = {
    "k_from_squares": Step(lambda c: c.ss_model / c.ms_model, lambda c: {"upside_down": c.ms_model / c.ss_model}),
    "df_residual": Step(
        lambda c: c.n - c.k - 1,
        lambda c: {"n_minus_1": c.n - 1, "n_minus_k": c.n - c.k, "n_minus_2": c.n - 2},
    ),
    "df_residual_from_total": Step(
        lambda c: c.df_total - c.k,
        lambda c: {"n_minus_1": c.df_total, "total_as_n": c.df_total - c.k - 1, "n_minus_k": c.n - c.k},
    ),
    "df_total": Step(lambda c: c.k + c.df_residual, lambda c: {"n": c.n}),
    "ss_total": Step(lambda c: c.ss_model + c.ss_residual, lambda c: {"subtracted": abs(c.ss_model - c.ss_residual)}),
    "ss_residual": Step(
        lambda c: c.ss_total - c.ss_model,
        lambda c: {"added": c.ss_total + c.ss_model, "reversed": c.ss_model - c.ss_total},
    ),
    "ss_residual_from_mean": Step(
        lambda c: c.ms_residual * c.df_residual,
        lambda c: {"divided": c.ms_residual / c.df_residual, "n_minus_1": c.ms_residual * (c.n - 1)},
    ),
    "ss_model_from_mean": Step(lambda c: c.ms_model * c.k, lambda c: {"divided": c.ms_model / c.k}),
    "ms_model": Step(
        lambda c: c.ss_model / c.k,
        lambda c: {
            "not_divided": c.ss_model,
            "wrong_row": c.ss_model / c.df_residual,
            "with_intercept": c.ss_model / (c.k + 1),
        },
    ),
    "ms_residual": Step(
        lambda c: c.ss_residual / c.df_residual,
        lambda c: {
            "n_minus_1": c.ss_residual / (c.n - 1),
            "n_minus_k": c.ss_residual / (c.n - c.k),
            "n": c.ss_residual / c.n,
            "wrong_row": c.ss_residual / c.k,
        },
    ),
    "f": Step(
        lambda c: c.ms_model / c.ms_residual,
        lambda c: {"upside_down": 1 / c.f, "sums": c.ss_model / c.ss_residual, **wrong_df_in_f(c)},
        lambda c: [top / bottom for top in as_noted(c.ms_model) for bottom in as_noted(c.ms_residual)],
    ),
    "r2": Step(
        lambda c: c.ss_model / c.ss_total,
        lambda c: {
            "residual_share": c.ss_residual / c.ss_total,
            "over_residual": c.ss_model / c.ss_residual,
            "upside_down": c.ss_total / c.ss_model,
            "root": c.r2**0.5,
        },
    ),
}


def ask(writer: Writer, name: str, model: Anova, step: Step | None = None) -> NumberQuestion:
    """The question for a step: one from STEPS, unless the exercise brings its own."""
    cells, key, taken = Cells.of(model), QUESTIONS[name].get("key", name), step or STEPS[name]
    right = asdict(cells)
    return writer.number(
        name,
        right[key],
        taken.mistakes(cells),
        is_share=key == "r2",
        carried=taken.carried(cells),
        follows=lambda own: taken.formula(replace(cells, **{cell: own[cell] for cell in own if cell in right})),
    )


def count_slopes(writer: Writer, model: Anova, n_predictors: int | None = None) -> NumberQuestion:
    """The question for k. Give `n_predictors` if groups make it differ from k."""
    k = model.df_model
    too_few = {"predictors": n_predictors} if n_predictors else {"minus_one": k - 1}
    return writer.number("k", k, {"with_intercept": k + 1, **too_few})


def fields_of(model: Anova) -> dict[str, str]:
    """A model's numbers, formatted for the texts."""
    assert model.p_value is not None
    return {key: by_hand(value) for key, value in asdict(Cells.of(model)).items()} | {
        "r2": share_by_hand(model.r_squared),
        "percent": fmt.percent(model.r_squared),
        "p": fmt.p_statement(model.p_value),
        "how_often": how_often(model.p_value),
    }
