"""Python's answer to the stage: the current picture and, within a budget, those a chip or two away."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from regression_core import Fit, RegressionError, Work
from regression_core.data.dataset import Kind
from regression_core.record import fields
from regression_ui.stage.change import Change, change_between
from regression_ui.stage.code import Code
from regression_ui.stage.encoder import Encoder
from regression_ui.stage.gestures import State
from regression_ui.stage.layout import Layout
from regression_ui.stage.picture import Picture, Problem
from regression_ui.stage.session import StageSession
from regression_ui.stage.shown import Shown, with_ghost
from regression_ui.stage.sliders import obstacle

# The budget for answering ahead: pictures, bytes of arrays, and cells of X to factor.
MOST_AHEAD = 28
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
    change: Change | None


@dataclass(frozen=True)
class Ahead:
    """What a tap on one chip would give, or on two."""

    wanted: tuple[str, ...]
    predictors: tuple[str, ...]  # as the model's rules have them
    notice: str
    picture: Picture | Problem
    change: Change | None = None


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
        change=_last_change(work, model) if model else None,
    )
    texts = [encoder.text(head)]
    if layout.chips and not work.view.tool:
        limit = encoder.size + AHEAD_BYTES
        for step in _ahead(work, model, session.first, session.near):
            texts.append(encoder.text(step))
            if encoder.size > limit or len(texts) > MOST_AHEAD:
                break
    return encoder.pack(*texts)


def _ahead(work: Work, current: Fit | None, first: tuple[str, ...], near: bool) -> Iterator[Ahead]:
    outcome, predictors = work.model
    usable = work.data.names()
    names = [name for name in dict.fromkeys([*first, *predictors, *usable]) if name != outcome and name in usable]
    taps: list[tuple[str, ...]] = [(name,) for name in names]
    # On an example, a second quick drop need not wait for a distant server either.
    if isinstance(work.source, str) and not (near or work.view.what_if or work.view.against):
        taps += combinations(names, 2)
    cells = len(work.shown.frame) * (2 + (current.df_model if current else len(predictors)))
    for tapped in taps[: AHEAD_CELLS // cells]:
        wanted = tuple(name for name in (*predictors, *tapped) if (name in predictors) != (name in tapped))
        ruled = work.with_model(work.model.with_predictors(wanted))
        try:
            model = work.shown.fit(*ruled.model)
        except RegressionError as error:
            yield Ahead(wanted, ruled.model.predictors, ruled.notice, Problem(str(error)))
            continue
        change = change_between(current, model, work.shown) if current and len(tapped) == 1 else None
        # Against a simpler model, a picture depends on the step that leads to it.
        picture = with_ghost(ruled if work.view.against else work, model)
        yield Ahead(wanted, ruled.model.predictors, ruled.notice, picture, change)


def _last_change(work: Work, model: Fit) -> Change | None:
    if (previous := work.view.previous) is None or not set(previous) <= work.data.variables.keys():
        return None
    try:
        return change_between(work.shown.fit(model.outcome, previous), model, work.shown)
    except RegressionError:
        return None
