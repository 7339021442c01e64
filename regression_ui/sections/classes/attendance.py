"""Joining a class, staying in it, and leaving it."""

import time
from dataclasses import replace
from html import escape

import streamlit as st

from regression_core.classes.classroom import Classroom
from regression_ui.sections.classes import projector, student
from regression_ui.state import address, classes
from regression_ui.state.classes import REGISTRY, Seat
from regression_ui.state.workspace import Workspace

ENDED = "This class has ended. What you have opened stays yours."
AWAY = "Your class is not on the server right now. If it is still going, it comes back here by itself."
UNKNOWN = "No class has this code. Check it against the lecturer's screen."


def needs_progress() -> bool:
    return bool(classes.seat().code)


def attend(workspace: Workspace, page: str) -> None:
    """Before any page is drawn."""
    taught, here = classes.keep_teaching(), classes.seat()
    here.at_projector &= bool(taught and taught.code == here.code)
    try:
        if here.code and not here.at_projector:
            _attend_as_student(here, here.code, workspace, page)
    finally:
        classes.write_address()


def show_in_place_of_lab() -> bool:
    """Whether there was anything to show."""
    here = classes.seat()
    if here.code is None:
        return False
    classroom, me = REGISTRY.find(here.code), classes.student(here.code)
    if classroom and here.at_projector:
        projector.show(classroom)
    elif not (classroom or me):
        _ask_for_code(here)
    elif classroom and me and (board := classroom.board) and board.round.id != here.skipped:
        student.show(classroom, board, me)
    else:
        return False
    return True


def show_entrance(workspace: Workspace) -> None:
    """Below the Lab."""
    here, taught = classes.seat(), classes.teaching()
    with st.container(horizontal=True, vertical_alignment="center"):
        if taught:
            st.button(f"Show class {taught.code}", on_click=classes.show_projector)
        if not here.code:
            st.button("Join a class", on_click=classes.enter, args=("",))
            return
        if classroom := REGISTRY.find(here.code):
            st.caption(f"You are in class {here.code}.", width="content")
            if workspace.record.source != classroom.work.source:
                st.button("Open the class's data", on_click=classes.enter, args=(here.code,))
        st.button("Leave the class", on_click=classes.leave)


def _attend_as_student(here: Seat, code: str, workspace: Workspace, page: str) -> None:
    me = classes.student(code)
    if not (me or here.refused or REGISTRY.find(code)):
        here.refused = True  # this visit's next run, and so its next guess, waits for this one
        time.sleep(REGISTRY.pause_for_wrong_guess(st.context.ip_address or ""))
    if classroom := REGISTRY.find(code):
        classes.join(classroom)
        if here.wants_data or not me:
            _open_data(classroom, workspace)
            here.wants_data = False
        if (board := classroom.board) and (page or board.round.id == here.skipped) and st.button("Go to the activity"):
            here.skipped = ""
            if page:
                st.switch_page("pages/lab.py")
    elif me and (me.ended or REGISTRY.has_ended(code)):
        classes.keep_student(code, replace(me, ended=True))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info(ENDED)
            st.button("Close", on_click=classes.leave)
    elif me and not page:
        st.info(AWAY)


def _open_data(classroom: Classroom, workspace: Workspace) -> None:
    if workspace.record != classroom.work.record:
        workspace.open(classroom.work.record, classroom.work.original)
        workspace.take(classroom.work)  # the same, but held once for the whole class
    if not classroom.board:  # it would cover the activity
        st.toast(f"You are in class {classroom.code}. This copy of the data is yours.")


def _ask_for_code(here: Seat) -> None:
    st.title("Join a class", anchor=False)
    if here.code:
        st.warning("This class has ended." if REGISTRY.has_ended(here.code) else UNKNOWN)
    with st.form("class-form", border=False, width=360):
        st.text_input("Class code", key="class_typed", max_chars=20, autocomplete="off")
        with st.container(horizontal=True):
            st.form_submit_button("Join", type="primary", on_click=lambda: classes.enter(st.session_state.class_typed))
            st.form_submit_button("Back to the Lab", on_click=classes.leave)
    if here.code:
        # A real page load, which a proxy can send to the replica that holds the classes.
        link = escape(address.link_to("", {classes.CLASS: here.code}))
        st.html(f'<a href="{link}" target="_self">The code is right: try again</a>')
