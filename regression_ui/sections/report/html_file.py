"""The report as one HTML file that needs no connection."""

import html

from regression_core import Dataset, Fit
from regression_core.report import apa, spss_tables
from regression_core.report.provenance import about_the_data
from regression_core.results import wording
from regression_ui import theme
from regression_ui.figures.charts.three_panels import three_panels
from regression_ui.sections.report.apa_html import TABLE_STYLE, apa_table_html, paragraph_html
from regression_ui.sections.report.figure import report_scene
from regression_ui.widgets.tables import table_html

# The browser itself then refuses any request. Plotly saves its images through data: and blob: addresses.
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
_CHART = {"displaylogo": False, "showSendToCloud": False, "responsive": True}
_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;color:#1f2937;max-width:60rem;margin:2rem auto;padding:0 1rem}"
    "h1,p{overflow-wrap:break-word}.lab-table-note{margin-bottom:1.5rem}"
    ".figure{overflow-x:auto}.figure>div{min-width:36rem}.figure,.lab-table{break-inside:avoid}"
)


def html_bytes(model: Fit, data: Dataset) -> bytes:
    title = html.escape(f"Regression of {model.label(model.outcome)}")
    facts = (*about_the_data(model, data), *wording.left_out_predictors(model), wording.equation(model))
    figure = three_panels(report_scene(model, data)).to_html(include_plotlyjs=True, full_html=False, config=_CHART)
    parts = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>{theme.PAGE_STYLE}",
        f"<style>{_STYLE}{TABLE_STYLE.read_text(encoding='utf-8')}</style></head><body><h1>{title}</h1>",
        *(f"<p>{html.escape(fact)}</p>" for fact in facts),
        "<h2>Results</h2>",
        paragraph_html(apa.paragraph(model, data)),
        apa_table_html(apa.table(model, data)),
        f'<h2>The three sums of squares</h2><div class="figure">{figure}</div>',
        "<h2>Full output</h2><p>Point at a number, or tap it, to see where it comes from.</p>",
        *map(table_html, spss_tables.all_tables(model)),
        "</body></html>",
    ]
    return "\n".join(parts).encode()
