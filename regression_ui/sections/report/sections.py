"""The write-up, SPSS's tables, the downloads and the syntax."""

from collections.abc import Callable

import streamlit as st

from regression_core import Dataset, Fit, Work
from regression_core import formatting as fmt
from regression_core.checks.plots import sample_note
from regression_core.data.export import MAX_XLSX_CELLS
from regression_core.report import apa, spss_tables
from regression_core.report.saved_data import CSV_NAME, FILE_STEM, SavedData
from regression_core.report.syntax import python_syntax, r_syntax, spss_syntax
from regression_core.report.word import word_bytes
from regression_ui.figures.charts import show_chart
from regression_ui.sections.report.apa_html import SWIPE_HINT, apa_table_html, heading_html, paragraph_html
from regression_ui.sections.report.figure import figure_title, model_figure, report_scene
from regression_ui.sections.report.html_file import html_bytes
from regression_ui.widgets.downloads import offer, offer_work
from regression_ui.widgets.tables import show_table

# Each program's writer, file ending and highlighting.
PROGRAMS: dict[str, tuple[Callable[[Fit, Dataset], str], str, str | None]] = {
    "SPSS": (spss_syntax, "sps", None),
    "R": (r_syntax, "R", "r"),
    "Python": (python_syntax, "py", "python"),
}


def write_up(model: Fit, data: Dataset) -> None:
    words, picture = st.columns(2, gap="medium")
    with words:
        st.html(paragraph_html(apa.paragraph(model, data)))
        st.html(apa_table_html(apa.table(model, data)) + SWIPE_HINT)
        st.caption("A draft in APA 7 style. Look at the Checks page first, and add why any case was excluded.")
    with picture:
        scene = report_scene(model, data)
        st.html(heading_html("Figure 1", figure_title(scene)))
        show_chart(model_figure(scene), f"{figure_title(scene)}, with the model's line", key="report_figure")
        st.caption(f"The line is the model. {sample_note(model.n)} The camera above the figure saves it as an image.")


def tables(model: Fit, _: Dataset) -> None:
    st.html(f'<p class="lab-table-note">Point at a number, or tap it, to see where it comes from.</p>{SWIPE_HINT}')
    summary, anova, coefficients = spss_tables.all_tables(model)
    for column, table in zip(st.columns([2, 3], gap="medium"), (summary, anova), strict=True):
        with column:
            show_table(table)
    show_table(coefficients)


def downloads(model: Fit, data: Dataset) -> None:
    saved = SavedData(model, data)
    report, cases = st.columns(2, border=True)
    with report:
        st.markdown("**The report.** The paragraph and all tables. The HTML file adds the figure and works offline.")
        with st.container(horizontal=True):
            offer_work("Word", lambda work: word_bytes(work.fit(), work.data), "regression-report.docx")
            offer_work("HTML", lambda work: html_bytes(work.fit(), work.data), "regression-report.html")
    with cases:
        st.markdown("**The data.** Every row with its predicted value and residual, and whether the model used it.")
        too_large = saved.size > MAX_XLSX_CELLS
        with st.container(horizontal=True):
            offer_work("CSV", _csv, CSV_NAME, saved.size)
            offer_work("Excel", lambda work: SavedData(work.fit(), work.data).xlsx(), f"{FILE_STEM}.xlsx", saved.size)
        if too_large:
            st.caption(f"An Excel download holds at most {fmt.count(MAX_XLSX_CELLS, 'cell')}. Excel opens the CSV too.")


def syntax(model: Fit, data: Dataset) -> None:
    st.markdown("Download the data and the syntax, and run it to get this same model in another program.")
    with st.container(horizontal=True, vertical_alignment="center"):
        program = st.segmented_control(
            "Program", list(PROGRAMS), default="SPSS", required=True, label_visibility="collapsed", key="report_program"
        )
        write, ending, language = PROGRAMS[program]
        script = write(model, data)
        saved = SavedData(model, data)
        offer_work("Data (CSV)", _csv, CSV_NAME, saved.size)
        offer(f"{program} syntax", script.encode, f"regression-model.{ending}")
    st.code(script, language=language)


def _csv(work: Work) -> bytes:
    return SavedData(work.fit(), work.data).csv()
