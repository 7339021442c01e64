"""Python's answer to the stage: the current picture and, within a budget, those one chip away."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from regression_core import Fit, RegressionError, compare
from regression_core import formatting as fmt
from regression_core.record import fields
from regression_core.results import wording
from regression_ui.figures.axes import Axis, span_of
from regression_ui.figures.scene import Room, column_span, horizontal_variable, scene_of
from regression_ui.stage.encoder import Encoder
from regression_ui.stage.layout import Layout
from regression_ui.stage.picture import Picture, drawn_in, first_guess, picture_of, with_own_line
from regression_ui.stage.session import StageSession
from regression_ui.stage.sliders import Sliders, obstacle

# The budget for answering ahead: pictures, bytes of arrays, and cells of X to factor.
MOST_AHEAD = 20
AHEAD_BYTES = 400_000
AHEAD_CELLS = 4_000_000


def answer(session: StageSession, layout: Layout, code: dict[str, Any] | None = None) -> bytes:
    workspace, work, data, encoder = session.workspace, session.work, session.data, Encoder()
    if work.view.tool != "sliders":
        session.anchor = None
    model = None
    try:
        model = shown_fit(session)
        picture = _current_picture(session, model, layout)
    except RegressionError as error:
        picture = {"problem": str(error)}

    names, own = data.names(), workspace.data
    head = {
        "code": code,
        "seq": session.seq,
        "edition": workspace.edition,
        "source": str((work.source, work.changes)) if fields.is_shareable(work.record) else None,
        "state": session.state(),
        "layout": layout,
        "name": own.name,
        "variables": [(name, data.label(name), data.variables[name].kind) for name in names],
        "nextRow": int(own.frame.index[-1]) + 1,
        "slidersObstacle": obstacle(work),
        "refusal": session.refusal,
        "picture": picture,
        "change": _last_change(session, model) if model else "",
    }
    texts = [encoder.text(head)]
    if layout.chips and not work.view.tool:
        limit = encoder.size + AHEAD_BYTES
        for step in _ahead(session, model):
            texts.append(encoder.text(step))
            if encoder.size > limit or len(texts) > MOST_AHEAD:
                break
    return encoder.pack(*texts)


def shown_fit(session: StageSession) -> Fit:
    """The model on the stage's data."""
    return session.data.fit(*session.workspace.model)


def _current_picture(session: StageSession, model: Fit, layout: Layout) -> Picture:
    work, data = session.work, session.data
    view, recipe = work.view, work.record.recipe
    if view.tool == "sliders" and recipe and not obstacle(work):
        session.anchor = session.anchor or recipe
        sliders = Sliders(work, recipe, session.anchor, model)
        scene = scene_of(model, data, view.axis, sliders.room)
        return picture_of(model, data, scene) | {"sliders": sliders.message(scene)}

    picture = shown_picture(session, model)
    scene = picture["scene"]
    if data.case_names:
        picture["names"] = data.frame[data.case_names].loc[scene.rows].astype("string").fillna("").tolist()
    if view.tool == "own-line" and picture["simple"]:
        line = view.own_line or first_guess(model)
        session.workspace.take(work.with_view(replace(view, own_line=line)), from_stage=True)
        return with_own_line(picture, model, *line)
    if layout.movable and not picture["simple"]:
        picture["basis"] = model.decomposition.basis[drawn_in(model, scene)]
    return picture


def shown_picture(session: StageSession, model: Fit) -> Picture:
    """With what-if changes it has a ghost of the student's own data, and axes that hold both."""
    data, own = session.data, session.workspace.data
    axis, what_if = session.work.view.axis, session.work.view.what_if
    room = Room()
    ghost: dict[str, Any] | None = None
    if what_if:
        with suppress(RegressionError):  # the model may fit only with the changes
            original = own.fit(model.outcome, model.predictors)
            scene = scene_of(original, own, axis)
            same_axis = scene.x_variable == horizontal_variable(model, data, axis)
            room = Room(span_of(scene.x) if same_axis else None, column_span(own, model.outcome))
            ghost = {"scene": scene, "r2": fmt.bounded(original.r_squared)}
    scene = scene_of(model, data, axis, room, always={row for row, _, _ in what_if.moved} | dict(what_if.added).keys())
    if ghost and not _line_up(ghost["scene"].x_axis, scene.x_axis):
        ghost["scene"] = None
    return picture_of(model, data, scene) | {"ghost": ghost}


def _line_up(one: Axis, other: Axis) -> bool:
    """Whether a place means the same on both. It does not once a group has lost its last case."""
    return one.title == other.title and (not one.holds_groups or one.ticks == other.ticks)


def _ahead(session: StageSession, current: Fit | None) -> Iterator[dict[str, Any]]:
    outcome, predictors = session.workspace.model
    usable = session.data.names()
    cells = 0
    for name in dict.fromkeys([*session.first, *predictors, *usable]):
        if name == outcome or name not in session.data.variables:
            continue
        cells += len(session.data.frame) * (2 + (current.df_model if current else len(predictors)))
        if cells > AHEAD_CELLS:
            return
        other = [kept for kept in predictors if kept != name] if name in predictors else [*predictors, name]
        try:
            model = session.data.fit(outcome, other)
        except RegressionError as error:
            yield {"predictors": other, "picture": {"problem": str(error)}}
            continue
        yield {"predictors": other, "picture": shown_picture(session, model)} | (
            _step(current, model) if current else {}
        )


def _step(before: Fit, after: Fit) -> dict[str, str]:
    """What going from one model to the other does: as a sentence, and as the hint on a chip."""
    added = len(after.predictors) > len(before.predictors)
    simpler, fuller = (before, after) if added else (after, before)
    try:
        step = compare(simpler, fuller)
    except RegressionError:
        return {}
    hint = f"R² {fmt.signed(fmt.bounded(step.r_squared_change, 2))}" if added else ""
    return {"change": wording.last_change(step, added, simpler.n), "hint": hint}


def _last_change(session: StageSession, model: Fit) -> str:
    previous: Sequence[str] | None = session.work.view.previous
    if previous is None or set(previous) == set(model.predictors):
        return ""
    try:
        return _step(session.data.fit(model.outcome, previous), model).get("change", "")
    except RegressionError:
        return ""
