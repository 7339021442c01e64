"""F-change, from the R² of a simpler and of a fuller model."""

from regression_core import formatting as fmt
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise, Pieces, Solution
from regression_core.exercises.steps import as_noted, to_decimals
from regression_core.exercises.texts import Story
from regression_core.exercises.writer import Writer, stands_apart
from regression_core.fitting.comparison import gain
from regression_core.fitting.sums import Anova
from regression_core.formatting import by_hand, share_by_hand
from regression_core.results.tables import Table
from regression_core.results.wording import how_often


def make(chooser: Chooser, story: Story) -> Exercise:
    names = chooser.shuffled(list(story.predictors))
    simpler, fuller = _draw(chooser, chooser.whole(1, 2), chooser.whole(2, 3))
    n, k, before = fuller.n, fuller.df_model, simpler.df_model
    added = gain(fuller.ss_model - simpler.ss_model, k - before, fuller)
    assert added.f_ratio is not None and added.p_value is not None
    writer = Writer(
        "f-change",
        story,
        n=fmt.count(n),
        k=fmt.count(k),
        k_before=fmt.count(before),
        first=fmt.listing(names[:before]),
        added=fmt.listing(names[before:k]),
        r2_before=share_by_hand(simpler.r_squared),
        r2=share_by_hand(fuller.r_squared),
        r2_change=share_by_hand(added.ss),
        left_over=share_by_hand(fuller.ss_residual),
        df_change=fmt.count(added.df),
        df_residual=fmt.count(fuller.df_residual),
        f=by_hand(added.f_ratio),
        p=fmt.p_statement(added.p_value),
        how_often=how_often(added.p_value),
    )
    right = {"r2_change": added.ss, "df_change": added.df, "df_residual": fuller.df_residual}
    not_change = {"fuller": fuller.r_squared, "reversed": -added.ss, "added": fuller.r_squared + simpler.r_squared}
    not_df = {"simpler": simpler.df_residual, "n_minus_1": n - 1, "n_minus_k": n - k}
    rows = tuple((str(number), share_by_hand(model.r_squared)) for number, model in enumerate((simpler, fuller), 1))
    # What the simpler model left over, split into the gain and what is still left.
    pieces = Pieces(Anova(n - before, added.df, simpler.ss_residual, added.ss, fuller.ss_residual), ("ΔR²", "1 − R²"))
    return Exercise(
        writer.say("prompt"),
        (
            writer.number("r2_change", added.ss, not_change, is_share=True),
            writer.number("df_change", added.df, {"all_slopes": k, "one_step": 1}),
            writer.number("df_residual_of_fuller", fuller.df_residual, not_df),
            writer.number(
                "f_change",
                added.f_ratio,
                _wrong_routes(simpler, fuller),
                carried=_rounded_routes(simpler, fuller),
                follows=lambda own: _f(fuller.ss_residual, **(right | {key: own[key] for key in own if key in right})),
            ),
        ),
        Solution(pieces, writer.say("caption"), conclusion=writer.say("conclusion")),
        tables=(Table("Model Summary", ("Model", "R Square"), rows),),
    )


def _f(left_over: float, r2_change: float, df_change: float, df_residual: float) -> float:
    return (r2_change / df_change) / (left_over / df_residual)


def _draw(chooser: Chooser, before: int, added: int) -> tuple[Anova, Anova]:
    """Models with SSt = 1, so that their sums of squares are the shares themselves."""
    while True:
        n, first = chooser.whole(16, 32), chooser.whole(12, 40)
        second = first + chooser.whole(6, 30)
        simpler, fuller = (
            Anova(n, k, 1, percent / 100, (100 - percent) / 100)
            for k, percent in ((before, first), (before + added, second))
        )
        f = _f(fuller.ss_residual, fuller.ss_model - simpler.ss_model, added, fuller.df_residual)
        rounds_well = all(abs(route / f - 1) < 0.01 for route in _rounded_routes(simpler, fuller))
        if f > 1.5 and rounds_well and stands_apart(f, _wrong_routes(simpler, fuller)):
            return simpler, fuller


def _rounded_routes(simpler: Anova, fuller: Anova) -> list[float]:
    piece = (fuller.ss_model - simpler.ss_model) / (fuller.df_model - simpler.df_model)
    tops, bottoms = ((*as_noted(part), *to_decimals(part)) for part in (piece, fuller.ms_residual))
    return [top / bottom for top in tops for bottom in bottoms]


def _wrong_routes(simpler: Anova, fuller: Anova) -> dict[str, float]:
    left_over, df = fuller.ss_residual, fuller.df_residual
    change, added = fuller.ss_model - simpler.ss_model, fuller.df_model - simpler.df_model
    return {
        "whole_model": _f(left_over, fuller.ss_model, fuller.df_model, df),
        "not_divided": _f(left_over, change, 1, df),
        "all_slopes": _f(left_over, change, fuller.df_model, df),
        "simpler_share": _f(simpler.ss_residual, change, added, df),
        "simpler_df": _f(left_over, change, added, simpler.df_residual),
        "upside_down": 1 / _f(left_over, change, added, df),
    }
