"""t and the confidence interval, from a slope and its standard error."""

from regression_core import formatting as fmt
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise, Interval, Solution
from regression_core.exercises.texts import Story
from regression_core.exercises.writer import Writer, stands_apart
from regression_core.fitting.t_test import critical_t
from regression_core.formatting import by_hand, rounded


def make(chooser: Chooser, story: Story) -> Exercise:
    names = chooser.shuffled(list(story.predictors))[: chooser.whole(2, 4)]
    n, k, significant = chooser.whole(18, 60), len(names), chooser.dealt((True, False))
    df = n - k - 1
    critical = rounded(critical_t(df), 2)  # the answers follow from what is printed
    b, se = _draw(chooser, story.predictors[names[0]], critical, significant)
    low, high = b - critical * se, b + critical * se
    writer = Writer(
        "slope",
        story,
        n=fmt.count(n),
        k=fmt.count(k),
        predictors=fmt.listing(names),
        predictor=names[0],
        b=by_hand(b),
        se=by_hand(se),
        t=by_hand(b / se),
        critical=fmt.fixed(critical),
        low=by_hand(low),
        high=by_hand(high),
        alpha=fmt.bounded(fmt.ALPHA, 2),
        confidence=fmt.percent(1 - fmt.ALPHA),
        significant="significant" if significant else "not significant",
        holds="does not hold" if significant else "holds",
    )
    routes = _wrong_routes(b, se, critical)
    return Exercise(
        writer.say("prompt"),
        (
            writer.number("df_residual", df, {"n_minus_1": n - 1, "n_minus_k": n - k, "n_minus_2": n - 2}),
            writer.number("t", b / se, routes["t"]),
            writer.number("ci_low", low, routes["ci_low"], carried=[b - critical_t(df) * se]),
            writer.number("ci_high", high, routes["ci_high"], carried=[b + critical_t(df) * se]),
            writer.choice("slope_test", "Yes" if significant else "No", {"Yes": "wrong", "No": "wrong"}),
        ),
        Solution(Interval(b, low, high), writer.say("caption")),
        given=writer.say("given"),
    )


def _draw(chooser: Chooser, sign: int, critical: float, significant: bool) -> tuple[float, float]:
    """b and its SE, with neither end of the interval near 0."""
    while True:
        b, se = sign * chooser.whole(40, 600) / 100, chooser.whole(30, 180) / 100
        answers = {"t": b / se, "ci_low": b - critical * se, "ci_high": b + critical * se}
        routes = _wrong_routes(b, se, critical)
        is_clear = all(abs(value) > 0.3 and stands_apart(value, routes[key]) for key, value in answers.items())
        if is_clear and abs(b / se) < 6 and (abs(b / se) > critical) == significant:
            return b, se


def _wrong_routes(b: float, se: float, critical: float) -> dict[str, dict[str, float]]:
    margin = critical * se
    return {
        "t": {"upside_down": se / b, "sign": -b / se, "multiplied": b * se},
        "ci_low": {"one_se": b - se, "other_end": b + margin, "no_se": b - critical, "no_b": -margin},
        "ci_high": {"one_se": b + se, "other_end": b - margin, "no_se": b + critical, "no_b": margin},
    }
