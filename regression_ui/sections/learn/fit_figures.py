"""The figures, with their controls, of the lessons about a fit and its sums of squares."""

import streamlit as st

from regression_core.course import lines
from regression_core.course.study import Study
from regression_core.course.tables import by_hand, steps_to_f
from regression_core.record import View
from regression_ui import text
from regression_ui.figures.charts import lessons_lines, lessons_marks
from regression_ui.sections.learn.figure_area import FigureArea
from regression_ui.widgets.tables import show_table

CASES_OFFERED = 6


def dots_then_line(area: FigureArea) -> Study:
    return area.stage(("residual",), "line" if area.revealed else "data")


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
    # The stage would show SSr, which comes after the question.
    area.chart(lessons_lines.misses_chart(area.study.model), "Every case's residual")
    return area.study


def mean_then_total(area: FigureArea) -> Study:
    return area.stage(("total",), "sst", ("squares",))


def own_line(area: FigureArea) -> Study:
    return area.stage(("residual",), "ssr", ("squares",), View(tool="own-line"))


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
    return area.stage(("residual",), "ssr" if area.revealed else "data", ("axis",))


def groups(area: FigureArea) -> Study:
    models = {"Programme": ("programme",), "Programme and hours": ("programme", "hours")}
    return area.with_model_from(models).stage(("residual",), "line")


def order(area: FigureArea) -> Study:
    models = {"Hours first": ("hours", "lectures"), "Lectures first": ("lectures", "hours")}
    return area.with_model_from(models).stage((), "f", results=True)


def against(area: FigureArea) -> Study:
    return area.stage(("total", "residual"), "ssm", view=View(against=True))
