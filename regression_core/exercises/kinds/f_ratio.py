"""F from R², N and k."""

from collections.abc import Callable, Iterable

from regression_core import formatting as fmt
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise, Pieces, Solution
from regression_core.exercises.marking import NEAR
from regression_core.exercises.steps import (
    Cells,
    Step,
    as_noted,
    ask,
    count_slopes,
    fields_of,
    to_decimals,
    wrong_df_in_f,
)
from regression_core.exercises.texts import Story
from regression_core.exercises.writer import Writer
from regression_core.fitting.sums import Anova
from regression_core.formatting import by_hand, rounded, share_by_hand


def make(chooser: Chooser, story: Story) -> Exercise:
    groups = chooser.pick((0, 0, 3, 4))
    numeric = chooser.whole(1, 2) if groups else chooser.whole(2, 5)
    k = numeric + groups - 1 if groups else numeric
    model = _draw(chooser, k)

    left_over = model.ss_residual
    writer = Writer(
        "f-ratio",
        story,
        **fields_of(model),
        slopes=f"{numeric} + ({groups} − 1) = {k}" if groups else fmt.count(k),
        left_over=share_by_hand(left_over),
        top=by_hand(model.df_residual * model.r_squared),
        bottom=by_hand(k * left_over),
    )
    predictors = list(story.predictors)[:numeric]
    if groups:
        predictors.append(writer.say("groups", grouping=story.grouping, groups=fmt.count(groups)))
    return Exercise(
        writer.say("prompt", predictors=fmt.listing(predictors)),
        (
            count_slopes(writer, model, len(predictors) if groups else None),
            ask(writer, "df_residual", model),
            ask(writer, "f_from_r2", model, Step(lambda c: _f(c, c.r2), _wrong_routes, _rounded_routes)),
        ),
        Solution(Pieces(model, ("R²", "1 − R²")), writer.say("caption"), conclusion=writer.say("conclusion")),
        given=writer.say("given"),
        is_harder=bool(groups),
    )


def _draw(chooser: Chooser, k: int) -> Anova:
    """A model with SSt = 1, so that its sums of squares are the shares themselves."""
    while True:
        n, percent = chooser.whole(15, 40), chooser.pick((*range(16, 46), *range(56, 80)))
        model = Anova(n, k, 1, percent / 100, (100 - percent) / 100)
        cells = Cells.of(model)
        # Steps rounded to three decimals must stay nearer to F than a wrong df does.
        if cells.f > 1.5 and all(
            abs(f / cells.f - 1) < 0.0101 for f in _rounded_routes(cells, lambda part: [rounded(part, 3)])
        ):
            return model


def _f(c: Cells, r2: float) -> float:
    return c.df_residual * r2 / (c.k * (1 - r2))


def _rounded_routes(c: Cells, cut_short: Callable[[float], Iterable[float]] = to_decimals) -> list[float]:
    """Top over bottom, for each way in which books arrange the formula."""
    routes = [top / bottom for top in as_noted(c.df_residual * c.r2) for bottom in as_noted(c.k * c.ss_residual)]
    routes += [a * b for a in as_noted(c.r2 / c.ss_residual) for b in as_noted(c.df_residual / c.k)]
    tops, bottoms = ((*as_noted(part), *cut_short(part)) for part in (c.ms_model, c.ms_residual))
    return routes + [top / bottom for top in tops for bottom in bottoms]


def _wrong_routes(c: Cells) -> dict[str, float]:
    routes = wrong_df_in_f(c) | {
        "squared_again": _f(c, c.r2**2),
        "no_df": c.r2 / (1 - c.r2),
        "no_k": c.f * c.k,
        "no_brackets": c.df_residual * c.r2 / c.k * (1 - c.r2),
        "upside_down": 1 / c.f,
        "swapped_shares": _f(c, 1 - c.r2),
    }
    if bottom := rounded(c.ms_residual, 2):
        rough = rounded(c.ms_model, 2) / bottom
        if abs(rough / c.f - 1) > 2 * NEAR:
            routes["rounded_early"] = rough
    return routes
