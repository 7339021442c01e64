import numpy as np
import pandas as pd
import pytest

from regression_core import Dataset, Model, Recipe, generate, load_example
from regression_core.data import changes
from regression_core.data.what_if import WhatIf
from regression_core.record import View
from regression_ui.figures.charts.three_panels import three_panels
from regression_ui.figures.scene import scene_of
from regression_ui.stage.shown import with_ghost
from regression_ui.state.workspace import Workspace
from tests.oracle import ols

PENGUINS = load_example("penguins")


def scene(predictors, axis="", data=PENGUINS, outcome="body_mass_g"):
    return scene_of(data.fit(outcome, predictors), data, axis)


@pytest.mark.parametrize(
    ("predictors", "axis", "shape", "title"),
    [
        ([], "", "straight", "Case (row number)"),
        (["flipper_length_mm"], "", "straight", "Flipper length (mm)"),
        (["species"], "", "steps", "Species"),
        (["species", "year"], "", "diagonal", "Predicted Body mass (g)"),
        (["species", "year"], "x:year", "marks", "Year"),
        (["species", "year"], "x:species", "marks", "Species"),
        (["species", "year"], "cases", "marks", "Case (row number)"),
    ],
)
def test_each_kind_of_model_has_its_axis_and_its_segments_square_to_its_sums(predictors, axis, shape, title):
    drawn = scene(predictors, axis)
    assert (drawn.shape, drawn.x_axis.title) == (shape, title)
    segments = {
        trace.name: np.reshape(trace.y, (-1, 3)) for trace in three_panels(drawn).data if "SS" in str(trace.name)
    }
    sums = {name: ((ends[:, 0] - ends[:, 1]) ** 2).sum() for name, ends in segments.items()}
    expected = ols(PENGUINS.frame, "body_mass_g", predictors)
    assert sums == pytest.approx({"SSt": expected.centered_tss, "SSr": expected.ssr, "SSm": expected.ess}, abs=1e-3)


def test_the_vertical_scale_holds_still_while_predictors_come_and_go():
    assert len({scene(predictors).y_axis for predictors in ([], ["sex"], ["sex", "species", "bill_depth_mm"])}) == 1


def test_tied_cases_stand_apart_but_stay_by_their_value():
    drawn = scene(["year"])
    assert len(set(drawn.x + drawn.nudge)) == len(drawn.x)
    assert np.abs(drawn.nudge).max() < 0.25


def test_a_square_is_drawn_as_a_curve_over_its_variable():
    data = changes.apply(load_example("exam"), changes.Derive("square", ("hours",)))
    drawn = scene(["hours", "hours²"], data=data, outcome="score")
    parabola = np.polynomial.Polynomial.fit(data.frame["hours"], data.frame["score"], 2)
    assert drawn.shape == "curve"
    assert drawn.line.y == pytest.approx(parabola(drawn.line.x))


def test_many_cases_are_drawn_as_a_fixed_sample_and_counted_in_full():
    data = generate(Recipe(n=9_000, slopes=(1.0, 2.0)))
    one, two = (scene(predictors, data=data, outcome="y") for predictors in (["x1"], ["x1", "x2"]))
    assert len(one.rows) == 2_000
    assert np.array_equal(one.rows, two.rows)
    assert "fixed sample of 2,000" in one.note
    assert one.sums["total"] == f"{ols(data.frame, 'y', []).centered_tss:,.1f}"


@pytest.mark.parametrize(("scale", "offset"), [(1e-7, 0), (1e10, 0), (1, 1.7e9), (1e-3, 1e6)])
def test_ticks_can_be_told_apart_at_any_size(scale, offset):
    data = Dataset.of(pd.DataFrame({"x": [1, 2, 3, 5], "y": [2, 1, 4, 6]}) * scale + offset, "scaled")
    labels = [label for _, label in scene(["x"], data=data, outcome="y").x_axis.ticks]
    assert 3 <= len(set(labels)) == len(labels) <= 8


def test_the_ghost_is_not_drawn_on_an_axis_that_lost_a_group():
    data = Dataset.of(pd.DataFrame({"g": list("abbbccc"), "y": [1, 2, 3, 5, 4, 6, 9]}), "small")

    def ghost(removed):
        work = Workspace.of(data, Model("y", ("g",))).work.with_view(View(what_if=WhatIf(removed=(removed,))))
        return with_ghost(work, work.shown.fit(*work.model)).ghost

    assert ghost(removed=2).scene.rows.tolist() == [1, 2, 3, 4, 5, 6, 7]
    assert (ghost(removed=1).scene, ghost(removed=1).r2) == (None, ghost(removed=2).r2)
