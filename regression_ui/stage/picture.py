"""A picture is everything that the stage shows of one fit: its scene, its numbers and its words."""

from dataclasses import replace
from typing import Any

import numpy as np

from regression_core import Dataset, Fit
from regression_core import formatting as fmt
from regression_core.fitting.own_line import is_simple, own_line
from regression_core.results import wording
from regression_ui.figures.scene import Line, Scene, axis_choices, decimals_on

Picture = dict[str, Any]

EQUATION_TERMS = 8


def picture_of(model: Fit, data: Dataset, scene: Scene) -> Picture:
    f_ratio, p_value = model.f_ratio, model.p_value
    return {
        "scene": scene,
        "numbers": scene.sums
        | {
            "r2": fmt.bounded(model.r_squared),
            "f": fmt.fixed(f_ratio),
            "p": "" if p_value is None else fmt.p_statement(p_value),
            "dfModel": str(model.df_model),
            "dfResidual": str(model.df_residual),
        },
        "words": {
            "equation": wording.equation(model, EQUATION_TERMS),
            "summary": wording.summary(model),
            "cases": wording.cases_used(model, data),
            "leftOut": " ".join(wording.left_out_predictors(model)),
        },
        "axes": axis_choices(model, data),
        "decimals": {"x": decimals_on(scene.x_axis, 3), "y": decimals_on(scene.y_axis, 3)},
        # What preview.js works from.
        "sums": {
            "n": model.n,
            "dfModel": model.df_model,
            "total": model.ss_total,
            "residual": model.ss_residual,
            "model": model.ss_model,
        },
        "simple": _simple_line(model, scene),
    }


def _simple_line(model: Fit, scene: Scene) -> dict[str, float] | None:
    """With one numeric predictor on the axis, three more numbers let a point move in any direction."""
    if not (is_simple(model) and scene.shape == "straight"):
        return None
    parts = model.decomposition
    return {"meanX": float(parts.means[0]), "ssX": float(parts.lengths[0]) ** 2, "slope": float(model.slopes[0])}


def drawn_in(model: Fit, scene: Scene) -> np.ndarray[Any, Any]:
    """Where the scene's cases are in the fit's arrays."""
    return np.searchsorted(model.rows.to_numpy(), scene.rows)


def first_guess(model: Fit) -> tuple[float, float]:
    """A level line above the mean. On the mean itself SSm + SSr would equal SSt by coincidence."""
    return model.mean + 0.5 * (model.ss_total / model.n) ** 0.5, 0.0


def with_own_line(picture: Picture, model: Fit, b0: float, b1: float) -> Picture:
    """The same picture around the student's line, without R², F or p."""
    own, best = own_line(model, b0, b1), picture["scene"]
    sums = {"residual": own.ss_residual, "model": own.ss_model}
    shown = sums | {
        "total": model.ss_total,
        "excess": own.excess,
        "gap": own.gap,
        "both": own.ss_model + own.ss_residual,
    }
    numbers = {name: fmt.sum_of_squares(value, model.ss_total) for name, value in shown.items()}
    ends = np.array([best.x_axis.low, best.x_axis.high])
    return picture | {
        "scene": replace(best, fitted=b0 + b1 * best.x, line=Line(ends, b0 + b1 * ends), sums=numbers),
        "numbers": numbers | {"b0": fmt.number(b0), "b1": fmt.number(b1)},
        "sums": picture["sums"] | sums,
        "own": {"b0": b0, "b1": b1, "minimum": model.ss_residual, "best": best},
    }
