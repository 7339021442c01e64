"""Report: how do I write it down? An APA write-up, SPSS's tables, files to keep and syntax to rerun."""

import streamlit as st

from regression_ui.navigation import open_page
from regression_ui.sections.report import sections
from regression_ui.sections.report.apa_html import TABLE_STYLE
from regression_ui.widgets.model_picker import pick_model

SECTIONS = {
    "APA write-up": sections.write_up,
    "SPSS tables": sections.tables,
    "Downloads": sections.downloads,
    "Syntax": sections.syntax,
}

workspace = open_page()
st.html(TABLE_STYLE)
model = pick_model(workspace)

for tab, show in zip(st.tabs(list(SECTIONS), key="report_tab", on_change="rerun"), SECTIONS.values(), strict=True):
    if tab.open:
        with tab:
            show(model, workspace.data)
