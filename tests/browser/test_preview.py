"""The arithmetic that the browser does during a gesture, held to the core on seeded random gestures."""

from dataclasses import replace

import numpy as np
import pytest

from regression_core import Model, Recipe, compare, generate, load_example
from regression_core import formatting as fmt
from regression_core.data import changes
from regression_core.data.what_if import WhatIf
from regression_core.fitting.own_line import own_line
from regression_core.record import Record, View
from regression_ui.figures.scene import scene_of
from regression_ui.stage.parts import parts_of
from regression_ui.stage.session import StageSession
from regression_ui.state.workspace import Workspace
from tests.harness import ROOT
from tests.messages import packed_answer

PENGUINS = load_example("penguins")
CURVED = changes.apply(load_example("exam"), changes.Derive("square", ("hours",)))
LARGE = generate(Recipe(n=6_000, slopes=(1.0, -2.0)))


@pytest.fixture(scope="module")
def modules(browser):
    page = browser.new_page()
    folder = ROOT / "regression_ui" / "stage" / "browser"
    page.route("**/*.js", lambda route: route.fulfill(path=folder / route.request.url.rpartition("/")[2]))
    page.route("**/", lambda route: route.fulfill(body="", content_type="text/html"))
    page.goto("http://127.0.0.1/")
    page.evaluate(
        "async names => { for (const name of names) Object.assign(window, await import(`/${name}.js`)) }",
        ["loader", "pictures", "preview", "format"],
    )
    yield page
    page.close()


def previewed(page, workspace, gestures):
    """The pictures after each of a chain of (function, arguments) gestures, from what Python really sends."""
    return page.evaluate(
        """([bytes, gestures]) => {
            const sent = unpack(...open(Uint8Array.from(bytes, (sign) => sign.charCodeAt(0)))).picture;
            let picture = sent;
            return gestures.map(([name, ...values]) => {
                if (name === "movePoint") {
                    const [position, dx, y] = values;
                    const i = Math.floor(position * sent.scene.rows.length);
                    values = [i, picture.scene.x[i] + dx, y];
                }
                picture = window[name](name === "slide" ? sent : picture, ...values);
                const { sums, numbers, scene, parts, against } = picture;
                const [rows, fitted, line] = [scene.rows, scene.fitted, scene.line?.[1] ?? []].map((all) => [...all]);
                const simpler = against && { before: against.before, fitted: [...scene.simpler.fitted] };
                return { values, sums, numbers, rows, fitted, line, parts, simpler, mean: scene.mean };
            });
        }""",
        [packed_answer(StageSession(workspace), chips=False).decode("latin-1"), gestures],
    )


def assert_agrees(picture, data, outcome, predictors):
    model = data.fit(outcome, predictors)
    sums = picture["sums"]
    found = [sums["total"], sums["residual"], sums["model"], sums["r2"], sums["f"] or 0, picture["mean"]]
    exact = [model.ss_total, model.ss_residual, model.ss_model, model.r_squared, model.f_ratio or 0, model.mean]
    assert found == pytest.approx(exact, rel=1e-9, abs=1e-9)
    assert picture["fitted"] == pytest.approx(model.cases["fitted"][picture["rows"]].tolist(), rel=1e-9)
    assert picture["numbers"]["r2"] == fmt.bounded(model.r_squared)
    assert [part["ss"] for part in picture["parts"]] == pytest.approx([part.ss for part in parts_of(model)], rel=1e-8)
    if len(picture["rows"]) == model.n or model.df_model > 1:  # a straight line is as wide as the cases drawn
        assert picture["line"] == pytest.approx(scene_of(model, data).line.y.tolist(), rel=1e-9, nan_ok=True)


