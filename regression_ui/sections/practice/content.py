"""An exercise and its worked solution as HTML, for the screen and for paper."""

import re
from html import escape

from regression_core.exercises import Exercise
from regression_core.exercises.exercise import BLANK
from regression_ui.sections.practice.drawing import figure_html
from regression_ui.widgets.tables import table_html


def prose(text: str) -> str:
    """Text as HTML in which "N − k − 1", "= 10" and "F(2, 26)" do not break over two lines."""
    return re.sub(r" (?=[−×] )|(?<= [−×=+]) |(?<=\d,) (?=\d+\))", "\u00a0", escape(text))


def task_html(exercise: Exercise) -> str:
    """All that the student is given, apart from the questions."""
    parts = [_paragraph(exercise.prompt), _paragraph(exercise.given, "practice-given")]
    gap = f'<td><span class="practice-gap">{BLANK}</span></td>'
    parts += [table_html(table).replace(f"<td>{BLANK}</td>", gap) for table in exercise.tables]
    if exercise.picture:
        parts.append(figure_html(exercise.picture))
    return f'<div class="practice-content">{"".join(parts)}</div>'


def solution_html(exercise: Exercise) -> str:
    solution = exercise.solution
    steps = "".join(f"<li>{prose(question.working)}</li>" for question in exercise.questions)
    working = f"<ol>{steps}</ol>" if len(exercise.questions) > 1 else _paragraph(exercise.questions[0].working)
    parts = [f"<div>{working}{_paragraph(solution.conclusion)}</div>"]
    if solution.table:
        parts.append(table_html(solution.table))
    if solution.figure:
        parts.append(
            f"<figure>{figure_html(solution.figure)}<figcaption>{escape(solution.caption)}</figcaption></figure>"
        )
    return f'<div class="practice-content practice-solution">{"".join(parts)}</div>'


def _paragraph(text: str, style: str = "") -> str:
    return f'<p class="{style}">{prose(text)}</p>' if text else ""
