"""Change the model on the spot, on any page that reports on it."""

from dataclasses import replace

import streamlit as st

from regression_core import Fit
from regression_core.results import wording
from regression_ui import text
from regression_ui.state.workspace import Workspace
from regression_ui.widgets.bound import bound
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.notices import show_notices

LONG_NAME = 60


def pick_model(workspace: Workspace) -> Fit:
    """Show the pickers and who is in the model, and return its fit. Raises RegressionError if there is none."""
    data, (outcome, predictors) = workspace.data, workspace.model

    def take_outcome(name: str) -> None:
        with guarded():
            workspace.set_model(replace(workspace.model, outcome=name))

    def take_predictors(names: list[str]) -> None:
        with guarded():
            workspace.set_predictors(names)

    title = text.titles({name: data.label(name) for name in data.names()})
    left, right = st.columns([1, 3])
    left.selectbox("Outcome", data.names("number"), format_func=title, **bound("outcome", outcome, take_outcome))
    right.multiselect(
        "Predictors",
        [name for name in data.names() if name != outcome],
        format_func=title,
        select_all=False,
        wrap=True,
        **bound("predictors", list(predictors), take_predictors),
    )

    show_notices(workspace.work)
    model = workspace.work.fit()
    facts = [f"{data.name}. {wording.cases_used(model, data)}.", *wording.left_out_predictors(model)]
    if any(len(data.label(name)) > LONG_NAME and not data.variables[name].derived for name in (outcome, *predictors)):
        facts.append("To shorten a long name, press Fix beside it on the Data page.")
    if workspace.record.view.what_if:
        facts.append("Your what-if changes in the Lab are not used here.")
    st.caption(text.markdown(" ".join(facts)))
    return model