@pytest.mark.parametrize(
    ("data", "model"),
    [
        (PENGUINS, Model("body_mass_g")),
        (PENGUINS, Model("body_mass_g", ("flipper_length_mm",))),
        (PENGUINS, Model("body_mass_g", ("species",))),
        (PENGUINS, Model("bill_depth_mm", ("sex", "year", "island", "body_mass_g"))),
        (PENGUINS, Model("bill_depth_mm", ("bill_length_mm", "species"))),
        (PENGUINS, Model("bill_depth_mm", ("sex", "species"))),
        (CURVED, Model("score", ("hours", "hours²"))),
        (LARGE, Model("y", ("x1",))),
        (LARGE, Model("y", ("x1", "x2"))),
    ],
)
def test_moved_points_agree_with_the_core(modules, data, model):
    rng, outcome = np.random.default_rng(3), data.frame[model.outcome]
    free = model.predictors in (("flipper_length_mm",), ("x1",))
    moves = [
        ("movePoint", rng.random(), rng.normal(0, 9) * free, rng.uniform(outcome.min(), outcome.max()))
        for _ in range(12)
    ]
    moved = []
    for picture in previewed(modules, Workspace.of(data, model), moves):
        i, x, y = picture["values"]
        row = int(picture["rows"][i])
        moved += [(row, model.outcome, y), *([(row, model.predictors[0], x)] if free else [])]
        assert_agrees(picture, WhatIf(tuple(moved)).applied_to(data), *model)


def test_a_point_moved_against_a_simpler_model_agrees_with_the_core(modules):
    workspace = Workspace.of(PENGUINS, Model("body_mass_g", ("year", "sex")))
    workspace.set_view(View(against=True))
    moved = []
    for picture in previewed(modules, workspace, [("movePoint", 0.1, 0, 6_000), ("movePoint", 0.8, 0, 2_000)]):
        i, _, y = picture["values"]
        moved.append((int(picture["rows"][i]), "body_mass_g", y))
        data = WhatIf(tuple(moved)).applied_to(PENGUINS)
        step = compare(data.fit("body_mass_g", ["year"]), data.fit("body_mass_g", ["year", "sex"]))
        assert picture["simpler"]["before"] == pytest.approx(step.simpler.ss_residual)
        assert picture["simpler"]["fitted"] == pytest.approx(step.simpler.fitted.tolist())
        assert picture["numbers"]["fChange"] == fmt.fixed(step.f_change)


@pytest.mark.parametrize(
    ("recipe", "predictors"),
    [
        (Recipe(), ("x1",)),
        (Recipe(n=200, slopes=(1.0, 3.0), correlation=0.6, groups=3, gap=2), ("x1", "group")),
        (Recipe(slopes=(1.0, 3.0), correlation=-0.4), ("x2", "x1")),
        (Recipe(shape="fan"), ("x1",)),
        (Recipe(shape="outlier"), ()),
        (Recipe(n=5_000, shape="curve"), ("x1",)),
    ],
)
def test_slides_agree_with_the_core(modules, recipe, predictors):
    rng = np.random.default_rng(4)
    slides = [("slide", rng.uniform(-3, 3, len(recipe.slopes)).tolist(), rng.uniform(0.2, 6)) for _ in range(10)]
    workspace = Workspace(Record(recipe, model=Model("y", predictors), view=View(tool="sliders")))
    for (_, slopes, noise), picture in zip(slides, previewed(modules, workspace, slides), strict=True):
        data = generate(replace(recipe, slopes=tuple(slopes), noise=noise))
        assert_agrees(picture, data, "y", predictors)


@pytest.mark.parametrize("data", [load_example("exam"), LARGE])
def test_a_students_line_agrees_with_the_core(modules, data):
    rng = np.random.default_rng(5)
    lines = [("ownLine", rng.uniform(20, 80), rng.normal(0, 2)) for _ in range(15)]
    workspace = Workspace.of(data)
    workspace.set_view(View(tool="own-line"))
    for (_, b0, b1), picture in zip(lines, previewed(modules, workspace, lines), strict=True):
        own = own_line(workspace.work.fit(), b0, b1)
        assert (picture["sums"]["residual"], picture["sums"]["model"]) == pytest.approx(
            (own.ss_residual, own.ss_model), rel=1e-9
        )
        assert picture["numbers"]["gap"] == fmt.sum_of_squares(own.gap, workspace.work.fit().ss_total)


def test_numbers_are_written_as_the_core_writes_them(modules):
    rng = np.random.default_rng(6)
    cases = [(10 ** rng.uniform(-9, 15), rng.random() ** 3, 1 - 10 ** rng.uniform(-8, 0)) for _ in range(500)]
    written = modules.evaluate(
        "cases => cases.map(([v, share, r2]) => [number(-v), fixed(v), sumOfSquares(share * v, v), bounded(r2)])", cases
    )
    assert written == [
        [fmt.number(-v), fmt.fixed(v), fmt.sum_of_squares(share * v, v), fmt.bounded(r2)] for v, share, r2 in cases
    ]
