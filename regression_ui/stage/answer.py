"""Python's answer to the stage: the current picture and, within a budget, those one chip away."""

from collections.abc import Iterator
from dataclasses import dataclass

from regression_core import Fit, RegressionError, Work, compare
from regression_core import formatting as fmt
from regression_core.data.dataset import Kind
from regression_core.record import fields
from regression_core.results import wording
from regression_ui.stage.code import Code
from regression_ui.stage.encoder import Encoder
from regression_ui.stage.gestures import State
from regression_ui.stage.layout import Layout
from regression_ui.stage.picture import Picture, Problem
from regression_ui.stage.session import StageSession
from regression_ui.stage.shown import Shown, with_ghost
from regression_ui.stage.sliders import obstacle

# The budget for answering ahead: pictures, bytes of arrays, and cells of X to factor.
MOST_AHEAD = 20
AHEAD_BYTES = 400_000
AHEAD_CELLS = 4_000_000


@dataclass(frozen=True)
class Answer:
    code: Code | None
    key: str
    session: str
    seq: int
    edition: str
    source: str | None  # equal after a restart if the address gave the same data again
    state: State
    layout: Layout
    name: str
    variables: list[tuple[str, str, Kind]]  # name, label and kind
    next_row: int
    sliders_obstacle: str
    notice: str
    picture: Picture | Problem
    change: str


@dataclass(frozen=True)
class Ahead:
    """What a tap on one chip would give."""

    wanted: tuple[str, ...]
    predictors: tuple[str, ...]  # as the model's rules have them
    notice: str
    picture: Picture | Problem
    change: str = ""
    hint: str = ""


def answer(session: StageSession, layout: Layout, shown: Shown | Problem, code: Code | None = None) -> bytes:
    work, encoder = session.workspace.work, Encoder()
    data, model = work.data, shown.fit if isinstance(shown, Shown) else None
    head = Answer(
        code=code,
        key=session.key,
        session=session.token,
        seq=session.seq,
        edition=session.workspace.edition,
        source=str((work.source, work.changes)) if fields.is_shareable(work.record) else None,
        state=session.state(),
        layout=layout,
        name=data.name,
        variables=[(name, data.label(name), data.variables[name].kind) for name in data.names()],
        next_row=int(data.frame.index[-1]) + 1,
        sliders_obstacle=obstacle(work),
        notice=work.notice,
        picture=shown.picture if isinstance(shown, Shown) else shown,
        change=_last_change(work, model) if model else "",
    )
    texts = [encoder.text(head)]
    if layout.chips and not work.view.tool:
        limit = encoder.size + AHEAD_BYTES
        for step in _ahead(work, model, session.first):
            texts.append(encoder.text(step))
            if encoder.size > limit or len(texts) > MOST_AHEAD:
                break
    return encoder.pack(*texts)


def _ahead(work: Work, current: Fit | None, first: tuple[str, ...]) -> Iterator[Ahead]:
    outcome, predictors = work.model
    usable = work.data.names()
    cells = 0
    for name in dict.fromkeys([*first, *predictors, *usable]):
        if name == outcome or name not in usable:
            continue
        cells += len(work.shown.frame) * (2 + (current.df_model if current else len(predictors)))
        if cells > AHEAD_CELLS:
            return
        wanted = tuple(kept for kept in predictors if kept != name) if name in predictors else (*predictors, name)
        ruled = work.with_model(work.model.with_predictors(wanted))
        try:
            model = work.shown.fit(*ruled.model)
        except RegressionError as error:
            yield Ahead(wanted, ruled.model.predictors, ruled.notice, Problem(str(error)))
            continue
        change, hint = _step(current, model) if current else ("", "")
        yield Ahead(wanted, ruled.model.predictors, ruled.notice, with_ghost(work, model), change, hint)


def _step(before: Fit, after: Fit) -> tuple[str, str]:
    """What going from one model to the other does: as a sentence, and as the hint on a chip."""
    if set(before.predictors) == set(after.predictors):
        return "", ""
    added = len(after.predictors) > len(before.predictors)
    simpler, fuller = (before, after) if added else (after, before)
    try:
        step = compare(simpler, fuller)
    except RegressionError:
        return "", ""
    hint = f"R² {fmt.signed(fmt.bounded(step.r_squared_change, 2))}" if added else ""
    return wording.last_change(step, added, simpler.n), hint


def _last_change(work: Work, model: Fit) -> str:
    if (previous := work.view.previous) is None:
        return ""
    try:
        return _step(work.shown.fit(model.outcome, previous), model)[0]
    except RegressionError:
        return ""
