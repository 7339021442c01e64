"""What does each predictor add?"""

import streamlit as st

from regression_ui.navigation import open_page
from regression_ui.sections.predictors import blocks, curves, new_case, overlap, slopes
from regression_ui.widgets.guard import guarded
from regression_ui.widgets.model_picker import pick_model
from regression_ui.widgets.title import show_title

TABS = {
    "Slopes": slopes.show_slopes,
    "Overlap": overlap.show_overlap,
    "Blocks": blocks.show_blocks,
    "Curves and interactions": curves.show_curves,
    "Predict": new_case.show_prediction,
}

workspace = open_page()
show_title("Predictors", "What does each one add?")
model = pick_model(workspace)

for tab, show in zip(st.tabs(list(TABS), key="predictors-tab", on_change="rerun"), TABS.values(), strict=True):
    if tab.open:
        with tab, guarded():
            show(workspace, model)
