"""The room's answers as SVG, in large type. Axes hold still while answers arrive."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from regression_core import formatting as fmt
from regression_core.arrays import Floats
from regression_core.classes import pooling
from regression_core.classes.activities import Answer, Lines, Samples
from regression_core.classes.classroom import Board
from regression_core.course.chance import chance_above, f_density
from regression_core.results.sampling import drawn_positions
from regression_ui.figures.axes import Axis, number_axis, round_step, span_of
from regression_ui.templates import render

LEFT, BOTTOM, TOP = 105, 75, 40  # margins, in the SVG's units
WIDEST_DOT = 30


@dataclass
class Plot:
    """Marks are paths, each with a class of room.html.jinja."""

    width: int
    height: int
    x: Axis
    y: Axis | None = None
    marks: list[tuple[str, str, float]] = field(default_factory=list)  # class, path and stroke width
    labels: list[tuple[str, float, float, str]] = field(default_factory=list)  # class, x, y and words

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, right, top and bottom."""
        return LEFT if self.y else 35, self.width - 35, TOP if self.y is None else 10, self.height - BOTTOM

    def across(self, values: ArrayLike) -> Floats:
        return self.box[0] + _share(self.x, values) * (self.box[1] - self.box[0])

    def down(self, values: ArrayLike) -> Floats:
        return self.box[3] - _share(self.y or self.x, values) * (self.box[3] - self.box[2])

    def dots(self, style: str, across: Floats, down: Floats, size: float) -> None:
        self.marks.append((style, "".join(f"M{x:.1f} {y:.1f}h0" for x, y in zip(across, down, strict=True)), size))

    def line(self, style: str, numbers: tuple[float, ...], width: float) -> None:
        ends = np.array([self.x.low, self.x.high])
        self.marks.append((style, _through(self.across(ends), self.down(numbers[0] + numbers[1] * ends)), width))

    def post(self, style: str, value: float, words: str) -> None:
        x = float(self.across(value))
        self.marks.append((style, f"M{x:.1f} {self.box[3]}V{self.box[2]}", 4))
        self.labels.append((style, x, self.box[2] - 10, words))


def room(board: Board) -> str:
    activity, answers = board.activity, board.answers
    if isinstance(activity, Samples):
        counts = pooling.tally(activity, answers)
        above, significant = (_out_of(number, len(answers)) for number in (counts.above_one, counts.significant))
        expected = f"Chance alone gives {fmt.percent(counts.chance_above_one)} and {fmt.percent(fmt.ALPHA)}."
        title = f"{pooling.how_many(answers, 'sample')}.\nF above 1: {above}. With p < .05: {significant}."
        plots, words = [_f_values(activity, answers)], f"{pooling.population(activity)}. {expected}"
    else:
        revealed = board.round.revealed
        plots = [
            _lines(activity, answers, revealed, Plot(760, 560, *_axes(activity))),
            _sums(activity, answers, revealed),
        ]
        title = f"Everyone fits a line: {pooling.how_many(answers, 'line')}"
        words = pooling.verdict(activity, answers) if revealed else "Make SSr as small as you can, and send your line."
    return render("sections/classes/room.html.jinja", plots=plots, title=title, words=words, alt=f"{title} {words}")


def own_line(lines: Lines, own: Answer | None) -> str:
    plot = _lines(lines, [own] if own else [], True, Plot(600, 560, *_axes(lines)))
    plot.marks = [("sent own" if style == "sent" else style, path, width) for style, path, width in plot.marks]
    words = "The best line is solid, and yours is dashed." if own else "You sent no line."
    return render("sections/classes/room.html.jinja", plots=[plot], title="", words=words, alt="The best line")


def _out_of(number: int, total: int) -> str:
    return f"{fmt.count(number)} ({fmt.percent(number / total)})" if total else "0"


def _axes(lines: Lines) -> tuple[Axis, Axis]:
    fit = lines.fit
    x_title, y_title = (fmt.shortened(title, 36) for title in (fit.term_labels[0], fit.label(fit.outcome)))
    return number_axis(x_title, span_of(fit.design[:, 0])), number_axis(y_title, span_of(fit.observed))


