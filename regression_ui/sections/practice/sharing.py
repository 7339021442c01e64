"""Putting a set together, to share by link or to print."""

import streamlit as st

from regression_core import formatting as fmt
from regression_core.exercises import KINDS, ExerciseSet
from regression_core.exercises.sets import LONGEST_SET, VERSION
from regression_ui.sections.practice.state import SET, new_seed, open_set
from regression_ui.sections.practice.worksheet import answer_key, worksheet
from regression_ui.state import address
from regression_ui.widgets.downloads import offer
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.sharing import show_link

_SEED = "practice-share-seed"


def share_dialog(start: ExerciseSet) -> None:
    """Starts from the set that is open, so that a stored link also leads back to its worksheet and key."""
    if not start.length:
        start = ExerciseSet(start.kinds, new_seed(), len(KINDS))
    st.session_state[_SEED] = start.seed
    _dialog(start)


@st.dialog("Share or print a set", width="medium")
def _dialog(start: ExerciseSet) -> None:
    with guarded():
        settings, link = st.columns([3, 2], gap="medium")
        with settings:
            if not (exercises := _compose(start)):
                return
            url = address.link_to("practice", {SET: exercises.code})
            _offer_files(exercises, url)
            with st.container(horizontal=True):
                st.button("Other numbers", on_click=lambda: st.session_state.update({_SEED: new_seed()}))
                if st.button("Try this set"):
                    open_set(exercises)
                    st.rerun()
        with link:
            st.caption("Everyone who opens this link gets the same exercises.")
            show_link(url)


def _compose(start: ExerciseSet) -> ExerciseSet | None:
    titles = {kind.title: kind for kind in (*start.kinds, *KINDS)}
    chosen = st.pills(
        "Topics",
        [kind.title for kind in KINDS],
        selection_mode="multi",
        wrap=True,
        default=[kind.title for kind in start.kinds],
    )
    length = st.slider("Number of exercises", 1, LONGEST_SET, start.length)
    if not chosen:
        st.info("Choose at least one topic.")
        return None
    kinds = tuple(kind for title, kind in titles.items() if title in chosen)
    if left_out := kinds[length:]:
        st.caption(f"The topics take turns, so this set ends before {fmt.listing(kind.title for kind in left_out)}.")
    seed = st.session_state[_SEED]
    return ExerciseSet(kinds, seed, length, start.version if seed == start.seed else VERSION)


def _offer_files(exercises: ExerciseSet, url: str) -> None:
    files = {"Worksheet": lambda: worksheet(exercises, url), "Answer key": lambda: answer_key(exercises)}
    with st.container(horizontal=True):
        for label, build in files.items():
            name = f"{label.lower().replace(' ', '-')}-{exercises.code}.html"
            offer(label, build, name)
    st.caption("Open a file in your browser to print it or to save it as a PDF.")
