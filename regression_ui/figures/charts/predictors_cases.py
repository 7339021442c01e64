"""Charts that draw cases: the added-variable plot and a new case."""

import numpy as np
import plotly.graph_objects as go

from regression_core import Dataset, Fit
from regression_core import formatting as fmt
from regression_core.predictors.alone_and_together import AddedVariable
from regression_core.predictors.new_cases import values_of
from regression_core.predictors.prediction import Prediction
from regression_core.predictors.simple_slopes import simple_slopes
from regression_core.results.sampling import drawn_positions
from regression_ui import theme
from regression_ui.figures.charts import LEGEND_BELOW
from regression_ui.figures.charts.panel import titled_figure
from regression_ui.figures.marks import dots, hover_rows, hover_words, line


def added_variable_plot(model: Fit, position: int, result: AddedVariable) -> go.Figure:
    rest = "others taken out" if model.df_model > 1 else "mean taken out"
    figure = titled_figure(f"{model.term_labels[position]}, {rest}", f"{model.label(model.outcome)}, {rest}")
    drawn = drawn_positions(model.n)
    cases = dots(result.x[drawn], result.y[drawn]) | hover_rows(model.rows[drawn])
    ends = np.array([result.x.min(), result.x.max()])
    return figure.add_traces([cases, line(ends, result.slope * ends)])


def prediction_plot(data: Dataset, model: Fit, result: Prediction) -> go.Figure:
    """The new case among the others: along the only variable if there is one, else along the predictions."""
    outcome, drawn = model.label(model.outcome), drawn_positions(model.n)
    name, place = next(iter(result.case.items())) if len(result.case) == 1 else ("", "")
    if isinstance(place, str):
        figure, x, place = titled_figure(f"Predicted {outcome}", outcome), model.fitted, result.value
        line_x = line_y = np.array([x.min(), x.max()])
    else:
        figure, x = titled_figure(model.label(name), outcome), values_of(model, name)
        (slope,) = simple_slopes(data, model, name).lines
        line_x, line_y = slope.x, slope.y
    edge = {"color": "#14171c", "width": 2}
    prediction = dots([place], [result.value], "#fff", 9, "Prediction", symbol="diamond", line=edge)
    marks = [
        dots(x[drawn], model.observed[drawn]) | hover_rows(model.rows[drawn]),
        line(line_x, line_y),
        line([place] * 2, result.prediction, theme.HIGHLIGHT, name="Interval for one case"),
        line([place] * 2, result.confidence, theme.HIGHLIGHT, 22, name="Interval for the mean"),
        prediction | hover_words(fmt.number(result.value)),
    ]
    return figure.add_traces(marks).update_layout(showlegend=True, legend=LEGEND_BELOW)
