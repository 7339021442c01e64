"""The picture of the student's work as it stands, with their what-if edits and the tool in use."""

from contextlib import suppress
from dataclasses import dataclass, replace

from regression_core import Fit, RegressionError, Work
from regression_core import formatting as fmt
from regression_ui.figures.axes import Axis, span_of
from regression_ui.figures.scene import Room, column_span, horizontal_variable, scene_of
from regression_ui.stage.layout import Layout
from regression_ui.stage.picture import Ghost, Picture, Problem, drawn_in, picture_of, with_own_line
from regression_ui.stage.session import StageSession
from regression_ui.stage.sliders import Sliders, obstacle


@dataclass(frozen=True)
class Shown:
    fit: Fit
    picture: Picture


def shown_on(session: StageSession, layout: Layout) -> Shown | Problem:
    work = session.workspace.work
    session.anchor = (session.anchor or work.record.recipe) if work.view.tool == "sliders" else None
    try:
        model = work.shown.fit(*work.model)
        return Shown(model, _with_tool(session, model, layout))
    except RegressionError as error:
        return Problem(str(error))


def _with_tool(session: StageSession, model: Fit, layout: Layout) -> Picture:
    work = session.workspace.work
    data, view, recipe = work.shown, work.view, work.record.recipe
    if session.anchor and recipe and not (obstacle(work) or view.what_if):
        sliders = Sliders(work, recipe, session.anchor, model)
        scene = scene_of(model, data, view.axis, sliders.room)
        return replace(picture_of(model, data, scene), sliders=sliders.slides(scene))

    picture = with_ghost(work, model)
    if data.case_names:
        names = data.frame[data.case_names].loc[picture.scene.rows]
        picture = replace(picture, names=names.astype("string").fillna("").tolist())
    if view.tool == "own-line" and picture.simple:
        return with_own_line(picture, model, view.own_line)
    if layout.movable and not picture.simple:
        return replace(picture, basis=model.decomposition.basis[drawn_in(model, picture.scene)])
    return picture


def with_ghost(work: Work, model: Fit) -> Picture:
    """With what-if edits a picture has a ghost of the student's own data, and axes that hold both."""
    data, own, axis, what_if = work.shown, work.data, work.view.axis, work.view.what_if
    room, ghost = Room(), None
    if what_if:
        with suppress(RegressionError):  # the model may fit only with the edits
            original = own.fit(model.outcome, model.predictors)
            scene = scene_of(original, own, axis)
            same_axis = scene.x_variable == horizontal_variable(model, data, axis)
            room = Room(span_of(scene.x) if same_axis else None, column_span(own, model.outcome))
            ghost = Ghost(scene, fmt.bounded(original.r_squared))
    scene = scene_of(model, data, axis, room, always={row for row, _, _ in what_if.moved} | dict(what_if.added).keys())
    if ghost and ghost.scene and not _line_up(ghost.scene.x_axis, scene.x_axis):
        ghost = replace(ghost, scene=None)
    return replace(picture_of(model, data, scene), ghost=ghost)


def _line_up(one: Axis, other: Axis) -> bool:
    """Whether a place means the same on both. It does not once a group has lost its last case."""
    return one.title == other.title and (not one.holds_groups or one.ticks == other.ticks)
