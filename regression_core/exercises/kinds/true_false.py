"""True or false, on the mistakes that students are known to make."""

from regression_core import formatting as fmt
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import ChoiceQuestion, Exercise, Pieces, Plot, Solution
from regression_core.exercises.samples import friendly_sample
from regression_core.exercises.steps import fields_of
from regression_core.exercises.texts import Story, statements
from regression_core.exercises.writer import Writer
from regression_core.fitting.sums import Anova


def make(chooser: Chooser, story: Story) -> Exercise:
    statement = chooser.dealt(statements(chooser.version))
    data, model = friendly_sample(chooser, story)
    answer, why = str(statement.true), statement.why.format_map(_facts_about_noise())
    writer = Writer("true-false", story, **fields_of(model), why=why, true_or_false=answer.lower())
    question = ChoiceQuestion(
        key="statement",
        label=writer.say("label"),
        answer=answer,
        hint=statement.hint,
        working=f"{answer}. {why}",
        options={option: writer.say("right" if option == answer else "wrong") for option in ("True", "False")},
    )
    figures: dict[str, Plot | Pieces] = {
        "residuals": Plot(data, model, "residuals"),
        "sums": Plot(data, model, "sums"),
        "mirrored": Plot(data, model, "mirrored"),
        "pieces": Pieces(model),
    }
    example = statement.figure
    solution = Solution(figures[example], writer.say(f"caption_{example}")) if example else Solution()
    return Exercise(writer.say("prompt"), (question,), solution, given=statement.text)


def _facts_about_noise() -> dict[str, str]:
    one, many = _average_noise(n=50, k=1), _average_noise(n=30, k=10)
    assert one.p_value is not None
    return {
        "noise_f": fmt.percent(one.p_value),
        "noise_df": f"{one.df_model}, {one.df_residual}",
        "noise_n": fmt.count(many.n),
        "noise_k": fmt.count(many.df_model),
        "noise_r2": fmt.bounded(many.r_squared, 2),
    }


def _average_noise(n: int, k: int) -> Anova:
    """Noise spreads SSt evenly over the degrees of freedom. So this F is 1, and its p is how often noise beats 1."""
    return Anova(n, k, ss_total=n - 1, ss_model=k, ss_residual=n - k - 1)
