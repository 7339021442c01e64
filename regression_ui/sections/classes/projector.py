"""The lecturer's screen: the code, then the room's answers."""

from dataclasses import replace
from html import escape
from pathlib import Path
from secrets import token_hex

import streamlit as st

from regression_core import formatting as fmt
from regression_core.classes import activities
from regression_core.classes.activities import Lines, Round
from regression_core.classes.classroom import Board, Classroom
from regression_ui import text
from regression_ui.sections.classes import pictures
from regression_ui.state import address, classes
from regression_ui.widgets.drawing import show_drawing
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.sharing import LOCAL_ONLY, is_local, qr_code

SIMULATED_AT_A_TIME = 30
_STYLE = Path(__file__).with_suffix(".css")


def show(classroom: Classroom) -> None:
    st.html(_STYLE)
    board, url = classroom.board, address.link_to("", {classes.CLASS: classroom.code})
    with st.container(key="projector", gap="xsmall"):
        with st.container(key="class-screen"):
            if board:
                _show_round(classroom, board, url)
            else:
                _show_code(classroom, url)
        with st.container(key="class-controls", horizontal=True, gap="xsmall", vertical_alignment="center"):
            if board:
                _steer_round(board)
            else:
                _offer_activities(classroom)
            st.button("Back to the Lab", type="tertiary", on_click=classes.leave)
            with st.popover("End the class", type="tertiary"):
                st.write("The code stops working, for good. Students keep their copy of the data.")
                st.button("End it", type="primary", on_click=_end)


def _show_code(classroom: Classroom, url: str) -> None:
    with st.container(key="class-lobby", horizontal=True, vertical_alignment="center", horizontal_alignment="center"):
        with st.container(key="class-qr", width="content"):
            show_drawing(qr_code(url, "min(84vh, 50vw)"), "class-large-qr")
        site = escape(url.partition("?")[0].partition("//")[2].rstrip("/"))
        st.html(
            f'<div class="class-invitation"><p>Scan, or open <b>{site}</b> '
            "and press <b>Join a class</b> at the bottom.</p>"
            f'<p data-testid="class-code">{classroom.code}</p>'
            f"<p>{fmt.count(len(classroom.students), 'student')} joined</p>"
            f"<small>{LOCAL_ONLY if is_local(url) else ''}</small></div>",
            width="content",
        )


def _show_round(classroom: Classroom, board: Board, url: str) -> None:
    with st.container(key="class-corner", horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        joined = fmt.count(len(classroom.students))
        st.html(f'<p><b data-testid="class-code">{classroom.code}</b><br>{joined} joined</p>', width="content")
        with st.container(width=72):
            show_drawing(qr_code(url, "72px"), "class-small-qr")
    show_drawing(pictures.room(board), "class-room")


def _offer_activities(classroom: Classroom) -> None:
    data, state = classroom.work.data, st.session_state
    labels = {name: data.label(name) for name in activities.line_predictors(classroom.work)}
    line, sample, settings = (st.container(width="content") for _ in range(3))
    with settings, st.popover("Settings"):
        if labels:
            st.selectbox("Predictor for the line", labels, format_func=text.titles(labels), key="class_predictor")
        st.slider("Cases in a sample", activities.SMALLEST_SAMPLE, activities.LARGEST_SAMPLE, Round.n, key="class_n")
        st.slider("True R² in the population (0 is no effect)", 0.0, activities.LARGEST_EFFECT, key="class_effect")
    line.button(
        "Everyone fits a line",
        type="primary",
        disabled=not labels,
        help=None if labels else "These data have no numeric predictor.",
        on_click=lambda: _steer(Round("line", state.class_predictor)),
    )
    sample.button(
        "Everyone draws a sample",
        type="primary",
        on_click=lambda: _steer(Round("sample", n=state.class_n, effect=state.class_effect)),
    )


def _steer_round(board: Board) -> None:
    now = board.round
    if isinstance(board.activity, Lines):
        revealed = replace(now, revealed=True)
        st.button("Reveal least squares", type="primary", disabled=now.revealed, on_click=_steer, args=(revealed,))
    st.button("Clear the round", on_click=_steer, args=(replace(now, revealed=False, simulated=0, id=token_hex(4)),))
    more = replace(now, simulated=min(activities.MOST_SIMULATED, now.simulated + SIMULATED_AT_A_TIME))
    st.button("Add simulated students", disabled=more == now, on_click=_steer, args=(more,))
    st.button("Finish the activity", on_click=_steer, args=(None,))


def _end() -> None:
    classes.end()
    st.toast("The class has ended.")


def _steer(round_: Round | None) -> None:
    with guarded():
        classes.steer(round_)
