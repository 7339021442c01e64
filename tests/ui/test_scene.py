import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regression_core import Dataset, Model, Recipe, compare, generate, load_example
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
    ("predictors", "axis", "view", "title"),
    [
        ([], "", "cases", "Case (row number)"),
        (["flipper_length_mm"], "", "line", "Flipper length (mm)"),
        (["flipper_length_mm"], "predicted", "predicted", "Predicted Body mass (g)"),
        (["species"], "", "groups", "Species"),
        (["sex", "species"], "", "groups", "Species"),
        (["species", "year"], "", "group-lines", "Year"),
        (["year", "bill_depth_mm"], "", "plane", "Bill depth (mm)"),
        (["species", "year", "sex"], "", "predicted", "Predicted Body mass (g)"),
        (["species", "year"], "x:year", "predictor", "Year"),
        (["species", "year"], "x:species", "predictor", "Species"),
        (["species", "year"], "cases", "cases", "Case (row number)"),
    ],
)
def test_each_kind_of_model_has_its_view_and_its_segments_square_to_its_sums(predictors, axis, view, title):
    drawn = scene(predictors, axis)
    assert (drawn.view, drawn.x_axis.title) == (view, title)
    expected = ols(PENGUINS.frame, "body_mass_g", predictors)
    assert squared(drawn) == pytest.approx([expected.centered_tss, expected.ssr, expected.ess], abs=1e-3)


@pytest.mark.parametrize(("turn", "eye"), [((0, 0), (0, -2, 0)), ((90, 45), (-2, 0, 2))])
def test_plotly_sees_a_plane_from_where_the_stage_does(turn, eye):
    seen = three_panels(scene(["year", "bill_depth_mm"]), turn=turn).layout.scene3.camera.eye
    assert (seen.x, seen.y, seen.z) == pytest.approx(eye)


def squared(drawn):
    """The sum of the squared segments in each of Plotly's panels."""
    symbols = [symbol for symbol, _ in drawn.headings.values()]
    heights = [trace.z if drawn.depth else trace.y for trace in three_panels(drawn).data if trace.name in symbols]
    return [(np.diff(np.reshape(ends, (-1, 3))[:, :2]) ** 2).sum() for ends in heights]


@pytest.mark.parametrize("added", [["bill_depth_mm"], ["sex"], ["sex", "island"]])
def test_against_a_simpler_model_the_segments_square_to_both_ssr_and_the_gain(added):
    fuller = PENGUINS.fit("body_mass_g", ["year", *added])
    drawn = scene_of(fuller, PENGUINS, against=compare(PENGUINS.fit("body_mass_g", ["year"]), fuller))
    cases = PENGUINS.frame.dropna(subset=added)
    before, now = (ols(cases, "body_mass_g", names).ssr for names in (["year"], ["year", *added]))
    assert squared(drawn) == pytest.approx([before, now, before - now])
    assert not {"SSt", "SSm"} & {symbol for symbol, _ in drawn.headings.values()}


@pytest.mark.parametrize(
    ("terms", "formula"),
    [
        ([], "bill_length_mm + species"),
        ([("interaction", "bill_length_mm", "species")], "bill_length_mm * species"),
        ([("square", "bill_length_mm")], "bill_length_mm + I(bill_length_mm ** 2) + species"),
        ([], "bill_length_mm + year"),
        ([("interaction", "bill_length_mm", "year"), ("log", "bill_length_mm")], "np.log(bill_length_mm) * year"),
        ([], "species + sex"),
        ([("interaction", "species", "sex")], "species * sex"),
    ],
)
def test_lines_planes_and_levels_lie_where_statsmodels_predicts(terms, formula):
    names = [name for name in PENGUINS.names() if name in formula]
    work = Workspace.of(PENGUINS, Model("bill_depth_mm", tuple(names))).work
    for kind, *sources in terms:
        work = work.with_term(kind, sources)
    drawn = scene_of(work.fit(), work.data)
    points = pd.DataFrame(dict(drawn.grid.values))[~np.isnan(drawn.line.x)]
    for name in set(names) & {"species", "sex"}:
        points[name] = PENGUINS.frame[name].cat.categories[points[name].astype(int)]
    expected = smf.ols(f"bill_depth_mm ~ {formula}", PENGUINS.frame).fit().predict(points)
    assert drawn.line.y[points.index] == pytest.approx(expected.to_numpy(), rel=1e-6)


def test_each_groups_line_spans_its_own_cases_and_many_groups_go_unmarked():
    drawn = scene(["bill_length_mm", "species"])
    spans = PENGUINS.frame.groupby("species")["bill_length_mm"].agg(["min", "max"])
    assert drawn.line.x.reshape(3, 3)[:, :2].tolist() == spans.to_numpy().tolist()
    assert [drawn.groups.names[group] for group in drawn.groups.pieces] == spans.index.tolist()

    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(60, 2)), columns=["x", "y"])
    many = scene(["x", "g"], data=Dataset.of(frame.assign(g=list("abcdefghij") * 6), "many"), outcome="y")
    assert (many.view, many.groups.marked, len(many.groups.pieces)) == ("group-lines", False, 10)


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
