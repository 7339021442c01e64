"""The report as one HTML file that needs no connection."""

from regression_core import Dataset, Fit
from regression_core.report import apa, spss_tables
from regression_core.report.provenance import about_the_data
from regression_core.results import wording
from regression_ui import theme
from regression_ui.figures.charts.three_panels import three_panels
from regression_ui.sections.report.apa_html import apa_table_html, paragraph_html
from regression_ui.sections.report.figure import report_scene
from regression_ui.templates import render
from regression_ui.widgets.tables import table_html

_CHART = {"displaylogo": False, "showSendToCloud": False, "responsive": True}


def html_bytes(model: Fit, data: Dataset) -> bytes:
    return render(
        "sections/report/report.html.jinja",
        title=f"Regression of {model.label(model.outcome)}",
        page_style=theme.PAGE_STYLE,
        facts=(*about_the_data(model, data), *wording.left_out_predictors(model), wording.equation(model)),
        write_up=paragraph_html(apa.paragraph(model, data)) + apa_table_html(apa.table(model, data)),
        figure=three_panels(report_scene(model, data)).to_html(include_plotlyjs=True, full_html=False, config=_CHART),
        tables=map(table_html, spss_tables.all_tables(model)),
    ).encode()
