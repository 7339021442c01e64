"""The figures, with their controls, of the lessons about a fit and its sums of squares."""

import numpy as np
import streamlit as st

from regression_core.course import lines
from regression_core.course.study import Study
from regression_core.course.tables import by_hand, steps_to_f
from regression_core.formatting import short
from regression_core.record import View
from regression_ui import text, theme
from regression_ui.figures.axes import round_step
from regression_ui.figures.charts import lessons_lines, lessons_marks, lessons_space
from regression_ui.sections.learn.figure_area import SIDE_BY_SIDE, FigureArea
from regression_ui.widgets.tables import show_table

CASES_OFFERED = 6


def dots_then_line(area: FigureArea) -> Study:
    return area.stage(("residual",), "line" if area.revealed else "data")


def prediction(area: FigureArea) -> Study:
    study = _choose_x(area, "X") if area.revealed else area.study
    area.chart(lessons_lines.prediction_chart(study, area.revealed), "The line, its intercept and its steps")
    return study


def slope_sliders(area: FigureArea) -> Study:
    if area.revealed:
        return area.stage(("residual",), "line", view=View(tool="sliders"))
    area.chart(lessons_marks.scatter(area.study.model), "Dots around a rising line")
    return area.study


def units(area: FigureArea) -> Study:
    study = area.study
    if area.revealed:
        unit = st.segmented_control(
            "Unit", lines.UNITS, default="Minutes", required=True, key=f"{area.key}-unit", label_visibility="collapsed"
        )
        study = study.with_(model=lines.in_units(study.model, unit))
    area.chart(lessons_marks.scatter(study.model), "The same dots and line, in the chosen unit")
    return study


def residual(area: FigureArea) -> Study:
    study = area.study
    if area.revealed:
        cases = sorted({*range(min(study.model.n, CASES_OFFERED)), study.chosen_case})
        names = {case: text.markdown(study.case_name(case)) for case in cases}
        if len(set(names.values())) < len(names):  # a widget tells its options apart by their labels
            names = {case: f"{name} ({study.model.rows[case]})" for case, name in names.items()}
        case = st.pills(
            "Case",
            cases,
            default=study.chosen_case,
            required=True,
            format_func=names.__getitem__,
            key=f"{area.key}-case",
            label_visibility="collapsed",
        )
        study = study.with_(case=case)
    area.chart(lessons_lines.residual_chart(study), "One case and its distance to the line")
    return study


def residuals_then_squares(area: FigureArea) -> Study:
    if area.revealed:
        return area.stage(("residual",), "ssr", ("squares",), View(squares=True))
    model = area.study.model  # the stage would show SSr, which comes after the question
    chart = lessons_lines.misses_chart(model, model.intercept, model.slopes[0], theme.MODEL, lessons_marks.HEIGHT)
    area.chart(chart, "Every case's residual")
    return area.study


def mean_then_total(area: FigureArea) -> Study:
    return area.stage(("total",), "sst", ("squares",))


def own_line(area: FigureArea) -> Study:
    return area.stage(("residual",), "ssr", ("squares",), View(tool="own-line"))


def bowl(area: FigureArea) -> Study:
    study = area.study
    if area.revealed:
        left, right = st.columns(2, wrap=False)
        b0 = left.slider("b0", 0.0, 8.0, study.tried.b0, 0.5, format="%.1f", key=f"{area.key}-b0")
        b1 = right.slider("b1", -0.2, 1.0, study.tried.b1, 0.05, key=f"{area.key}-b1")
        study = study.with_(line=(b0, b1))
    left, right = st.columns([2, 3])
    with left:
        chart = lessons_lines.misses_chart(study.model, study.tried.b0, study.tried.b1, theme.HIGHLIGHT, SIDE_BY_SIDE)
        area.chart(chart.update_yaxes(range=[0, 12]), "One line and its residuals", "line")
    with right:
        if area.revealed:
            area.chart(lessons_space.bowl_chart(study, SIDE_BY_SIDE + 30), "The bowl of SSr over b0 and b1", "bowl")
        else:
            area.chart(lessons_space.map_chart(study, SIDE_BY_SIDE), "That line as a spot on a map of b0 and b1")
    return study


def model_sum(area: FigureArea) -> Study:
    bar = st.container()
    study = area.stage(("model",), "ssm", ("squares",))
    if area.revealed:
        with bar:
            area.chart(lessons_lines.share_chart(study.model, percents=False), "SSt, split into SSm and SSr")
    return study


def table_by_hand(area: FigureArea) -> Study:
    area.chart(lessons_lines.split_chart(area.study), "One case's deviation, split in two")
    with st.container(key="lesson-table"):
        show_table(by_hand(area.study, squares=area.revealed))
    return area.study


def share(area: FigureArea) -> Study:
    bar = st.container()
    study = area.stage(("residual", "model"), "ssm")
    with bar:
        area.chart(lessons_lines.share_chart(study.model, percents=area.revealed), "SSt, split into SSm and SSr")
    return study


def anscombe(area: FigureArea) -> Study:
    places = [*st.columns(2, wrap=False), *st.columns(2, wrap=False)]
    for number, (name, place) in enumerate(zip("ABCD", places, strict=True), start=1):
        model = area.study.data.fit(f"y{number}", [f"x{number}"])
        with place:
            area.chart(lessons_lines.anscombe_chart(name, model, area.revealed or number == 1), f"Study {name}", name)
    return area.study


def pieces(area: FigureArea) -> Study:
    cut = ("SSt", "SSm", "SSr") if area.revealed else ("SSt",)
    area.chart(lessons_lines.pieces_chart(area.study.model, cut), "The sums of squares, cut into df pieces")
    return area.study


def mean_squares(area: FigureArea) -> Study:
    chart = lessons_lines.pieces_chart(area.study.model, ("SSt", "SSm", "SSr"), sized=area.revealed)
    area.chart(chart, "One piece of SSm and one piece of SSr")
    if area.revealed:
        show_table(steps_to_f(area.study.model))
    return area.study


def plane(area: FigureArea) -> Study:
    return area.stage(("residual",), "ssr" if area.revealed else "data")


def holding(area: FigureArea) -> Study:
    study = area.study
    if area.revealed:
        study = _choose_x(area, f"{study.model.label(study.model.predictors[1])}, held at")
    area.chart(lessons_space.holding_chart(study, area.revealed), "The slope alone, and with the other held")
    return study


def _choose_x(area: FigureArea, words: str) -> Study:
    """A slider over round values of the last predictor, which starts at the lesson's own value."""
    study = area.study
    values = study.model.design[:, -1]
    step = round_step(np.ptp(values) / 20)
    grid = step * np.arange(np.ceil(values.min() / step), np.floor(values.max() / step) + 1)
    options = {short(value, 6): value for value in sorted({*grid.tolist(), study.chosen_x})}
    chosen = st.select_slider(text.markdown(words), list(options), short(study.chosen_x, 6), key=f"{area.key}-x")
    return study.with_(x=options[chosen])
