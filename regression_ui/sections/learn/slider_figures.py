"""The figures of the lessons that have sliders. Each shows its own formulas, which follow the sliders too."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from regression_core import formatting as fmt
from regression_core.course import chance, lines
from regression_core.course.study import Study, generated_study
from regression_core.formatting import short
from regression_ui.figures import lesson_sketches as sketches
from regression_ui.figures.axes import round_step
from regression_ui.sections.learn.figure_area import FigureArea
from regression_ui.sections.learn.live import Slider

SLOPES = [half / 2 for half in range(-6, 7)]
NOISES = (0, 1, 2, 3, 4)
SE_FACTORS = (0.5, 0.6, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3)


def prediction(area: FigureArea) -> None:
    study = area.study
    area.live([sketches.prediction(study, area.revealed)], [_last_predictor(study, "X")], lambda x: study.with_(x=x))


def slope(area: FigureArea) -> None:
    study = generated_study(area.redraw_button("New sample").seed - area.study.seed) if area.revealed else area.study
    model, start = study.model, study.recipe
    assert start is not None

    def study_at(true_slope: float, noise: float) -> Study:
        recipe = replace(start, slopes=(true_slope,), noise=noise)
        return study.with_(recipe=recipe, line=lines.line_through(model, lines.regenerated(model, start, recipe)))

    steepest = replace(start, slopes=(SLOPES[-1],), noise=NOISES[-1])
    sliders = [Slider("True slope", _stops(SLOPES), start.slopes[0]), Slider("Noise", _stops(NOISES), start.noise)]
    area.live([sketches.sample_and_population(study, steepest, area.revealed)], sliders, study_at)


def bowl(area: FigureArea) -> None:
    study = area.study
    drawings = [sketches.tried_line(study), sketches.bowl(study) if area.revealed else sketches.map_of_lines(study)]
    b0 = Slider("b0", _stops(range(8)), round(study.tried.b0))
    b1 = Slider("b1", _stops(tenth / 10 for tenth in range(-1, 10)), study.tried.b1)
    area.live(drawings, [b0, b1], lambda *line: study.with_(line=line))


def sample_size(area: FigureArea) -> None:
    study, slider = area.study, Slider("N", _stops(chance.SAMPLE_SIZES), chance.SAMPLE_SIZES[-1])
    area.live([sketches.p_against_n(study, area.revealed)], [slider], lambda n: study.with_(sample_size=n))


def holding(area: FigureArea) -> None:
    study = area.study
    slider = _last_predictor(study, f"{study.model.label(study.model.predictors[1])}, held at")
    area.live([sketches.slice_of_plane(study, area.revealed)], [slider], lambda x: study.with_(x=x))


def t_ruler(area: FigureArea) -> None:
    study, slider = area.study, Slider("SE, times ours", {fmt.fixed(factor): factor for factor in SE_FACTORS}, 2)
    area.live([sketches.t_ruler(study, area.revealed)], [slider], lambda factor: study.with_(se_factor=factor))


def _last_predictor(study: Study, label: str) -> Slider:
    """Over round values, starting at the lesson's own."""
    values, start = study.model.design[:, -1], study.chosen_x
    step = round_step(np.ptp(values) / 24)
    grid = step * np.arange(np.ceil(values.min() / step), np.floor(values.max() / step) + 1)
    others = [value for value in grid.tolist() if abs(value - start) > step / 10]
    return Slider(label, _stops(sorted([*others, start]), fmt.digits_against(start, step) + 1), start)


def _stops(values: Iterable[float], digits: int = 3) -> dict[str, float]:
    return {short(value, digits): value for value in values}
