"""Report: how do I write it down? An APA write-up, SPSS's tables, files to keep and syntax to rerun."""

import streamlit as st

from regression_ui.navigation import open_page
from regression_core.report.analysis import Analysis
from regression_ui.sections.report import sections
from regression_ui.sections.report.apa_html import TABLE_STYLE
from regression_ui.widgets.model_picker import pick_model
from regression_ui.widgets.title import show_title

SECTIONS = {
    "APA write-up": sections.write_up,
    "SPSS tables": sections.tables,
    "Downloads": sections.downloads,
    "Syntax": sections.syntax,
}

workspace = open_page()
st.html(TABLE_STYLE)
show_title("Report", "How do I write it down?")
analysis = Analysis.of(pick_model(workspace), workspace.data, workspace.model)

for tab, show in zip(st.tabs(list(SECTIONS), key="report_tab", on_change="rerun"), SECTIONS.values(), strict=True):
    if tab.open:
        with tab:
            show(analysis)
