"""What the live sliders need ahead of time, since nothing is sent while one is held.

The outcome is linear in the slopes and in the noise, and so is everything fitted to it: those sliders get a
direction to move along. N and the correlation are not, so each of their stops gets a whole picture.
"""

import math
from dataclasses import replace

import numpy as np

from regression_core import Fit, Recipe, RegressionError, Work, generate
from regression_core.arrays import Floats
from regression_core.data import changes
from regression_core.fitting.least_squares import centre
from regression_core.simulation.recipes import MAX_SIZE, lowest_correlation
from regression_ui.figures.axes import round_step, span_of
from regression_ui.figures.grids import basis_on
from regression_ui.figures.scene import Room, Scene, scene_of
from regression_ui.figures.views import placing_of
from regression_ui.stage.picture import Picture, Position, Range, Slides, Stop, drawn_in, picture_of

N_STOPS = (10, 20, 30, 50, 100, 200, 500, 1_000, 2_000)
CORRELATION_STOPS = (-0.95, -0.8, -0.6, -0.3, 0, 0.3, 0.6, 0.8, 0.9, 0.95, 0.99)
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

        sample = replace(anchor, n=ROOM_SAMPLE)
        frame = generate(sample).frame
        spreads = [float(frame[name].std()) for name in anchor.predictors]
        effects = [abs(slope) * spread for slope, spread in zip(anchor.slopes, spreads, strict=True)]
        self.slope_limits = [
            _round_up(max(1.5 * effect, anchor.noise) / spread or 1)
            for effect, spread in zip(effects, spreads, strict=True)
        ]
        self.noise_limit = _round_up(max(1.5 * anchor.noise, max(effects) / 2) or 1)
        extremes = [_sloped(sample, index, limit) for index, limit in enumerate(self.slope_limits)]
        outcomes = [self._outcome(extreme) for extreme in (*extremes, replace(sample, noise=self.noise_limit))]
        placing = placing_of(model, data, axis)
        x, depth = (
            span_of(frame[name].to_numpy()) if name in recipe.predictors else None
            for name in (placing.x, placing.depth)
        )
        self.room = Room(x, span_of(np.quantile(outcomes, [0.005, 0.995])), depth)

    def slides(self, scene: Scene) -> Slides:
        recipe, model, steps = self.recipe, self.model, self._steps()
        directions = [(self._outcome(moved)[model.used] - model.observed) / step for moved, step in steps]
        outcomes = np.column_stack([model.observed, *directions])
        means, deviations = centre(outcomes)
        coordinates = model.decomposition.basis.T @ deviations
        explained = model.decomposition.basis @ coordinates
        residuals, drawn = deviations - explained, drawn_in(model, scene)

        lines = true_lines = None
        if scene.grid:
            lines = list((means + basis_on(scene.grid, model, self.data) @ coordinates).T)
        if scene.true_line and scene.x_variable:
            grid, now = scene.true_line
            true_lines = [now, *((moved.true_line(scene.x_variable, grid) - now) / step for moved, step in steps)]
        return Slides(
            recipe=Position(recipe.n, recipe.seed, recipe.slopes, recipe.noise, recipe.correlation),
            slope_labels=[self.data.label(name) for name in recipe.predictors],
            slopes=[Range(-limit, limit, round_step(limit / STEPS)) for limit in self.slope_limits],
            noise=Range(0, self.noise_limit, round_step(self.noise_limit / STEPS)),
            sizes=self._sizes(),
            correlations=self._correlations(),
            mean=means.tolist(),
            observed=list(outcomes[drawn].T),
            fitted=list((means + explained[drawn]).T),
            coordinates=list(coordinates.T),
            line=lines,
            true_line=true_lines,
            total=(deviations.T @ deviations).tolist(),
            residual=(residuals.T @ residuals).tolist(),
        )

    def _steps(self) -> list[tuple[Recipe, float]]:
        """A step for each slope and for the noise, towards the middle of its range, so that the recipe may exist."""
        recipe, steps = self.recipe, []
        for index, (slope, limit) in enumerate(zip(recipe.slopes, self.slope_limits, strict=True)):
            step = limit * (-0.5 if slope > 0 else 0.5)
            steps.append((_sloped(recipe, index, slope + step), step))
        step = self.noise_limit * (-0.25 if recipe.noise > self.noise_limit / 2 else 0.25)
        return [*steps, (replace(recipe, noise=recipe.noise + step), step)]

    def _sizes(self) -> list[Stop]:
        sizes = sorted({*N_STOPS, self.anchor.n, self.recipe.n})
        return [Stop(n, picture) for n in sizes if (picture := self._picture(replace(self.recipe, n=n)))]

    def _correlations(self) -> list[Stop]:
        recipe, predictors = self.recipe, len(self.recipe.slopes)
        if predictors == 1:
            return []
        stops = sorted({*CORRELATION_STOPS, self.anchor.correlation, recipe.correlation})
        return [
            Stop(r, self._picture(replace(recipe, correlation=r)) if recipe.n <= max(N_STOPS) else None)
            for r in stops
            if r >= lowest_correlation(predictors)
        ]

    def _picture(self, recipe: Recipe) -> Picture | None:
        try:
            data = changes.replay(generate(recipe), self.changes)
            model = data.fit(self.model.outcome, self.model.predictors)
        except RegressionError:
            return None  # too few cases for this model
        return picture_of(model, data, scene_of(model, data, self.axis, self.room))

    def _outcome(self, recipe: Recipe) -> Floats:
        return generate(recipe).frame[self.model.outcome].to_numpy()


def _sloped(recipe: Recipe, index: int, slope: float) -> Recipe:
    return replace(recipe, slopes=(*recipe.slopes[:index], slope, *recipe.slopes[index + 1 :]))
