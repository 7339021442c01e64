"""Python's answer to the stage: the current picture and, within a budget, those ahead that it does not hold yet."""

from functools import cached_property

from msgspec import Raw, Struct

from regression_core import Fit, RegressionError
from regression_core.data.dataset import Kind
from regression_core.record import fields
from regression_ui.server.shared import Results
from regression_ui.stage.ahead import NOTHING, Names, Neighbours, order_of
from regression_ui.stage.encoder import Encoded, encode, pack
from regression_ui.stage.gestures import State
from regression_ui.stage.layout import Layout
from regression_ui.stage.picture import Problem
from regression_ui.stage.session import StageSession
from regression_ui.stage.shown import Shown, picture_on, shown_on
from regression_ui.stage.sliders import obstacle

AHEAD_BYTES = 400_000  # of arrays


class Ahead(Struct):
    """See ahead.Step."""

    wanted: Names
    predictors: Names
    notice: str
    picture: str
    order: Raw
    change: Raw


class Answer(Struct, rename="camel"):
    key: str
    session: str
    seq: int
    edition: str
    source: str | None  # equal after a restart if the address gave the same data again
    state: State
    layout: Raw
    name: str
    variables: list[tuple[str, str, Kind]]  # name, label and kind
    next_row: int
    sliders_obstacle: str
    notice: str
    p_kind: str  # said before a chip's p, where other pages give another kind
    picture: Raw
    order: Raw
    change: Raw
    ahead: list[Ahead]
    pictures: dict[str, Raw]  # by the names in `ahead`


class Current:
    """The model in use. It is fitted at most once a run, and not at all if the hall has its picture."""

    def __init__(self, session: StageSession, layout: Layout) -> None:
        self.session, self.layout = session, layout
        self.work = session.workspace.work
        self.results = Results(self.work)
        session.anchor = (session.anchor or self.work.record.recipe) if self.work.view.tool == "sliders" else None

    @cached_property
    def _shown(self) -> Shown | Problem:
        return shown_on(self.session, self.layout)

    def shown(self) -> Shown:
        if isinstance(self._shown, Problem):
            raise RegressionError(self._shown.problem)
        return self._shown

    @cached_property
    def fit(self) -> Fit:
        shared, names = self.neighbours().fit(self.work.model.predictors), self.work.model.predictors
        return shared if shared.predictors == names else shared.in_order(names)

    def neighbours(self) -> Neighbours:
        return Neighbours(self.work, self.results, lambda: self.shown().fit)

    def encoded(self) -> tuple[Encoded, Encoded]:
        """Its picture, and what differs in it if the hall's has another order of entry."""
        names = self.work.model.predictors
        drawn = self.neighbours().fit(names)
        key = ("current", drawn.predictors, self.layout.movable)
        if drawn.predictors == names:
            return self.results.get(key, lambda: encode(self.shown().picture)), NOTHING
        picture = self.results.get(key, lambda: encode(picture_on(self.session, drawn, self.layout)))
        return picture, self.results.get(("own order", names), lambda: encode(order_of(self.fit, drawn)))


def answer(current: Current, code: bytes = b"") -> bytes:
    session, layout, work, data = current.session, current.layout, current.work, current.work.data
    try:
        picture, order = current.encoded()
    except RegressionError as error:
        picture, order = encode(Problem(str(error))), NOTHING
    neighbours = current.neighbours()
    ahead, pictures, arrays, spent = [], {}, {**picture.arrays, **order.arrays}, 0
    for step in neighbours.steps(session.first, session.near) if layout.chips and not work.view.tool else ():
        name = step.picture.name
        ahead.append(Ahead(step.wanted, step.predictors, step.notice, name, step.order.text, step.change.text))
        if name not in session.held:
            pictures[name] = step.picture.text
            spent += sum(len(content) for array, content in step.picture.arrays.items() if array not in arrays)
            arrays |= step.picture.arrays
        if spent > AHEAD_BYTES:
            break
    body = Answer(
        key=session.key,
        session=session.token,
        seq=session.seq,
        edition=session.workspace.edition,
        source=str((work.source, work.changes)) if fields.is_shareable(work.record) else None,
        state=session.state(),
        layout=encode(layout).text,
        name=data.name,
        variables=[(name, data.label(name), data.variables[name].kind) for name in data.names()],
        next_row=int(data.frame.index[-1]) + 1,
        sliders_obstacle=obstacle(work),
        notice=work.notice,
        p_kind="" if work.model.interval == "usual" else "usual ",
        picture=picture.text,
        order=order.text,
        change=neighbours.last_change().text,
        ahead=ahead,
        pictures=pictures,
    )
    return pack(body, arrays, code)
