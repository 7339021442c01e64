"""The figures that a lesson can name. Each returns the study as it is now shown, for the formulas.

A figure with sliders shows the formulas itself, and returns None.
"""

from regression_ui.sections.learn import chance_figures, fit_figures, slider_figures
from regression_ui.sections.learn.figure_area import Figure

FIGURES: dict[str, Figure] = {
    "dots-then-line": fit_figures.dots_then_line,
    "prediction": slider_figures.prediction,
    "slope-sliders": slider_figures.slope,
    "units": fit_figures.units,
    "residual": fit_figures.residual,
    "residuals-then-squares": fit_figures.residuals_then_squares,
    "mean-then-total": fit_figures.mean_then_total,
    "own-line": fit_figures.own_line,
    "bowl": slider_figures.bowl,
    "model": fit_figures.model_sum,
    "by-hand": fit_figures.table_by_hand,
    "share": fit_figures.share,
    "anscombe": fit_figures.anscombe,
    "noise": chance_figures.noise,
    "pieces": fit_figures.pieces,
    "mean-squares": fit_figures.mean_squares,
    "shuffle": chance_figures.shuffle,
    "above-one": chance_figures.above_one,
    "p-value": chance_figures.p_value,
    "sample-size": slider_figures.sample_size,
    "plane": fit_figures.plane,
    "holding": slider_figures.holding,
    "groups": fit_figures.groups,
    "order": fit_figures.order,
    "against": fit_figures.against,
    "samples": chance_figures.samples,
    "t": slider_figures.t_ruler,
    "intervals": chance_figures.intervals,
}
