"""The lesson figures that follow a slider. Each is what holds still, and a way to draw what moves."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regression_core import Fit, Recipe
from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.course import chance, lines, repeats
from regression_core.course.placeholders import fill
from regression_core.course.study import Study
from regression_core.results.sampling import drawn_positions
from regression_ui.figures.axes import Span, number_axis, span_of
from regression_ui.figures.sketch import Sketch, bare_axis

MOST_STEPS = 30
NEAR = 0.5  # in SDs of the predictor that is held
RIM = 3  # the height of the bowl, in SSt
TILT = 0.25  # how far the floor under the bowl is seen from above


@dataclass(frozen=True)
class Drawing:
    description: str
    sketch: Sketch
    still: str
    moving: Callable[[Study], str]


def prediction(study: Study, revealed: bool) -> Drawing:
    """The line from its intercept, with a stair for each step of x, if 0 is near enough to draw."""
    model = study.model
    low, high = span_of(model.design[:, 0])
    shows_zero = max(low, -high) <= high - low
    ends = np.array([min(low, 0), max(high, 0)] if shows_zero else [low, high])
    heights = model.predict(ends[:, None])
    sketch = _axes(model, span_of(ends), span_of(model.observed, span_of(heights)))
    still = sketch.line(ends, heights, "model") + sketch.dots(*_cases(model))
    has_stairs = shows_zero and 1 <= ends[1] <= MOST_STEPS
    away = -1 if model.slopes[0] < 0 else 1  # the side of the line that the stairs are on
    if shows_zero:
        still += sketch.dots(0, model.intercept, "model", 5)
        still += sketch.label(0, model.intercept, fill("b0 = {b0}", study), "model", 8, 5 - 22 * away)
    if has_stairs:
        still += sketch.label(1, model.intercept, fill("b1 = {b1}", study), "chosen start", 0, 5 + 12 * away)

    def moving(now: Study) -> str:
        x, marks = now.chosen_x, ""
        if has_stairs:
            steps = np.arange((max(1, int(x)) if revealed else 1) + 1.0)
            levels = model.predict(steps[:, None])
            marks = sketch.line(np.repeat(steps, 2)[1:], np.repeat(levels, 2)[:-1], "chosen thin")
        if revealed:
            y = float(model.predict(np.array([[x]]))[0])
            marks += sketch.line([x, x, sketch.x_axis.low], [sketch.y_axis.low, y, y], "chosen thin dashed")
            marks += sketch.dots(x, y, "chosen", 7)
            marks += sketch.label(x, y, fill("ŷ = {prediction}", now), f"chosen {sketch.inwards(x)}", dy=-14)
        return marks

    return Drawing("The line, its intercept and its steps", sketch, still, moving)


def sample_and_population(study: Study, steepest: Recipe, revealed: bool) -> Drawing:
    """Generated cases with their line, and the true line. There is room for `steepest`, rising or falling."""
    model, start = study.model, study.recipe
    assert start is not None
    x = model.design[:, 0]
    ends, middle = np.array(span_of(x)), float(model.mean)
    reach = 1.15 * float(np.abs(lines.regenerated(model, start, steepest) - middle).max())
    sketch = _axes(model, span_of(x), (middle - reach, middle + reach) if revealed else span_of(model.observed))
    key = sketch.label(sketch.x_axis.low, sketch.y_axis.high, "- - true line", "muted start", 6, 12)

    def moving(now: Study) -> str:
        assert now.recipe is not None
        y = lines.regenerated(model, start, now.recipe)
        b0, b1 = lines.line_through(model, y)
        true_line = sketch.line(ends, now.recipe.true_line(model.predictors[0], ends), "muted thin dashed")
        return true_line * revealed + sketch.line(ends, b0 + b1 * ends, "model") + sketch.dots(x, y)

    return Drawing("Dots around a line", sketch, key * revealed, moving)


def tried_line(study: Study) -> Drawing:
    model = study.model
    x, y = _cases(model)
    sketch, ends = _axes(model, span_of(x), (0, 1.2 * y.max())), np.array(span_of(x))

    def moving(now: Study) -> str:
        tried = now.tried
        residuals = sketch.segments((x, y), (x, tried.b0 + tried.b1 * x), "residual")
        return residuals + sketch.line(ends, tried.b0 + tried.b1 * ends, "chosen")

    return Drawing("One line and its residuals", sketch, sketch.dots(x, y), moving)


def map_of_lines(study: Study) -> Drawing:
    b0, b1 = lines.bowl(study.model, np.array([2 * study.model.ss_total]))
    sketch, tried = Sketch(number_axis("b0", span_of(b0)), number_axis("b1", span_of(b1))), study.tried
    spot = sketch.dots(tried.b0, tried.b1, "chosen", 7)
    spot += sketch.label(tried.b0, tried.b1, fill("this line: SSr = {tried_ssr}", study), "chosen end", 10, -14)
    return Drawing("That line as a spot on a map of b0 and b1", sketch, spot, lambda _: "")


def bowl(study: Study) -> Drawing:
    """SSr over b0 and b1, seen from the front and a little from above. The rim has radius 1 and height 1."""
    model, rim = study.model, RIM * study.model.ss_total
    sketch, radius = Sketch(bare_axis(-1.1, 1.1), bare_axis(-0.3, 1.35)), (rim - model.ss_residual) ** 0.5

    def seen(b0: Floats | float, b1: Floats | float, ss_residual: Floats | float) -> tuple[Floats, Floats]:
        shift, tilt = (part / radius / 2**0.5 for part in lines.away_from_best(model, b0, b1))
        return shift + tilt, TILT * (tilt - shift) + ss_residual / rim

    levels = model.ss_residual + (radius * np.linspace(0, 1, 13)) ** 2
    x, y = seen(*lines.bowl(model, levels), levels[:, None])
    still = "".join(sketch.line(x[ring], y[ring], "residual thin faint") for ring in range(2, 13, 2))
    still += "".join(sketch.line(x[:, rib], y[:, rib], "residual thin faint") for rib in range(0, 60, 5))
    best = model.intercept, float(model.slopes[0])
    floor = seen(*best, 0)
    for name, end in (("b0", seen(best[0] + 5, best[1], 0)), ("b1", seen(best[0], best[1] + 0.45, 0))):
        still += sketch.segments(floor, end, "muted thin") + sketch.label(*end, name, "axis start", 4, 4)
    bottom = seen(*best, model.ss_residual)
    still += sketch.dots(*bottom, "model", 6) + sketch.label(
        0, 0, fill("best: SSr = {ssr}", study), "model end", -6, 12
    )

    def moving(now: Study) -> str:
        tried = now.tried
        across, up = map(float, seen(tried.b0, tried.b1, tried.ss_residual))
        if tried.ss_residual > rim:
            words = fill("yours is above the rim: SSr = {tried_ssr}", now)
            return sketch.label(0, 1.32, words, "chosen")
        stalk = sketch.segments(seen(tried.b0, tried.b1, 0), (across, up), "chosen thin dashed")
        words = fill("yours: SSr = {tried_ssr}", now)
        name = sketch.label(across, up, words, f"chosen {sketch.inwards(across)}", dy=-13)
        return stalk + sketch.dots(across, up, "chosen", 7) + name

    return Drawing("The bowl of SSr over b0 and b1", sketch, still, moving)


def p_against_n(study: Study, revealed: bool) -> Drawing:
    sizes = np.arange(chance.SAMPLE_SIZES[0], chance.SAMPLE_SIZES[-1] + 1)
    p_values = np.array([chance.with_r_squared(chance.WEAK_R_SQUARED, int(n)).p_value for n in sizes])
    x_axis = number_axis("N, the number of cases", (sizes[0], sizes[-1]))
    sketch = Sketch(x_axis, number_axis(fill("p when R² = {weak_r2}", study), (0, 1.1 * p_values[0])))
    still = sketch.line([x_axis.low, x_axis.high], [fmt.ALPHA] * 2, "muted thin dashed")
    still += sketch.label(x_axis.high, fmt.ALPHA, fill("significant below {alpha}", study), "axis end", dy=-6)

    def moving(now: Study) -> str:
        n, p = now.sample_size, p_values[now.sample_size - sizes[0]]
        words = sketch.label(n, p, fmt.p_statement(p), f"chosen {sketch.inwards(n)}", 4, -12)
        return sketch.dots(n, p, "chosen", 7) + words

    curve = sketch.line(sizes, p_values, "model")
    return Drawing("p against N, at one value of R²", sketch, still + curve * revealed, moving)


def slice_of_plane(study: Study, revealed: bool) -> Drawing:
    """The line of the first predictor alone, and the plane's slice at one value of the second."""
    model, (first, second) = study.model, study.model.design.T
    sketch, ends = _axes(model, span_of(first), span_of(model.observed)), np.array(span_of(first))
    corner = sketch.x_axis.low, sketch.y_axis.high
    still = sketch.line(ends, model.with_predictors(model.predictors[:1]).predict(ends[:, None]), "muted dashed")
    still += sketch.label(*corner, fill("- - all students: slope {b1_alone}", study), "muted start", 6, 10)
    still += sketch.dots(first, model.observed, "faint" * revealed)

    def moving(now: Study) -> str:
        near = np.abs(second - now.chosen_x) <= NEAR * second.std()
        held = sketch.line(ends, lines.held_at(model, ends, now.chosen_x), "model")
        name = sketch.label(*corner, fill("● about {x} hours: slope {b1}", now), "model start", 6, 28)
        return (held + name + sketch.dots(first[near], model.observed[near], "model", 6)) * revealed

    return Drawing("The slope alone, and with the other predictor held", sketch, still, moving)