def _lines(lines: Lines, answers: list[Answer], revealed: bool, plot: Plot) -> Plot:
    fit, drawn = lines.fit, drawn_positions(lines.fit.n)
    for answer in answers:
        plot.line(_style(answer), answer.numbers, max(0.8, 5 / len(answers) ** 0.3))
    size = 15 if fit.n <= 60 else 10 if fit.n <= 600 else 6
    plot.dots("cases", plot.across(fit.design[drawn, 0]), plot.down(fit.observed[drawn]), size)
    if revealed:
        plot.line("best", lines.best, 9)
    return plot


def _sums(lines: Lines, answers: list[Answer], revealed: bool) -> Plot:
    """From 0, so that the scale does not give the minimum away."""
    least = lines.fit.ss_residual
    axis = _from_zero("SSr of each line", max(lines.fit.ss_total, 2 * least), steps=3)
    plot = Plot(520, 560, axis)
    _stack(plot, answers, start=least, width=axis.high / 30)
    if revealed:
        plot.post("best", least, "least squares")
    return plot


def _f_values(samples: Samples, answers: list[Answer]) -> Plot:
    """A dot is as high as one sample's share of the curve's area, so with no effect the piles follow the curve."""
    critical = pooling.tally(samples, []).critical
    usual = 1 + (samples.n - 2) * samples.effect / (1 - samples.effect)
    plot = Plot(1280, 560, _from_zero("F", max(2 * critical, 3 * usual), steps=8))
    width = 2.0 ** math.ceil(math.log2(plot.x.high / 50))  # so that F = 1 falls between two piles, if it can
    shape, crowd = samples.anova(1), max(len(answers), 20)
    tallest = crowd * (0.15 if samples.effect else 1 - chance_above(shape, width))  # the pile to leave room for
    step = _stack(plot, answers, 0, width, tallest, past=critical)
    values = plot.x.high * np.linspace(0.02, 1, 150) ** 2
    heights = plot.box[3] - f_density(shape, values) * width * crowd * step
    plot.marks.append(("curve", _through(plot.across(values), heights), 4))
    plot.labels.append(("curve", plot.width * 0.8, 110, "the curve: F with no effect"))
    plot.post("post", critical, "p < .05 →")
    if plot.x.high < 40:
        plot.post("post", 1, "F = 1")
    return plot


def _stack(
    plot: Plot, answers: list[Answer], start: float, width: float, tallest: float = 1, past: float = math.inf
) -> float:
    """Each dot stands at its own value, on those in its stretch of the axis. Returns the height that one takes."""
    end, piles = plot.x.high, dict[int, int]()
    places: dict[str, list[tuple[float, int]]] = {}
    for answer in answers:
        value = min(answer.value, end)
        pile = int((value - start) / width)
        piles[pile] = piles.get(pile, 0) + 1
        style = _style(answer) + (" past" if answer.value > past else "")
        places.setdefault(style, []).append((value, piles[pile]))
    size = min(WIDEST_DOT, float(plot.across(width) - plot.across(0)) * 1.1)
    step = min(size * 1.1, (plot.box[3] - plot.box[2] - size) / max(tallest, *piles.values(), 1))
    size = max(10, min(size, 1.5 * step))
    for style, dots in places.items():
        values, levels = np.array(dots).T
        plot.dots(style, plot.across(values), plot.box[3] - size / 2 - step * (levels - 1), size)
    if beyond := sum(answer.value > end for answer in answers):
        above_pile = max(plot.box[3] - step * piles[int((end - start) / width)] - 25, 25)
        plot.labels.append(("end", plot.width - 10, above_pile, f"{beyond} further →"))
    return step


def _from_zero(title: str, reach: float, steps: int) -> Axis:
    step = round_step(reach / (steps + 1))
    places = [number * step for number in range(math.ceil(reach / step) + 1)]
    return Axis(title, 0, places[-1], tuple((place, fmt.tick(place, step)) for place in places))


def _style(answer: Answer) -> str:
    return "simulated" if answer.simulated else "sent"


def _share(axis: Axis, values: ArrayLike) -> Floats:
    return (np.asarray(values, dtype=np.float64) - axis.low) / (axis.high - axis.low)


def _through(across: Floats, down: Floats) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in zip(across, down, strict=True))
