"""Complete an ANOVA table with gaps in it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from regression_core import formatting as fmt
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import BLANK, Exercise, Pieces, Solution
from regression_core.exercises.steps import ask, count_slopes, fields_of
from regression_core.exercises.texts import Story
from regression_core.exercises.writer import Writer
from regression_core.fitting.sums import Anova
from regression_core.results.tables import Table, anova_table

ROWS = (
    ("ss_model", "k", "ms_model", "f"),
    ("ss_residual", "df_residual", "ms_residual", ""),
    ("ss_total", "df_total", "", ""),
)


class Gaps(NamedTuple):
    steps: tuple[str, ...]  # in an order in which they can be taken
    shows_mean_square: bool = False  # then it must be exact as it is printed


PATTERNS = (
    Gaps(("k", "df_residual", "ss_residual", "ms_model", "ms_residual", "f")),
    Gaps(("ss_total", "df_residual_from_total", "ms_model", "ms_residual", "f", "r2")),
    Gaps(("ss_model_from_mean", "ss_residual", "df_residual_from_total", "ms_residual", "f"), True),
    Gaps(("k_from_squares", "df_total", "ss_residual_from_mean", "ss_total", "f"), True),
)


def make(chooser: Chooser, story: Story) -> Exercise:
    gaps = chooser.dealt(PATTERNS)
    model = _draw(chooser, gaps.shows_mean_square)
    fields = fields_of(model)
    predictors = fmt.listing(list(story.predictors)[: model.df_model])
    writer = Writer("anova", story, **fields, predictors=predictors, slopes=fields["k"])
    questions = tuple(count_slopes(writer, model) if step == "k" else ask(writer, step, model) for step in gaps.steps)
    return Exercise(
        writer.say("prompt_sized" if "k" in gaps.steps else "prompt"),
        questions,
        Solution(Pieces(model), writer.say("caption"), _table(model, fields), writer.say("conclusion")),
        tables=(_table(model, fields, blank={question.key for question in questions}),),
    )


def _draw(chooser: Chooser, whole_mean_squares: bool) -> Anova:
    """N stays small and k above 1, so that a wrong df moves each answer by more than rounding can."""
    while True:
        n, k, ms_residual = chooser.whole(14, 40), chooser.whole(2, 5), chooser.whole(11, 60)
        ss_model = k * chooser.whole(2 * ms_residual, 12 * ms_residual)
        ss_residual = (n - k - 1) * ms_residual
        if not whole_mean_squares:
            ss_model += chooser.whole(0, k - 1)
            ss_residual += chooser.whole(0, n - k - 2)
        percent = 100 * ss_model // (ss_model + ss_residual)
        if 20 <= percent < 45 or 55 <= percent < 85:  # near 50% the wrong share looks right
            return Anova(n, k, ss_model + ss_residual, ss_model, ss_residual)


def _table(model: Anova, fields: Mapping[str, str], blank: Collection[str] = ()) -> Table:
    usual = anova_table(model)
    rows = tuple(
        (row[0], *(BLANK if key in blank else fields.get(key, "") for key in keys))
        for row, keys in zip(usual.rows, ROWS, strict=True)
    )
    return Table("", usual.header[: len(rows[0])], rows)
