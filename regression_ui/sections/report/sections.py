"""The write-up, SPSS's tables, the downloads and the syntax."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from regression_core import Dataset, Fit, Model, Work
from regression_core import formatting as fmt
from regression_core.data.export import MAX_XLSX_CELLS
from regression_core.predictors.tables import slope_table
from regression_core.report import apa, spss_tables
from regression_core.report.analysis import Analysis
from regression_core.report.document import model_tables
from regression_core.report.figures import model_figures
from regression_core.report.saved_data import CSV_NAME, FILE_STEM, SavedData
from regression_core.report.syntax import python_syntax, r_syntax, spss_syntax
from regression_core.report.word import word_bytes
from regression_ui import text
from regression_ui.figures.charts import show_chart
from regression_ui.figures.charts.panel import panel_figure
from regression_ui.sections.report.apa_html import SWIPE_HINT, apa_table_html, heading_html, paragraph_html
from regression_ui.sections.report.html_file import html_bytes
from regression_ui.widgets.downloads import offer, offer_table, offer_work
from regression_ui.widgets.tables import show_table

# Each program's writer, file ending and highlighting.
PROGRAMS: dict[str, tuple[Callable[[Fit, Dataset, Model], str], str, str | None]] = {
    "SPSS": (spss_syntax, "sps", None),
    "R": (r_syntax, "R", "r"),
    "Python": (python_syntax, "py", "python"),
}


def write_up(analysis: Analysis) -> None:
    _show_refusal(analysis)
    words, picture = st.columns(2, gap="medium")
    with words:
        st.html("".join(map(paragraph_html, apa.results(analysis, with_preparation=True))))
        for number, table in enumerate(model_tables(analysis), 1):
            st.html(apa_table_html(f"Table {number}", table) + SWIPE_HINT * (number == 1))
        st.caption("A draft in APA 7 style. Look at the Checks page first, and add why any case was excluded.")
    with picture, st.container(key="report_figure"):
        for number, figure in enumerate(model_figures(analysis), 1):
            st.html(heading_html(f"Figure {number}", figure.title))
            show_chart(panel_figure(figure.panels[0]), figure.title, key=f"report_figure_{number}")
            st.caption(text.markdown(f"{figure.note} The camera above the figure saves it as an image."))


def tables(analysis: Analysis) -> None:
    _show_refusal(analysis)
    st.html(f'<p class="lab-table-note">Point at a number, or tap it, to see where it comes from.</p>{SWIPE_HINT}')
    summary, anova, coefficients = spss_tables.tables_of(analysis.steps)
    places = [st.container(), st.container()] if analysis.steps.changes else st.columns([2, 3], gap="medium")
    for place, table in zip(places, (summary, anova), strict=True):
        with place:
            show_table(table)
    for table in (coefficients, *(slope_table(analysis.fit, each) for each in analysis.simple_slopes)):
        show_table(table)


def downloads(analysis: Analysis) -> None:
    size = SavedData(analysis.fit, analysis.data).size
    report, cases = st.columns(2, border=True)
    with report:
        st.markdown("**The report.** Data preparation, descriptives, the model, its checks and the figures.")
        with st.container(horizontal=True):
            offer_work("Word", _word, "regression-report.docx")
            offer_work("HTML", html_bytes, "regression-report.html")
    with cases:
        st.markdown("**The data.** Every row with its predicted value and residual, and whether the model used it.")
        with st.container(horizontal=True):
            offer_table("CSV", _saved_data, CSV_NAME, size)
            offer_table("Excel", _saved_data, f"{FILE_STEM}.xlsx", size)
        if size > MAX_XLSX_CELLS:
            st.caption(f"An Excel download holds at most {fmt.count(MAX_XLSX_CELLS, 'cell')}. Excel opens the CSV too.")


def syntax(analysis: Analysis) -> None:
    st.markdown("Download the data and the syntax, and run it to get this same analysis in another program.")
    with st.container(horizontal=True, vertical_alignment="center"):
        program = st.segmented_control(
            "Program", list(PROGRAMS), default="SPSS", required=True, label_visibility="collapsed", key="report_program"
        )
        write, ending, language = PROGRAMS[program]
        script = write(analysis.fit, analysis.data, analysis.steps.model)
        offer_table("Data (CSV)", _saved_data, CSV_NAME, SavedData(analysis.fit, analysis.data).size)
        offer(f"{program} syntax", script.encode, f"regression-model.{ending}")
    st.code(script, language=language)


def _show_refusal(analysis: Analysis) -> None:
    if analysis.steps.refusal:
        st.info(text.markdown(analysis.steps.refusal))


def _word(work: Work) -> bytes:
    return word_bytes(work.fit(), work.data, work.model)


def _saved_data(work: Work) -> pd.DataFrame:
    return SavedData(work.fit(), work.data).frame()
