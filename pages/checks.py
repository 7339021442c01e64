"""Checks: can I trust this model? Four assumptions, and the cases that steer it."""

import streamlit as st

from regression_ui.navigation import open_page
from regression_core.checks.findings import PERFECT_FIT
from regression_ui.sections.checks import assumptions, cases
from regression_ui.widgets.model_picker import pick_model
from regression_ui.widgets.title import show_title

CHECKS = {
    "Linearity": assumptions.linearity,
    "Spread": assumptions.spread,
    "Normality": assumptions.normality,
    "Independence": assumptions.independence,
    "Cases": cases.cases,
}

workspace = open_page()
show_title("Checks", "Can I trust this model?")
try:
    model = pick_model(workspace)
finally:
    cases.put_back(workspace.data)  # also when too few cases are left for a model

if model.is_perfect:
    st.info(PERFECT_FIT)
else:
    for tab, show in zip(st.tabs(list(CHECKS), key="checks_tab", on_change="rerun"), CHECKS.values(), strict=True):
        if tab.open:
            with tab:
                show(model)
