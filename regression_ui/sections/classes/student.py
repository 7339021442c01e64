"""An activity on a student's phone."""

import secrets
from dataclasses import replace

import streamlit as st

from regression_core import Dataset, Model
from regression_core import formatting as fmt
from regression_core.classes import pooling
from regression_core.classes.activities import Lines, Samples
from regression_core.classes.classroom import Board, Classroom
from regression_core.record import Record, View
from regression_core.simulation.recipes import MAX_SEED
from regression_ui.sections.classes import pictures
from regression_ui.stage import Layout, show_stage
from regression_ui.state import classes
from regression_ui.state.classes import Student
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.drawing import show_drawing

STAGE = "class-stage"
_WORKSPACE = "class_workspace"
_STILL = Layout(chips=False, results=False, tools=(), movable=False, fills_window=False)
_LINE = replace(_STILL, panels=("residual",), reveal="ssr", tools=("squares",), tells_best_line=False)


def show(classroom: Classroom, board: Board, me: Student) -> None:
    if me.round != board.round.id:
        me = Student(me.token, board.round.id)
    with st.container(key="class-activity", gap="xsmall"):
        if isinstance(board.activity, Samples):
            _draw_a_sample(classroom, board.activity, me)
        elif board.round.revealed:
            _show_result(board, board.activity, me)
        else:
            _fit_a_line(classroom, board.activity, me)
        st.button("Back to the Lab", type="tertiary", on_click=_skip, args=(board.round.id,))


def _skip(round_id: str) -> None:
    classes.seat().skipped = round_id


def _workspace(purpose: object, record: Record, table: Dataset | None = None) -> Workspace:
    """Apart from the student's own, which an activity leaves as it is."""
    if st.session_state.get(_WORKSPACE, (None,))[0] != purpose:
        st.session_state[_WORKSPACE] = purpose, Workspace(record, table)
    return st.session_state[_WORKSPACE][1]


def _fit_a_line(classroom: Classroom, lines: Lines, me: Student) -> None:
    st.subheader("Fit a line", anchor=False)
    model, view = Model(lines.fit.outcome, lines.fit.predictors), View(tool="own-line", own_line=me.line)
    workspace = _workspace(me.round, replace(classroom.work.record, model=model, view=view), classroom.work.original)
    shown = show_stage(workspace, STAGE, _LINE).shown
    if not (shown and (own := shown.picture.own)):
        return
    line = (own.b0, own.b1)
    me = replace(me, line=workspace.record.view.own_line)
    classes.keep_student(classroom.code, me)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Send my line", type="primary", key=f"class-send-{me.round}"):
            classes.send(classroom, me, me.round, line)
            me = replace(me, sent=line)
        if me.sent:
            advice = "You can improve it and send again." if me.sent == line else "Your new line is not sent yet."
            st.caption(f"Sent: SSr = {pooling.ss_text(lines, lines.value(me.sent))}. {advice}")


def _show_result(board: Board, lines: Lines, me: Student) -> None:
    own = board.sent.get(me.token)
    st.subheader("The least-squares line", anchor=False)
    st.write(pooling.how_close(lines, own, board.answers) if own else pooling.verdict(lines, board.answers))
    show_drawing(pictures.own_line(lines, own), "class-result")


def _draw_a_sample(classroom: Classroom, samples: Samples, me: Student) -> None:
    st.subheader("Draw a sample", anchor=False)
    words, row = st.container(), st.container(horizontal=True, vertical_alignment="center")
    if row.button("Draw my sample", type="primary", key=f"class-draw-{me.round}"):
        seed = (secrets.randbelow(MAX_SEED),)
        classes.send(classroom, me, me.round, seed)
        me = replace(me, sent=seed)
    if not me.sent:
        words.write(f"{pooling.population(samples)}. Everyone gets a different one.")
    elif shown := show_stage(_workspace((me.round, me.sent), Record(samples.recipe(me.sent[0]))), STAGE, _STILL).shown:
        fit = shown.fit
        test = fmt.f_statement("F", fit.df_model, fit.df_residual, fit.f_ratio, fit.p_value)
        row.caption("Another draw replaces it.")
        words.write(f"Sent: **{test}**.")
