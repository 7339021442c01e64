"""What the live sliders need ahead of time, since nothing is sent while one is held.

The outcome is linear in the slope and in the noise, and so is everything fitted to it: those sliders get a
direction to move along. N is not, so each of its stops gets a whole picture.
"""

import math
from dataclasses import replace

import numpy as np

from regression_core import Fit, Recipe, RegressionError, Work, generate
from regression_core.arrays import Floats
from regression_core.data import changes
from regression_core.fitting.least_squares import centre
from regression_core.simulation.recipes import MAX_SIZE
from regression_ui.figures.axes import round_step, span_of
from regression_ui.figures.scene import Room, Scene, horizontal_variable, scene_of
from regression_ui.stage.picture import Position, Range, Size, Slides, drawn_in, picture_of

N_STOPS = (10, 20, 30, 50, 100, 200, 500, 1_000, 2_000)
STEPS = 100
ROOM_SAMPLE = 200


def obstacle(work: Work) -> str:
    """Why the sliders cannot work here, or "" if they can."""
    data, model = work.data, work.model
    if not work.record.recipe or data.start is None:
        return "Sliders work on generated data: make some on the Data page."
    if not all(isinstance(change, changes.Derive) for change in work.changes):
        return "Sliders need the data as they were generated: undo your changes to them."
    outcome = data.start.outcome
    if model.outcome != outcome or any(outcome in data.roots(name) for name in model.predictors):
        return f"Sliders work when {data.label(outcome)} is the outcome."
    return ""


def _round_up(value: float) -> float:
    """To one significant digit, within what a recipe allows."""
    power = 10.0 ** math.floor(math.log10(value))
    return min(MAX_SIZE, math.ceil(value / power) * power)


class Sliders:
    """For data and a model without an `obstacle`. `anchor` fixes the ranges for as long as the sliders are open."""

    def __init__(self, work: Work, recipe: Recipe, anchor: Recipe, model: Fit) -> None:
        data, axis, self.changes = work.shown, work.view.axis, work.changes
        self.data, self.recipe, self.anchor, self.model, self.axis = data, recipe, anchor, model, axis
        in_model = [root for name in model.predictors for root in sorted(data.roots(name))]
        self.predictor = next((name for name in in_model if name in recipe.predictors), recipe.predictors[0])
        self.index = recipe.predictors.index(self.predictor)

        sample = replace(anchor, n=ROOM_SAMPLE)
        frame = generate(sample).frame
        slope, spread = abs(anchor.slopes[self.index]), float(frame[self.predictor].std())
        self.slope_limit = _round_up(max(1.5 * slope, anchor.noise / spread) or 1)
        self.noise_limit = _round_up(max(1.5 * anchor.noise, slope * spread / 2) or 1)
        extremes = (self._sloped(sample, self.slope_limit), replace(sample, noise=self.noise_limit))
        outcomes = np.quantile([self._outcome(extreme) for extreme in extremes], [0.005, 0.995])
        name = horizontal_variable(model, data, axis)
        self.room = Room(span_of(frame[name].to_numpy()) if name in recipe.predictors else None, span_of(outcomes))

    def slides(self, scene: Scene) -> Slides:
        recipe, model = self.recipe, self.model
        slope = recipe.slopes[self.index]
        # A step towards the middle of each range, so that it is always a recipe that may exist.
        slope_step = self.slope_limit * (-0.5 if slope > 0 else 0.5)
        noise_step = self.noise_limit * (-0.25 if recipe.noise > self.noise_limit / 2 else 0.25)
        steeper, noisier = self._sloped(recipe, slope + slope_step), replace(recipe, noise=recipe.noise + noise_step)
        outcomes = np.column_stack(
            [
                model.observed,
                (self._outcome(steeper)[model.used] - model.observed) / slope_step,
                (self._outcome(noisier)[model.used] - model.observed) / noise_step,
            ]
        )
        means, deviations = centre(outcomes)
        explained = model.decomposition.project(deviations)
        residuals, drawn = deviations - explained, drawn_in(model, scene)

        true_lines = None
        if scene.true_line and scene.x_variable:
            grid, now = scene.true_line
            true_lines = [
                now,
                (steeper.true_line(scene.x_variable, grid) - now) / slope_step,
                (noisier.true_line(scene.x_variable, grid) - now) / noise_step,
            ]
        return Slides(
            recipe=Position(recipe.n, recipe.seed, slope, recipe.noise),
            slope_index=self.index,
            slope_label=self.data.label(self.predictor),
            slope=Range(-self.slope_limit, self.slope_limit, round_step(self.slope_limit / STEPS)),
            noise=Range(0, self.noise_limit, round_step(self.noise_limit / STEPS)),
            sizes=self._sizes(),
            mean=means.tolist(),
            observed=list(outcomes[drawn].T),
            fitted=list((means + explained[drawn]).T),
            true_line=true_lines,
            total=(deviations.T @ deviations).tolist(),
            residual=(residuals.T @ residuals).tolist(),
        )

    def _sizes(self) -> list[Size]:
        sizes = []
        for n in sorted({*N_STOPS, self.anchor.n, self.recipe.n}):
            try:
                data = changes.replay(generate(replace(self.recipe, n=n)), self.changes)
                model = data.fit(self.model.outcome, self.model.predictors)
            except RegressionError:
                continue  # too few cases for this model
            sizes.append(Size(n, picture_of(model, data, scene_of(model, data, self.axis, self.room))))
        return sizes

    def _sloped(self, recipe: Recipe, slope: float) -> Recipe:
        return replace(recipe, slopes=(*recipe.slopes[: self.index], slope, *recipe.slopes[self.index + 1 :]))

    def _outcome(self, recipe: Recipe) -> Floats:
        return generate(recipe).frame[self.model.outcome].to_numpy()
