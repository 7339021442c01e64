"""The picture of the student's work as it stands, with their what-if edits and the tool in use."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from regression_core import Dataset, Fit, RegressionError, Work, compare
from regression_core import formatting as fmt
from regression_core.fitting.comparison import Comparison
from regression_core.predictors.structure import entangled, has_groups
from regression_ui.figures.axes import span_of
from regression_ui.figures.grids import basis_on
from regression_ui.figures.scene import Room, Scene, column_span, scene_of
from regression_ui.figures.views import columns_in, placing_of, straight_axis
from regression_ui.stage.layout import Layout
from regression_ui.stage.parts import overlaps_of
from regression_ui.stage.picture import Basis, Ghost, Lever, Picture, Problem, drawn_in, picture_of, with_own_line
from regression_ui.stage.session import StageSession
from regression_ui.stage.sliders import Sliders, obstacle


@dataclass(frozen=True)
class Shown:
    fit: Fit
    picture: Picture


def shown_on(session: StageSession, layout: Layout) -> Shown | Problem:
    work = session.workspace.work
    try:
        model = work.shown.fit(*work.model)
        return Shown(model, picture_on(session, model, layout))
    except RegressionError as error:
        return Problem(str(error))


def picture_on(session: StageSession, model: Fit, layout: Layout) -> Picture:
    work = session.workspace.work
    data, view, recipe = work.shown, work.view, work.record.recipe
    if view.tool == "sliders" and recipe and not (obstacle(work) or view.what_if):
        sliders = Sliders(work, recipe, session.anchor or recipe, model)
        scene = scene_of(model, data, view.axis, sliders.room)
        return replace(picture_of(model, data, scene), overlaps=overlaps_of(model), sliders=sliders.slides(scene))

    if view.tool == "own-line" and not view.axis:
        work = replace(work, view=replace(view, axis=straight_axis(model)))
    picture = replace(with_ghost(work, model), overlaps=overlaps_of(model))
    if data.case_names:
        names = data.frame[data.case_names].loc[picture.scene.rows]
        picture = replace(picture, names=names.astype("string").fillna("").tolist())
    if view.tool == "own-line" and picture.simple:
        return with_own_line(picture, model, view.own_line)
    return _movable(picture, work, model) if layout.movable and not picture.simple else picture


def _movable(picture: Picture, work: Work, model: Fit) -> Picture:
    scene, data, against = picture.scene, work.shown, picture.against
    if against and (step := _comparison(work, model)):
        against = replace(against, basis=_basis(step.simpler, data, scene, bool(scene.simpler and scene.simpler.line)))
    lever = _lever(model, data, scene) if scene.view == "predicted" else None
    return replace(picture, basis=_basis(model, data, scene, True), against=against, lever=lever)


def _basis(model: Fit, data: Dataset, scene: Scene, has_line: bool) -> Basis:
    line = basis_on(scene.grid, model, data) if scene.grid and has_line else None
    return Basis(model.decomposition.basis[drawn_in(model, scene)], line, model.coordinates)


def _lever(model: Fit, data: Dataset, scene: Scene) -> Lever | None:
    """The strongest number that feeds no other term."""
    feeding = {source for column in columns_in(model) for source in data.lineage(column) - {column}}
    tangled = feeding.union(entangled(data, model))
    for position in np.argsort(-np.abs(model.estimates["beta"][1:])):
        term, slope = model.terms[position], float(model.slopes[position])
        name = term.predictor
        if slope and not (has_groups(term) or data.variables[name].derived or name in tangled):
            return Lever(name, slope, data.columns[name].values[model.used][drawn_in(model, scene)])
    return None


def _comparison(work: Work, model: Fit) -> Comparison | None:
    if work.view.against and not work.view.tool and (simpler := work.simpler):
        return compare(model.with_predictors(simpler), model)
    return None


def with_ghost(work: Work, model: Fit) -> Picture:
    """With what-if edits a picture has a ghost of the student's own data, and axes that hold both."""
    data, own, axis, what_if = work.shown, work.data, work.view.axis, work.view.what_if
    room, ghost = Room(), None
    if what_if:
        with suppress(RegressionError):  # the model may fit only with the edits
            original = own.fit(model.outcome, model.predictors)
            scene = scene_of(original, own, axis)
            same = placing_of(original, own, axis) == placing_of(model, data, axis)
            depth = span_of(scene.depth.cases) if same and scene.depth else None
            room = Room(span_of(scene.x) if same else None, column_span(own, model.outcome), depth)
            ghost = Ghost(scene, fmt.bounded(original.r_squared))
    edited, against = {row for row, _, _ in what_if.moved} | dict(what_if.added).keys(), _comparison(work, model)
    scene = scene_of(model, data, axis, room, edited, against)
    if ghost and ghost.scene and _places(ghost.scene) != _places(scene):
        ghost = replace(ghost, scene=None)
    return replace(picture_of(model, data, scene, against), ghost=ghost)


def _places(scene: Scene) -> object:
    """Equal if a place means the same in both scenes. It does not once a group has lost its last case."""
    axis = scene.x_axis
    groups = (axis.ticks, scene.groups and scene.groups.names) if axis.holds_groups else None
    return axis.title, scene.depth and scene.depth.variable, groups