def t_ruler(study: Study, revealed: bool) -> Drawing:
    """The slopes that luck gives when the true one is 0, over a ruler of standard errors."""
    model, b = study.model, float(study.model.slopes[0])
    end = max(1.25 * abs(b), 6 * model.estimates["se"][1])
    sketch = Sketch(number_axis("Slope in a sample, if the true slope is 0", (-end, end)), bare_axis(0, 1.2))

    def moving(now: Study) -> str:
        se = model.estimates["se"][1] * now.se_factor
        grid = np.unique([*np.linspace(-1.2 * end, 1.2 * end, 61), *(se * np.linspace(-4, 4, 49)), b, -b])
        heights, marks = repeats.t_shape(grid / se, model.df_residual), ""
        for tail in (grid <= -abs(b), grid >= abs(b)) * revealed:
            marks += sketch.line(np.pad(grid[tail], 1, "edge"), np.pad(heights[tail], 1), "chosen area")
        steps = np.sign(b) * se * np.arange(min(int(abs(b) / se), MOST_STEPS) + 1)
        marks += sketch.line(grid, heights, "muted") + sketch.segments((steps, 0.31), (steps, 0.39), "model")
        return marks + sketch.label(b, 1.1, fill("b = {b1}, t = {t}", now), f"chosen {sketch.inwards(b)}", dy=-4)

    still = sketch.line([0, b], [0.35, 0.35], "model") + sketch.line([b, b], [0, 1.1], "chosen")
    return Drawing("How many standard errors the slope lies from 0", sketch, still, moving)


def _axes(model: Fit, across: Span, up: Span) -> Sketch:
    return Sketch(number_axis(model.label(model.predictors[0]), across), number_axis(model.label(model.outcome), up))


def _cases(model: Fit) -> tuple[Floats, Floats]:
    drawn = drawn_positions(model.n)
    return model.design[drawn, 0], model.observed[drawn]
