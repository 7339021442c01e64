"""Putting a set together, to share by link or to print."""

import streamlit as st

from regression_core import formatting as fmt
from regression_core.exercises import KINDS, ExerciseSet
from regression_core.exercises.sets import LONGEST_SET
from regression_ui.sections.practice import stored
from regression_ui.sections.practice.content import show_content, task_html
from regression_ui.sections.practice.state import SET, new_seed, open_set
from regression_ui.sections.practice.worksheet import answer_key, worksheet
from regression_ui.state import address
from regression_ui.widgets.downloads import offer
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.sharing import show_link

_FROM, _REOPEN = "practice-share-from", "practice-share-reopen"


def offer_to_share(open_now: ExerciseSet) -> None:
    """The set stays until she asks for another, so a key always belongs to the worksheet before it."""
    if st.button("Share or print a set", type="tertiary") | st.session_state.pop(_REOPEN, False):
        exercises = stored.shared_set()
        if open_now.length and st.session_state.get(_FROM) != open_now.code:
            exercises = open_now  # a stored link leads back to its worksheet and key
            st.session_state[_FROM] = open_now.code
        exercises = exercises or ExerciseSet(open_now.kinds, new_seed(), len(KINDS))
        stored.put_shared_set(exercises)
        _dialog(exercises)


def _keep(exercises: ExerciseSet) -> None:
    """Only a run of the whole page reaches the browser's copy."""
    stored.put_shared_set(exercises)
    st.session_state[_REOPEN] = True
    st.rerun()


@st.dialog("Share or print a set", width="large")
def _dialog(kept: ExerciseSet) -> None:
    with guarded():
        settings, link = st.columns([3, 2], gap="medium")
        with settings:
            if not (exercises := _compose(kept)):
                return
            if exercises.code != kept.code:
                _keep(exercises)
            url = address.link_to("practice", {SET: exercises.code})
            _offer_files(exercises, url)
            with st.container(horizontal=True):
                if st.button("Other numbers"):
                    _keep(ExerciseSet(exercises.kinds, new_seed(), exercises.length))
                if st.button("Try this set"):
                    open_set(exercises)
                    st.rerun()
        with link:
            st.caption("Everyone who opens this link gets the same exercises.")
            show_link(url)
        with settings:
            _preview(exercises)


def _preview(exercises: ExerciseSet) -> None:
    st.subheader(f"In set {exercises.code}", anchor=False)
    for number, exercise in enumerate(exercises.all(), 1):
        with st.expander(f"Exercise {number}: {exercises.kind(number).title}", expanded=number == 1):
            show_content(task_html(exercise))


def _compose(start: ExerciseSet) -> ExerciseSet | None:
    titles = {kind.title: kind for kind in (*start.kinds, *KINDS)}
    chosen = st.pills(
        "Topics",
        [kind.title for kind in KINDS],
        selection_mode="multi",
        wrap=True,
        default=[kind.title for kind in start.kinds],
        key="practice-share-topics",
    )
    length = st.slider("Number of exercises", 1, LONGEST_SET, start.length, key="practice-share-length")
    if not chosen:
        st.info("Choose at least one topic.")
        return None
    kinds = tuple(kind for title, kind in titles.items() if title in chosen)
    if left_out := kinds[length:]:
        st.caption(f"The topics take turns, so this set ends before {fmt.listing(kind.title for kind in left_out)}.")
    return ExerciseSet(kinds, start.seed, length, start.version)


def _offer_files(exercises: ExerciseSet, url: str) -> None:
    files = {"Worksheet": lambda: worksheet(exercises, url), "Answer key": lambda: answer_key(exercises)}
    with st.container(horizontal=True):
        for label, build in files.items():
            name = f"{label.lower().replace(' ', '-')}-{exercises.code}.html"
            offer(label, build, name)
    st.caption("Open a file in your browser to print it or to save it as a PDF.")
