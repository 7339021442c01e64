"""A set on paper: a worksheet and a separate answer key, each one HTML file that needs no connection."""

from html import escape
from pathlib import Path

from regression_core.exercises import ChoiceQuestion, Exercise, ExerciseSet, Question
from regression_ui import theme
from regression_ui.sections.practice.content import solution_html, task_html


def worksheet(exercises: ExerciseSet, link: str) -> str:
    introduction = (
        "<p>All data are invented. Give two decimals where an answer is not exact.</p>"
        f'<p>Check your answers at {escape(link)}</p><p class="name">Name: {"_" * 40}</p>'
    )
    bodies = [
        f'<div class="exercise">{task_html(exercise)}'
        f'<ol class="questions">{"".join(map(_question, exercise.questions))}</ol></div>'
        for exercise in exercises.all()
    ]
    return _document("Regression worksheet", exercises, introduction, bodies)


def answer_key(exercises: ExerciseSet) -> str:
    introduction = "<p>An answer may differ in its last digit when the steps before it were rounded.</p>"
    bodies = [f"<p>{_answers(exercise)}</p>{solution_html(exercise)}" for exercise in exercises.all()]
    return _document("Answer key", exercises, introduction, bodies)


def _question(question: Question) -> str:
    if not isinstance(question, ChoiceQuestion):
        return f'<li><span class="open">{escape(question.label)}</span></li>'
    options = " ".join(f'<span class="option">{escape(option)}</span>' for option in question.options)
    return f"<li>{escape(question.label)}<br>{options}</li>"


def _answers(exercise: Exercise) -> str:
    """The bare answers, numbered as on the worksheet, for quick marking."""
    numbered = enumerate(exercise.questions, start=1)
    return " &emsp; ".join(f"({number})&nbsp;<b>{escape(question.answer)}</b>" for number, question in numbered)


def _document(name: str, exercises: ExerciseSet, introduction: str, bodies: list[str]) -> str:
    title = f"{name}, set {exercises.code}"
    style = "".join(Path(__file__).with_name(file).read_text(encoding="utf-8") for file in ("content.css", "paper.css"))
    sections = "\n".join(
        f"<section><h2>Exercise {number}. {escape(exercises.kind(number).title)}</h2>{body}</section>"
        for number, body in enumerate(bodies, start=1)
    )
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title>{theme.PAGE_STYLE}<style>{style}</style></head>\n"
        f"<body><header><h1>{title}</h1>{introduction}</header>\n{sections}</body></html>"
    )
