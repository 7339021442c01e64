"""Plotly charts, a module for each family. All are shown through `show_chart`."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from regression_ui import theme

Legend = dict[str, Any]
LEGEND_ABOVE: Legend = {"orientation": "h", "y": 1, "yanchor": "bottom"}
# Where Plotly's toolbar cannot cover it.
LEGEND_BELOW: Legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "traceorder": "normal"}


def new_figure(x_title: str = "", y_title: str = "", height: int = 360, legend: Legend | None = None) -> go.Figure:
    """An empty chart in the app's style. Titles that hold users' text must come through `text.plotly`."""
    return go.Figure(
        layout={
            "template": "none",  # Streamlit themes it in the browser; copying a template costs more than the chart
            "height": height,
            "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
            "colorway": theme.GROUPS,
            "showlegend": bool(legend),
            "legend": legend,
            "dragmode": False,  # on a phone a swipe must scroll the page
            "xaxis": {"title": {"text": x_title}, "automargin": True, "zeroline": False},
            "yaxis": {"title": {"text": y_title}, "automargin": True, "zeroline": False},
        }
    )


def show_chart(figure: go.Figure, alt: str, image_format: str = "png", **options: Any) -> Any:
    """`alt` describes the chart to a screen reader. Other options go to st.plotly_chart."""
    config = {
        "displaylogo": False,
        "showSendToCloud": False,
        "modeBarButtonsToRemove": ["lasso2d", "select2d"],
        "toImageButtonOptions": {"format": image_format, "filename": "regression-lab", "scale": 2},
    }
    return st.plotly_chart(figure, config=config, alt=alt, **options)
