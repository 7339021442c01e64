"""The figures, with their controls, of the lessons about luck: noise, shuffles and repeated samples."""

import streamlit as st

from regression_core.course import chance, repeats
from regression_core.course.study import Study
from regression_core.fitting.own_line import is_simple
from regression_ui.figures.charts import lessons_chance, lessons_marks
from regression_ui.sections.learn.figure_area import SIDE_BY_SIDE, FigureArea


def noise(area: FigureArea) -> Study:
    study = area.study
    if area.revealed:
        study = area.redraw_button("Draw new noise").with_(noise_predictors=chance.noise_count(study.model))
    area.chart(lessons_chance.noise_chart(study), "R² as noise predictors are added")
    return study


def shuffle(area: FigureArea) -> Study:
    study = area.repeat_buttons("Shuffle once", repeats.MOST_SHUFFLES) if area.revealed else area.study
    if is_simple(study.model) and not area.revealed:
        area.chart(lessons_chance.shuffled_chart(study, lessons_marks.HEIGHT), "The real data and their line")
        return study
    if is_simple(study.model):
        left, right = st.columns([2, 3])
        with left:
            area.chart(lessons_chance.shuffled_chart(study, SIDE_BY_SIDE), "The last shuffle and its line", "last")
    else:
        right = st.container()
    with right:
        area.chart(lessons_chance.pile_chart(study, SIDE_BY_SIDE), "The F values of the shuffles so far", "pile")
    return study


def above_one(area: FigureArea) -> Study:
    study = _full_pile(area) if area.revealed else area.study
    chart = lessons_chance.pile_chart(study, SIDE_BY_SIDE + 30, curve=area.revealed, tail=1)
    area.chart(chart, "Shuffled F values, with those above 1 in colour")
    return study


def p_value(area: FigureArea) -> Study:
    study = _full_pile(area)
    chart = lessons_chance.pile_chart(
        study, SIDE_BY_SIDE + 30, curve=True, tail=study.model.f_ratio, close_up=True, critical=area.revealed
    )
    area.chart(chart, "Shuffled F values under the F distribution, with those beyond our F in colour")
    return study


def samples(area: FigureArea) -> Study:
    if not area.revealed:
        area.chart(lessons_marks.scatter(area.study.model), "Our sample and its line")
        return area.study
    study = area.repeat_buttons("Draw a sample", repeats.MOST_SAMPLES)
    left, right = st.columns([2, 3])
    with left:
        area.chart(lessons_chance.sampled_lines_chart(study, SIDE_BY_SIDE), "The lines of the samples", "lines")
    with right:
        area.chart(lessons_chance.slopes_chart(study, SIDE_BY_SIDE), "The slopes of the samples", "slopes")
    return study


def intervals(area: FigureArea) -> Study:
    study = area.redraw_button("Draw new samples").with_(count=repeats.INTERVALS) if area.revealed else area.study
    area.chart(lessons_chance.intervals_chart(study, area.revealed), "Confidence intervals for the slope")
    return study


def _full_pile(area: FigureArea) -> Study:
    study = area.redraw_button("Shuffle again") if area.revealed else area.study
    return study.with_(count=repeats.MOST_SHUFFLES)
