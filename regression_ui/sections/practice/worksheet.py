"""A set on paper: a worksheet and a separate answer key, each one HTML file that needs no connection."""

from regression_core.exercises import ExerciseSet
from regression_ui import theme
from regression_ui.sections.practice.content import solution_html, task_html
from regression_ui.templates import render


def worksheet(exercises: ExerciseSet, link: str) -> str:
    return _paper("worksheet", "Regression worksheet", exercises, link=link, task_html=task_html)


def answer_key(exercises: ExerciseSet) -> str:
    return _paper("answer_key", "Answer key", exercises, solution_html=solution_html)


def _paper(template: str, name: str, exercises: ExerciseSet, **values: object) -> str:
    values |= {"title": f"{name}, set {exercises.code}", "page_style": theme.PAGE_STYLE, "exercises": exercises}
    return render(f"sections/practice/{template}.html.jinja", **values)
