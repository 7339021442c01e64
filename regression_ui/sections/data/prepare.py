"""Make a scale, a difference or groups, and choose which cases to keep."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from regression_core import Dataset, RegressionError, Work
from regression_core import formatting as fmt
from regression_core.data.changes import Change, KeepCases, RemovePrepared
from regression_core.data.prepared import Scale
from regression_core.results import description
from regression_core.results.preparation import definition, prepared_variables
from regression_core.results.reliability import reliability
from regression_ui import text
from regression_ui.sections.data import prepare_forms as forms
from regression_ui.sections.data import state
from regression_ui.sections.data.describe import show_histograms, show_reliability
from regression_ui.state.workspace import Workspace

_FORM, _LIST = "prepare", "prepared"
KINDS: dict[str, tuple[Callable[[forms.Fields], forms.Changes], str, str]] = {
    "Scale": (forms.scale, "One score from several questions.", "Make the scale"),
    "Difference": (forms.difference, "One number minus another, such as after minus before.", "Make the difference"),
    "Recode": (forms.recode, "Merge or rename groups, or turn answers into numbers.", "Recode"),
    "Cut": (forms.cut, "Groups from a number. A model loses detail by it.", "Make the groups"),
    "Keep cases": (forms.keep, "The other cases stay in the data, but count for nothing.", "Keep only these"),
}


def show_prepare(workspace: Workspace) -> None:
    form, result = st.columns(2, gap="medium")
    with form:
        kind = st.pills(
            "Step",
            list(KINDS),
            default="Scale",
            required=True,
            key="prepare_kind",
            persist_state="page",
            label_visibility="collapsed",
        )
        ask, purpose, action = KINDS[kind]
        st.caption(purpose)
        # After any change the form is a new one, so the second half of a double click finds no button.
        key = f"prepare-{workspace.edition}-{kind}"
        changes = ask(forms.Fields(workspace.data, key))
        if st.button(action, key=key, type="primary"):
            with state.attempt(_FORM):
                workspace.take(_after(workspace.work, changes()))
                st.rerun()
        state.show_refusal(_FORM)
    with result:
        # Always there, so that the list keeps its place. With st.empty the page would shrink and jump in each run.
        preview = st.container()
        with suppress(RegressionError):  # the button says what is wrong
            after = _after(workspace.work, changes()[:1]).data
            with preview.container(border=True):
                _show_preview(workspace.data, after)
        _show_done(workspace)


def _after(work: Work, changes: list[Change]) -> Work:
    for change in changes:
        work = work.changed(change)
    return work


def _show_preview(before: Dataset, after: Dataset) -> None:
    new = [name for name in after.variables if name not in before.variables]
    if not new:
        kept = fmt.count(int(after.included.sum()))
        st.markdown(f"**Preview.** This keeps {kept} of {fmt.count(int(before.included.sum()), 'case')}.")
        return
    st.markdown(f"**Preview.** {text.markdown(description.summary(after, new[0]))}")
    if isinstance(scale := after.variables[new[0]].prepared, Scale):
        show_reliability(after, scale)
    else:
        show_histograms(after, new[0])


def _show_done(workspace: Workspace) -> None:
    def remove(change: Change) -> None:
        with state.attempt(_LIST):
            workspace.change(change)

    data = workspace.data
    done: list[tuple[str, str, Change]] = []
    for name, prepared in prepared_variables(data).items():
        words = fmt.shortened(definition(data, prepared), 240)
        if isinstance(prepared, Scale):
            words += f"; α = {fmt.bounded(reliability(data, prepared).alpha, 2)}"
        done.append((data.label(name), f"is {words}.", RemovePrepared(name)))
    for each in data.conditions:
        others = KeepCases.of(other for other in data.conditions if other != each)
        done.append(("Kept:", f"cases where {each.in_words(data.label)}.", others))
    with st.container(key="data-prepared", gap="xsmall"):
        for number, (name, words, undoing) in enumerate(done):
            row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
            row.markdown(f"**{text.markdown(name)}** {text.markdown(words)}", width="stretch")
            row.button("Remove", key=f"unprepare-{workspace.edition}-{number}", on_click=remove, args=(undoing,))
        state.show_refusal(_LIST)
        st.caption(
            "Every page can use these, and the report says how they were made."
            if done
            else "What you prepare is listed here. Your original variables stay as they are."
        )
