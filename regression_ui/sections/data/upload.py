"""The uploader, and what is asked or said about a file that could not be used as it is."""

import streamlit as st

from regression_core import formatting as fmt
from regression_core import limits
from regression_core.data.original import Original
from regression_core.data.reading.size import SAVE_LESS
from regression_ui import text
from regression_ui.sections.data import intake, reading, state
from regression_ui.server import internals
from regression_ui.state.workspace import Workspace
from regression_ui.widgets import shell

PRIVACY = (
    "This browser keeps your data until they go unused for 30 days; "
    "the server (on Streamlit Community Cloud, in the US) has them only in memory, while you work."
)
LIMITS = (
    f"At most {limits.MAX_MEGABYTES} MB, {fmt.count(limits.MAX_ROWS, 'row')}, "
    f"{fmt.count(limits.MAX_COLUMNS, 'column')} and {fmt.count(limits.MAX_CELLS, 'cell')}; "
    f"{limits.MAX_GROUPS} groups in a predictor and {limits.MAX_TERMS} slopes in a model."
)
# The browser refuses a large file by itself, and the server never hears of it. data.css shows this at that moment.
NOT_SENT = (
    f"This file did not arrive. If it is larger than {limits.MAX_MEGABYTES} MB, it is past the limit. {SAVE_LESS}"
)

_UPLOADS = "uploads"


def show_uploader() -> None:
    key = f"upload_{st.session_state.setdefault(_UPLOADS, 0)}"
    label = "Your file: CSV, Excel, ODS, SPSS, Stata or a saved analysis"
    st.file_uploader(label, key=key, on_change=_take, args=(key,))
    shell.offer_tab_for_uploads("data")
    st.html(
        f'<p class="data-not-sent" role="alert">{NOT_SENT}</p><details class="data-muted data-small-print">'
        f"<summary>Sent to the server, kept only in this browser. More</summary><p>{PRIVACY} {LIMITS}</p></details>"
    )


def _take(key: str) -> None:
    """Takes the file out of the uploader, where Streamlit would keep it for as long as the visitor stays."""
    # A click while the file waits in line reports it again, as a deleted file without content.
    if (file := st.session_state.get(key)) and hasattr(file, "getvalue"):
        intake.submit(intake.Upload(Original.of(file.name, file.getvalue())))
        internals.release_upload(file.file_id)
        st.session_state[_UPLOADS] += 1


def show_questions(workspace: Workspace) -> None:
    with st.container(key="data-refusal"):
        state.show_refusal(intake.PLACE)
        if not (doubt := intake.open_doubt(workspace)):
            return
        file = doubt.upload.file
        with st.container(border=True, key="data-question"):
            if doubt.answers:
                st.markdown(f"**One question about {text.markdown(file.name)}.** {text.markdown(doubt.sentence)}")
            else:
                st.warning(text.markdown(doubt.sentence))
            with st.container(horizontal=True):
                for answer in doubt.answers:
                    chosen = file.choices.plus(answer.choices)
                    args = (workspace, chosen, chosen == file.choices)
                    st.button(text.markdown(answer.label), on_click=intake.read_again, args=args)
                st.button("Cancel", type="tertiary", on_click=state.forget_files)
            reading.show_reading(workspace)
